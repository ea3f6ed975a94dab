"""The table's spoken menu, and its question on a move, as lists that a page can show."""

from collections.abc import Sequence
from typing import NamedTuple

from tactiboard.core.dialogues.choosing import move_options
from tactiboard.core.menu.items import BACK, Item, Value
from tactiboard.core.menu.place import Place
from tactiboard.core.scene import Scene
from tactiboard.model.events import Browse, Select
from tactiboard.model.messages import Kind, Phrase
from tactiboard.web.live.logs import LogLine


class Question(NamedTuple):
    """The moves that the table cannot tell apart."""

    moves: tuple[Phrase, ...]
    offered: int  # The one that DONE would play.


def open_question(scene: Scene, log: Sequence[LogLine]) -> Question | None:
    messages = (line.message for line in reversed(log))
    said = next((m for m in messages if m.subject == "dialogue" or m.kind is Kind.CHOICE), None)
    if not (said and said.facts.get("question") == "move"):
        return None
    options = move_options(scene)
    if (offered := said.facts["move"]) not in (moves := [str(each.value) for each in options]):
        return None
    return Question(tuple(each.said for each in options), moves.index(str(offered)))


def values_to_tap(item: Item) -> Sequence[Value]:
    """None where a tap on the item itself is enough."""
    return item.offered if item.offered[1:] and not item.name.startswith(f"{BACK}:") else ()


def step_for_tap(place: Place, name: str, value: str) -> Browse | Select | None:
    """None if the open list no longer offers that."""
    if not (item := next((each for each in place.entries if each.name == name), None)):
        return None
    if value:
        return next((place.take(item, each) for each in item.offered if each.name == value), None)
    return place.open(item) if values_to_tap(item) else place.take(item, *item.offered[:1])
