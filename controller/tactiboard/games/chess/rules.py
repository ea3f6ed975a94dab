"""A position of chess, as the table needs it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import chess

from tactiboard.games import (
    Cell,
    Face,
    Handiwork,
    Phrase,
    Ply,
    Refusal,
    Seat,
    Setup,
    State,
    Trial,
    changed,
)
from tactiboard.games.chess import commentary, refusals
from tactiboard.games.chess.evaluation import WORTH
from tactiboard.games.chess.notation import (
    CELLS,
    SEATS,
    SQUARES,
    faces_of,
    move_of,
    ply_of,
    written_move,
)

Key = tuple[int | None, ...]

# The laws of chess let a player claim a draw at the first figure, and end the game at the second.
REPETITIONS_TO_CLAIM, REPETITIONS_TO_END = 3, 5
LONG_GAME, FEW_PIECES = 40, 10


def key_of(diagram: chess.Board) -> Key:
    """Equal for positions that count as the same in a repetition."""
    return (
        diagram.occupied_co[chess.WHITE],
        *(diagram.pawns, diagram.knights, diagram.bishops, diagram.rooks),
        *(diagram.queens, diagram.kings, diagram.turn, diagram.castling_rights),
        diagram.ep_square if diagram.has_legal_en_passant() else None,
    )


def pushed(diagram: chess.Board, move: chess.Move) -> chess.Board:
    after = diagram.copy(stack=False)
    after.push(move)
    after.clear_stack()
    return after


@dataclass(frozen=True, kw_only=True)
class Chess(State):
    """Its boards have no stack of moves, and are never changed.

    Nothing can repeat across a capture or a pawn's move, so its history begins at the last of
    those, and is at most 150 moves long.
    """

    diagram: chess.Board
    history_start: chess.Board
    history: tuple[chess.Move, ...] = ()
    keys: tuple[Key, ...]  # Of each position in the history, and last of this one.

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls.of(setup, chess.Board())

    @classmethod
    def of(cls, setup: Setup, diagram: chess.Board) -> Self:
        """A first position."""
        return cls(
            setup=setup,
            board=faces_of(diagram),
            mover=SEATS[diagram.turn],
            diagram=diagram,
            history_start=diagram,
            keys=(key_of(diagram),),
        )._judged()

    def legal_moves(self) -> Iterator[Ply]:
        diagram = self._to_move
        if diagram is not self.diagram and self.diagram.is_check():
            return  # A king in check cannot be left there to see what would happen.
        for move in diagram.generate_legal_moves():
            yield ply_of(diagram, move)

    def after(self, move: Ply) -> Self:
        diagram = pushed(self._to_move, made := move_of(move))
        goes_on = diagram.halfmove_clock > 0
        return type(self)(
            setup=self.setup,
            board=changed(self.board, move.changes),
            mover=SEATS[diagram.turn],
            diagram=diagram,
            history_start=self.history_start if goes_on else diagram,
            history=(*self.history, made) if goes_on else (),
            keys=(*self.keys, key_of(diagram)) if goes_on else (key_of(diagram),),
        )._judged()

    def parse(self, text: str) -> Ply:
        """Restoring a game need not list every move of every position."""
        try:
            move = self._to_move.parse_uci(text.strip())
        except ValueError:
            move = chess.Move.null()
        if move and move.uci() == text.strip() and not self.over:
            return ply_of(self._to_move, move)
        found = super().parse(text)
        assert isinstance(found, Ply)
        return found

    def read(self, text: str, language: str) -> Ply:
        move = written_move(self._to_move, text, language)
        return self.parse(move.uci() if move else text.lower())

    def tray(self) -> list[Face]:
        return []

    def interpret(self, work: Handiwork) -> Trial:
        if not self.over and (refused := refusals.forbidden_castling(self._to_move, work)):
            return refused
        return super().interpret(work)

    def why_not(self, cell: Cell, face: Face, origin: Cell | None) -> Refusal:
        return refusals.why_not(self._to_move, cell, face, origin)

    def describe(self, move: Ply) -> Phrase:
        """It calls a mate a check, or trying moves out would find every mate."""
        return commentary.spoken(self._to_move, move_of(move))

    def summary(self, move: Ply, who: Phrase | str) -> tuple[Phrase, ...]:
        spoken = commentary.spoken(self._to_move, move_of(move), tells_mate=True)
        return (Phrase("played.move", who=who, move=spoken),)

    def move_number(self, played: int) -> int:
        return self.diagram.fullmove_number

    def merit(self, move: Ply) -> Phrase | None:
        return commentary.merit(self._to_move, move_of(move))

    def attackers(self, cell: Cell) -> list[Cell]:
        if cell not in SQUARES:
            return []
        found = (self.diagram.attackers(colour, SQUARES[cell]) for colour in chess.COLORS)
        return [CELLS[square] for squares in found for square in squares]

    def ending(self) -> Phrase:
        outcome = self.diagram.outcome()
        if not outcome:
            return Phrase("over.repetition" if self._visits >= REPETITIONS_TO_END else "over")
        name = outcome.termination.name.lower().replace("_", "-")
        return Phrase(f"over.{name}", king=commentary.king(self.diagram.turn))

    def draw_to_claim(self) -> Phrase | None:
        """By the laws, a player may also claim with the move that they are about to make."""
        diagram = self.diagram
        if self._visits >= REPETITIONS_TO_CLAIM:
            return Phrase("draw.repetition")
        if diagram.is_fifty_moves():
            return Phrase("draw.fifty-moves")
        if len(set(self.keys)) < len(self.keys):
            for move in diagram.generate_legal_moves():
                if self.keys.count(key_of(pushed(diagram, move))) + 1 >= REPETITIONS_TO_CLAIM:
                    return Phrase("draw.repetition.next", move=commentary.spoken(diagram, move))
        if diagram.halfmove_clock == 99 and diagram.copy().can_claim_fifty_moves():
            return Phrase("draw.fifty-moves.next")
        return None

    def settles_for_a_draw(self, seat: Seat) -> bool:
        """When it is two pawns behind, or is not ahead late in the game."""
        lead = sum(
            WORTH[piece.piece_type] * (1 if SEATS[piece.color] == seat else -1)
            for piece in self.diagram.piece_map().values()
        )
        is_late = self.diagram.fullmove_number > LONG_GAME or len(self.board) <= FEW_PIECES
        pawn = WORTH[chess.PAWN]
        return lead < pawn / 2 if is_late else lead <= -2 * pawn

    def with_history(self) -> chess.Board:
        """A board of one's own, on which an engine can see repetitions."""
        game = self.history_start.copy()
        for move in self.history:
            game.push(move)
        return game

    @cached_property
    def _to_move(self) -> chess.Board:
        """To find threats, the table asks what the other seat could do if it were their turn."""
        is_in_turn = SEATS[self.diagram.turn] == self.mover
        return self.diagram if is_in_turn else pushed(self.diagram, chess.Move.null())

    @property
    def _visits(self) -> int:
        return self.keys.count(self.keys[-1])

    def _judged(self) -> Self:
        if outcome := self.diagram.outcome():
            winner = None if outcome.winner is None else SEATS[outcome.winner]
            return replace(self, over=True, winner=winner)
        return replace(self, over=True) if self._visits >= REPETITIONS_TO_END else self
