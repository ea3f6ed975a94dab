"""Calibrating by ear and touch: from any tile that a player names, or one that is asked for."""

from dataclasses import replace
from typing import Any

from tactiboard.boards.kinds import BoardShape
from tactiboard.core.dialogues.dialogue import (
    Asking,
    ClearAway,
    Dialogue,
    TableView,
    back_to_game,
    next_press,
    watch,
)
from tactiboard.core.modes import Mode
from tactiboard.core.referee.announcer import cell_numbers
from tactiboard.model.effects import Calibrated
from tactiboard.model.events import Frame, Key, Part, Press
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Cell, Seat
from tactiboard.model.readings import Measured, Mismeasured, Misreading
from tactiboard.sensing.learner import Learner

_KEYS, _FINISH = Phrase("calibrate.keys"), Phrase("calibrate.finish")
_REMINDER_MS = 25_000


def offer(table: TableView, *, by_next_press: bool) -> Message:
    """It needs no answer. Without `by_next_press` it only points to the item of the menu."""
    how = Phrase("calibrate.offer.now" if by_next_press else "calibrate.offer.menu")
    said: tuple[Phrase, ...] = Phrase("calibrate.offer"), how
    if not table.senses.sign:
        said = (Phrase("calibrate.unsigned", game=_game(table), place=_place(table.shape)),)
    to, numbers = table.shape.seats, (Part.CALIBRATION.number,)
    # Its topic lets the answer to a tile replace it.
    return Message(Kind.CALIBRATE, Cue.WARNING, to, said, {}, numbers, waits=True, topic="trial")


def learn_sign(table: TableView, cell: Cell | None) -> Dialogue:
    """Asks which of two tiles this is, and again in the other order: habit cannot pass both."""
    shape, announcer = table.shape, table.referee.announcer
    other_game = Phrase("calibrate.other-game", game=_game(table))
    yield _step(shape, Cue.MENU, Phrase("calibrate.which"), other_game, step="which")
    chosen, offered, asked = None, None, 0
    while seat := (press := (yield from next_press())).seat:
        if not (guesses := table.senses.guesses(cell)):
            offered, said = None, (Phrase("calibrate.no-guess"), other_game)
            yield _step(shape, Cue.NO, *said, numbers=(2,), reason="no-guess")
        elif press.key is Key.ASK:
            faces = list(guesses)
            offered, asked = faces[(asked + bool(chosen)) % len(faces)], asked + 1
            exact = table.referee.match.setup.game.alike(faces[0], faces[-1])
            tile = announcer.tile(offered, (seat,), exact=exact)
            numbers = announcer.face_numbers(offered, (seat,), exact=exact)
            said = tile, Phrase("calibrate.is-it")
            yield _step(shape, Cue.ANSWER, *said, numbers=numbers, face=offered)
        elif not offered:
            yield _step(shape, Cue.MENU, Phrase("calibrate.ask"), other_game, step="which")
        elif not chosen:
            chosen, offered, asked = offered, None, 0
            yield _step(shape, Cue.MENU, Phrase("calibrate.again"), step="again")
        elif offered == chosen and guesses.get(chosen):
            gain = (round(guesses[chosen], 3),) * shape.hall_sensors
            yield from (Calibrated(table.senses.calibration.zero, gain), ClearAway())
            yield back_to_game(table, Phrase("calibrate.done"))
            return
        else:
            chosen, offered, asked = None, None, 0
            said = Phrase("calibrate.mismatch"), other_game
            yield _step(shape, Cue.NO, *said, numbers=(1,), reason="mismatch")
    yield back_to_game(table, Phrase("calibrate.left"))


def calibrate(table: TableView) -> Dialogue:
    if not table.shape.hall_sensors:
        yield _step(table.shape, Cue.NO, Phrase("calibrate.no-need"))
        return
    yield Mode.CALIBRATING
    learner = table.senses.learner(table.shape)
    kept = yield from measure(table, learner)
    if kept:
        learned = learner.calibration(table.senses.calibration)
        yield Calibrated(learned.zero, learned.gain)
    yield ClearAway()
    yield back_to_game(table, Phrase("calibrate.done" if kept else "calibrate.left"))


