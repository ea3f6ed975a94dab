"""A first lesson: three moves and one mistake, worked out from the game's own rules and tiles."""

from contextlib import suppress

from tactiboard.core.dialogues.dialogue import (
    ClearAway,
    Dialogue,
    TableView,
    back_to_game,
    next_key,
    tell,
)
from tactiboard.core.dialogues.pupil import Left, Pupil
from tactiboard.core.modes import Mode
from tactiboard.games.game import Position, area_in_use
from tactiboard.games.moves import mistake
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Cell, Move

_MOVES = 3


def lesson(table: TableView) -> Dialogue:
    yield Mode.ACTIVITY
    setup, key = table.referee.match.setup, Key.ASK
    # A game's own words for the lesson tell its plain rules, which a variant may change.
    about = setup.game.goal(setup.variants) if setup.variants else Phrase("lesson")
    while key is Key.ASK:
        yield tell(table, Kind.LESSON, Cue.TAKEN, about, Phrase("lesson.begin"))
        key = yield from next_key()
    farewell = []
    with suppress(Left):
        if seat := table.last_press.seat:
            yield from _teach(Pupil(table, seat, Kind.LESSON))
            farewell.append(Phrase("lesson.end"))
    yield ClearAway()
    yield back_to_game(table, *farewell)


def _teach(pupil: Pupil) -> Dialogue:
    practice = pupil.match
    yield from pupil.have_cleared()
    for number in range(1, _MOVES + 1):
        position = practice.position
        if position.over:
            break
        move = _instructive_move(position, pupil.table.referee.layout.broken)
        plain = practice.setup.variants and number == 2
        lead = Phrase("lesson.next" if plain else f"lesson.move-{number}")
        if number == _MOVES and (wrong := mistake(position, move)):
            yield from pupil.have_laid(wrong, lead)
            refusal = position.refusal(wrong)
            assert refusal
            said = Phrase("lesson.refused"), pupil.why(refusal, pupil.seat)
            yield pupil.verdict(Cue.NO, *said, reason=refusal.reason)
            lead = Phrase("lesson.mend")
        yield from pupil.have_laid(move, lead)
        yield from pupil.key(pupil.verdict(Cue.FITS, Phrase("lesson.fits")))
        practice.play(move)
        done = practice.position.completed[:1]
        key = "lesson.mission" if position.cards_dealt else "lesson.point"
        scored = [Phrase(key, mission=mission, cells=cells) for _, mission, cells in done]
        yield pupil.verdict(Cue.MISSION if done else Cue.TAKEN, Phrase("lesson.played"), *scored)


def _instructive_move(position: Position, broken: set[Cell]) -> Move:
    """A central move, which scores if one can, and else has a wrong way round to show."""
    middle = (min(area_in_use(position), position.setup.game.usual_size) - 1) / 2

    def off_centre(move: Move) -> float:
        return abs(move.cell.column - middle) + abs(move.cell.row - middle)

    moves = sorted(position.placements(), key=lambda move: (move.cell in broken, off_centre(move)))
    if position.hands:
        for move in moves[:200]:
            if position.after(move).completed:
                return move
    return next((move for move in moves if _wrong_way_round(position, move)), moves[0])


def _wrong_way_round(position: Position, move: Move) -> Move | None:
    turned = (Move(move.cell, face) for face in move.face.rotations())
    return next(filter(position.refusal, turned), None)
