"""The tiles of one game."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Face
from tactiboard.model.tiles.codes import SAFE_SUMS, Code, flipped, rotations, strength, turned


class Tile(NamedTuple):
    """A face, and the magnets under it."""

    face: Face
    code: Code

    def turned(self, quarters: int) -> "Tile":
        return Tile(self.face.turned(quarters), turned(self.code, quarters))


@dataclass(frozen=True)
class TileSet:
    """Every tile in the box. Equal tiles may share a magnet code, and any may have none."""

    tiles: tuple[Tile, ...]
    backs: tuple[tuple[Face, Face], ...] = ()  # The front and the back of each two-sided design.
    # Where its file lists the first tile that has no code.
    uncoded_at: str = field(default="", compare=False)

    def sides(self, tile: Tile) -> list[Tile]:
        """The tile as it is listed, and turned over if it has a back."""
        backs = (back for front, back in self.backs if front == tile.face)
        return [tile, *(Tile(back, flipped(tile.code)) for back in backs)]

    def other_side(self, face: Face) -> Face | None:
        return next((pair[pair[0] == face] for pair in self.backs if face in pair), None)

    @cached_property
    def face_of(self) -> dict[Code, Face]:
        """What each code reads as, whichever way the tile lies."""
        lying = (side.turned(quarters) for side in self._sides for quarters in range(4))
        return {tile.code: tile.face for tile in lying if tile.code}

    @cached_property
    def faces(self) -> tuple[Face, ...]:
        """Each tile each way that it can lie, without repeats."""
        designs = dict.fromkeys(side.face.design for side in self._sides)
        return tuple(face for design in designs for face in design.rotations())

    @cached_property
    def copies(self) -> Counter[Face]:
        """How many tiles there are of each design, in the order of the file."""
        return Counter(tile.face.design for tile in self.tiles)

    def without(self, in_play: Iterable[Face]) -> Counter[Face]:
        """The designs of the other tiles. One with two sides counts under each."""
        used = Counter(face.design for face in in_play)
        for front, back in self.backs:
            used[front] += used[back]
        left = self.copies - used
        left.update({back: left[front] for front, back in self.backs if left[front]})
        return left

    @property
    def has_codes(self) -> bool:
        return all(tile.code for tile in self.tiles)

    def require_codes(self) -> None:
        """Raises BadInput unless each tile can be printed, and read by its magnets."""
        if uncoded := next((tile.face for tile in self.tiles if not tile.code), None):
            error = BadInput(
                "{face} has no magnets; `tactiboard tiles assign` gives it a code, and a board "
                "that reads no codes, such as `--board none`, needs none",
                face=uncoded,
            )
            if self.uncoded_at:
                raise BadInput("{path}: {cause}", path=self.uncoded_at, cause=error)
            raise error

    def require_readable(self) -> None:
        """Raises BadInput for a code that is unsafe, or that would stand for two faces."""
        for tile in dict.fromkeys(self.tiles):
            self.require_front(tile.face)
            if any(self.face_of[code] != face for face, code in self.readable_sides(tile)):
                raise BadInput("two different tiles share a magnet code")

    def readable_sides(self, tile: Tile) -> list[Tile]:
        """Its sides, if it has a code. Raises BadInput unless that is safe on each."""
        if not tile.code:
            return []
        if strength(tile.code) not in SAFE_SUMS:
            raise BadInput("{face} has no safe magnet code", face=tile.face)
        if any(strength(side.code) not in SAFE_SUMS for side in self.sides(tile)):
            raise BadInput(
                "{face} has two sides, and only a code with four magnets is safe both ways up",
                face=tile.face,
            )
        return self.sides(tile)

    def require_front(self, face: Face) -> None:
        """A tile with two sides is listed once, with the code that its front reads as."""
        if (front := self.other_side(face)) and (face, front) not in self.backs:
            raise BadInput(
                "{face} is the back of a tile; list it as {front}", face=face, front=front
            )

    def codes_of(self, tile: Tile) -> set[Code]:
        """All that it reads as, whichever way round and whichever side up."""
        return {code for side in self.sides(tile) for code in rotations(side.code)}

    def require(self, face: Face) -> None:
        if face not in self.faces:
            raise BadInput("the tile set has no tile {face}, whichever way round", face=face)

    @cached_property
    def _sides(self) -> list[Tile]:
        return [side for tile in dict.fromkeys(self.tiles) for side in self.sides(tile)]
