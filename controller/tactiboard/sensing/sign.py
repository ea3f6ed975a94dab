"""Which way up a board's sensors are.

Sensors that are upside down negate every level, and that turns most tiles into other tiles: their
twins. So the fields alone never show the sign. Somebody must say which tile it is.
"""

from collections.abc import Iterable, Sequence
from math import hypot
from typing import NamedTuple

from tactiboard.boards.physical import CALIBRATION_CODE, NEAR
from tactiboard.model.notation import Face
from tactiboard.model.tiles.codes import Code, rotations
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.decode import misfit, nominal_mt
from tactiboard.sensing.spots import Spots, towards

# The mean gain of the sensors under a tile. One on the edge of its well gives about 0.3.
STRENGTH_RANGE = (0.36, 2.05)
_MOST_MISFIT = 40  # It allows for uneven sensors with no zero, since a player checks the guess.
_SMOOTHING = 0.25
_TILE_MT = (3.0, 0.5)  # The faintest tile has two spots that are stronger than these.


class Reference(NamedTuple):
    """A tile to calibrate by, with the codes of all its copies in all four turns."""

    face: Face
    codes: tuple[Code, ...]
    has_twin: bool = False

    @property
    def quarters(self) -> int:
        """The turn that brings its near magnets over the most sensors that they were not over."""
        a, b, c, d = (abs(level) == NEAR for level in self.codes[0])
        return 2 if (a or c) and (b or d) else 1


PPPP = Reference(Face("PPPP"), rotations(CALIBRATION_CODE))


def negated(code: Code) -> Code:
    return tuple(-level for level in code)


def references(tiles: TileSet) -> list[Reference]:
    """The tile of this set to calibrate by, and then a second one that can confirm a sign."""
    found = []
    for design in tiles.copies:
        own = [tile for tile in tiles.tiles if tile.face.design == design]
        codes = tuple(code for tile in own for code in rotations(tile.code))
        found.append(
            Reference(own[0].face, codes, any(negated(code) in tiles.face_of for code in codes))
        )

    def drawbacks(tile: Reference) -> tuple[bool, ...]:
        is_own_twin = any(negated(code) in tile.codes for code in tile.codes)
        return is_own_twin, tile.has_twin, CALIBRATION_CODE not in tile.codes, tile.quarters != 2

    first, *others = sorted(found, key=drawbacks)
    # A player who has mixed up two twins would do so again, so the second is another tile.
    others.sort(key=lambda tile: negated(tile.codes[0]) in first.codes)
    return [first, *others[:1]]


def closest(fields_mt: Spots, codes: Iterable[Code], bias_mt: float) -> tuple[Code, float]:
    """The code whose fields are most like these, either way up, and its strength and sign."""
    fits = []
    for code in codes:
        due_mt = [mt + bias_mt for mt in nominal_mt(code)]
        along_mt = sum(a * b for a, b in zip(fields_mt, due_mt, strict=True)) / hypot(*due_mt)
        fits.append((abs(along_mt), code, along_mt / hypot(*due_mt)))
    return max(fits)[1:]


def guesses(fields_mt: Spots, tiles: TileSet, bias_mt: float) -> dict[Face, float]:
    """Two faces for a player to choose from, each with the strength that the board then has.

    A tile with no twin gets a decoy, whose strength is 0, so that there is still a choice to make.
    There are no guesses for a tile that is not seated, not of this set, or too like its twin.
    """
    code, strength = closest(fields_mt, tiles.face_of, bias_mt)
    if not STRENGTH_RANGE[0] <= abs(strength) <= STRENGTH_RANGE[1]:
        return {}
    if misfit([mt / strength - bias_mt for mt in fields_mt], code) > _MOST_MISFIT:
        return {}
    face, twin = tiles.face_of[code], tiles.face_of.get(negated(code))
    if twin and twin.design == face.design:
        return {}
    found = {face: strength}
    if twin:
        found[twin] = -strength
    elif decoy := next((design for design in tiles.copies if design != face.design), None):
        found[decoy] = 0
    return dict(sorted(found.items(), key=lambda guess: -guess[1]))


class Glimpses:
    """The fields of the tiles on a board of unknown sign, which can name none of them."""

    def __init__(self, cell_count: int) -> None:
        self.fields_mt: list[Spots] = [(0.0,) * 4] * cell_count
        self._covered: set[int] = set()

    def note(self, index: int, fields_mt: Sequence[float]) -> bool:
        """Takes a reading of a cell that is not empty. True once, when a tile has come."""
        self.fields_mt[index] = smooth_mt = towards(self.fields_mt[index], fields_mt, _SMOOTHING)
        *_, second_mt, strongest_mt = sorted(map(abs, smooth_mt))
        if index in self._covered or strongest_mt < _TILE_MT[0] or second_mt < _TILE_MT[1]:
            return False
        self._covered.add(index)
        return True

    def forget(self, index: int) -> None:
        self.fields_mt[index] = (0.0,) * 4
        self._covered.discard(index)
