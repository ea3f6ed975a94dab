"""The relief of any game's face, and its picture."""

from collections.abc import Iterable
from html import escape

from tactiboard.boards.physical import TILE_WIDTH_MM
from tactiboard.games.registry import GAMES
from tactiboard.games.relief import CORNER_RADIUS_MM, Letter, Outline, Relief
from tactiboard.model.notation import Face

INKS = {
    "white": "#ffffff",
    "black": "#111111",
    "red": "#ff6a5c",
    "yellow": "#ffe11f",
    "green": "#2fd874",
    "violet": "#c9a0ff",
}
_GREY = "#8a8a8a"

_HALF = TILE_WIDTH_MM / 2
VIEW_BOX = f"{-_HALF:g} {-_HALF:g} {TILE_WIDTH_MM:g} {TILE_WIDTH_MM:g}"
_DISC_MM = _HALF - 1.5
# Where the letters of a face's marks are centred, in the order of the marks.
_EDGES = ((0, 14), (14, 0), (0, -14), (-14, 0))
_CORNERS = ((-12, 12), (12, 12), (12, -12), (-12, -12))


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.upper().split("-"))[-3:]


def _initialled(name: str, pieces: Iterable[str]) -> Relief:
    """A piece with the initials of another, as a knight has a king's, also gets a number."""
    alike = [other for other in pieces if _initials(other) == _initials(name)]
    text = _initials(name) + (str(alike.index(name) + 1) if name in alike and alike[1:] else "")
    letters = (Letter(each, (9 * n - 4.5 * (len(text) - 1), 0)) for n, each in enumerate(text))
    colour = next((word for word in name.split("-") if word in INKS), "white")
    return Relief(colour, letters=tuple(letters))


def _lettered(face: Face, *, at_corners: bool) -> Relief:
    letters = map(Letter, face.marks, _CORNERS if at_corners else _EDGES)
    bonus = [Letter(face.bonus[0], (0, 0))] if face.bonus else []
    return Relief("white", letters=(*letters, *bonus))


def relief(game: str, face: Face) -> Relief:
    """The relief of a face of the game so named. Marks with no artwork become plain letters."""
    known = GAMES.get(game)
    if known and known.relief and known.has_marks_of(face):
        return known.relief(face)
    if face.is_piece:
        return _initialled(face.marks, known.pieces if known else ())
    return _lettered(face, at_corners=bool(known and known.marks_at_corners))


def _opposite(ink: str) -> str:
    return "white" if ink == "black" else "black"


def letter_ink(relief: Relief) -> str:
    return _opposite(relief.ground)


def inks_of(relief: Relief) -> set[str]:
    """The colours of all that is raised."""
    return {patch.ink for patch in relief.patches} | {letter_ink(relief) for _ in relief.letters}


def _path(outlines: tuple[Outline, ...], colour: str) -> str:
    # SVG's y points down. The zeros turn -0.0 into 0.0, which would otherwise print as "-0".
    steps = "".join(
        "M" + " ".join(f"{round(x, 2) + 0:g} {0 - round(y, 2):g}" for x, y in outline) + "Z"
        for outline in outlines
    )
    return f'<path d="{steps}" fill="{colour}" fill-rule="evenodd"/>' if steps else ""


def face_svg(game: str, face: Face) -> str:
    """An SVG group that fills `VIEW_BOX`, far side up. It has no ids and no style attributes."""
    ground, patches, letters = drawn = relief(game, face)
    # A patch of the ground's own colour would not show in a flat picture.
    inks, lettering = INKS | {ground: _GREY}, INKS[letter_ink(drawn)]
    corner, width = 0.2 - _HALF, TILE_WIDTH_MM - 0.4
    body = (
        f'<rect x="{corner:g}" y="{corner:g}" width="{width:g}" height="{width:g}" '
        f'rx="{CORNER_RADIUS_MM}" fill="{INKS[ground]}" stroke="{_GREY}" stroke-width="0.4"/>'
    )
    raised = (_path(p.outlines, inks[p.ink]) + _path(p.studs, _GREY) for p in patches)
    texts = (
        f'<text x="{x:g}" y="{4.3 - y:g}" font-size="12" font-family="sans-serif" '
        f'font-weight="bold" text-anchor="middle" fill="{lettering}">{escape(text)}</text>'
        for text, (x, y) in letters
    )
    return f"<g>{body}{''.join(raised)}{''.join(texts)}</g>"


def piece_svg(game: str, face: Face) -> str:
    """As `face_svg`, but with no square tile under the piece, so that its cell shows round it.

    Pieces that differ by the colour of their ground are discs. Others are their relief alone.
    """
    ground, patches, letters = relief(game, face)
    grounds = {relief(game, Face(str(piece))).ground for piece in GAMES[game].pieces}
    if letters or len(grounds) > 1 or not patches or any(p.ink == ground for p in patches):
        circle = f'<circle r="{_DISC_MM}"'
        return (
            f'<clipPath id="disc">{circle}/></clipPath>'
            f'<g clip-path="url(#disc)">{face_svg(game, face)}</g>'
            f'{circle} fill="none" stroke="{INKS[_opposite(ground)]}" stroke-width="1"/>'
        )
    behind = "".join(_path((line,), INKS[ground]) for patch in patches for line in patch.outlines)
    raised = "".join(_path(patch.outlines, INKS[patch.ink]) for patch in patches)
    return (
        f'<g stroke="{INKS[ground]}" stroke-width="2" stroke-linejoin="round">{behind}</g>{raised}'
    )
