"""The rules of Connect 4."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Self

from tactiboard.games import (
    Bonus,
    Cell,
    Completed,
    Dealt,
    Face,
    Mission,
    Move,
    Phrase,
    Position,
    Refusal,
    Seat,
    Setup,
    Side,
    cells,
)
from tactiboard.games.connect4.shapes import joins_a_colour, new_shapes

HAND_SIZE = 2
WINNING_SCORE = 4


class Reason(StrEnum):
    """Why a tile, or the turning of another, is refused."""

    OFF_CENTRE = "off-centre"
    ISOLATED = "isolated"
    SURROUNDED = "surrounded"


@dataclass(frozen=True, kw_only=True)
class Connect4(Position):
    """A position of Connect 4."""

    @classmethod
    def start(cls, setup: Setup) -> Self:
        position = cls(
            setup=setup,
            scores=dict.fromkeys(setup.seats, 0),
            hands=dict.fromkeys(setup.seats, ()),
        )
        return position._refilled(Seat(1))

    @property
    def young(self) -> bool:
        return "young" in self.setup.variants

    @property
    def secret(self) -> bool:
        return not self.young and "open" not in self.setup.variants

    @property
    def draws(self) -> int:
        double = self.board and "double-draw" in self.setup.variants
        return min(2 if double else 1, max(self.spare.total(), 1))

    def bonus(self, face: Face) -> Bonus | None:
        return face.bonus if self.board else None

    def refusal(self, move: Move) -> Refusal | None:
        if not self.board:
            middle = (self.setup.size // 2 - 1, self.setup.size // 2)
            central = move.cell.column in middle and move.cell.row in middle
            return None if central else Refusal(Reason.OFF_CENTRE)
        if move.cell not in self.board and not any(self.neighbours(move.cell)):
            return Refusal(Reason.ISOLATED)
        if move.change and move.change.face:
            around = (move.change.cell.beside(side) for side in Side)
            if all(cell in self.board or cell == move.cell for cell in around):
                return Refusal(Reason.SURROUNDED)
        return None

    def placements(self, designs: Iterable[Face] | None = None) -> Iterator[Move]:
        # Every tile fits the same cells, so the rules are asked once for each.
        faces = list(self._one_of_each(self.tray() if designs is None else designs))
        free = (cell for cell in cells(self.area_in_use) if faces and cell not in self.board)
        fitting = [cell for cell in free if not self.refusal(Move(cell, faces[0]))]
        return (Move(cell, face) for face in faces for cell in fitting)

    def after(self, move: Move) -> Self:
        position = self._laid(move)
        if self.board:
            position = position._scored(new_shapes(self.board, position.board))
            position = replace(position, mover=self.setup.clockwise_from(self.mover)[1])
        position = position._ended(last_mover=self.mover)
        return position if position.over else position._refilled(self.mover)

    def board_after(self, move: Move) -> Mapping[Cell, Face]:
        return self._laid(move).board

    def merit(self, move: Move) -> Phrase | None:
        others = {cell: face for cell, face in self.board_after(move).items() if cell != move.cell}
        return Phrase("why.joins") if joins_a_colour(others, move.cell, move.face) else None

    def _laid(self, move: Move) -> Self:
        board, beneath = dict(self.board), dict(self.beneath)
        if move.cell in board:
            beneath[move.cell] = (*beneath.get(move.cell, ()), board[move.cell])
        board[move.cell] = move.face
        if move.change:
            cell, face = move.change
            if face:
                board[cell] = face
            elif stack := beneath.pop(cell, ()):
                board[cell] = stack[-1]
                if stack[:-1]:
                    beneath[cell] = stack[:-1]
            else:
                del board[cell]
        return replace(self, board=board, beneath=beneath, news=())

    def _scored(self, shapes: dict[Mission, tuple[Cell, ...]]) -> Self:
        if self.young:
            news = [Completed(self.mover, *shape) for shape in shapes.items()][:1]
        else:
            made = [card for card in dict.fromkeys(self.hands[self.mover]) if card in shapes]
            news = [
                Completed(seat, card, shapes[card])
                for seat in self.setup.clockwise_from(self.mover)
                for card in made
                if card in self.hands[seat]
            ]
        scores, hands = dict(self.scores), dict(self.hands)
        for seat, card, _ in news:
            scores[seat] += 1
            if card in hands[seat]:
                index = hands[seat].index(card)
                hands[seat] = hands[seat][:index] + hands[seat][index + 1 :]
        return replace(self, scores=scores, hands=hands, news=tuple(news))

    def _ended(self, last_mover: Seat) -> Self:
        for seat in self.setup.clockwise_from(last_mover):
            if self.scores[seat] >= WINNING_SCORE:
                return replace(self, over=True, winner=seat)
        in_play = len(self.board) + sum(map(len, self.beneath.values()))
        if in_play < len(self.setup.tiles.tiles) and len(self.board) < self.setup.size**2:
            return self
        best = max(self.scores.values())
        leaders = [seat for seat, score in self.scores.items() if score == best]
        return replace(self, over=True, winner=leaders[0] if len(leaders) == 1 else None)

    def _refilled(self, first: Seat) -> Self:
        pile = () if self.young else self.setup.pile
        hands, news, dealt = dict(self.hands), self.news, self.cards_dealt
        for seat in self.setup.clockwise_from(first):
            cards = pile[dealt : dealt + HAND_SIZE - len(hands[seat])]
            hands[seat] += cards
            news += tuple(Dealt(seat, card) for card in cards)
            dealt += len(cards)
        return replace(self, hands=hands, news=news, cards_dealt=dealt)


def puzzle_start(setup: Setup, random: Random) -> Connect4:
    """Everybody is one point from winning, and no mission is secret."""
    position = Connect4.start(replace(setup, variants=setup.variants | {"open"}))
    return replace(position, scores=dict.fromkeys(setup.seats, WINNING_SCORE - 1))
