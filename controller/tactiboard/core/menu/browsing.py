"""Says each place in the menu, and carries out what is chosen there.

A press is first turned into a `Browse` or a `Select`, which give the item by its name. Recordings
keep those, so that no order of the menu binds a later version.
"""

from dataclasses import replace

from tactiboard.core.dialogues.dialogue import (
    Bookmark,
    Dialogue,
    Keys,
    Then,
    back_to_game,
    listen,
    tell,
)
from tactiboard.core.menu.items import KEEP, TOP
from tactiboard.core.menu.place import Place, first_place, place_of, value_of
from tactiboard.core.modes import Mode
from tactiboard.core.scene import Scene
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Browse, Select
from tactiboard.model.messages import Cue, Kind, Phrase


def menu(scene: Scene, last_choice: Select | None = None) -> Dialogue:
    """Right after a setting has been chosen, it goes on in that setting's list.

    A question that has come up meanwhile is put first.
    """
    if last_choice and first_place(scene, last_choice.seat).item.items:
        return follow(scene, place_of(scene, last_choice.seat, last_choice.item).beside(1))
    return follow(scene, Browse(scene.match.person_in_turn, TOP))


def follow(scene: Scene, step: Browse | Select) -> Dialogue:
    yield Mode.MENU
    if not step.item:
        yield back_to_game(scene)
        return
    if step.item == TOP:
        place = first_place(scene, step.seat)
        tips = [Phrase("tip.menu")] if scene.preferences.coach and not place.value else []
        yield from _offer(scene, place, *tips)
        return
    try:
        place = place_of(scene, step.seat, step.item, step.value)
        value = (
            value_of(place.item, step.value) if isinstance(step, Select) and place.value else None
        )
    except BadInput:  # The game has moved on since it was offered.
        yield replace(back_to_game(scene, Phrase("menu.not-now")), cue=Cue.NO)
        return
    if not value:
        tips = [Phrase("tip.values")] if scene.preferences.coach and place.item.is_setting else []
        yield from _offer(scene, place, *tips, only_value=bool(step.value and place.value))
    elif step.key and place.item.steps and value.name != KEEP:
        yield from value.act(scene)
        yield from _wait_at(place)
    else:
        if step.key and place.item.is_setting and isinstance(step, Select):
            yield Bookmark(step)
        yield Then(value.act)


def _offer(scene: Scene, place: Place, *tips: Phrase, only_value: bool = False) -> Dialogue:
    item, value = place.item, place.value
    said = [item.said, *([value.said] if value else [])]
    has_digits = not scene.shape.has_boxes and not scene.announcer.all_have_gamepads
    if item.number and has_digits and (item.items or place.within is not place.top):
        said.insert(0, Phrase("value.list", items=str(item.number)))  # The digit that picks it.
    told = tell(
        scene,
        Kind.MENU,
        Cue.MENU,
        *said,
        *tips,
        numbers=place.numbers,
        item=item.said.key,
        name=item.name,
        value=value and value.name,
    )
    if only_value:
        told = replace(told, cue=Cue.ANSWER, phrases=(said[-1],), numbers=told.numbers[-1:])
    yield told
    yield from _wait_at(place)


def _wait_at(place: Place) -> Dialogue:
    yield Keys(place.lead, place)
    while True:  # The next step replaces this dialogue.
        yield from listen()
