"""The four textures of a Quads edge."""

from functools import cache

from tactiboard.games import Face, Patch, Relief, arc
from tactiboard.games.relief import REACH_MM, RIDGE_PITCH_MM, RIDGE_WIDTH_MM, Outline


@cache
def _edges() -> dict[str, tuple[Patch, ...]]:
    """Each mark on the triangle between the far edge and the centre."""
    # A gutter along the diagonals lets a finger tell where one edge's texture ends.
    gutter = 1.2

    def band(near: float, far: float) -> Outline:
        return (
            (gutter - near, near),
            (near - gutter, near),
            (far - gutter, far),
            (gutter - far, far),
        )

    def spoke(x: float) -> Outline:
        left, right = x - half, x + half
        return (
            (left, abs(left) + gutter),
            (right, abs(right) + gutter),
            (right, REACH_MM),
            (left, REACH_MM),
        )

    half = RIDGE_WIDTH_MM / 2
    along = [band(n * RIDGE_PITCH_MM - half, n * RIDGE_PITCH_MM + half) for n in range(1, 5)]
    across = [spoke(n * RIDGE_PITCH_MM) for n in range(-3, 4)]
    studs = [
        arc(0.8, range(0, 360, 90), 1.25 * column, 3 + 2.15 * row)
        for row in range(9)
        for column in range(-16, 17)
        if (row + column) % 2 == 0 and 1.25 * abs(column) < 0.7 + 2.15 * row
    ]
    return {
        "L": (),
        "D": (Patch("black", (band(gutter + half, REACH_MM),), tuple(studs)),),
        "P": (Patch("black", tuple(along)),),
        "X": (Patch("black", tuple(across)),),
    }


def relief(face: Face) -> Relief:
    edges = enumerate(face.marks)
    return Relief("white", tuple(p.turned(side) for side, mark in edges for p in _edges()[mark]))
