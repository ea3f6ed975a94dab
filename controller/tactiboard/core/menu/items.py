"""What the menu is made of: items, which hold either values or a list of further items."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from tactiboard.core.dialogues.dialogue import Act, Dialogue, Order, back_to_game, tell
from tactiboard.core.scene import Scene
from tactiboard.games.options import consistent
from tactiboard.model.events import NewGame, Prefer
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import OF_THE_GAME

TOP = "top"  # The name of the first list.
BACK = "back"  # Each list's way back is named after it, as `back:sound`.
KEEP = "keep"  # The name of a value that changes nothing. It guards an item against stray presses.


class Value(NamedTuple):
    """One thing that DONE can take. Programs and recordings know it by its name."""

    name: str
    said: Phrase
    act: Act


class Item(NamedTuple):
    """One entry of a list. Its number is the same wherever it stands, on a motor and a keypad."""

    name: str
    number: int
    values: Sequence[Value] = ()
    held: int = 0  # The value that a setting has now.
    # One that is of no use now is not offered, though a program may still choose it by name.
    is_listed: bool = True
    is_setting: bool = False  # Once it is taken, MENU goes on in its list.
    steps: Sequence[Value] = ()  # Offered in place of the values, and taken as often as wanted.
    items: Sequence["Item"] = ()  # The list that it opens.
    list_number: int = 0  # That list's own.

    @property
    def said(self) -> Phrase:
        name = self.name.partition(":")[0]
        return Phrase(name if "." in name else f"menu.{name}")

    @property
    def offered(self) -> Sequence[Value]:
        return self.steps or self.values

    @property
    def first_offered(self) -> int:
        return 0 if self.steps else self.held

    def only_if(self, is_useful: object) -> "Item":
        return self._replace(is_listed=self.is_listed and bool(is_useful))

    def and_within(self) -> Iterator["Item"]:
        yield self
        for item in self.items:
            yield from item.and_within()


def listing(name: str, number: int, items: Iterable[Item], list_number: int = 0) -> Item:
    within = [item for item in items if item.values or item.items]
    is_listed = any(item.is_listed for item in within)
    return Item(name, number, (), 0, is_listed, items=within, list_number=list_number or number)


def activity(name: str, number: int, act: Act, how: str = "menu.start") -> Item:
    return Item(name, number, [Value("start", Phrase(how), act)])


def for_one_seat(name: str, number: int, dialogue: Callable[[Scene, Seat], Dialogue]) -> Item:
    return activity(name, number, lambda scene: dialogue(scene, scene.presser), "menu.own-done")


def setting(
    scene: Scene,
    field: str,
    number: int,
    values: Iterable[Any],
    say: Callable[[Any], Phrase],
    seat: Seat | None = None,
) -> Item:
    """An item for that field of the table's preferences, or a seat's. It begins as that is now."""
    held = getattr(scene.preferences.at(seat) if seat else scene.preferences, field)
    listed = [Value(_name(v), say(v), partial(_set, seat, field, v, say(v))) for v in values]
    index = next((n for n, value in enumerate(listed) if value.name == _name(held)), 0)
    name = f"seat.{field}" if seat else field
    return Item(name, number, listed, index, is_listed=len(listed) > 1, is_setting=True)


def in_steps(item: Item, held: int, down: str, up: str) -> Item:
    """Makes a setting whose values are rising numbers go down and up from the one that is held."""
    numbered = [(int(value.name), value) for value in item.values if value.name.isdigit()]
    lower = [value for number, value in numbered if number < held]
    higher = [value for number, value in numbered if number > held]
    steps = [
        Value(name, Phrase(f"value.{name}"), nearest[0].act if nearest else partial(_at_end, name))
        for name, nearest in ((down, lower[::-1]), (up, higher))
    ]
    return item._replace(steps=[*steps, Value(KEEP, Phrase("value.as-it-is"), leave)])


def ordering(order: Order) -> Act:
    """For a value that only passes an order on."""

    def act(scene: Scene) -> Dialogue:
        yield order

    return act


def leave(scene: Scene, *orders: Order) -> Dialogue:
    yield from orders
    yield back_to_game(scene)


def on_or_off(on: bool) -> Phrase:
    return Phrase("value.on" if on else "value.off")


def _name(value: object) -> str:
    match value:
        case tuple():
            return "+".join(sorted(map(str, value))) or "none"
        case True | False | "":
            return "on" if value else "off"
    return "as-table" if value is None else str(value).lower()


def _set(seat: Seat | None, field: str, value: Any, said: Phrase, scene: Scene) -> Dialogue:
    now = scene.preferences
    wished = now.with_seat(seat, **{field: value}) if seat else replace(now, **{field: value})
    yield Prefer(consistent(wished, len(scene.shape.seats)))
    if field in OF_THE_GAME and not scene.match.under_way:
        yield NewGame(scene.match.names)
    elif field in OF_THE_GAME and field != "level":
        yield tell(scene, Kind.CHOSEN, Cue.TAKEN, said, Phrase("menu.next-game"))
    else:
        yield tell(scene, Kind.CHOSEN, Cue.TAKEN, said)


def _at_end(way: str, scene: Scene) -> Dialogue:
    yield tell(scene, Kind.CHOSEN, Cue.NO, Phrase(f"value.{way}.end"))
