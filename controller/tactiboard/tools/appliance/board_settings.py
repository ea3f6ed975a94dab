"""The first settings of a table whose board is not the usual one."""

import os
from dataclasses import dataclass
from pathlib import Path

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


def plan_settings(
    appliance: Appliance, root: Path, kind: str | None, size: int | None
) -> BoardSettings | None:
    """None if there is nothing to write. Settings that exist are never rewritten."""
    if not (kind or size):
        return None
    import pwd

    user = pwd.getpwnam(appliance.user)
    home = appliance.home or Path(user.pw_dir, ".local/share/tactiboard")
    path = root / home.relative_to("/") / FILE_NAME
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
