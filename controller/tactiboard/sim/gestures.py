"""Gestures as lines of text, such as `put c3 LPXP`."""

import re
import unicodedata
from collections.abc import Callable, Container

from tactiboard.core.menu.place import place_of, value_of
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.events import BUTTONS, Button, ChooseCell, Key, Press, Select, Typed
from tactiboard.model.keypad import keys_of
from tactiboard.model.notation import SIZES, Cell, Face, Seat
from tactiboard.runtime.table import Table
from tactiboard.sim.hands import Hands
from tactiboard.sim.world import PAD, Place

LONGEST_WAIT_S = 86_400
_CLICK_MS = 100
_KEY_MS = 40

# What follows each verb.
FORMS = {
    "put": "CELL FACE",
    "lift": "CELL",
    "done": "SEAT",
    "ask": "SEAT",
    "menu": "",
    "wait": "SECONDS",
    "choose": "CELL",
    "confirm": "",
    "type": "SEAT DIGITS",
    "select": "SEAT NAME [VALUE]",
    "rock": "CELL SECONDS",
    "slide": "CELL CELL FACE",
    "perch": "CELL FACE",
    "seat": "CELL",
    "break": "CELL",
    "mend": "CELL",
    "unplug": "",
    "plug": "",
}


def words_of(line: str) -> list[str]:
    """Without any comment, and with a bonus joined to its face."""
    plain = unicodedata.normalize("NFKC", line).partition("#")[0].lower()
    words = re.sub("[\u200b\ufeff\x1a]", "", plain).split()
    if words[:1] == ["type"]:  # Its digits may be grouped, and its slash is a key.
        return [*words[:2], *filter(None, ["".join(words[2:])])]
    return re.sub(r" ?/ ?", "/", " ".join(words)).split()


class Gestures:
    """Has the hands do what a line of a script says, such as `put c3 PPPP`."""

    def __init__(
        self,
        hands: Hands,
        table: Callable[[], Table] | None = None,
        buttons: Container[Button] = BUTTONS,
    ) -> None:
        """With a `table`, it also stands for the console and the keypads."""
        self._buttons = buttons
        self._table = table
        self.hands = hands
        self._world = hands.world

    def perform(self, line: str) -> None:
        """Raises BadInput, with nothing moved, for a line that makes no sense."""
        if not (words := words_of(line)):
            return
        verb, *rest = words
        if verb not in FORMS:
            raise unknown("gesture", verb, FORMS)
        most = len(FORMS[verb].split())
        if not most - FORMS[verb].count("[") <= len(rest) <= most:
            form = f"{verb} {FORMS[verb]}".rstrip()
            raise BadInput("the form of this gesture is: {form}", form=form)
        self._action(verb)(*rest)

    def press(self, button: Button, duration_ms: float = 0) -> None:
        if button in self._buttons:
            self.hands.press(button, duration_ms)
            return
        assert self._table
        self._table().submit(Press(*button))
        self.hands.wait_ms(duration_ms + _CLICK_MS)

    def place(self, text: str) -> Place:
        shape = self._world.shape
        if text.strip().lower() != PAD:
            return self.cell(text)
        if not shape.has_pad:
            raise BadInput("this board has no pad")
        return PAD

    def cell(self, text: str) -> Cell:
        return Cell.parse(text, self._world.shape.for_game(SIZES[-1]).size)

    def button(self, key: Key, seat: object = None) -> Button:
        if key is Key.MENU:
            return Button(key)
        shape, presser = self._world.shape, self.seat(seat)
        return Button(key, shape.seats[0] if shape.has_one_box else presser)

    def seat(self, seat: object) -> Seat:
        seats = self._world.shape.seats
        if str(seat) not in map(str, seats):
            raise BadInput(
                "no seat {seat!r}; seats run from 1 to {last}", seat=str(seat)[:20], last=len(seats)
            )
        return Seat(int(str(seat)))

    def _action(self, verb: str) -> Callable[..., None]:
        hands, place, cell = self.hands, self.place, self.cell
        actions: dict[str, Callable[..., None]] = {
            "put": lambda at, face: hands.put(place(at), Face.parse(face)),
            "lift": lambda at: hands.lift(place(at)),
            "done": lambda seat: self.press(self.button(Key.DONE, seat)),
            "ask": lambda seat: self.press(self.button(Key.ASK, seat)),
            "menu": lambda: self.press(self.button(Key.MENU)),
            "wait": lambda seconds: hands.wait_ms(duration_ms_of(seconds)),
            "choose": lambda at: self._choose(str(cell(at))),
            "confirm": lambda: self._choose(None),
            "type": self._type,
            "select": self._select,
            "rock": lambda at, seconds: hands.rock(place(at), duration_ms_of(seconds)),
            "slide": lambda start, end, face: hands.slide(cell(start), cell(end), Face.parse(face)),
            "perch": lambda at, face: hands.perch(place(at), Face.parse(face)),
            "seat": lambda at: hands.seat(place(at)),
            "break": lambda at: self._set_broken(place(at), True),
            "mend": lambda at: self._set_broken(place(at), False),
            "unplug": lambda: setattr(self._world, "plugged_in", False),
            "plug": lambda: setattr(self._world, "plugged_in", True),
        }
        return actions[verb]

    def _choose(self, cell: str | None) -> None:
        if self._world.shape.senses_cells or not self._table:
            raise BadInput("choose and confirm are for --board reader: this board senses its cells")
        self._table().submit(ChooseCell(cell))
        self.hands.wait_ms(_CLICK_MS)

    def _type(self, seat: str, text: str) -> None:
        assert self._table
        typist, keys = self.seat(seat), keys_of(text)
        for key in keys:
            self._table().submit(Typed(typist, key))
            self.hands.wait_ms(_KEY_MS)

    def _select(self, seat: str, name: str, value: str = "") -> None:
        assert self._table
        chooser = self.seat(seat)
        if (item := place_of(self._table().controller.scene, chooser, name).item).values:
            value_of(item, value)
        self._table().submit(Select(chooser, name, value))
        self.hands.wait_ms(_CLICK_MS)

    def _set_broken(self, place: Place, broken: bool) -> None:
        """A Hall sensor sticks at its low rail, and a reed stays open."""
        world = self._world
        if place != PAD and not world.shape.senses_cells:
            raise BadInput("a reader has sensors only under its pad")
        if place != PAD and world.shape.has_switches:
            world.stuck_reeds.pop(place, None)
            world.stuck_reeds |= {place: False} if broken else {}
        else:
            world.stuck_counts.pop(sensor := world.sensor(place, 0), None)
            world.stuck_counts |= {sensor: 0} if broken else {}


def duration_ms_of(text: str) -> float:
    try:
        seconds = float(text.replace(",", "."))
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= LONGEST_WAIT_S:
        raise BadInput(
            "{text!r} is not a number of seconds from 0 to {most:,}",
            text=text[:20],
            most=LONGEST_WAIT_S,
        )
    return 1000 * seconds
