"""What a table prints into systemd's journal lasts, so the console's key stays out of it."""

import os
import re
import subprocess
import sys

import pytest


@pytest.mark.parametrize("options", [[], ["--json"]])
@pytest.mark.parametrize("is_journal", [True, False])
def test_the_consoles_key_is_printed_anywhere_but_in_the_journal(tmp_path, options, is_journal):
    with (tmp_path / "printed").open("w") as printed:
        journal = os.stat(printed.fileno() if is_journal else tmp_path)  # noqa: PTH116
        subprocess.run(
            [sys.executable, "-m", "tactiboard", "simulate", "--web", "--port", "0", *options],
            stdin=subprocess.DEVNULL,
            stdout=printed,
            env=os.environ | {"JOURNAL_STREAM": f"{journal.st_dev}:{journal.st_ino}"},
            check=True,
        )
    [path] = re.findall(r'http://[^/]+([^"\s]*)', (tmp_path / "printed").read_text())
    assert re.fullmatch("/" if is_journal else r"/console/[\w-]{20,}/", path)
