"""What DONE asks where the sensors and the rules leave a move open: ASK steps, DONE takes."""

from collections.abc import Sequence
from typing import Any, TypeVar

from tactiboard.core.dialogues.dialogue import (
    Asking,
    Dialogue,
    Option,
    Play,
    Then,
    back_to_game,
    listen,
)
from tactiboard.core.dialogues.naming import name_tile
from tactiboard.core.keypad.typist import Typist
from tactiboard.core.referee import telling
from tactiboard.core.referee.announcer import Decline
from tactiboard.core.referee.waiting import Need
from tactiboard.core.scene import Scene
from tactiboard.model.entries import Form
from tactiboard.model.events import ChooseCell, Key, Press, Stroke, TakeBack, Typed
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import COLUMNS, AnyMove, Cell, Face, Seat

T = TypeVar("T")

# Up to so many cells are quicker to step through whole than by column and row.
_SHORT_LIST = 6
_TAKE_BACK = Option("take-back", Phrase("choose.take-back"), (0, 1))
_KEEP = Option("keep", Phrase("choose.keep"), (0, 0))
_OF_A_CELL = ("cell", "piece", "column", "row")
# What tells a motor which question this is. A cell is asked for at each move, so that has nothing.
_LEADS = {
    **dict.fromkeys(("cell", "column", "row"), ()),
    **{name: (0, n) for n, name in enumerate(("piece", "move", "undo", "turn"), 1)},
}
_OPTION_LEAD = (0, 5)  # For the game's own option.


class _CellTyped(Exception):
    """A player has begun to type a cell, with this digit, in place of stepping to it."""


def question_for_done(scene: Scene, seat: Seat) -> Then | None:
    """None if this DONE needs no question."""
    waiting = scene.waiting
    position = scene.position
    face = scene.layout.carried
    trial = waiting.trial
    is_mover = seat == position.mover and not waiting.is_for_absent
    if is_mover and waiting.need is Need.DONE and trial.moves[1:]:
        return Then(ask_which_move)
    if trial.unnamed and not (scene.announcer.has_pad or waiting.step):
        return Then(name_tile, trial.unnamed[:1])
    if not scene.shape.has_boxes:  # The keypad gives the cell, and DONE asks only for the rest.
        return _question_on_option(scene) if is_mover and waiting.need is Need.DONE else None
    if scene.shape.senses_cells or scene.senses.pad_unread or waiting.step:
        return None
    if face and (
        telling.is_played(position, face) or waiting.need in (Need.NEW_GAME, Need.GO_AHEAD)
    ):
        return Then(ask_to_take_back) if telling.may_be_the_last_played(scene.match, face) else None
    if not is_mover or position.over:
        return None
    if not face:
        has_pieces_to_move = any(move.origin for move in position.plain_moves())
        return Then(ask_for_piece) if has_pieces_to_move and not trial.moves else None
    if not telling.plain_move(trial):
        return Then(ask_again_for_cell if trial.refused else ask_for_cell, (face,))
    return _question_on_option(scene)


def _question_on_option(scene: Scene) -> Then | None:
    """A switch sees a tile taken off, but not one that is turned."""
    trial = scene.waiting.trial
    plain = telling.plain_move(trial)
    if not plain or (trial.moves and trial.moves[0] != plain):
        return None
    ways = scene.position.variations(plain)
    unseen = (way for way in ways if not scene.shape.senses_cells or all(way.changes.values()))
    return Then(ask_for_option, (plain,)) if any(unseen) else None


def move_options(scene: Scene) -> list[Option[AnyMove]]:
    position = scene.position
    announcer = scene.announcer
    return [
        Option(
            move,
            announcer.about("choose.this", move, face=announcer.described(move.face)),
            announcer.move_numbers(move, position)
            if move.origin
            else announcer.numbers(move.cell) + announcer.face_numbers(move.face, position.mover),
        )
        for move in scene.waiting.trial.moves
    ]


def ask_which_move(scene: Scene) -> Dialogue:
    move = yield from pick(scene, scene.announcer.hands, "move", move_options(scene))
    yield Play(move) if move else back_to_game(scene)


def ask_for_cell(scene: Scene, face: Face) -> Dialogue:
    """With hints off, the order of the cells does not show where the tile fits."""
    position, to = scene.position, scene.announcer.hands
    moves = position.plain_moves((face,)) if scene.preferences.hints else []
    likely = sorted({move.cell for move in moves if position.setup.game.alike(move.face, face)})
    others = [_TAKE_BACK] if telling.may_be_the_last_played(scene.match, face) else []
    chosen = yield from pick_cell(scene, to, telling.open_cells(position, face), likely, *others)
    if isinstance(chosen, Cell):
        yield ChooseCell(str(chosen))
    else:
        yield TakeBack() if chosen else back_to_game(scene)


def ask_again_for_cell(scene: Scene, face: Face) -> Dialogue:
    """DONE alone only repeats the refusal, so that the tile never goes to a cell by chance."""
    seat = scene.position.mover
    refused = scene.waiting.trial.refused[0]
    said = *scene.announcer.objection(refused, seat), Phrase("choose.again")
    while True:
        yield scene.announcer.declined(seat, Decline.REFUSED, *said)
        match (yield from listen()):
            case Press(Key.ASK):
                yield Then(ask_for_cell, (face,))
            case Press(Key.MENU):
                yield back_to_game(scene)
                return


