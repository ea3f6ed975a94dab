"""Tells a player's wins, draws and losses against each level."""

from dataclasses import replace

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.dialogues.dialogue import Dialogue, Then, back_to_game, next_key, tell
from tactiboard.core.menu.items import setting
from tactiboard.core.scene import Scene
from tactiboard.core.standing.levels import level_after
from tactiboard.core.standing.looking_up import look_up
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.questions import Question
from tactiboard.model.standing import FindRecord, Record, Tally

_MOST_TO_VIBRATE = 20


def read_record(scene: Scene, seat: Seat) -> Dialogue:
    match = scene.match
    game = match.setup.game.name
    name = match.name(seat if match.people[1:] else match.people[0])
    if not (record := (yield from look_up(scene, FindRecord(game, name), Record))):
        return
    title = Phrase(f"game.{game}")
    if not record.tallies:
        yield Answer.RECORD.to(seat, (0,), Phrase("record.none", game=title))
        return
    heading = Phrase("record" if name else "record.guests", who=name, game=title)
    first, *others = (_of_one_level(seat, tally) for tally in record.tallies)
    yield replace(first, phrases=(heading, *first.phrases), waits=False, subject="dialogue")
    yield from others
    if match.computers and (level := level_after(record.beaten, match.level)):
        yield from _offer(scene, level)


def _of_one_level(seat: Seat, tally: Tally) -> Message:
    counts = {"wins": tally.wins, "draws": tally.draws, "losses": tally.losses}
    results = tuple(Phrase(f"record.{what}", count=n) for what, n in counts.items() if n)
    numbers = (tally.level, *(min(count, _MOST_TO_VIBRATE) for count in counts.values()))
    told = Answer.RECORD.to(seat, numbers, Phrase("record.level", n=tally.level, results=results))
    return replace(told, facts={**told.facts, "level": tally.level, **counts}, waits=True)


def _offer(scene: Scene, level: int) -> Dialogue:
    said = Phrase("level.ready", n=level), Phrase("level.offer", n=level, now=scene.match.level)
    numbers = (*Question.NEXT_LEVEL, level)
    question = tell(scene, Kind.MENU, Cue.MENU, *said, numbers=numbers, item="level.offer")
    yield replace(question, waits=True, subject="trial")
    if (yield from next_key()) is Key.DONE:
        as_in_the_menu = setting(scene, "level", 0, [level], lambda n: Phrase(f"value.level.{n}"))
        yield Then(as_in_the_menu.values[0].act)
    else:
        yield back_to_game(scene)
