import platform
from contextlib import ExitStack
from importlib.util import find_spec

import pytest

from kernel.memory import build_library
from kernel.table import Table
from support.programs import require


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    if platform.libc_ver()[0] != "glibc":
        pytest.skip("the faked Pi needs Linux with the GNU C library")
    return build_library(tmp_path_factory.mktemp("library"), require("gcc"))


@pytest.fixture
def build(library, tmp_path):
    """Builds one table on a faked Pi, and switches it off after the test."""
    built = []

    def build(backend="lgpio", **options):
        if not find_spec({"lgpio": "lgpio", "rpi-gpio": "RPi"}[backend]):
            pytest.skip(f"the back end {backend} is not installed")
        if backend == "rpi-gpio" and platform.machine() != "x86_64":
            pytest.skip("the GPIO registers are faked only on x86-64")
        built.append(Table(library, tmp_path, backend=backend, **options))
        return built[-1]

    yield build
    for table in built:
        table.pi.switch_off()


@pytest.fixture
def other_board(library, tmp_path):
    """Builds one of `other_boards`, and switches it off after the test."""
    if not find_spec("lgpio"):
        pytest.skip("the back end lgpio is not installed")
    with ExitStack() as built:

        def build(make):
            board = make(library, tmp_path / "pi")
            built.callback(board.unplug)
            built.callback(board.pi.switch_off)
            return board

        yield build
