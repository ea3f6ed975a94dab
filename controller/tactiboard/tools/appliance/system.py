"""Puts the appliance's files in place, and tells the running system about them."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.texts import Text, cause_of
from tactiboard.tools.appliance import displays
from tactiboard.tools.appliance.files import (
    POLKIT_PATH,
    SYSTEM_SETTINGS,
    UDEV_PATH,
    UNIT,
    UNIT_PATH,
    Appliance,
)

GROUPS = ("gpio", "spi", "i2c", "audio", "dialout", "input", "brlapi")

_ENABLED_PATH = f"etc/systemd/system/multi-user.target.wants/{UNIT}"


def plan(user: str | None, home: Path | None, *, web: bool, port: int | None = None) -> Appliance:
    """Plans a service that runs this copy of tactiboard, by default as whoever ran sudo."""
    if sys.platform != "linux":
        raise Failure("only Linux with systemd can boot into a game; here, run `tactiboard play`")
    import grp
    import pwd

    name = user or os.environ.get("SUDO_USER") or pwd.getpwuid(os.getuid()).pw_name
    try:
        is_root = pwd.getpwnam(name).pw_uid == 0
    except (KeyError, ValueError):
        raise BadInput("this computer has no user {name!r}", name=name) from None
    if is_root:
        raise BadInput("the table must not run as root; name an ordinary user with --user")
    # systemd refuses to start a unit that names a missing group, and only a Pi has gpio and spi.
    present = {group.gr_name for group in grp.getgrall()}
    groups = tuple(group for group in GROUPS if group in present)
    home = home.absolute() if home else None
    return Appliance(name, groups, Path(sys.executable), home, web, port)


def write(
    appliance: Appliance, root: Path, boot_files: dict[Path, bytes], display_files: dict[str, str]
) -> list[Path]:
    """Writes the files and enables the unit. Returns what it wrote.

    With no `display_files`, as in an upgrade, the displays stay as they were set up.
    """
    texts = appliance.files() | SYSTEM_SETTINGS | display_files
    files = {root / name: text.encode() for name, text in texts.items()} | boot_files
    link = root / _ENABLED_PATH
    with _naming_the_file():
        for path, content in files.items():
            _replace(path, content)
        for name in displays.PATHS:
            if display_files and name not in display_files:
                (root / name).unlink(missing_ok=True)
        link.parent.mkdir(exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(f"/{UNIT_PATH}")
    return [*files, link]


def remove(root: Path, boot_files: dict[Path, bytes]) -> list[Path]:
    """Takes back what `write` did. Returns what it changed."""
    names = (_ENABLED_PATH, UNIT_PATH, UDEV_PATH, POLKIT_PATH, *SYSTEM_SETTINGS, *displays.PATHS)
    paths = (root / name for name in names)
    present = [path for path in paths if os.path.lexists(path)]
    with _naming_the_file():
        for path in present:
            path.unlink()
        for path, content in boot_files.items():
            _replace(path, content)
    return [*present, *boot_files]


def _replace(path: Path, content: bytes) -> None:
    """Writes all of a file or none of it, since a Pi with half a boot file would not start."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    with suppress(PermissionError):  # The boot partition is FAT, which has no modes.
        draft.chmod(0o644)
    draft.replace(path)


@contextmanager
def _naming_the_file() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(
            "cannot write {path}: {cause}",
            path=error.filename or Text("a file"),
            cause=cause_of(error),
        ) from error


def check_live_system() -> None:
    if not Path("/run/systemd/system").is_dir():
        raise Failure("systemd does not run this computer; --root DIR only writes the files")
    if os.geteuid():
        raise Failure(
            "installing needs root; run `sudo {python} -m tactiboard install`",
            python=sys.executable,
        )


@contextmanager
def brltty_stopped() -> Iterator[None]:
    """While its files change. The further displays stop with it, and start with it."""
    _run(("systemctl", "stop", displays.BRLTTY))
    try:
        yield
    finally:
        _run(("systemctl", "daemon-reload"), ("systemctl", "start", displays.BRLTTY))


def activate() -> None:
    reload()
    _run(("systemctl", "restart", UNIT))


def stop() -> None:
    if Path("/", UNIT_PATH).exists():
        _run(("systemctl", "stop", UNIT))


def reload() -> None:
    # This only reaches a Pico that is already plugged in. A container has no udev to ask.
    with suppress(Failure):
        _run(("udevadm", "control", "--reload"), ("udevadm", "trigger", "--subsystem-match=tty"))
    _run(("systemctl", "daemon-reload"))


def _run(*commands: tuple[str, ...]) -> None:
    for command in commands:
        try:
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
            problem = done.returncode and (done.stderr.strip() or f"status {done.returncode}")
        except OSError as error:
            problem = cause_of(error)
        if problem:
            raise Failure(
                "`{command}` failed ({cause}); restart the computer, "
                "then see `systemctl status tactiboard`",
                command=" ".join(command),
                cause=problem,
            )