def ask_for_piece(scene: Scene) -> Dialogue:
    to = scene.announcer.hands
    moves = [move for move in scene.position.plain_moves() if move.origin]
    origin = yield from pick_cell(
        scene, to, sorted({m.origin for m in moves if m.origin}), first="piece"
    )
    goals = sorted({move.cell for move in moves if move.origin == origin})
    if isinstance(origin, Cell) and (goal := (yield from pick_cell(scene, to, goals))):
        scene.layout.withdraw()
        scene.layout.tell({origin: None})
        yield ChooseCell(str(goal))
    yield back_to_game(scene)


def ask_to_take_back(scene: Scene) -> Dialogue:
    """The answer that comes first does no harm, so that a stray DONE cannot undo a move."""
    scene.layout.carried = None  # It asks once.
    chosen = yield from pick(scene, scene.announcer.everybody, "undo", [_KEEP, _TAKE_BACK])
    yield TakeBack() if chosen == _TAKE_BACK.value else back_to_game(scene)


def ask_for_option(scene: Scene, plain: AnyMove) -> Dialogue:
    """Whether to vary the move on trial, on which cell, and how."""
    position = scene.position
    to = scene.announcer.hands
    name = scene.position.option
    scene.layout.withdraw(but=plain.changes)
    uses = [Option(use, Phrase(f"choose.{use}"), (n,)) for n, use in enumerate(("unused", "used"))]
    if (use := (yield from pick(scene, to, name, uses))) == "unused":
        yield ChooseCell(None)
    cell = use and (yield from pick_cell(scene, to, sorted(position.board)))
    steps: int | None = 1
    if cell and any(all(move.changes.values()) for move in position.variations(plain)):
        turns = [
            Option(n, Phrase("choose.by", how=Phrase(f"turn-by.{n}")), (n,)) for n in (1, 2, 3)
        ]
        steps = yield from pick(scene, to, "turn", turns)
    yield ChooseCell(str(cell), steps) if cell and steps else back_to_game(scene)


def pick(
    scene: Scene, to: tuple[Seat, ...], question: str, options: Sequence[Option[T]]
) -> Asking[T | None]:
    """None for MENU."""
    index = 0
    cue = Cue.WHICH
    lead = [Phrase(f"choose.{question}")]
    while True:
        value, said, numbers = options[index]
        about = scene.position.facts(value) if question == "move" else {"option": value}
        facts = {"question": question, **about}
        numbers = (*_LEADS.get(question, _OPTION_LEAD), *numbers) if lead else numbers
        yield Message(Kind.CHOICE, cue, to, (*lead, said), facts, numbers, subject="trial")
        match (yield from listen()):
            case Press(Key.ASK):
                index = (index + 1) % len(options)
                cue = Cue.ANSWER
                lead = []
            case Press(Key.DONE):
                return value
            case Typed(key=int(digit)) if question in _OF_A_CELL:
                raise _CellTyped(digit)
            case Typed(key=Stroke()):
                pass
            case Typed(key=int(digit)):
                alone = [option.numbers for option in options]
                numbered: list[tuple[int, ...]] = (
                    alone if (digit,) in alone else [(n + 1,) for n in range(len(options))]
                )
                index = numbered.index((digit,)) if (digit,) in numbered else index
                cue, lead = Cue.ANSWER, []
            case _:
                return None


def pick_cell(
    scene: Scene,
    to: tuple[Seat, ...],
    possible: Sequence[Cell],
    likely: Sequence[Cell] = (),
    *others: Option[Any],
    first: str = "cell",
) -> Asking[Cell | str | None]:
    """The `likely` cells come first, and any `others` after the first question's own options.

    The cell may also be typed.
    """
    while True:
        try:
            return (yield from _step_to_cell(scene, to, possible, likely, others, first))
        except _CellTyped as typed:
            typist = Typist(to[0])
            yield typist.echo(typist.add(typed.args[0], scene.announcer, Form.CELL))
        match (yield from listen()):
            case Typed(key=int(digit)):
                if (cell := typist.add(digit, scene.announcer, Form.CELL).cell) in possible:
                    return cell


def _step_to_cell(
    scene: Scene,
    to: tuple[Seat, ...],
    possible: Sequence[Cell],
    likely: Sequence[Cell],
    others: Sequence[Option[Any]],
    first: str,
) -> Asking[Cell | str | None]:
    longest = (
        len(possible) if scene.match.setup.game.squares else _SHORT_LIST
    )  # They have no columns.
    if len(possible) <= longest:
        likely = sorted(possible, key=lambda cell: cell not in likely)
    if 0 < len(likely) <= longest:
        listed: list[Option[Any]] = [_cell_option(scene, cell) for cell in likely]
        if len(likely) < len(possible):
            listed.append(Option("elsewhere", Phrase("choose.elsewhere"), (0,)))
        if (chosen := (yield from pick(scene, to, first, [*listed, *others]))) != "elsewhere":
            return chosen
        likely, others = (), ()

    ranked = sorted(possible, key=lambda cell: (cell not in likely, cell))
    columns = [_column_option(column) for column in dict.fromkeys(cell.column for cell in ranked)]
    letter = yield from pick(scene, to, "column", [*columns, *others])
    rows = [_cell_option(scene, cell) for cell in ranked if COLUMNS[cell.column] == letter]
    return (yield from pick(scene, to, "row", rows)) if rows else letter


def _cell_option(scene: Scene, cell: Cell) -> Option[Cell]:
    return Option(cell, Phrase("name.cell", cell=cell), scene.announcer.numbers(cell))


def _column_option(column: int) -> Option[str]:
    name = Phrase(f"column.{COLUMNS[column]}")
    return Option(COLUMNS[column], Phrase("name.cell", cell=name), (column + 1,))
