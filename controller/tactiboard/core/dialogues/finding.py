"""Answers that say where things are: a cell, a row, the pieces, the moves, and what is left."""

from collections.abc import Iterator
from dataclasses import replace

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.referee.pieces import cells_of, pieces_of
from tactiboard.core.scene import Scene
from tactiboard.games.position import State
from tactiboard.model.messages import Cue, Message, Phrase
from tactiboard.model.notation import Cell, Seat


def cell(scene: Scene, seat: Seat, at: Cell) -> Message:
    """It has no topic's number, since a cursor asks for one cell after another."""
    told = Answer.CELL.to(seat, (), _holds(scene, seat, at, scene.position))
    return replace(
        told, numbers=_numbers(scene, seat, at, scene.position), facts={**told.facts, "cell": at}
    )


def around(scene: Scene, seat: Seat, at: Cell) -> Iterator[Message]:
    """For the cell that was touched or typed last: what bears on it, and then its row."""
    position, announcer, trial = scene.position, scene.announcer, scene.waiting.trial
    if trial.is_whole:  # The hands feel the board with the move made.
        position = position.after(trial.moves[0])
    if (attackers := position.attackers(at)) is not None:
        owner = position.setup.seat_of(position.board[at]) if at in position.board else seat
        theirs = [c for c in attackers if position.setup.seat_of(position.board[c]) != owner]
        said = [_holds(scene, seat, at, position)]
        for key, found in (("attacked", theirs), ("defended", sorted({*attackers} - {*theirs}))):
            by = tuple(Phrase("piece-on", piece=position.board[c], cell=c) for c in found)
            said += [Phrase(key, by=by)] if by else [Phrase("not-attacked")] * (found is theirs)
        yield Answer.ATTACKS.to(
            seat, (*announcer.numbers(at), len(theirs), *announcer.numbers(*theirs)), *said
        )
    yield row(scene, seat, at.row, position)


def row(scene: Scene, seat: Seat, number: int, position: State) -> Message:
    """`number` counts from 0."""
    if number >= position.area_in_use:
        return replace(Answer.ROW.to(seat, (0,), Phrase("row.none", n=number + 1)), cue=Cue.NO)
    taken = sorted(each for each in position.board if each.row == number)
    said = Phrase("row" if taken else "row.empty", n=number + 1)
    numbers = (n for each in taken for n in _numbers(scene, seat, each, position))
    return Answer.ROW.to(
        seat, (number + 1, *numbers), said, *(_holds(scene, seat, c, position) for c in taken)
    )


def pieces(scene: Scene, seat: Seat) -> Iterator[Message]:
    """One's own, and then each other player's."""
    setup = scene.position.setup
    for owner in setup.clockwise_from(seat) if seat in setup.seats else setup.seats:
        yield _pieces_of(scene, seat, owner)


def _pieces_of(scene: Scene, seat: Seat, owner: Seat) -> Message:
    announcer = scene.announcer
    numbers = [
        number
        for face, cells in cells_of(announcer, owner).items()
        for number in (*announcer.face_numbers(face, seat), len(cells), *announcer.numbers(*cells))
    ]
    return Answer.PIECES.to(seat, (owner, *numbers), *pieces_of(announcer, owner, "pieces-of"))


def move(scene: Scene, seat: Seat, index: int = -1) -> Message:
    """The move of that index, and by default the last."""
    announcer, match = scene.announcer, scene.match
    made, before, after = (
        match.moves[index],
        match.positions[:-1][index],
        match.positions[1:][index],
    )
    shape_cells = dict.fromkeys(cell for item in after.completed for cell in item.cells)
    return Answer.LAST_MOVE.to(
        seat,
        (*announcer.move_numbers(made, before), *announcer.numbers(*shape_cells)),
        *announcer.move_made(index),
        *([] if before.describe(made) else [announcer.tile(made.face, (seat,))]),
        *map(announcer.completion, after.completed),
    )


def moves(scene: Scene, seat: Seat) -> Iterator[Message]:
    """The last, and then each one before."""
    played = len(scene.match.moves)
    for index in reversed(range(played)):
        told = move(scene, seat, index)
        number = scene.match.positions[index].move_number(index)
        lead = [Phrase("move-number", n=number)] if index < played - 1 else []
        yield replace(told, phrases=(*lead, *told.phrases))
    yield Answer.LAST_MOVE.to(seat, (0,), Phrase("no-earlier-move" if played else "no-move-yet"))


def what_is_left(scene: Scene, seat: Seat) -> Iterator[Message]:
    """Everybody's pieces, or else that seat's own tiles."""
    return pieces(scene, seat) if scene.match.setup.game.pieces else left_to(scene, seat, seat)


def left_to(scene: Scene, seat: Seat, owner: Seat) -> Iterator[Message]:
    """The owner's pieces, or else how many tiles they have, and then each of them."""
    position, announcer = scene.position, scene.announcer
    if position.setup.game.pieces:
        yield _pieces_of(scene, seat, owner)
        return
    tray = replace(position, mover=owner).tray() if owner in position.setup.seats else []
    count = sum(position.spare[design] for design in tray)
    key = "left.pile" if position.draws else "left.own" if owner == seat else "left.theirs"
    said = Phrase(key, count=count, who=announcer.who(owner))
    yield Answer.PIECES.to(seat, (count,), said)
    for face in () if position.draws else tray:
        if not announcer.piece(face):
            yield Answer.TILE.to(
                seat, announcer.face_numbers(face, seat), announcer.tile(face, (seat,))
            )


def _holds(scene: Scene, seat: Seat, at: Cell, position: State) -> Phrase:
    if not (face := position.board.get(at)):
        return Phrase("read.free", cell=at)
    facing = scene.announcer.quarters(seat)
    seen = scene.announcer.piece(face) or face.turned(-facing)
    return Phrase("read.cell", cell=at, face=seen, facing=facing)


def _numbers(scene: Scene, seat: Seat, at: Cell, position: State) -> tuple[int, ...]:
    face = position.board.get(at)
    return *scene.announcer.numbers(at), *(
        scene.announcer.face_numbers(face, seat) if face else (0,)
    )
