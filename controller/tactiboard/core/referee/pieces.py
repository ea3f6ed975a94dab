"""Says where the pieces stand."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from tactiboard.core.referee.announcer import Announcer
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell, Face, Seat

_LEAST_RUN = 4


def cells_of(announcer: Announcer, seat: Seat) -> dict[Face, list[Cell]]:
    """That seat's pieces, in the game's order of their kinds."""
    position = announcer.match.position
    game = position.setup.game
    found: dict[Face, list[Cell]] = {Face(str(piece)): [] for piece in game.pieces}
    for cell in sorted(position.board, key=game.numbers):
        found[position.board[cell]].append(cell)
    return {f: cells for f, cells in found.items() if cells and position.setup.seat_of(f) == seat}


def pieces_of(announcer: Announcer, seat: Seat, lead: str) -> list[Phrase]:
    """`lead` is the key of the first sentence."""
    found = cells_of(announcer, seat)
    count = sum(map(len, found.values()))
    return [Phrase(lead, who=announcer.who(seat), count=count), *where(announcer, found)]


def where(announcer: Announcer, found: dict[Face, list[Cell]]) -> list[Phrase]:
    squares = announcer.match.setup.game.squares
    return [
        Phrase(
            "pieces-on",
            pieces=Phrase(f"pieces.{face}", count=len(cells)),
            cells=tuple(_in_runs(cells, squares) if squares else cells),
        )
        for face, cells in found.items()
    ]


def _in_runs(cells: list[Cell], squares: Mapping[Cell, int]) -> Iterator[Cell | Phrase]:
    """Squares that follow each other are quicker to hear as "31 to 50"."""
    for _, group in groupby(enumerate(cells), key=lambda each: squares[each[1]] - each[0]):
        run = [cell for _, cell in group]
        yield from [Phrase("run", first=run[0], last=run[-1])] if len(run) >= _LEAST_RUN else run
