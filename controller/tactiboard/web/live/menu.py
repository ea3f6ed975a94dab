"""The table's spoken menu, as a list that a page can show."""

from collections.abc import Sequence
from typing import NamedTuple

from tactiboard.core.dialogues.menu import items
from tactiboard.core.scene import Scene
from tactiboard.model.messages import Kind, Phrase
from tactiboard.web.live.logs import LogLine


class OpenMenu(NamedTuple):
    """The menu's items, and the values of the one that was said last."""

    items: tuple[Phrase, ...]
    item: int
    values: tuple[Phrase, ...]
    value: int  # The one that DONE would take.


def open_menu(scene: Scene, log: Sequence[LogLine]) -> OpenMenu | None:
    """None unless the last thing that a dialogue said was an item or a value of the menu."""
    said = next(
        (line.message for line in reversed(log) if line.message.subject == "dialogue"), None
    )
    if not said or said.kind is not Kind.MENU:
        return None
    listed = items(scene)
    keys = [f"menu.{item.name}" for item in listed]
    if (key := str(said.facts.get("item"))) not in keys:
        return None
    values = tuple(phrase for phrase, _ in listed[keys.index(key)].choices)
    return OpenMenu(tuple(map(Phrase, keys)), keys.index(key), values, said.numbers[-1] - 1)
