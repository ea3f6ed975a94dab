"""A disc's two sides: black has raised rings, and white is smooth."""

from tactiboard.games import Face, Patch, Relief, disc
from tactiboard.games.othello.rules import BLACK

_RINGS = tuple(Patch("black", (disc(radius + 0.8), disc(radius - 0.8))) for radius in (4, 9, 14))


def relief(face: Face) -> Relief:
    return Relief("black", _RINGS) if face == BLACK else Relief("white")
