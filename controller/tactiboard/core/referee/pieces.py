"""Says where the pieces stand."""

from tactiboard.core.referee.announcer import Announcer
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell, Face, Seat


def cells_of(announcer: Announcer, seat: Seat) -> dict[Face, list[Cell]]:
    """That seat's pieces, in the game's order of their kinds."""
    position = announcer.match.position
    game = position.setup.game
    found: dict[Face, list[Cell]] = {Face(str(piece)): [] for piece in game.pieces}
    for cell in sorted(position.board, key=game.numbers):
        found[position.board[cell]].append(cell)
    return {face: cells for face, cells in found.items() if cells and game.seat_of(face) == seat}


def pieces_of(announcer: Announcer, seat: Seat, lead: str) -> list[Phrase]:
    """`lead` is the key of the first sentence."""
    found = cells_of(announcer, seat)
    count = sum(map(len, found.values()))
    return [Phrase(lead, who=announcer.who(seat), count=count), *where(found)]


def where(found: dict[Face, list[Cell]]) -> list[Phrase]:
    return [
        Phrase("pieces-on", pieces=Phrase(f"pieces.{face}", count=len(cells)), cells=tuple(cells))
        for face, cells in found.items()
    ]
