"""`sudo make boot` builds a Debian 13, runs `install.sh` in it, and boots it for these tests.

They need Debian's and PyPI's packages, and `debootstrap`, `e2fsprogs` and `qemu-system-x86`. They
take about a quarter of an hour on two cores, and on a very busy computer the table's own time
limits can fail them. The bare Debian is kept in `~/.cache/tactiboard-tests`.

A test takes the fixtures `table` and `machine`, as in `table.switch_on()`, `table.do("menu")`,
`table.expect("menu")` and `machine.output("a line of shell")`.
"""

import hashlib
import os
import platform
import shutil
from contextlib import closing

import pytest

from booted.debian import Debian, checkout_files
from booted.machine import Machine
from booted.table import Table, prepare
from support.programs import ROOT

_IMAGES = ROOT / "build/booted"
_IN_THE_IMAGE = ("controller/", "firmware/", "install.sh", "pyproject.toml")
_MAKING_THE_IMAGE = ("tests/booted/debian.py", "tests/booted/table.py", "tests/booted/conftest.py")


@pytest.fixture(scope="session", autouse=True)
def _requirements():
    if platform.system() != "Linux" or platform.machine() != "x86_64" or os.geteuid():
        pytest.skip("making and booting a Debian needs root, on Linux on x86-64")


@pytest.fixture(scope="session")
def image(tmp_path_factory):
    """Debian after `install.sh`, with two displays. It is kept until a file in it changes."""
    names = [n for n in checkout_files() if n.startswith(_IN_THE_IMAGE + _MAKING_THE_IMAGE)]
    content = b"".join(name.encode() + (ROOT / name).read_bytes() for name in names)
    image = _IMAGES / hashlib.sha256(content).hexdigest()[:8]
    if not image.exists():
        shutil.rmtree(_IMAGES, ignore_errors=True)
        with closing(Debian(tmp_path_factory.mktemp("debian") / "root")) as debian:
            done = debian.install("--display usb:serialNumber=A --display usb:serialNumber=B")
            assert done.returncode == 0, done.stdout
            prepare(debian)
            debian.make_image(_IMAGES / "draft")
        (_IMAGES / "draft").rename(image)
    return image


@pytest.fixture(scope="module")
def table(image, tmp_path_factory):
    """A table that is still off, with a new disk. The tests of a file share it, in their order."""
    folder = tmp_path_factory.mktemp("machine")
    table = Table(Machine(image, folder))
    yield table
    table.machine.cut_power()
    table.pico.close()
    (folder / "disk").unlink()


@pytest.fixture(scope="module")
def machine(table):
    return table.machine
