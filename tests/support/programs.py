import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.outcome import Outcome
from tactiboard.model.errors import Failure
from tactiboard.output.system_modules import system_module

ROOT = Path(__file__).parents[2]
# `.ci/run` puts what Debian does not package under `.tools`.
SEARCH_PATH = os.pathsep.join([str(ROOT / ".tools" / "bin"), os.environ["PATH"], "/usr/games"])


def require(program):
    """The path of a system program. Without it the test skips, which fails under CI."""
    return shutil.which(program, path=SEARCH_PATH) or pytest.skip(f"{program} is not installed")


def require_bindings(*modules):
    """The same for Python modules that come with the system's packages."""
    try:
        for module in modules:
            system_module(module)
    except Failure as failure:
        pytest.skip(str(failure))


def in_a_new_python(*lines):
    """For what depends on the modules and files that a process has loaded. `sys` is imported."""
    command = [sys.executable, "-c", "\n".join(["import sys", *lines])]
    ran = subprocess.run(command, input="", capture_output=True, text=True)
    return Outcome(ran.returncode, ran.stdout, ran.stderr)
