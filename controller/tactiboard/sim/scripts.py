"""The gestures that make a move, a saved game, or a whole game for show."""

from collections.abc import Iterator
from random import Random

import msgspec

from tactiboard.boards.kinds import BoardShape
from tactiboard.core.referee.match import Match
from tactiboard.games.game import Position
from tactiboard.games.moves import mistake
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Cell, Face, Move
from tactiboard.model.records import MatchRecord
from tactiboard.opponent.search import choose_move

SETUP = "setup"
_KNOCK_AFTER_MOVES = 5


class _Setup(
    MatchRecord, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """A game's record as a `setup` line holds it: no defaults, and no unknown field."""


def laying(cell: Cell, face: Face, *, pad: bool) -> list[str]:
    return [*([f"put pad {face}", "lift pad"] if pad else []), f"put {cell} {face}"]


def making(position: Position, move: Move, *, pad: bool = False) -> list[str]:
    """From taking the tile to DONE, and putting back any tile that this uncovers."""
    cell, face, change = move
    lines = [*([f"lift {cell}"] if cell in position.board else []), *laying(cell, face, pad=pad)]
    if change:
        lines.append(f"lift {change.cell}")
        lines += laying(change.cell, change.face, pad=pad) if change.face else []
    lines.append(f"done {position.mover}")
    if change and not change.face and (stack := position.beneath.get(change.cell)):
        lines += laying(change.cell, stack[-1], pad=pad)
    return lines


def telling(position: Position, move: Move) -> list[str]:
    """As `making`, but on a passive board, where the console gives the cells."""
    cell, face, change = move
    lines = [f"put pad {face}", f"choose {cell}"]
    if change:
        quarters = position.board[change.cell].quarters_to(change.face) if change.face else 1
        lines += [f"choose {change.cell}"] * quarters
    return [*lines, *("confirm" if x.startswith("done") else x for x in making(position, move))]


def gestures_for(position: Position, move: Move, shape: BoardShape) -> list[str]:
    if shape.senses_cells:
        return making(position, move, pad=not shape.has_hall_cells)
    return telling(position, move)


def exported(record: MatchRecord) -> Iterator[str]:
    """A script in which people make every move, the computer's too."""
    match = Match.restore(record)
    own_tiles = None if match.setup.tiles == match.setup.game.tiles else record.tiles
    setup = _Setup(
        game=record.game,
        size=record.size,
        players=record.players,
        variants=record.variants,
        missions=record.missions if match.setup.game.cards else None,
        tiles=own_tiles,
    )
    yield f"{SETUP} {msgspec.json.encode(setup).decode()}"
    for position, move in zip(match.positions, match.moves, strict=False):
        yield from making(position, move)


def parse_setup(line: str) -> Match | None:
    """The game that a `setup` line describes, or None for any other line."""
    verb, _, fields = " ".join(line.partition("#")[0].lower().split()).partition(" ")
    if verb != SETUP:
        return None
    try:
        return Match.restore(msgspec.json.decode(fields, type=_Setup))
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(
            f"{SETUP} needs a game as `tactiboard games export` writes it: {error}"
        ) from None


def demonstration(
    position: Position, seed: int, *, pad: bool, passive: bool = False
) -> Iterator[str]:
    """A whole game, with a wrong tile on the way, and a knock unless the board is `passive`."""
    random = Random(seed)
    mistaken = False
    for number in range(1, 1000):
        spare = list(position.spare.elements())
        drawn = tuple(random.sample(spare, position.draws))
        move = choose_move(position, drawn, 2, seed=random.getrandbits(32))
        if number > 2 and not mistaken and (wrong := mistake(position, move)):
            mistaken = True
            if passive:
                yield from (*telling(position, wrong)[:2], "lift pad")
            else:
                yield from (*laying(wrong.cell, wrong.face, pad=pad), f"lift {wrong.cell}")
        yield from telling(position, move) if passive else making(position, move, pad=pad)
        position = position.after(move)
        if position.over:
            return
        if number == _KNOCK_AFTER_MOVES and not passive:
            cell, face = next(iter(position.board.items()))
            yield from (f"lift {cell}", "wait 2.5", *laying(cell, face, pad=pad))
