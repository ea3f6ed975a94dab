"""The gestures that make a move, a saved game, or a whole game for show."""

import re
from collections.abc import Iterator
from random import Random

import msgspec

from tactiboard.boards.kinds import NONE, BoardKind, BoardShape, board_kind
from tactiboard.games.match import Match
from tactiboard.games.moves import mistake
from tactiboard.games.position import State
from tactiboard.model.ending import CLAIMED
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import (
    AnyMove,
    Board,
    Cell,
    Changes,
    Face,
    Move,
    changed,
    differences,
    quarters_at,
)
from tactiboard.model.records import MatchRecord
from tactiboard.opponent.search import choose_move

SETUP = "setup"
_KNOCK_AFTER_MOVES = 5


class _Setup(
    MatchRecord, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """A game's record as a `setup` line holds it: no defaults, and no unknown field."""

    board: str | None = None


def laying(cell: Cell, face: Face, *, pad: bool) -> list[str]:
    return [*([f"put pad {face}", "lift pad"] if pad else []), f"put {cell} {face}"]


def making(position: State, move: AnyMove, *, pad: bool = False) -> list[str]:
    """From taking the piece to DONE, and then whatever else the move brings about."""
    made = changed(position.board, move.changes)
    ends = changed(position.board, position.changes(move)) if position.allows(move) else made
    further = differences(made, ends)
    return [
        *changing(position.board, move.changes, pad=pad, origin=move.origin),
        f"done {position.mover}",
        *changing(made, further, pad=pad),
    ]


def changing(board: Board, changes: Changes, *, pad: bool, origin: Cell | None = None) -> list[str]:
    """A piece that moves is lifted first, since the box may have no other like it."""
    moved = [
        cell
        for cell in changes
        if cell == origin
        or (cell in board and board[cell] in changes.values() and not changes[cell])
    ]
    lines = [f"lift {cell}" for cell in moved]
    for cell, face in changes.items():
        lines += [f"lift {cell}"] if cell in board and cell not in moved else []
        lines += laying(cell, face, pad=pad) if face else []
    return lines


def telling(position: State, move: AnyMove) -> list[str]:
    """The console's part of a move on a passive board, up to its verdict."""
    lines = [
        f"choose {move.origin}" if move.origin else f"put pad {move.face}",
        f"choose {move.cell}",
    ]
    if isinstance(move, Move) and (change := move.change):
        quarters = position.board[change.cell].quarters_to(change.face) if change.face else 1
        lines += [f"choose {change.cell}"] * quarters
    return lines


def gestures_for(position: State, move: AnyMove, shape: BoardShape) -> list[str]:
    if not shape.has_boxes:
        return _with_a_keypad(position, move, shape)
    if shape.senses_cells:
        return making(position, move, pad=shape.has_pad and not move.face.is_piece)
    by_hand = ("confirm" if line.startswith("done") else line for line in making(position, move))
    return [*telling(position, move), *by_hand]


def _with_a_keypad(position: State, move: AnyMove, shape: BoardShape) -> list[str]:
    """Types what no sensor can tell, and answers the questions that DONE then asks."""
    seat = position.mover
    done, lines = f"done {seat}", making(position, move)
    after_laying = lines.index(f"put {move.cell} {move.face}") + 1
    lines[after_laying:after_laying] = typing(position, move, shape)
    answers: list[str] = []
    if isinstance(move, Move):
        ways = position.variations(move._replace(change=None))
        if any(not shape.senses_cells or all(way.changes.values()) for way in ways):
            answers = _option(position, move)
    elif rivals := _rivals(position, move, shape):
        answers = [*[f"ask {seat}"] * rivals.index(move), done]
    after_done = lines.index(done) + 1
    return [*lines[:after_done], *answers, *lines[after_done:]]


def typing(position: State, move: AnyMove, shape: BoardShape) -> list[str]:
    game, seat = position.setup.game, position.mover
    cells = () if shape.senses_cells else (move.origin, move.cell)
    seen = move.face.turned(-quarters_at(seat, position.setup.players))
    digits = game.digits(*cells, face=None if game.piece(move.face) else seen)
    return [f"type {seat} {digits}"] if digits else []


def _option(position: State, move: Move) -> list[str]:
    seat = position.mover
    done = f"done {seat}"
    if not (change := move.change):
        return [done]
    lines = [f"ask {seat}", done, f"type {seat} {position.setup.game.digits(change.cell)}"]
    if change.face:
        lines += [f"type {seat} {position.board[change.cell].quarters_to(change.face)}", done]
    return [*lines, done]


def _rivals(position: State, move: AnyMove, shape: BoardShape) -> list[AnyMove]:
    """The moves that the table cannot tell from this one, itself among them, if there are any."""

    def outline(each: AnyMove) -> object:
        return each.origin, each.cell, set(each.changes) if shape.senses_cells else None

    alike = [each for each in position.plain_moves() if outline(each) == outline(move)]
    return alike if alike[1:] else []


def exported(record: MatchRecord, played_on: BoardKind) -> Iterator[str]:
    """A script in which people make every move, the computer's too.

    It is for a Hall board, unless that could not read the tiles. Their faces are then typed.
    """
    match, shape = Match.restore(record), None
    if not match.setup.tiles.has_codes:
        shape = BoardShape(played_on if played_on.has_grid else NONE, record.size)
    own_tiles = None if match.setup.tiles == match.setup.game.tiles else record.tiles
    setup = _Setup(
        game=record.game,
        size=record.size,
        players=record.players,
        variants=record.variants,
        missions=record.missions if match.setup.game.cards else None,
        tiles=own_tiles,
        fen=record.fen,
        first=record.first,
        board=shape.kind.name if shape else None,
    )
    yield f"{SETUP} {msgspec.json.encode(setup).decode()}"
    for position, move in zip(match.positions, match.moves, strict=False):
        yield from gestures_for(position, move, shape) if shape else making(position, move)
    if len(match.resigners) == 1:
        yield f"select {match.resigners[0]} resign"
    elif match.ending == CLAIMED:
        yield f"select {match.position.mover} claim"
    elif match.ending:  # Two resignations are a draw as well.
        # The mover comes last, since they might otherwise claim the draw and end the game early.
        in_turn = match.setup.clockwise_from(match.position.mover)
        yield from (f"select {seat} draw" for seat in reversed(in_turn))


def parse_setup(line: str) -> tuple[Match, BoardKind | None] | None:
    """The game of a `setup` line and any board that it names, or None for any other line."""
    verb, _, fields = " ".join(line.partition("#")[0].split()).partition(" ")
    if verb.lower() != SETUP:
        return None
    # In FEN, a capital letter is a white piece.
    fields = re.sub(r'("fen" ?: ?"[^"]*")|.', lambda m: m[1] or m[0].lower(), fields)
    try:
        setup = msgspec.json.decode(fields, type=_Setup)
        return Match.restore(setup), board_kind(setup.board) if setup.board else None
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(
            "{word} needs a game as `tactiboard games export` writes it: {error}",
            word=SETUP,
            error=error,
        ) from None


def demonstration(position: State, seed: int, shape: BoardShape) -> Iterator[str]:
    """A whole game, with a wrong move on the way, and a knock if the board can sense one."""
    random, mistaken, pad = Random(seed), False, shape.has_pad
    for number in range(1, 1000):
        drawn = tuple(random.sample(list(position.spare.elements()), position.draws))
        move = choose_move(position, drawn, 2, seed=random.getrandbits(32))
        if number > 2 and not mistaken and (wrong := mistake(position, move)):
            mistaken = True
            yield from trying(position, wrong, shape)
        yield from gestures_for(position, move, shape)
        position = position.after(move)
        if position.over:
            return
        if number == _KNOCK_AFTER_MOVES and shape.senses_cells:
            # Lifting a piece that may move, or be taken, is no knock.
            in_play = {cell for each in position.plain_moves() for cell in each.changes}
            cell, face = min(position.board.items(), key=lambda item: item[0] in in_play)
            yield from (f"lift {cell}", "wait 2.5", *laying(cell, face, pad=pad))


def trying(position: State, move: AnyMove, shape: BoardShape) -> list[str]:
    """Makes a move without DONE, and undoes it."""
    if not shape.has_sensors:
        return [*typing(position, move, shape), f"type {position.mover} ."]
    if not shape.senses_cells:
        return telling(position, move) + ["lift pad"] * (not move.origin)
    back = {cell: position.board.get(cell) for cell in reversed(list(move.changes))}
    there = changing(position.board, move.changes, pad=shape.has_pad)
    there += [] if shape.has_boxes else typing(position, move, shape)
    return there + changing(changed(position.board, move.changes), back, pad=shape.has_pad)