def measure(table: TableView, learner: Learner) -> Asking[bool]:
    """Guides the laying of the tile. True if there are measurements, and they are to be kept."""
    shape, place = table.shape, _place(table.shape)
    last = _wanting(
        table, learner, Cue.LAY, Phrase("calibrate.lay", game=_game(table), place=place)
    )
    yield (last := replace(last, phrases=(*last.phrases, _KEYS)))
    news_ms: int | None = None
    reminded = leaving = False
    while learner.unfinished or learner.needs_done:
        match (yield from watch()):
            case Press(Key.MENU) if learner.layings > 1 and not leaving:
                leaving = True
                yield _step(shape, Cue.NO, Phrase("calibrate.give-up"))
            case Press(Key.MENU):
                return False
            case Press(Key.DONE) if learner.layings:
                return True
            case Press():
                news_ms, leaving = None, False
                yield last
            case Frame(t_ms, counts):
                news_ms = t_ms if news_ms is None else news_ms
                for found in learner.feed(t_ms, counts):
                    news_ms, leaving, reminded = t_ms, False, False
                    yield (last := _answer(table, learner, found))
                if t_ms - news_ms >= learner.patience_ms:
                    break
                if t_ms - news_ms >= _REMINDER_MS and not reminded:
                    reminded, said = True, Phrase("calibrate.reminder", place=place)
                    yield last if learner.layings else _step(shape, Cue.LAY, said, _KEYS)
    return learner.layings > 0 and not learner.needs_done


def _answer(table: TableView, learner: Learner, found: Measured | Mismeasured) -> Message:
    shape = table.shape
    if isinstance(found, Mismeasured):
        why = found.why.name.lower().replace("_", "-")
        said, number = Phrase(f"calibrate.{why}"), list(Misreading).index(found.why) + 1
        if found.why is Misreading.UNCONFIRMED:
            return _wanting(table, learner, Cue.LAY, said, reason=why)
        if found.why is Misreading.OTHER_TILE and learner.seeks_second_tile:
            asks = _wanting(table, learner, Cue.NO, said, Phrase("calibrate.prove"), reason=why)
            return replace(asks, numbers=(number, *asks.numbers))
        return _step(shape, Cue.NO, said, numbers=(number,), reason=why)
    facts: dict[str, Any] = {"cell": found.cell or "pad", "strength": round(found.strength, 2)}
    turn = Phrase(f"calibrate.turn.{learner.wanted.quarters}")
    if learner.layings == 1:
        key = "calibrate.measured" if found.strength > 0 else "calibrate.upside-down"
        said = Phrase(key, percent=round(100 * abs(found.strength)))
        return _step(shape, Cue.FITS, said, _FINISH, Phrase("calibrate.walk"), turn, **facts)
    if not found.complete:
        return _step(shape, Cue.FITS, turn, **facts)
    if following := next(iter(learner.unfinished), None):
        said = Phrase("calibrate.next", cell=following)
        return _step(shape, Cue.LAY, said, numbers=cell_numbers(following), **facts)
    return _step(shape, Cue.FITS, Phrase("calibrate.complete"), _FINISH, **facts)


def _wanting(table: TableView, learner: Learner, cue: Cue, *said: Phrase, **facts: str) -> Message:
    """Ends with the tile that is wanted."""
    announcer, face, to = table.referee.announcer, learner.wanted.face, (Seat(1),)
    if not learner.needs_done:  # An old recording, whose game may have no such face.
        return _step(table.shape, cue, Phrase("calibrate.in-recording"))
    tile = announcer.tile(face, to, exact=True)
    numbers = announcer.face_numbers(face, to, exact=True)
    return _step(table.shape, cue, *said, tile, numbers=numbers, face=face, **facts)


def _game(table: TableView) -> Phrase:
    return Phrase(f"game.{table.referee.match.setup.game.tile_owner.name}")


def _place(shape: BoardShape) -> Phrase:
    return Phrase("calibrate.on-pad" if shape.has_pad else "calibrate.in-cell")


def _step(
    shape: BoardShape, cue: Cue, *said: Phrase, numbers: tuple[int, ...] = (), **facts: object
) -> Message:
    return Message(Kind.CALIBRATE, cue, shape.seats, said, facts, numbers, topic="trial")
