"""The welcome and the one long menu, with today's items in the order of that time."""

from collections.abc import Iterable, Iterator
from functools import partial

from tactiboard.core.coach import welcome as todays
from tactiboard.core.coach.first_game import easy_game
from tactiboard.core.dialogues import distant
from tactiboard.core.dialogues.dialogue import (
    Dialogue,
    Option,
    Then,
    back_to_game,
    choose,
    listen,
    next_key,
    next_press,
)
from tactiboard.core.menu import browsing
from tactiboard.core.menu.items import KEEP, Item, Value, activity, for_one_seat, ordering
from tactiboard.core.menu.lists import whole_menu
from tactiboard.core.modes import Mode
from tactiboard.core.scene import Scene
from tactiboard.games.quads import QUADS
from tactiboard.model.analysis import Aim
from tactiboard.model.events import Key, NewGame, Press
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.readings import NoFace, Settled, Shown
from tactiboard.storage.recording.format_1.course import course

_ITEMS = (
    *("distant", "new-game", "game", "variants", "players", "computers", "level", "hints"),
    *("language", "words_per_minute", "volume_percent", "cue_speed_percent", "tour", "lesson"),
    *("read", "name", "count", "shut-down", "rules", "course", "seat", "buzzer", "coach"),
    *("calibrate", "signal", "practice", "address"),
)
_SEAT = (
    *("reading_s", "cue_speed_percent", "talk", "vibration", "signals", "braille", "contracted"),
    *("earphones", "words_per_minute", "language"),
)
# The values that an item has gained since.
_LATER = {"shut-down": {KEEP}, "game": {"othello", "chess", "draughts", "checkers"}}
_LESSON_MOVES = 3


def long_menu(scene: Scene) -> Dialogue:
    later = _LATER | (
        {"practice": {str(Aim.WIN_IN_TWO)}} if scene.match.setup.game is QUADS else {}
    )
    return _go_through(scene, _items(scene, Seat(1), _ITEMS, later))


def welcome(scene: Scene, again: bool) -> Dialogue:
    yield Mode.WELCOME
    by_buttons, to = scene.announcer.by_buttons, scene.shape.seats
    ask = partial(Message, Kind.WELCOME, Cue.MENU, to, subject="trial")
    yield ask((by_buttons("welcome"),), waits=True)
    yield from next_press()
    yield ask((by_buttons("welcome.lesson-or-game"),))
    press = yield from next_press()
    wants_lesson = press.key is Key.DONE
    if press.key is Key.ASK:
        yield ask((by_buttons("welcome.alone-or-together"),))
        press = yield from next_press()
    if not press.seat:
        yield Mode.MENU
        yield Then(browsing.menu)
    elif press.key is Key.DONE:
        yield Then(course if wants_lesson else easy_game, (press.seat,))
    else:
        yield Then(todays.game_with_a_friend)


def _items(
    scene: Scene, seat: Seat, names: Iterable[str], later: dict[str, set[str]]
) -> Iterator[Item]:
    items = {item.name: item for item in whole_menu(scene, seat).and_within()}
    if scene.match.partnership and scene.match.under_way:  # Its second value resigned nothing.
        anew = Value("start", Phrase("menu.start"), ordering(NewGame(scene.match.names)))
        values = [items["new-game"].values[0], anew, *distant.game_choices(scene)]
        items["new-game"] = Item("new-game", 1, values)
    items["lesson"] = activity("course", 0, _lesson)
    items["course"] = for_one_seat("course", 0, course)
    items["seat"] = for_one_seat("seat", 0, _seat_menu)
    for item in filter(None, map(items.get, names)):
        held = item.values[item.held].name
        values = [value for value in item.values if value.name not in later.get(item.name, ())]
        first = next((n for n, value in enumerate(values) if value.name == held), 0)
        yield item._replace(values=values, held=first)


def _go_through(scene: Scene, items: Iterable[Item]) -> Dialogue:
    for number, item in enumerate(items, 1):
        options = [Option(act, said, (n,)) for n, (_, said, act) in enumerate(item.values, 1)]
        if chosen := (
            yield from choose(scene, item.said, options, lead=(number,), first=item.held)
        ):
            yield Then(chosen.value)
    yield back_to_game(scene)


def _seat_menu(scene: Scene, seat: Seat) -> Dialogue:
    return _go_through(scene, _items(scene, seat, (f"seat.{name}" for name in _SEAT), {}))


def _lesson(scene: Scene) -> Dialogue:
    """Lets a lesson go by in silence. It ended with MENU, or with the DONE of its third move."""
    yield Mode.ACTIVITY
    while (key := (yield from next_key())) is Key.ASK:
        pass
    moves, has_laid = 0, False
    while key is not Key.MENU and moves < _LESSON_MOVES:
        match (yield from listen()):
            case Shown() | Settled(_, NoFace.UNNAMED) | Settled(_, _, tuple()):
                has_laid = True
            case Press(key):
                moves, has_laid = (
                    moves + (has_laid and key is Key.DONE),
                    has_laid and key is Key.ASK,
                )
    yield back_to_game(scene)
