"""Tiles that let their player turn, cover or remove another: what they allow, and what is said."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Protocol

from tactiboard.games.trial import Handiwork, Laid, Refusal, Trial
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Board, Bonus, Cell, Change, Face, Move, Seat
from tactiboard.model.readings import ASKEW, AWAY, EMPTY, Reading, only_face


class Stacks(Protocol):
    """As much of a position as a bonus needs."""

    @property
    def board(self) -> Board: ...

    @property
    def beneath(self) -> Mapping[Cell, tuple[Face, ...]]: ...

    @property
    def mover(self) -> Seat: ...

    def bonus(self, face: Face) -> Bonus | None: ...

    def refusal(self, move: Move) -> Refusal | None: ...


def uses(bonus: Bonus | None, board: Board) -> Iterator[Change]:
    if bonus in (Bonus.TURN, Bonus.REMOVE):
        for cell, face in board.items():
            for becomes in face.rotations()[1:] if bonus is Bonus.TURN else (None,):
                yield Change(cell, becomes)


def permits(bonus: Bonus | None, board: Board, change: Change) -> bool:
    if not (played := board.get(change.cell)):
        return False
    if change.face:
        return bonus is Bonus.TURN and change.face in played.rotations()
    return bonus is Bonus.REMOVE


def summary(change: Change | None) -> tuple[Phrase, ...]:
    if not change:
        return ()
    return (Phrase("played.turned" if change.face else "played.removed", cell=change.cell),)


def facts(change: Change | None) -> dict[str, object]:
    if change and change.face:
        return {"turned": change.cell, "turned_face": change.face}
    return {"removed": change.cell} if change else {}


def on_laying(position: Stacks, move: Move, work: Handiwork) -> tuple[Message, ...]:
    """What follows the verdict on a tile that fits."""
    to, (cell, face, _), last = (position.mover,), move, work.last_move
    was_removed = isinstance(last, Move) and last.change == Change(cell, None)
    if last and was_removed and work.board_before[cell].design == face.design:
        # Somebody may have lifted it only to read it, and is now putting it back.
        said = Phrase("removed", cell=cell), Phrase("removed.undo", cell=last.cell)
        return (
            Message(
                Kind.REMOVED, Cue.BONUS, to, said, {"cell": cell}, cell.numbers, subject="trial"
            ),
        )
    if cell in position.board or not (bonus := position.bonus(face)):
        return ()
    offer, number = Phrase(f"bonus.{bonus}.offered"), list(Bonus).index(bonus) + 1
    return (Message(Kind.BONUS, Cue.BONUS, to, (offer,), {"bonus": bonus}, (number,), waits=True),)


def with_its_use(trial: Trial, move: Move, position: Stacks, work: Handiwork) -> Trial:
    """Finds the tile that the move's bonus turns or removes."""
    disturbed = {
        c: r for c, r in work.changed.items() if c in position.board.keys() - trial.explained
    }
    changes = [
        change
        for cell, reading in disturbed.items()
        if (change := _as_change(position, position.bonus(move.face), cell, reading))
    ]
    if not changes:
        trial = replace(trial, implied=(_target(position.mover, None),))
        if not (lifted := next((cell for cell in disturbed if disturbed[cell] in AWAY), None)):
            return trial
        # Turning a tile by touch may well take longer than a played tile is allowed to be away.
        in_hand = () if disturbed[lifted] == ASKEW else (lifted,)
        return _unclear(replace(trial, explained=trial.explained.union(in_hand)), lifted)
    change, *others = changes
    move = move._replace(change=change)
    trial = replace(trial, moves=(move,), explained=trial.explained | {change.cell})
    if others:
        return _unclear(trial, others[0].cell)
    if refusal := position.refusal(move):
        refused = Laid(change.cell, change.face or position.board[change.cell], refusal)
        laid = (trial.laid[0], refused, *trial.laid[1:])
        return replace(trial, moves=(), laid=laid, implied=(_target(position.mover, None),))
    return replace(trial, remarks=(*trial.remarks, _target(position.mover, change)))


def _as_change(position: Stacks, bonus: Bonus | None, cell: Cell, now: Reading) -> Change | None:
    if not (face := only_face(now)):
        return Change(cell, None) if bonus is Bonus.REMOVE and now == EMPTY else None
    if bonus is Bonus.TURN:
        return Change(cell, face) if face.design == position.board[cell].design else None
    stack = position.beneath.get(cell)
    return Change(cell, None) if stack and face.design == stack[-1].design else None


def _unclear(trial: Trial, cell: Cell) -> Trial:
    """That tile may or may not be the one that the bonus takes."""
    return replace(trial, to_do=(cell,), advice=Phrase("declined.unclear", cell=cell))


def _target(mover: Seat, change: Change | None) -> Message:
    """Names the tile that the bonus takes, or says that it takes none."""
    cell, face = change or (None, None)
    said = Phrase(
        "bonus.turned" if face else "bonus.removed" if cell else "bonus.unused", cell=cell
    )
    about, numbers = {"cell": cell, "face": face}, cell.numbers if cell else (0,)
    return Message(Kind.TARGET, Cue.BONUS, (mover,), (said,), about, numbers, subject="trial")
