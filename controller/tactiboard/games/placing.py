"""Games in which a move is one tile laid. Two methods are enough: `refusal` and `after`."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

from tactiboard.games import bonuses
from tactiboard.games.position import State
from tactiboard.games.trial import ONE_AT_A_TIME, Handiwork, Laid, Refusal, Trial
from tactiboard.model.errors import BadInput
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import (
    AnyMove,
    Bonus,
    Cell,
    Changes,
    Face,
    Move,
    cells,
    differences,
)
from tactiboard.model.readings import AWAY, EMPTY, Reading, only_face


@dataclass(frozen=True, kw_only=True)
class Position(State):
    """A moment of a game of laying."""

    option: ClassVar[str] = "bonus"

    beneath: Mapping[Cell, tuple[Face, ...]] = field(default_factory=dict)  # Bottom first.

    @abstractmethod
    def refusal(self, move: Move) -> Refusal | None:
        """Why the mover may not do this with a spare tile."""

    def bonus(self, face: Face) -> Bonus | None:
        """What this tile would let the mover do now."""
        return None

    @cached_property
    def spare(self) -> Counter[Face]:
        covered = (face for stack in self.beneath.values() for face in stack)
        return self.setup.tiles.without((*self.board.values(), *covered))

    def tray(self) -> list[Face]:
        return list(self.spare)

    def placements(self, designs: Iterable[Face] | None = None) -> Iterator[Move]:
        """Every legal way to lay one of these tiles, or of the tray's, on a free cell.

        Faces that the game does not tell apart count once.
        """
        free = [cell for cell in cells(self.area_in_use) if cell not in self.board]
        for face in self._one_of_each(self.tray() if designs is None else designs):
            for cell in free:
                if not self.refusal(move := Move(cell, face)):
                    yield move

    @property
    def area(self) -> int:
        return self.setup.size

    def legal_moves(self) -> Iterator[Move]:
        for move in self._layings(()):
            yield move
            yield from (each for each in self.variations(move) if not self.refusal(each))

    def plain_moves(self, drawn: tuple[Face, ...] = ()) -> list[AnyMove]:
        return [*self._layings(drawn)]

    def _layings(self, drawn: tuple[Face, ...]) -> list[Move]:
        designs = sorted({face.design for face in drawn or self.tray()}, key=str)
        covers = (
            Move(cell, face)
            for design in designs
            if self.bonus(design) is Bonus.COVER
            for face in design.rotations()
            for cell in self.board
            if self._has_room(cell, face)
        )
        return [*self.placements(designs), *(move for move in covers if not self.refusal(move))]

    def variations(self, move: Move) -> Iterator[Move]:
        uses = bonuses.uses(self.bonus(move.face), self.board)
        return (move._replace(change=change) for change in uses)

    def allows(self, move: Move) -> bool:
        cell, face, change = move
        if self.over or not self.spare[face.design] or not cell.within(self.setup.size):
            return False
        if change and not bonuses.permits(self.bonus(face), self.board, change):
            return False
        return self._has_room(cell, face) and not self.refusal(move)

    def parse(self, text: str) -> Move:
        if not self.allows(move := Move.parse(text)):
            raise BadInput("{move} is against the rules", move=move)
        return move

    def parse_alike(self, text: str) -> Move:
        move = Move.parse(text)
        return self.parse(str(move._replace(face=self._spare_like(move.face) or move.face)))

    def changes(self, move: Move) -> Changes:
        return {move.cell: move.face, **differences(self.board, self.board_after(move))}

    def board_after(self, move: Move) -> Mapping[Cell, Face]:
        """Each verdict asks for it, so a game whose `after` is slow can give it more quickly."""
        return self.after(move).board

    def summary(self, move: Move, who: Phrase | str) -> tuple[Phrase, ...]:
        if move.cell in self.board:
            return (Phrase("played.cover", who=who, cell=move.cell),)
        return *super().summary(move, who), *bonuses.summary(move.change)

    def facts(self, move: Move) -> dict[str, object]:
        return super().facts(move) | bonuses.facts(move.change)

    def interpret(self, work: Handiwork) -> Trial:
        """Goes by `refusal`, since a position may have thousands of moves."""
        tiles, unnamed = self._loose_tiles(work)
        explained = frozenset(unnamed).union(move.cell for move in tiles)
        if not tiles:
            return Trial(unnamed=unnamed, explained=explained)
        # A refused tile that was left lying must not stand in the way of one that fits.
        move = next((each for each in tiles if not self.refusal(each)), tiles[0])
        extras = (Laid(each.cell, each.face, ONE_AT_A_TIME) for each in tiles if each is not move)
        laid = Laid(move.cell, move.face, self.refusal(move)), *extras
        trial = Trial(laid=laid, unnamed=unnamed, explained=explained)
        if laid[0].refusal:
            return trial
        trial = replace(trial, moves=(move,), remarks=bonuses.on_laying(self, move, work))
        if self.bonus(move.face) in (Bonus.TURN, Bonus.REMOVE):
            return bonuses.with_its_use(trial, move, self, work)
        if disturbed := work.changed.keys() - explained:
            # Whatever else the rules change may be done before DONE, or after it.
            return replace(trial, explained=explained | (disturbed & self.changes(move).keys()))
        return trial

    def prepare(self) -> None:
        pass

    def _loose_tiles(self, work: Handiwork) -> tuple[list[Move], tuple[Cell, ...]]:
        """The unplayed tiles on the board, and the cells of those that cannot be told."""
        tiles: list[Move] = []
        unnamed = []
        missing = [self.board[cell].design for cell in work.changed if cell in self.board]
        for cell, reading in work.changed.items():
            if reading in AWAY:
                continue
            if face := only_face(reading):
                face = face if face.design in missing else self._spare_like(face)
            elif cell in self.board or EMPTY in work.changed.values():
                continue  # It is most likely the played tile that is missing.
            elif len(choices := self._may_be(reading)) == 1:
                face = choices[0]
            else:
                unnamed.append(cell)
            if face and self._has_room(cell, face):
                used = sum(each.face.design == face.design for each in tiles)
                if self.spare[face.design] > used or not only_face(reading):
                    tiles.append(Move(cell, face))
        return tiles, tuple(unnamed)

    def _may_be(self, reading: Reading) -> list[Face]:
        """The mover's tiles that the reading allows. With none, a piece of another player's."""
        if own := [face for face in self._one_of_each(self.tray()) if face in reading]:
            return own
        return [face for face in self.spare if face in reading and self.setup.game.piece(face)][:1]

    def _has_room(self, cell: Cell, face: Face) -> bool:
        """A cover must differ from the tile under it, or it would look like that one, turned."""
        played = self.board.get(cell)
        return not played or (self.bonus(face) is Bonus.COVER and played.design != face.design)

    def _spare_like(self, face: Face) -> Face | None:
        """This face if its tile is spare, or else a spare one that is as good."""
        if self.spare[face.design]:
            return face
        game = self.setup.game
        spare = (each for design in self.spare for each in design.rotations())
        is_known = face in self.setup.tiles.faces
        return next((each for each in spare if is_known and game.alike(each, face)), None)

    def _one_of_each(self, designs: Iterable[Face]) -> Iterable[Face]:
        """Each way round, but only once where the game does not tell faces apart."""
        faces: dict[StrEnum | Face, Face] = {}
        for design in designs:
            for face in design.rotations():
                faces.setdefault(self.setup.game.piece(face) or face, face)
        return faces.values()
