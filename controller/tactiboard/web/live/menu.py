"""The table's spoken menu, and its question on a move, as lists that a page can show."""

from collections.abc import Sequence
from typing import NamedTuple

from tactiboard.core.dialogues.choosing import move_options
from tactiboard.core.menu.place import Place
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
    place: Place | None = None


def open_menu(scene: Scene, place: Place | None, log: Sequence[LogLine]) -> OpenMenu | None:
    """None unless the last thing that a dialogue said was the menu, or a move to choose."""
    messages = (line.message for line in reversed(log))
    said = next((m for m in messages if m.subject == "dialogue" or m.kind is Kind.CHOICE), None)
    if said and said.facts.get("question") == "move":
        return _which_move(scene, said.facts["move"])
    if not place:
        return None
    names = [item.name for item in place.entries]
    item = names.index(place.item.name) if place.item.name in names else 0
    values = tuple(value.said for value in place.item.offered)
    return OpenMenu(tuple(e.said for e in place.entries), item, values, place.choice, place=place)


def _which_move(scene: Scene, offered: object) -> OpenMenu | None:
    options = move_options(scene)
    if offered not in (moves := [str(option.value) for option in options]):
        return None
    values = tuple(said for _, said, _ in options)
    return OpenMenu((Phrase("choose.move"),), 0, values, moves.index(str(offered)), True)
