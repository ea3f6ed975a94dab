"""The items for resigning, a draw, a rematch, who starts, and changing sides."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tactiboard.core.dialogues.dialogue import Dialogue, ForThisVisit
from tactiboard.core.menu.items import KEEP, Item, Value, activity, leave, ordering, setting
from tactiboard.core.referee import courtesies
from tactiboard.core.scene import Scene
from tactiboard.core.standing.levels import next_level
from tactiboard.games import GAMES
from tactiboard.model.events import ChangeSides, NewGame, Prefer, Resign, WantDraw
from tactiboard.model.messages import Phrase
from tactiboard.model.questions import Question
from tactiboard.model.records import MatchRecord


def answer_to_a_draw(scene: Scene) -> Iterator[Item]:
    """MENU begins with an open offer. Its first value ends no game."""
    if scene.match.asked_for_draw:
        yield Item("draw-offer", Question.DRAW_OFFER[-1], _answers()[::-1])


def ways_to_end(scene: Scene) -> Iterator[Item]:
    """Before the first move they are not listed, since there is nothing to lose yet."""
    match = scene.match
    keep = Value(KEEP, Phrase("courtesy.play-on"), leave)
    if courtesies.may_resign(match):
        resign = Value("yes", _by_whom(scene, "resign.yes"), _resign)
        yield Item("resign", 5, [keep, resign]).only_if(match.moves)
    if courtesies.may_draw(match):
        offer = Value("offer", _by_whom(scene, "draw.offer"), partial(_want_draw, True))
        values = _answers() if match.asked_for_draw else [offer]
        yield Item("draw", 6, [keep, *values]).only_if(match.moves)


def rematch(scene: Scene) -> Iterator[Item]:
    """The last game again, with the same players, and the next seat starts.

    If it is time for the next level, that is offered first.
    """
    match = scene.match
    if match.under_way:
        return
    last = match.finished or match.record()
    starters = GAMES[last.game].starters(last.players)
    first = starters[last.first % len(starters)]
    said = Phrase("value.first", who=scene.announcer.who(first))
    values = [Value("start", said, partial(_play_again, last, first, None))]
    if level := next_level(scene):
        harder = Phrase("rematch.next-level", n=level, rematch=said)
        values.append(Value("next-level", harder, partial(_play_again, last, first, level)))
    yield Item("rematch", 7, values, held=len(values) - 1).only_if(match.finished)


def choice_of_sides(scene: Scene) -> Iterator[Item]:
    match, now = scene.match, scene.preferences
    starters = GAMES[now.game].starters(now.players)
    yield setting(
        scene, "first", 3, starters, lambda s: Phrase("value.first", who=scene.announcer.who(s))
    )
    if courtesies.may_change_sides(match):
        yield activity("change-sides", 4, ordering(ChangeSides()), "sides.take-over")
    elif courtesies.has_sides_to_change(match) and not match.moves:
        # Secret missions are dealt anew, so that the player knows none of the computer's.
        deal = NewGame(match.names, first=match.setup.seat_for(2))
        yield activity("change-sides", 4, ordering(deal), "sides.take-over")


def _answers() -> list[Value]:
    return [
        Value("agree", Phrase("draw.agree"), partial(_want_draw, True)),
        Value("decline", Phrase("draw.decline"), partial(_want_draw, False)),
    ]


def _by_whom(scene: Scene, key: str) -> Phrase:
    """With several players, it matters whose DONE takes it."""
    if not scene.match.people[1:]:
        return Phrase(key)
    are_shared = scene.shape.has_one_box or not scene.shape.has_boxes
    return Phrase("courtesy.shared-done" if are_shared else "courtesy.own-done", what=Phrase(key))


def _resign(scene: Scene) -> Dialogue:
    yield Resign(scene.presser)


def _want_draw(is_wanted: bool, scene: Scene) -> Dialogue:
    yield WantDraw(scene.presser, is_wanted)


def _play_again(last: MatchRecord, first: int, level: int | None, scene: Scene) -> Dialogue:
    same = {name: getattr(last, name) for name in ("game", "variants", "players", "computers")}
    if level:
        yield Prefer(replace(scene.preferences, level=level))
    yield ForThisVisit(replace(scene.preferences, **same, level=level or scene.preferences.level))
    yield NewGame(scene.match.names, first=first)
