"""Where the cells sense nothing, the pad, a chosen cell and typed entries stand in for sensors."""

from dataclasses import replace

from tactiboard.core.keypad.typist import moves_a_piece, only_tile
from tactiboard.core.referee.announcer import Announcer, Decline
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.referee import Referee
from tactiboard.core.referee.steps import steering
from tactiboard.core.referee.waiting import Need, Waiting
from tactiboard.games.match import Match
from tactiboard.games.position import State
from tactiboard.games.trial import Trial
from tactiboard.model.effects import Effect
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import AnyMove, Cell, Changes, Face, Move, Seat, cells
from tactiboard.model.readings import EMPTY


def shown(announcer: Announcer, face: Face) -> Message:
    said = announcer.by_board("shown")
    return Message(Kind.SHOWN, Cue.TAKEN, announcer.hands, (said,), {"face": face})


def is_played(position: State, face: Face) -> bool:
    return not position.spare[face.design]


def may_be_the_last_played(match: Match, face: Face) -> bool:
    """Setting the last tile on the pad again is the way to take its move back."""
    return (
        bool(match.moves) and not match.partnership and face.design == match.moves[-1].face.design
    )


def show(referee: Referee, face: Face) -> list[Effect]:
    """Answers a tile on the pad. It is on no cell, so it ends any trial."""
    announcer = referee.announcer
    layout = referee.layout
    match = referee.match
    to = referee.announcer.hands
    layout.withdraw()
    waiting, effects = referee.waiting, referee.review()
    if waiting.need is Need.LAYING and waiting.wanted and not is_played(match.position, face):
        # The directions have given the cell, so only the tile is left to check.
        layout.tell({**waiting.wanted.changes, waiting.wanted.cell: face})
        return [*effects, shown(announcer, face), *referee.review()]
    advice: tuple[Phrase, ...] = ()
    has_pad = announcer.shape.has_pad
    if is_played(match.position, face):
        advice = (
            Phrase(
                "pad.played.last"
                if has_pad and may_be_the_last_played(match, face)
                else "pad.played"
            ),
        )
    elif has_pad and waiting.need is Need.MOVE and len(match.moves) < 2 * match.setup.players:
        advice = Phrase("pad.choose"), Phrase("choose.keys")
    said = (announcer.tile(face, to), *advice)
    numbers = announcer.face_numbers(face, to[0])
    named = replace(shown(announcer, face), phrases=said, numbers=numbers, subject="trial")
    return [*effects, named, *(referee.turn.draw(face) if referee.turn else ())]


def confirm(referee: Referee, seat: Seat) -> list[Effect]:
    """Comes before DONE does its usual work, and returns a refusal if it must not."""
    if referee.announcer.shape.senses_cells:
        return []
    waiting = referee.waiting
    face = referee.layout.carried
    if waiting.need is Need.MOVE and face and is_played(referee.match.position, face):
        return [referee.announcer.declined(seat, Decline.NO_TILE, Phrase("pad.played"))]
    wanted = waiting.wanted if waiting.need is Need.LAYING else None
    if wanted and (wanted.origin or not referee.announcer.shape.has_pad):
        referee.layout.tell(wanted.changes)  # No pad could check it.
    return []


def choose(referee: Referee, cell: Cell, steps: int) -> list[Effect]:
    """Answers a chosen cell. Nothing, if there is no piece to set down or to pick up."""
    announcer = referee.announcer
    waiting = referee.waiting
    position = referee.match.position
    if waiting.wanted and cell not in waiting.wanted.changes:
        said = steering(announcer, cell, waiting.wanted.cell)
        numbers = announcer.numbers(waiting.wanted.cell)
        return [
            announcer.public(
                Kind.GUIDE, Cue.NO, said, numbers=numbers, waits=False, subject="trial"
            )
        ]
    if waiting.is_for_absent or waiting.need in (Need.NEW_GAME, Need.REPAIR):
        return [waiting.prompt(announcer, Kind.GUIDE)]
    if not (announcer.shape.has_sensors or moves_a_piece(position, cell)):
        referee.layout.carried = referee.layout.carried or only_tile(position)
    if not touch(referee.layout, position, waiting.trial, cell, steps):
        if not (face := referee.layout.carried):
            return [*Waiting(Need.MOVE).declined(announcer, position.mover)]
        why = Phrase("pad.played" if is_played(position, face) else "choose.taken", cell=cell)
        return [announcer.declined(position.mover, Decline.NO_TILE, why)]
    if referee.trial.laid:
        return referee.review()
    said = Phrase("read.cell", cell=cell, face=announcer.described(position.board[cell]))
    return [*referee.review(), announcer.public(Kind.GUIDE, Cue.TAKEN, said, waits=False)]


def touch(layout: Layout, position: State, trial: Trial, cell: Cell, steps: int = 1) -> bool:
    """Does to the layout what a hand at that cell would. False if it could do nothing."""
    face, plain = layout.carried, plain_move(trial)
    if not (face or plain):
        return _move_piece(layout, position, cell)
    if face and is_played(position, face):
        return False
    if face and cell in open_cells(position, face, position.setup.size):
        layout.withdraw()
        layout.tell({cell: face})
        return True
    if not plain:
        return False
    # Choosing the same cell again goes on to its next variation, and in the end to none.
    ways: list[Changes] = [m.changes for m in position.variations(plain) if cell in m.changes]
    now = next((n for n, way in enumerate(ways, 1) if layout.holds(cell, way[cell])), 0)
    layout.withdraw(but=(way := [plain.changes, *ways][(now + steps) % (len(ways) + 1)]))
    layout.tell(way)
    return bool(ways)


def plain_move(trial: Trial) -> AnyMove | None:
    """The tile on trial as a move with no variation, if it fits."""
    first = trial.first
    return Move(first.cell, first.face) if first and not (first.refusal or first.origin) else None


def open_cells(position: State, face: Face, size: int | None = None) -> list[Cell]:
    """Where this tile could lie, by the rules or against them."""
    on_others = {move.cell for move in position.plain_moves((face,)) if not move.origin}
    every = cells(size or position.area_in_use)
    return sorted(cell for cell in every if cell not in position.board or cell in on_others)


def _move_piece(layout: Layout, position: State, cell: Cell) -> bool:
    """The first cell lifts a piece, and the next sets it down."""
    moves = [move for move in position.plain_moves() if move.origin]
    origin = next((each for each, now in layout.changed.items() if now == EMPTY), None)
    is_a_goal = any((move.origin, move.cell) == (origin, cell) for move in moves)
    if not is_a_goal and cell in (move.origin for move in moves):
        layout.withdraw()
        layout.tell({cell: None})
        return True
    if origin:
        carry(layout, position, origin, cell)
    return bool(origin)


def carry(layout: Layout, position: State, origin: Cell, cell: Cell) -> None:
    """Takes a piece from its origin to the cell, by the rules or against them."""
    moves = [m for m in position.plain_moves() if (m.origin, m.cell) == (origin, cell)]
    layout.withdraw()
    if origin == cell:  # A round trip shows only in what it takes.
        layout.tell(dict(set.intersection(*({*m.changes.items()} for m in moves))) if moves else {})
    elif moves or position.board.get(cell) != position.board[origin]:
        layout.tell({origin: None})
        layout.narrow(cell, frozenset([m.face for m in moves] or [position.board[origin]]))
