"""The tiles of a boxed game, as its owner has entered them. They have no magnet codes."""

from collections.abc import Sequence
from pathlib import Path

from tactiboard.games import GAMES, Game
from tactiboard.model.errors import Failure
from tactiboard.model.notation import Face
from tactiboard.model.textfiles import write_atomically
from tactiboard.model.texts import cause_of
from tactiboard.model.tiles.codes import NO_CODE
from tactiboard.model.tiles.files import read_tiles
from tactiboard.model.tiles.tileset import Tile, TileSet

_FOLDER = "tiles"


class Box:
    """One game's set in the home, and the draft of it that the table does not use yet."""

    def __init__(self, home: Path, game: Game) -> None:
        self.game = game.tile_owner
        self.path = home / _FOLDER / f"{self.game.name}.csv"
        self.draft = self.path.with_suffix(".draft")
        self._home = home

    def tile_set(self) -> TileSet:
        return self.game.read_tiles(self.path)

    def faces(self) -> list[Face]:
        """Those entered so far, in their order."""
        for path in filter(Path.exists, (self.draft, self.path)):
            return [tile.face for tile in read_tiles(path, self.game.require_face).tiles]
        return []

    def note(self, faces: Sequence[Face]) -> None:
        """Keeps them as the draft."""
        if faces:
            self._write(self.draft, faces)
        else:
            self.draft.unlink(missing_ok=True)

    def keep(self, faces: Sequence[Face]) -> None:
        """Makes them the set. Raises BadInput if the game cannot be played with it."""
        self.game.checked(TileSet(tuple(Tile(face, NO_CODE) for face in faces)))
        self._write(self.path, faces)
        self.draft.unlink(missing_ok=True)

    def _write(self, path: Path, faces: Sequence[Face]) -> None:
        try:
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, "".join(f"{line}\n" for line in ("face", *faces)))
        except OSError as error:
            raise Failure(
                "cannot write {path}: {cause}", path=path, cause=cause_of(error)
            ) from None


def boxes_in(home: Path) -> list[Box]:
    """Those that are finished, of the games that are installed."""
    names = sorted(path.stem for path in home.glob(f"{_FOLDER}/*.csv"))
    boxes = (Box(home, GAMES[name]) for name in names if name in GAMES)
    return [box for box in boxes if box.path.exists()]
