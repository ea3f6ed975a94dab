"""The table's spoken menu, and its question on a move, as lists that a page can show."""

from collections.abc import Sequence
from typing import NamedTuple

from tactiboard.core.dialogues.choosing import move_options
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
    is_question: bool = False  # Its one item asks which move is meant, and its values are those.


def open_menu(scene: Scene, log: Sequence[LogLine]) -> OpenMenu | None:
    """None unless the last thing that a dialogue said was the menu, or a move to choose."""
    messages = (line.message for line in reversed(log))
    said = next((m for m in messages if m.subject == "dialogue" or m.kind is Kind.CHOICE), None)
    if said and said.facts.get("question") == "move":
        return _which_move(scene, said.facts["move"])
    if not said or said.kind is not Kind.MENU:
        return None
    listed = items(scene)
    keys = [f"menu.{item.name}" for item in listed]
    if (key := str(said.facts.get("item"))) not in keys:
        return None
    values = tuple(phrase for phrase, _ in listed[keys.index(key)].choices)
    return OpenMenu(tuple(map(Phrase, keys)), keys.index(key), values, said.numbers[-1] - 1)


def _which_move(scene: Scene, offered: object) -> OpenMenu | None:
    options = move_options(scene)
    if offered not in (moves := [str(option.value) for option in options]):
        return None
    values = tuple(said for _, said, _ in options)
    return OpenMenu((Phrase("choose.move"),), 0, values, moves.index(str(offered)), True)
