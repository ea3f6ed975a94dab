"""Braille and raised print."""

from functools import cache
from itertools import pairwise

from HersheyFonts import HersheyFonts

from tactiboard.tools.parts.solids import Shape, Solid, disc, loft, merged, union

DOT_HEIGHT_MM = 0.48
DOT_WIDTH_MM = 1.44
DOT_PITCH_MM = 2.34
BRAILLE_PITCH_MM = 6.2

_BRAILLE_LETTERS = "⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚⠅⠇⠍⠝⠕⠏⠟⠗⠎⠞⠥⠧⠺⠭⠽⠵"
_BRAILLE = dict(zip("abcdefghijklmnopqrstuvwxyz", _BRAILLE_LETTERS, strict=True)) | {
    digit: "⠼" + letter for digit, letter in zip("1234567890", _BRAILLE_LETTERS, strict=False)
}


def dome(width: float, height: float) -> Solid:
    """A rounded bump on height 0. It starts a little lower, so that it fuses with what it is on."""
    profile = ((1, -0.2), (1, 0), (0.85, 0.45), (0.6, 0.8), (0.25, 1))
    return loft(*((disc(width * across), height * up) for across, up in profile))


def braille(text: str) -> Solid:
    """Uncontracted braille on height 0, centred on the origin."""
    cells = "".join(_BRAILLE[character] for character in text.lower())
    left = -((len(cells) - 1) * BRAILLE_PITCH_MM + DOT_PITCH_MM) / 2
    bump = dome(DOT_WIDTH_MM, DOT_HEIGHT_MM)
    # Unicode has a bit for each dot: down the left column, then down the right.
    return union(
        bump.translate(
            (
                left + index * BRAILLE_PITCH_MM + dot // 3 * DOT_PITCH_MM,
                (1 - dot % 3) * DOT_PITCH_MM,
                0,
            )
        )
        for index, cell in enumerate(cells)
        for dot in range(6)
        if ord(cell) >> dot & 1
    )


@cache
def _font() -> HersheyFonts:
    """Hershey's sans serif is drawn in single strokes, which a finger can follow."""
    font = HersheyFonts()
    font.load_default_font("futural")
    font.normalize_rendering(4 / 3)  # Capitals take three quarters of this.
    return font


def lettering(text: str, height: float) -> Shape:
    """The outline of print with capitals of about this height, centred on the origin."""
    pen = disc(height / 7.5)
    shape = merged(
        Shape.batch_hull([pen.translate((x * height, y * height)) for x, y in ends])
        for stroke in _font().strokes_for_text(text)
        for ends in pairwise(stroke)
    ).simplify(0.02)
    left, near, right, far = shape.bounds()
    return shape.translate((-(left + right) / 2, -(near + far) / 2))
