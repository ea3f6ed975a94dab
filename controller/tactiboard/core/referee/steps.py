"""The smallest step from the layout towards a target, and the words that ask for it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from tactiboard.core.referee.announcer import PRESS_DONE, Announcer
from tactiboard.core.referee.layout import Layout
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import AnyMove, Board, Cell, Changes, Face, Seat, Side
from tactiboard.model.readings import ASKEW, AWAY, EMPTY, only_face
from tactiboard.model.tiles.tileset import TileSet


class Fix(StrEnum):
    """What a hand must do."""

    LAY = "lay"
    MOVE = "move"
    TURN = "turn"
    FLIP = "flip"
    SWAP = "swap"
    TAKE_OFF = "take-off"
    CLEAR_ALL = "clear-all"
    PRESS_IN = "press-in"


class Step(NamedTuple):
    """One thing to do, for one cell."""

    fix: Fix
    cell: Cell
    face: Face | None = None  # What belongs there.
    found: Face | None = None  # What has been laid instead, there or at `source`.
    source: Cell | None = None
    is_new: bool = False  # The cell has not been right yet, so nothing is put "back".
    leftovers: int = 0  # How many tiles from before must come off, if this is one.
    is_unseen: bool = False  # No sensor will see it done, so DONE must say so.
    words: str = ""  # The key of a phrase that fits better than the usual one.


def smallest_step(
    layout: Layout,
    tiles: TileSet,
    target: Board,
    cell: Cell,
    loose: Sequence[Cell],
    *,
    is_new: bool,
) -> Step:
    """`loose` are the other cells that hold a tile which does not belong there, the newest last."""
    face, here = target.get(cell), layout.readings[cell]
    found = only_face(here)
    unseen = layout.goes_unseen(cell, face)
    step = Step(Fix.LAY, cell, face, found, is_new=is_new, is_unseen=unseen)
    if here == ASKEW and not is_new:
        return step._replace(fix=Fix.PRESS_IN, words="unreadable" if cell in layout.doubted else "")
    if not face:
        return step._replace(fix=Fix.TAKE_OFF)
    if found and (found.design == face.design or tiles.other_side(found) == face):
        return step._replace(fix=Fix.TURN if found.design == face.design else Fix.FLIP)
    for other in loose:
        lying = only_face(layout.readings[other])
        if (lying and lying.design == face.design) or (is_new and layout.holds(other, face)):
            return step._replace(fix=Fix.MOVE, source=other, found=lying)
    if here not in AWAY:
        return step._replace(fix=Fix.SWAP)
    if is_new and here == EMPTY and loose:
        return step._replace(found=only_face(layout.readings[loose[-1]]), source=loose[-1])
    return step


def remedy(
    announcer: Announcer, step: Step, to: tuple[Seat, ...], *, is_in_hand: bool = False
) -> tuple[Phrase, ...]:
    """Asks for a step, with the fact first. A tile that is in hand needs no description."""
    fix, cell, face, found, source = step[:5]
    then = (PRESS_DONE,) if step.is_unseen else ()
    if announcer.kind and fix is Fix.LAY and then and announcer.shape.has_pad:
        then = (Phrase("pad.first"),)  # A lesson checks each tile there.
    if not face or fix in (Fix.PRESS_IN, Fix.CLEAR_ALL):
        usual = {Fix.PRESS_IN: "unseated", Fix.CLEAR_ALL: "clear.all"}.get(fix, "repair.take-off")
        if step.is_new and fix is Fix.TAKE_OFF and not step.words:
            return Phrase("clear", cell=cell, count=step.leftovers or 1), *then
        return Phrase(step.words or usual, cell=cell), *then
    if fix is Fix.TURN and found:
        return Phrase("repair.turn", cell=cell, how=turn_by(found, face)), *then
    if fix is Fix.FLIP:
        return Phrase("repair.flip", cell=cell), *then
    if step.is_new and fix is not Fix.MOVE:
        return *_laying(announcer, cell, face, to, replaces=fix is Fix.SWAP), *then
    key = step.words or ("repair.empty" if fix is Fix.LAY else f"repair.{fix}")
    said = Phrase(key, cell=cell, source=source)
    if is_in_hand:
        return said, *then
    if fix is Fix.MOVE or step.words:  # These name the tile by its cell, so its face can follow.
        return said, announcer.tile(face, to, exact=not step.is_new), *then
    fact = Phrase("read.free", cell=cell) if fix is Fix.LAY else said
    return fact, *announcer.needed(face, to, exact=True), Phrase("repair.put-back"), *then


def correction(announcer: Announcer, step: Step) -> tuple[tuple[Phrase, ...], tuple[int, ...]]:
    """Answers a wrong attempt at a step, in words and in numbers.

    The count of numbers tells the three mistakes apart: none for another tile, one for the quarter
    turns that are missing, and two for the cell where the tile belongs.
    """
    fix, cell, face, found, source = step[:5]
    if fix is Fix.MOVE and source:
        return (
            steering(announcer, source, cell),
            Phrase("guide.goal", cell=cell),
        ), announcer.numbers(cell)
    if fix is Fix.TURN and found and face:
        return (Phrase("guide.turn", how=turn_by(found, face)),), (found.quarters_to(face),)
    if fix in (Fix.LAY, Fix.SWAP) and found and face:
        again = _laying(announcer, cell, face, announcer.everybody, replaces=False)
        # After two descriptions, a child no longer knows which tile is the wanted one.
        is_named = announcer.piece(found)
        return (another_tile(announcer, found) if is_named else Phrase("guide.wrong"), *again), ()
    return remedy(announcer, step, announcer.everybody), (
        0,
    ) if fix is Fix.FLIP else announcer.numbers(cell)


def directions(
    announcer: Announcer, move: AnyMove, kind: Kind, *lead: Phrase, **facts: object
) -> Message:
    """Says how to make a whole move."""
    position = announcer.match.position
    to = announcer.everybody
    cell = move.cell
    origin = move.origin
    rest = dict(move.changes)
    replaces = cell in position.board and cell != origin
    del rest[cell]
    typed = PRESS_DONE if position.mover in announcer.match.absent else announcer.typing(move)
    is_in_the_steps = announcer.moves_tell_their_steps and origin != cell
    if (described := position.describe(move)) and not is_in_the_steps:
        lead = (*lead, Phrase("fits.move", move=described))
    if origin:
        said: tuple[Phrase, ...] = (
            Phrase("lay.taking" if replaces else "lay.move", source=origin, cell=cell),
        )
        numbers: tuple[int, ...] = announcer.numbers(origin) + announcer.numbers(cell)
        rest.pop(origin, None)
        if origin == cell:
            said = ()
        if position.board[origin] != move.face:
            said += (Phrase("lay.then-change", piece=announcer.described(move.face)),)
            numbers += announcer.face_numbers(move.face, to[0])
        how = announcer.if_unsensed("press-done", typed)
    else:
        said = _laying(announcer, cell, move.face, to, replaces=replaces)
        numbers = announcer.numbers(cell) + announcer.face_numbers(move.face, to[0])
        how = announcer.if_unsensed("pad.first" if announcer.kind else "pad.then-done", typed)
    more, more_numbers = further_steps(announcer, rest)
    facts |= position.facts(move)
    phrases = (*lead, *said, *more, *how)
    numbers = numbers + more_numbers
    return Message(kind, Cue.LAY, to, phrases, facts, numbers, waits=True, subject="trial")


def further_steps(
    announcer: Announcer, changes: Changes, before: Board | None = None
) -> tuple[list[Phrase], tuple[int, ...]]:
    """What a move needs once its piece is in place, in words and in numbers."""
    position = announcer.match.position
    said = list[Phrase]()
    numbers = list[int]()
    flips = []
    board = position.board if before is None else before
    # A piece that leaves one cell and turns up on another has moved, as a rook does in castling.
    left = {board[c]: c for c, face in changes.items() if not face and c in board}
    sources = {c: left.pop(f) for c, f in changes.items() if f and f in left and c not in board}
    taken = [c for c, face in changes.items() if not face and c not in sources.values()]
    for cell, face in changes.items():
        played = board.get(cell)
        if cell in sources.values():
            continue
        numbers += announcer.numbers(*filter(None, [sources.get(cell)]), cell)
        if cell in sources:
            said.append(Phrase("lay.then-move", source=sources[cell], cell=cell))
        elif taken[1:] and not face:
            said += [Phrase("lay.then-take.several", cells=tuple(taken))] * (cell == taken[0])
        elif not face:
            said.append(Phrase("lay.then-remove" if position.draws else "lay.then-take", cell=cell))
        elif played and played.design == face.design:
            said.append(Phrase("lay.then-turn", cell=cell, how=turn_by(played, face)))
            numbers.append(played.quarters_to(face))
        elif played and position.setup.tiles.other_side(played) == face:
            flips.append(cell)
        else:
            said += _laying(announcer, cell, face, announcer.everybody, replaces=bool(played))
    said += [Phrase("lay.then-flip", cells=tuple(flips))] if flips else []
    return said, tuple(numbers)


def another_tile(announcer: Announcer, face: Face) -> Phrase:
    return Phrase("guide.other-tile", face=announcer.described(face), facing=announcer.facing)


def steering(
    announcer: Announcer, start: Cell, goal: Cell, key: str = "guide.other-cell"
) -> Phrase:
    """Names the cell where a tile lies, and the way to another, for those who know no names."""
    across = goal.column - start.column
    up = goal.row - start.row
    legs = (
        (Side.RIGHT if across > 0 else Side.LEFT, across),
        (Side.FAR if up > 0 else Side.NEAR, up),
    )
    way = tuple(
        Phrase("steps", count=abs(count), towards=announcer.towards(side))
        for side, count in legs
        if count
    )
    return Phrase(key, cell=start, way=way, facing=announcer.facing)


def _laying(
    announcer: Announcer, cell: Cell, face: Face, to: tuple[Seat, ...], *, replaces: bool
) -> tuple[Phrase, ...]:
    if not replaces and (piece := announcer.piece(face)):
        return (Phrase("lay.piece", piece=piece, cell=cell),)
    return *announcer.needed(face, to), Phrase("lay.cover" if replaces else "lay", cell=cell)


def turn_by(face: Face, wanted: Face) -> Phrase:
    return Phrase(f"turn-by.{face.quarters_to(wanted)}")
