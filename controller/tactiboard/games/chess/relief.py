"""A silhouette for each piece, as on a printed diagram."""

from tactiboard.games import Face, Patch, Relief, arc
from tactiboard.games.chess.pieces import kind_of

Outline = tuple[tuple[float, float], ...]

_BORDER_MM = 1.6
_FOOT: Outline = ((12, -17), (12, -13))


def _mirrored(*right_half: tuple[float, float]) -> Outline:
    """A whole piece on its foot, from its right side going up."""
    half = (*_FOOT, *right_half)
    return (*half, *((-x, y) for x, y in reversed(half) if x))


_SILHOUETTES = {
    "king": _mirrored(
        *((7, -11), (12, 1), (11, 4.5), (7, 6), (1.8, 5)),
        *((1.8, 10), (6, 10), (6, 13.6), (1.8, 13.6), (1.8, 18)),
    ),
    "queen": _mirrored((9, -10), (17, 11), (7.5, 0), (8.5, 15), (2.8, 2), (0, 18)),
    "rook": _mirrored(
        *((7.5, -10), (6.5, 5), (11, 8), (11, 16), (6.5, 16), (6.5, 12), (2.4, 12), (2.4, 16)),
    ),
    "bishop": (
        *_FOOT,
        *((4, -10), (3.5, -6), (7, -3), (8.5, 2), (8, 5.5), (1.8, -0.5), (-1.5, 2.8), (5, 10)),
        *((1.2, 13.5), *arc(2.4, range(-30, 211, 40), 0, 16), (-1.2, 13.5)),
        *((-6.5, 8), (-8.5, 2), (-7, -3), (-3.5, -6), (-4, -10), (-12, -13), (-12, -17)),
    ),
    "knight": (
        *_FOOT,
        *((11, -11), (12, -2), (10.5, 6), (6.5, 11.5), (1.5, 14), (-1, 18), (-3, 13.5)),
        *((-7, 11), (-15, 1.5), (-14, -2), (-10.5, -3), (-6, 0.5), (-1.5, 1.5), (-3, -3)),
        *((-8, -9), (-8.5, -11.5), (-12, -13), (-12, -17)),
    ),
    "pawn": (
        *((9, -17), (9, -13), (4.5, -10), (2.5, -2)),
        *arc(5.5, range(-60, 241, 20), 0, 3.5),
        *((-2.5, -2), (-4.5, -10), (-9, -13), (-9, -17)),
    ),
}


def relief(face: Face) -> Relief:
    """Black is solid and white is hollow, which both eye and finger can tell."""
    silhouette = _SILHOUETTES[kind_of(face)]
    border = (_with_border(silhouette),) if face.marks.startswith("white") else ()
    return Relief("white", (Patch("black", (*border, silhouette)),))


def _with_border(outline: Outline) -> Outline:
    """An outline that runs anticlockwise, moved outwards. Points are complex numbers here."""
    points = [complex(*point) for point in outline]
    grown = []
    for index, point in enumerate(points):
        edges = point - points[index - 1], points[(index + 1) % len(points)] - point
        before, after = (-1j * edge / abs(edge) * _BORDER_MM for edge in edges)
        turn = (after / before).imag
        mitre = 2 * _BORDER_MM**2 / (before + after).conjugate()
        is_spike = turn > 0 and abs(mitre) > 2 * _BORDER_MM
        grown += [point + before, point + after] if is_spike else [point + mitre]
    return tuple((point.real, point.imag) for point in grown)
