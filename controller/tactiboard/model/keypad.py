"""The signs on a keypad's keys."""

from tactiboard.model.errors import BadInput
from tactiboard.model.events import Key, Stroke

BUTTON_SIGNS = {"\n": Key.DONE, "+": Key.ASK, "-": Key.MENU}
KEY_SIGNS: dict[str, int | Stroke] = {
    **{str(digit): digit for digit in range(10)},
    ".": Stroke.BACK,
    "*": Stroke.LAST_MOVE,
    "/": Stroke.WHAT_IS_LEFT,
    # A gamepad's cross, and its button for the cell under the cursor.
    "^": Stroke.UP,
    ">": Stroke.RIGHT,
    "v": Stroke.DOWN,
    "<": Stroke.LEFT,
    "=": Stroke.CHOOSE,
}


def keys_of(text: str) -> list[int | Stroke]:
    if strange := next((sign for sign in text if sign not in KEY_SIGNS), None):
        raise BadInput(
            "a keypad has no key {sign!r}; type digits, or one of {signs}",
            sign=strange,
            signs=" ".join(sign for sign in KEY_SIGNS if not sign.isdigit()),
        )
    return [KEY_SIGNS[sign] for sign in text]
