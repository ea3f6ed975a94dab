"""Which tiles of a set are printed from the same files, and how many of each a game needs."""

from collections import Counter
from typing import NamedTuple

from tactiboard.games import GAMES, Setup
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Face
from tactiboard.model.tiles.tileset import Tile, TileSet


class Batch(NamedTuple):
    """Tiles with the same face and the same code, which are printed from the same files."""

    tile: Tile
    back: Face | None
    numbers: list[int]  # In the order of the tile file. The printed pieces all bear the first.
    spares: int = 0  # So many of them are needed only for promotions.

    @property
    def name(self) -> str:
        return f"{self.numbers[0]:02}-{self.tile.face}".replace("/", "-")

    @property
    def faces(self) -> list[Face]:
        return [self.tile.face, *filter(None, [self.back])]

    @property
    def copies(self) -> int:
        return len(self.numbers) - self.spares


def batches(game: str, tiles: TileSet) -> list[Batch]:
    found: dict[Tile, Batch] = {}
    for number, tile in enumerate(tiles.tiles, 1):
        found.setdefault(tile, Batch(tile, tiles.other_side(tile.face), [])).numbers.append(number)
    if not (needed := _starting_pieces(game, tiles)):
        return list(found.values())
    for tile, batch in found.items():
        copies = min(max(needed[tile.face], 1), len(batch.numbers))
        needed[tile.face] -= copies
        found[tile] = batch._replace(spares=len(batch.numbers) - copies)
    return list(found.values())


def _starting_pieces(name: str, tiles: TileSet) -> Counter[Face]:
    """Empty if players bring further pieces into the game, since then they need them all."""
    game = GAMES[name]
    if not game.pieces or game.backs:
        return Counter()
    try:
        start = Setup(game, tiles, game.usual_size, game.players[-1], pile=game.cards).start()
    except BadInput:  # The set is for another game that borrows these tiles.
        return Counter()
    return Counter() if start.tray() else Counter(start.board.values())
