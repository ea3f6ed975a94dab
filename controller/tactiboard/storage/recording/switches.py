"""A frame's switches as a character for each cell."""

from tactiboard.model.errors import BadInput
from tactiboard.model.events import NOT_HEARD, Frame

_SIGNS = "012x"  # Open, closed, closed by a dark piece, and dead.
_UNHEARD = "?"
# For each of a frame's `reeds`, `dark` and `dead`, the bit that each sign stands for.
_BITS = [str.maketrans(_SIGNS, bits) for bits in ("0110", "0010", "0001")]


def as_text(frame: Frame, size: int) -> str:
    if frame.reeds == NOT_HEARD:
        return _UNHEARD * size**2
    signs = list(f"{frame.reeds:0{size**2}b}"[::-1])
    for bits, sign in ((frame.dark, "2"), (frame.dead, "x")):
        for index in range(bits.bit_length()):
            signs[index] = sign if bits >> index & 1 else signs[index]
    return "".join(signs)


def from_text(text: str, size: int) -> list[int]:
    """A frame's `reeds`, `dark` and `dead`."""
    if text == _UNHEARD * size**2:
        return [NOT_HEARD, 0, 0]
    if len(text) != size**2 or text.strip(_SIGNS):
        raise BadInput("reed needs {count} characters, each 0 or 1", count=size**2)
    return [int(text.translate(bits)[::-1], 2) for bits in _BITS]
