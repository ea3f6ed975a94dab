"""Calibrating by ear and touch: from any tile that a player names, or one that is asked for."""

from dataclasses import replace
from functools import partial
from typing import Any

from tactiboard.boards.kinds import BoardShape
from tactiboard.core.dialogues.dialogue import (
    Asking,
    Dialogue,
    back_to_game,
    next_press,
    watch,
)
from tactiboard.core.modes import Mode
from tactiboard.core.scene import Scene
from tactiboard.model.effects import Calibrated, LearnWiring
from tactiboard.model.events import Frame, Key, Part, Press
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Cell, Seat
from tactiboard.model.questions import Question
from tactiboard.model.readings import Measured, Mismeasured, Misreading
from tactiboard.sensing.learner import Learner

_KEYS = Phrase("calibrate.keys")
_FINISH = Phrase("calibrate.finish")
_REMINDER_MS = 25_000


def offer(scene: Scene, *, by_next_press: bool) -> Message:
    """It needs no answer. Without `by_next_press` it only points to the item of the menu."""
    how = Phrase("calibrate.offer.now" if by_next_press else "calibrate.offer.menu")
    said: tuple[Phrase, ...] = Phrase("calibrate.offer"), how
    if not scene.senses.sign:
        said = (Phrase("calibrate.unsigned", game=_game(scene), place=_place(scene.shape)),)
    to = scene.shape.seats
    numbers = (Part.CALIBRATION.number,)
    # Its subject lets the answer to a tile replace it.
    return Message(Kind.CALIBRATE, Cue.WARNING, to, said, {}, numbers, waits=True, subject="trial")


def learn_sign(scene: Scene, cell: Cell | None) -> Dialogue:
    """Asks which of two tiles this is, and again in the other order: habit cannot pass both."""
    shape, announcer = scene.shape, scene.announcer
    other_game = Phrase("calibrate.other-game", game=_game(scene))
    which = partial(_step, shape, Cue.MENU, numbers=Question.TILE_TO_CALIBRATE, step="which")
    yield which(Phrase("calibrate.which"), other_game)
    chosen, offered, asked = None, None, 0
    while seat := (press := (yield from next_press())).seat:
        if not (guesses := scene.senses.guesses(cell)):
            offered = None
            said = (Phrase("calibrate.no-guess"), other_game)
            yield _step(shape, Cue.NO, *said, numbers=(2,), reason="no-guess")
        elif press.key is Key.ASK:
            faces = list(guesses)
            offered = faces[(asked + bool(chosen)) % len(faces)]
            asked = asked + 1
            exact = scene.match.setup.game.alike(faces[0], faces[-1])
            tile = announcer.tile(offered, (seat,), exact=exact)
            numbers = announcer.face_numbers(offered, seat, exact=exact)
            said = tile, Phrase("calibrate.is-it")
            yield _step(shape, Cue.ANSWER, *said, numbers=numbers, face=offered)
        elif not offered:
            yield which(Phrase("calibrate.ask"), other_game)
        elif not chosen:
            chosen, offered, asked = offered, None, 0
            yield which(Phrase("calibrate.again"), numbers=Question.TILE_ONCE_MORE, step="again")
        elif offered == chosen and guesses.get(chosen):
            yield Mode.CALIBRATING  # So that the tile is then cleared away, and not judged.
            yield Calibrated(scene.senses.calibration.zero, scene.senses.even_gain(guesses[chosen]))
            yield back_to_game(scene, Phrase("calibrate.done"))
            return
        else:
            chosen, offered, asked = None, None, 0
            said = Phrase("calibrate.mismatch"), other_game
            yield _step(shape, Cue.NO, *said, numbers=(1,), reason="mismatch")
    yield back_to_game(scene, Phrase("calibrate.left"))


def calibrate(scene: Scene) -> Dialogue:
    if scene.shape.kind.has_grid:
        yield LearnWiring()
        return
    if not scene.shape.reads_tiles:
        yield _step(scene.shape, Cue.NO, Phrase("calibrate.no-need"))
        return
    yield Mode.CALIBRATING
    learner = scene.senses.learner(scene.shape)
    kept = yield from measure(scene, learner)
    if kept:
        learned = learner.calibration(scene.senses.calibration)
        yield Calibrated(learned.zero, learned.gain)
    yield back_to_game(scene, Phrase("calibrate.done" if kept else "calibrate.left"))


def measure(scene: Scene, learner: Learner) -> Asking[bool]:
    """Guides the laying of the tile. True if there are measurements, and they are to be kept."""
    shape, place = scene.shape, _place(scene.shape)
    last = _wanting(scene, learner, Cue.LAY, Phrase("calibrate.needs", game=_game(scene)))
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
                    yield (last := _answer(scene, learner, found))
                if t_ms - news_ms >= learner.patience_ms:
                    break
                if t_ms - news_ms >= _REMINDER_MS and not reminded:
                    reminded = True
                    said = Phrase("calibrate.reminder", place=place)
                    yield last if learner.layings else _step(shape, Cue.LAY, said, _KEYS)
    return learner.layings > 0 and not learner.needs_done


def _answer(scene: Scene, learner: Learner, found: Measured | Mismeasured) -> Message:
    shape = scene.shape
    if isinstance(found, Mismeasured):
        why = found.why.name.lower().replace("_", "-")
        said = Phrase(f"calibrate.{why}")
        number = list(Misreading).index(found.why) + 1
        if found.why is Misreading.UNCONFIRMED:
            return _wanting(scene, learner, Cue.LAY, said, reason=why)
        if found.why is Misreading.OTHER_TILE and learner.seeks_second_tile:
            asks = _wanting(scene, learner, Cue.NO, said, Phrase("calibrate.prove"), reason=why)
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
        return _step(shape, Cue.LAY, said, numbers=following.numbers, **facts)
    return _step(shape, Cue.FITS, Phrase("calibrate.complete"), _FINISH, **facts)


def _wanting(scene: Scene, learner: Learner, cue: Cue, *said: Phrase, **facts: str) -> Message:
    """Goes on to describe the tile that is wanted, and to ask for it."""
    announcer = scene.announcer
    face = learner.wanted.face
    to = (Seat(1),)
    if not learner.needs_done:  # An old recording, whose game may have no such face.
        return _step(scene.shape, cue, Phrase("calibrate.in-recording"))
    tile = announcer.tile(face, to, exact=True)
    numbers = announcer.face_numbers(face, to[0], exact=True)
    lay = Phrase("calibrate.lay", place=_place(scene.shape))
    return _step(scene.shape, cue, *said, tile, lay, numbers=numbers, face=face, **facts)


def _game(scene: Scene) -> Phrase:
    return Phrase(f"game.{scene.match.setup.game.tile_owner.name}")


def _place(shape: BoardShape) -> Phrase:
    return Phrase("calibrate.on-pad" if shape.has_pad else "calibrate.in-cell")


def _step(
    shape: BoardShape, cue: Cue, *said: Phrase, numbers: tuple[int, ...] = (), **facts: object
) -> Message:
    return Message(Kind.CALIBRATE, cue, shape.seats, said, facts, numbers, subject="trial")
