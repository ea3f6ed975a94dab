"""Where the puzzles of Quads begin.

With full trays, a game ends only after twenty tiles or more. That is too many to set up.
"""

from dataclasses import replace
from random import Random

from tactiboard.games import Setup, TileSet
from tactiboard.games.quads.rules import Quads, owner
from tactiboard.model.tiles.tileset import Tile


def two_tiles_each(setup: Setup, random: Random) -> Quads:
    return _dealt(setup, random.sample(setup.tiles.tiles, len(setup.tiles.tiles)), 2)


def three_tiles_each(setup: Setup, random: Random) -> Quads:
    """Player 2's tiles lack one kind of ridge, so that they can be shut out."""
    tiles = random.sample(setup.tiles.tiles, len(setup.tiles.tiles))
    avoided = {"D", random.choice("PX")}
    return _dealt(setup, sorted(tiles, key=lambda tile: avoided <= set(tile.face.marks)), 3)


def _dealt(setup: Setup, tiles: list[Tile], each: int) -> Quads:
    trays = ([tile for tile in tiles if owner(tile.face) == seat] for seat in (None, 1, 2))
    few = tuple(tile for tray in trays for tile in tray[:each])
    return Quads(setup=replace(setup, tiles=TileSet(few)))
