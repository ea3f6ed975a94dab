"""What every menu is made of. ASK steps through an item's values, and DONE takes one."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from tactiboard.core.dialogues.dialogue import (
    Act,
    Dialogue,
    Option,
    Order,
    Then,
    back_to_game,
    choose,
)
from tactiboard.core.scene import Scene
from tactiboard.model.messages import Phrase

Store = Callable[[str, Any, Phrase, Scene], Dialogue]  # From a setting's name, value and words.


class Item(NamedTuple):
    """One item of a menu, with what each of its values is called and does."""

    name: str
    choices: Sequence[tuple[Phrase, Act]]
    current: int = 0

    def offer(self, scene: Scene, question: Phrase, number: int, *tips: Phrase) -> Dialogue:
        """A value that is taken ends the menu. MENU goes on to whatever comes next."""
        options = [Option(act, said, (n,)) for n, (said, act) in enumerate(self.choices, 1)]
        asking = choose(scene, question, options, *tips, number=number, first=self.current)
        if chosen := (yield from asking):
            yield Then(chosen.value)


def setting_of(
    owner: object,
    store: Store,
    name: str,
    values: Iterable[Any],
    say: Callable[[Any], Phrase],
) -> Item:
    """An item for that field of `owner`, which begins at the value that it holds."""
    held, listed = getattr(owner, name), list(values)
    same = [set(v) == set(held) if isinstance(v, tuple) else v == held for v in listed]
    choices = [(say(value), partial(store, name, value, say(value))) for value in listed]
    return Item(name, choices, same.index(True) if any(same) else 0)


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
