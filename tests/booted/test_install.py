"""`install.sh` on a plain Debian 13 that is not running. The tests tell one story, in order."""

import fcntl
from contextlib import closing
from threading import Timer

import pytest

from booted.debian import CHECKOUT, USER, Debian
from booted.table import HOME

UNIT = "/etc/systemd/system/tactiboard.service"
BOOT_FILES = {
    "boot/firmware/config.txt": "dtparam=audio=on\n[cm4]\notg_mode=1\n",
    "boot/firmware/cmdline.txt": "console=tty1 rootwait\n",
}


@pytest.fixture(scope="module")
def debian(tmp_path_factory):
    with closing(Debian(tmp_path_factory.mktemp("debian") / "root")) as debian:
        debian.write(BOOT_FILES)
        yield debian


def versions(debian):
    return list(debian.path("/opt/tactiboard").iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--size 7", "--size cannot be 7"),
        ("--board reed --size 8", "a reed board has size 6"),
        ("--display 'usb:a b'", "--display cannot be usb:a b"),
        ("--user", "--user needs a value"),
        ("--user lea", "no user lea"),
        ("--user root", "must not run as root"),
        ("--undo", "nothing to undo"),
    ],
)
def test_a_mistake_is_named_before_anything_is_installed(debian, options, message):
    done = debian.install(options)
    assert done.returncode != 0
    assert message in done.stdout
    assert not debian.path("/usr/bin/python3").exists()


def test_it_waits_for_another_apt_and_needs_no_lgpio(debian):
    with debian.path("/var/lib/apt/lists/lock").open("w") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX)
        Timer(8, lock.close).start()
        done = debian.install("--size 8")
    assert done.returncode == 0, done.stdout
    assert "Waiting for another program" in done.stdout
    assert "no lgpio" in done.stdout
    assert "size = 8" in debian.path(f"{HOME}/settings.toml").read_text()
    assert "core_freq_min=500" in debian.path("/boot/firmware/config.txt").read_text()


@pytest.mark.parametrize("name", ["pyproject.toml", "controller/tactiboard/web/server/guard.py"])
def test_an_upgrade_that_is_broken_leaves_the_version_that_works(debian, name):
    before, broken = versions(debian), debian.path(f"{CHECKOUT}/{name}")
    text = broken.read_text()
    broken.write_text("import what_is_not_there")
    done = debian.install()
    broken.write_text(text)
    assert done.returncode != 0
    assert "earlier version is still there" in done.stdout
    assert versions(debian) == before
    assert "tactiboard" in debian.output("tactiboard --version")


def test_running_it_again_upgrades_and_keeps_the_user_whoever_does_it(debian):
    before = versions(debian)
    done = debian.install(by="paul")
    assert done.returncode == 0, done.stdout
    [version] = versions(debian)
    assert version not in before
    unit = debian.path(UNIT).read_text()
    assert f"User={USER}\n" in unit
    assert version.name in unit


def test_undoing_leaves_only_the_tables_folder_and_the_owners_own_files(debian):
    done = debian.install("--undo")
    assert done.returncode == 0, done.stdout
    assert debian.output("find /etc /opt /usr/local -name '*tactiboard*'") == ""
    assert {name: debian.path(name).read_text() for name in BOOT_FILES} == BOOT_FILES
    assert debian.path(f"{HOME}/settings.toml").exists()
