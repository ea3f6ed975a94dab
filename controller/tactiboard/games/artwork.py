"""The relief of any game's face, and its picture."""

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
# Where the letters of a face's marks are centred, in the order of the marks.
_EDGES = ((0, 14), (14, 0), (0, -14), (-14, 0))
_CORNERS = ((-12, 12), (12, 12), (12, -12), (-12, -12))


def _lettered(face: Face, *, at_corners: bool) -> Relief:
    if face.is_piece:
        initials = [word[0].upper() for word in face.marks.split("-")]
        left = -5 * (len(initials) - 1)
        spelt = (Letter(each, (left + 10 * n, 0)) for n, each in enumerate(initials))
        return Relief("white", letters=tuple(spelt))
    letters = map(Letter, face.marks, _CORNERS if at_corners else _EDGES)
    bonus = [Letter(face.bonus[0], (0, 0))] if face.bonus else []
    return Relief("white", letters=(*letters, *bonus))


def relief(game: str, face: Face) -> Relief:
    """The relief of a face of the game so named. Marks with no artwork become plain letters."""
    known = GAMES.get(game)
    if known and known.relief and known.has_marks_of(face):
        return known.relief(face)
    return _lettered(face, at_corners=bool(known and known.marks_at_corners))


def _path(outlines: tuple[Outline, ...], colour: str) -> str:
    # SVG's y points down. The zeros turn -0.0 into 0.0, which would otherwise print as "-0".
    steps = "".join(
        "M" + " ".join(f"{round(x, 2) + 0:g} {0 - round(y, 2):g}" for x, y in outline) + "Z"
        for outline in outlines
    )
    return f'<path d="{steps}" fill="{colour}" fill-rule="evenodd"/>' if steps else ""


def face_svg(game: str, face: Face) -> str:
    """An SVG group that fills `VIEW_BOX`, far side up. It has no ids and no style attributes."""
    ground, patches, letters = relief(game, face)
    corner, width = 0.2 - _HALF, TILE_WIDTH_MM - 0.4
    body = (
        f'<rect x="{corner:g}" y="{corner:g}" width="{width:g}" height="{width:g}" '
        f'rx="{CORNER_RADIUS_MM}" fill="{INKS[ground]}" stroke="{_GREY}" stroke-width="0.4"/>'
    )
    raised = (_path(p.outlines, INKS[p.ink]) + _path(p.studs, _GREY) for p in patches)
    texts = (
        f'<text x="{x:g}" y="{4.3 - y:g}" font-size="12" font-family="sans-serif" '
        f'font-weight="bold" text-anchor="middle" fill="{INKS["black"]}">{escape(text)}</text>'
        for text, (x, y) in letters
    )
    return f"<g>{body}{''.join(raised)}{''.join(texts)}</g>"
