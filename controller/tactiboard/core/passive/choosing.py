"""Choosing a cell with the buttons: ASK steps, DONE takes, and MENU gives up."""

from collections.abc import Sequence
from typing import Any, TypeVar

from tactiboard.core.dialogues.dialogue import Asking, Option, listen
from tactiboard.core.referee.announcer import cell_numbers
from tactiboard.games.game import Position, area_in_use
from tactiboard.model.events import Key, Press
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import COLUMNS, Bonus, Cell, Face, Move, Seat, cells

T = TypeVar("T")

# Up to so many cells are quicker to step through whole than by column and row.
_SHORT_LIST = 6


def open_cells(position: Position, face: Face) -> list[Cell]:
    """Where this tile could lie, by the rules or against them."""
    covers = position.bonus(face) is Bonus.COVER
    return sorted(
        cell
        for cell in cells(area_in_use(position))
        if cell not in position.board or (covers and position.board[cell].design != face.design)
    )


def fitting_cells(position: Position, face: Face) -> list[Cell]:
    return [cell for cell in open_cells(position, face) if not position.refusal(Move(cell, face))]


def pick(to: tuple[Seat, ...], question: str, options: Sequence[Option[T]]) -> Asking[T | None]:
    """None for MENU. Unlike a menu's, the question has no number, since it is felt at each move."""
    index, cue, lead = 0, Cue.MENU, [Phrase(f"passive.{question}")]
    while True:
        value, said, numbers = options[index]
        facts = {"question": question, "option": value}
        yield Message(Kind.CHOICE, cue, to, (*lead, said), facts, numbers, topic="trial")
        match (yield from listen()):
            case Press(Key.ASK):
                index, cue, lead = (index + 1) % len(options), Cue.ANSWER, []
            case Press(Key.DONE):
                return value
            case _:
                return None


def pick_cell(
    to: tuple[Seat, ...],
    possible: Sequence[Cell],
    likely: Sequence[Cell] = (),
    *others: Option[Any],
) -> Asking[Cell | str | None]:
    """The `likely` cells come first, and any `others` after the first question's own options."""
    if len(possible) <= _SHORT_LIST:
        likely = sorted(possible, key=lambda cell: cell not in likely)
    if 0 < len(likely) <= _SHORT_LIST:
        listed: list[Option[Any]] = [*map(_cell_option, likely)]
        if len(likely) < len(possible):
            listed.append(Option("elsewhere", Phrase("passive.elsewhere"), (0,)))
        if (chosen := (yield from pick(to, "cell", [*listed, *others]))) != "elsewhere":
            return chosen
        likely, others = (), ()

    ranked = sorted(possible, key=lambda cell: (cell not in likely, cell))
    columns = [_column_option(column) for column in dict.fromkeys(cell.column for cell in ranked)]
    letter = yield from pick(to, "column", [*columns, *others])
    rows = [_cell_option(cell) for cell in ranked if COLUMNS[cell.column] == letter]
    return (yield from pick(to, "row", rows)) if rows else letter


def _cell_option(cell: Cell) -> Option[Cell]:
    return Option(cell, Phrase("name.cell", cell=cell), cell_numbers(cell))


def _column_option(column: int) -> Option[str]:
    name = Phrase(f"column.{COLUMNS[column]}")
    return Option(COLUMNS[column], Phrase("name.cell", cell=name), (column + 1,))
