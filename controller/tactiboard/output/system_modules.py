"""Python bindings that come with the system's programs, and are not on PyPI."""

import importlib
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from threading import Lock
from typing import Any

from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text

DEBIAN_MODULES = "/usr/lib/python3/dist-packages"

_importing = Lock()


def system_module(name: str) -> Any:
    """Imports Debian's `python3-NAME`, even from a virtual environment that hides the system's.

    Only that module is taken: the folder also holds older releases of what we depend on.
    """
    with _importing:
        try:
            if name in sys.modules or not _is_only_in_debian(name):
                return importlib.import_module(name)
            return _import_from_debian(name)
        except (ImportError, OSError) as error:
            advice = Text(
                "run `sudo apt install python3-{name}`, and use the system's Python", name=name
            )
            raise Failure(
                "{name} cannot be loaded ({cause}); {advice}", name=name, cause=error, advice=advice
            ) from error


def _is_only_in_debian(name: str) -> bool:
    return not PathFinder.find_spec(name) and bool(PathFinder.find_spec(name, [DEBIAN_MODULES]))


def _import_from_debian(name: str) -> Any:
    spec = PathFinder.find_spec(name, [DEBIAN_MODULES])
    assert spec
    assert spec.loader
    sys.modules[name] = module = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module
