"""The first settings of a table whose board is not the usual one."""

import os
from dataclasses import dataclass
from pathlib import Path

from tactiboard.boards.gpio.converters import SPI0_PINS
from tactiboard.boards.kinds import BoardShape, board_kind
from tactiboard.model.errors import BadInput
from tactiboard.storage.board_section import Wiring
from tactiboard.storage.settings import FILE_NAME, read_settings
from tactiboard.tools.appliance.files import Appliance


@dataclass(frozen=True)
class BoardSettings:
    """A settings file that is still to be written, for the user who runs the table."""

    path: Path
    text: str
    owner: tuple[int, int]

    def write(self) -> None:
        for folder in reversed(self.path.parents):
            if not folder.exists():
                folder.mkdir(mode=0o700)
                os.chown(folder, *self.owner)
        with self.path.open("x", encoding="utf-8") as file:
            os.fchown(file.fileno(), *self.owner)
            file.write(self.text)


def _settings_path(appliance: Appliance, root: Path) -> Path:
    import pwd

    home = appliance.home or Path(pwd.getpwnam(appliance.user).pw_dir, ".local/share/tactiboard")
    return root / home.relative_to("/") / FILE_NAME


def leaves_spi_free(appliance: Appliance, root: Path) -> bool:
    """False if the board has SPI's pins for something else, so that SPI must be off."""
    try:
        settings = read_settings(_settings_path(appliance, root))
    except (BadInput, OSError):  # There are none yet, or the table will say what is wrong.
        return True
    used = {*settings.driver.gpio_pins(), *settings.pins.controls(len(settings.shape.seats))}
    return settings.shape.converters > 0 or used.isdisjoint(SPI0_PINS)


def plan_settings(
    appliance: Appliance, root: Path, kind: str | None, size: int | None
) -> BoardSettings | None:
    """None if there is nothing to write. Settings that exist are never rewritten."""
    if not (kind or size):
        return None
    import pwd

    user = pwd.getpwnam(appliance.user)
    path = _settings_path(appliance, root)
    wiring = read_settings(path).wiring if path.exists() else Wiring()
    wanted = BoardShape(board_kind(kind or wiring.kind), size or wiring.size)
    if not path.exists():
        text = f'[board]\nkind = "{wanted.kind}"\nsize = {wanted.size}\n'
        return BoardSettings(path, text, (user.pw_uid, user.pw_gid))
    if (str(wanted.kind), wanted.size) != (wiring.kind, wiring.size):
        raise BadInput(
            "{path} already describes a {kind} board of size {size}; change kind and size under "
            "[board] there",
            path=path,
            kind=wiring.kind,
            size=wiring.size,
        )
    return None
