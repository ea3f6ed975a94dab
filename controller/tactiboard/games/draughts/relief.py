"""A man is a ring and a king a crown in a ring. Black's have a second ring, as Othello's do."""

from tactiboard.games import Face, Patch, Relief, disc
from tactiboard.games.draughts.rules import is_king

_CROWN = ((-7, -6), (7, -6), (9.5, 5), (4, 0), (0, 8), (-4, 0), (-9.5, 5))


def relief(face: Face) -> Relief:
    ground = face.marks.partition("-")[0]
    ink, radii = ("white", (18.5, 14)) if ground == "black" else ("black", (18.5,))
    rings = (Patch(ink, (disc(radius + 0.8), disc(radius - 0.8))) for radius in radii)
    return Relief(ground, (*rings, *([Patch(ink, (_CROWN,))] if is_king(face) else [])))
