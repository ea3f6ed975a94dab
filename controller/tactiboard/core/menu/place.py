"""A place in the menu, and where each button and key leads from there."""

from typing import NamedTuple

from tactiboard.core.menu.items import BACK, KEEP, Item, Value, leave
from tactiboard.core.menu.lists import whole_menu
from tactiboard.core.scene import Scene
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.events import Browse, Key, Press, Select, Stroke, Typed
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Seat

_UP = "up"


class Place(NamedTuple):
    """The list that is open, its item that is on offer, and that item's value."""

    seat: Seat  # Whose settings "My seat" holds.
    top: Item
    within: Item
    item: Item
    choice: int  # Counts among the item's values.

    @property
    def entries(self) -> list[Item]:
        """The items of the list as they are offered. All but the top end with a way back."""
        listed = [item for item in self.within.items if item.is_listed]
        return listed if self.within is self.top else [*listed, _way_back(self.within)]

    @property
    def value(self) -> Value | None:
        return self.item.offered[self.choice] if self.item.offered else None

    @property
    def numbers(self) -> tuple[int, ...]:
        """For the motor: the list, the item and the value. The top list has no number."""
        if self.value:
            return self.within.list_number, self.item.number, self.choice + 1
        return tuple(filter(None, (self.within.list_number, self.item.number)))

    def lead(self, event: Press | Typed) -> Browse | Select:
        """Where a button or a key leads. An item with no name is the way out of the menu."""
        here = self._replace(seat=event.seat or self.seat)
        match event.key:
            case Key.MENU | Stroke.DOWN:
                return here.beside(1)
            case Key.ASK if not self.value:
                return here.beside(-1, Key.ASK)
            case Key.ASK | Stroke.RIGHT if self.value:
                following = self.item.offered[(self.choice + 1) % len(self.item.offered)]
                return Browse(here.seat, self.item.name, following.name, Key.ASK)
            case Key.DONE | Stroke.CHOOSE | Stroke.RIGHT:
                return here.take(self.item, self.value)
            case Stroke.UP:
                return here.beside(-1)
            case 0 | Stroke.BACK | Stroke.LEFT:
                return here._up()
            case int(digit) if item := self._numbered(digit):
                # With several values there is still a choice to make.
                needs_no_value = len(item.offered) < 2
                return here.take(item, *item.offered) if needs_no_value else here._to(item)
        return here._to(self.item)

    def beside(self, step: int, key: Key = Key.MENU) -> Browse:
        """A list goes round, but either end of the top list leads out of the menu."""
        names = [item.name for item in self.entries]
        if self.item.name not in names:
            return Browse(self.seat, names[0], key=key)
        place = names.index(self.item.name) + step
        is_out = self.within is self.top and place not in range(len(names))
        return Browse(self.seat, "" if is_out else names[place % len(names)], key=key)

    def open(self, item: Item) -> Browse | Select:
        """Goes into a list, or else to the item."""
        return self.take(item) if item.items else self._to(item)

    def take(self, item: Item, value: Value | None = None) -> Browse | Select:
        if not value:
            return self._to(next(each for each in item.items if each.is_listed))
        if item.name.startswith(f"{BACK}:") and value.name == _UP:
            return self._up()
        return Select(self.seat, item.name, value.name, Key.DONE)

    def _numbered(self, digit: int) -> Item | None:
        """In the top list, a digit is a list's number, and never a question's."""
        fitting = (item for item in self.entries if item.items or self.within is not self.top)
        return next((item for item in fitting if item.number == digit), None)

    def _to(self, item: Item) -> Browse:
        return Browse(self.seat, item.name, key=Key.DONE)

    def _up(self) -> Browse:
        return Browse(self.seat, "" if self.within is self.top else self.within.name, key=Key.DONE)


def first_place(scene: Scene, seat: Seat) -> Place:
    top = whole_menu(scene, seat)
    first = next(item for item in top.items if item.is_listed)
    return Place(seat, top, top, first, first.first_offered)


def place_of(scene: Scene, seat: Seat, name: str, value: str = "") -> Place:
    """Raises BadInput if the menu has no such item now."""
    top = whole_menu(scene, seat)
    lists = [each for each in top.and_within() if each.items]
    for within in lists:
        for item in (*within.items, _way_back(within)):
            if item.name == name:
                names = [each.name for each in item.offered]
                index = names.index(value) if value in names else item.first_offered
                return Place(seat, top, within, item, index)
    raise unknown("menu item", name, (item.name for within in lists for item in within.items))


def value_of(item: Item, name: str) -> Value:
    """With no name, the first that does something. Raises BadInput if there is none such."""
    values = {value.name: value for value in (*item.steps, *item.values)}
    if name in values:
        return values[name]
    if name:
        raise unknown("value of {item}", name, values, item=item.name)
    if item.is_setting:
        raise BadInput("{item} needs a value: {values}", item=item.name, values=", ".join(values))
    return next((value for value in item.values if value.name != KEEP), item.values[0])


def _way_back(within: Item) -> Item:
    values = [Value(_UP, Phrase("back.up"), leave), Value("out", Phrase("back.out"), leave)]
    return Item(f"{BACK}:{within.name}", 0, values)
