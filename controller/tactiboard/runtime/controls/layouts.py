"""What each key of a keypad or a gamepad does, by the codes that Linux gives them."""

from collections.abc import Iterator, Mapping, Set
from typing import Literal

from evdev import AbsInfo, InputEvent, ecodes

from tactiboard.model.events import Key, Stroke
from tactiboard.runtime.controls.actions import Action

DeviceKind = Literal["keypad", "gamepad", "keyboard"]
_Layout = dict[int, Action]


def _named(prefix: str, /, **actions: Action) -> _Layout:
    return {ecodes.ecodes[prefix + name]: action for name, action in actions.items()}


def _digits(prefix: str) -> _Layout:
    return {ecodes.ecodes[f"{prefix}{digit}"]: digit for digit in range(10)}


# These codes are the same with NumLock on or off.
_NUMBER_BLOCK = _digits("KEY_KP") | _named(
    "KEY_",
    KPENTER=Key.DONE,
    KPPLUS=Key.ASK,
    KPMINUS=Key.MENU,
    KPDOT=Stroke.BACK,
    KPCOMMA=Stroke.BACK,
    BACKSPACE=Stroke.BACK,
    KPASTERISK=Stroke.LAST_MOVE,
    KPSLASH=Stroke.WHAT_IS_LEFT,
)
_MAIN_BLOCK = _digits("KEY_") | _named(
    "KEY_",
    ENTER=Key.DONE,
    EQUAL=Key.ASK,
    MINUS=Key.MENU,
    DOT=Stroke.BACK,
    DELETE=Stroke.BACK,
    SLASH=Stroke.WHAT_IS_LEFT,
    SPACE=Stroke.CHOOSE,
)
_ARROWS = _named("KEY_", UP=Stroke.UP, DOWN=Stroke.DOWN, LEFT=Stroke.LEFT, RIGHT=Stroke.RIGHT)
# A keypad with a NumLock of its own sends these while that is off.
_WITHOUT_NUM_LOCK = _named(
    "KEY_", INSERT=0, END=1, DOWN=2, PAGEDOWN=3, LEFT=4, RIGHT=6, HOME=7, UP=8, PAGEUP=9
)
_GAMEPAD = _named(
    "BTN_",
    SOUTH=Key.DONE,
    EAST=Key.ASK,
    START=Key.MENU,
    # Drivers disagree on which of these two is the top button, so both do the same.
    NORTH=Stroke.CHOOSE,
    WEST=Stroke.CHOOSE,
    SELECT=Stroke.BACK,
    TL=Stroke.LAST_MOVE,
    TR=Stroke.WHAT_IS_LEFT,
    DPAD_UP=Stroke.UP,
    DPAD_DOWN=Stroke.DOWN,
    DPAD_LEFT=Stroke.LEFT,
    DPAD_RIGHT=Stroke.RIGHT,
)
# A gamepad with no driver of its own passes for a joystick, whose buttons are only numbered.
_JOYSTICK = _named(
    "BTN_",
    TRIGGER=Stroke.CHOOSE,
    THUMB=Key.ASK,
    THUMB2=Key.DONE,
    TOP=Stroke.CHOOSE,
    TOP2=Stroke.LAST_MOVE,
    PINKIE=Stroke.WHAT_IS_LEFT,
    BASE3=Stroke.BACK,
    BASE4=Key.MENU,
)
_WIRELESS_XBOX_CROSS = _named(
    "BTN_TRIGGER_",
    HAPPY1=Stroke.LEFT,
    HAPPY2=Stroke.RIGHT,
    HAPPY3=Stroke.UP,
    HAPPY4=Stroke.DOWN,
)
_WAYS = (Stroke.LEFT, Stroke.RIGHT), (Stroke.UP, Stroke.DOWN)
# Of an axis's travel from its middle. Between the two, a stick that trembles changes nothing.
_PUSHED, _LET_GO = 0.6, 0.3


def kind_of(name: str, keys: Set[int]) -> DeviceKind | None:
    """Many keypads claim every key of a keyboard, and then only their name can tell."""
    has_letters = ecodes.KEY_Q in keys
    if {ecodes.KEY_KPENTER, ecodes.KEY_KP5} <= keys:
        words = name.lower().replace(" ", "")
        says_keypad = any(word in words for word in ("keypad", "numpad", "numberpad"))
        return "keyboard" if has_letters and ("keyboard" in words or not says_keypad) else "keypad"
    if keys & {ecodes.BTN_SOUTH, ecodes.BTN_TRIGGER} and not has_letters:
        return "gamepad"
    return None


class Keys:
    """Follows one device's events, and gives each key's action when it is released."""

    def __init__(
        self, kind: DeviceKind, keys: Set[int], axes: Mapping[int, AbsInfo], *, is_grabbed: bool
    ) -> None:
        cross: tuple[int, ...] = ()
        if kind == "keypad":
            self._layout = _NUMBER_BLOCK | _MAIN_BLOCK | _WITHOUT_NUM_LOCK
        elif kind == "keyboard":
            self._layout = _NUMBER_BLOCK | _MAIN_BLOCK | _ARROWS if is_grabbed else _NUMBER_BLOCK
        else:
            self._layout = _GAMEPAD | _JOYSTICK
            if ecodes.ABS_HAT0X in axes:
                cross = ecodes.ABS_HAT0X, ecodes.ABS_HAT0Y
            elif _WIRELESS_XBOX_CROSS.keys() <= keys and ecodes.BTN_DPAD_UP not in keys:
                self._layout |= _WIRELESS_XBOX_CROSS
            elif ecodes.BTN_DPAD_UP not in keys:
                cross = ecodes.ABS_X, ecodes.ABS_Y
        self._cross = {
            code: (axes[code], ways)
            for code, ways in zip(cross, _WAYS, strict=False)
            if code in axes and axes[code].max > axes[code].min
        }
        self._down: set[int] = set()
        self._pushed: dict[int, Stroke] = {}
        self._released: list[Action] = []

    def feed(self, event: InputEvent) -> Iterator[Action]:
        if event.type == ecodes.EV_KEY and event.code in self._layout:
            if event.value == 1:
                self._down.add(event.code)
            elif event.value == 0 and event.code in self._down:
                self._down.remove(event.code)
                self._released.append(self._layout[event.code])
        elif event.type == ecodes.EV_ABS and event.code in self._cross:
            self._follow_cross(event.code, event.value)
        elif event.type == ecodes.EV_SYN:
            released, self._released = self._released, []
            # Linux itself releases the keys of a device that is pulled out, and reports 1 then.
            if event.code == ecodes.SYN_REPORT and event.value == 0:
                yield from released

    def _follow_cross(self, code: int, value: int) -> None:
        axis, ways = self._cross[code]
        travel = 2 * (value - axis.min) / (axis.max - axis.min) - 1
        way, pushed = ways[travel > 0], self._pushed.get(code)
        if pushed and (abs(travel) < _LET_GO or way is not pushed):
            self._released.append(self._pushed.pop(code))
        if abs(travel) > _PUSHED:
            self._pushed[code] = way
