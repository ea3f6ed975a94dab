"""Recognises a move of any game, by matching what has changed against the legal moves."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from tactiboard.games.trial import ONE_AT_A_TIME, Handiwork, Laid, Refusal, Trial
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import AnyMove, Board, Cell, Face, Ply
from tactiboard.model.readings import AWAY, EMPTY, Reading, only_face

WhyNot = Callable[[Cell, Face, Cell | None], Refusal]


def recognise(board: Board, legal: Sequence[AnyMove], work: Handiwork, why_not: WhyNot) -> Trial:
    """The steps of a move may come in any order. Lifting a piece alone is only reading it."""
    changed = work.changed
    set_down = [cell for cell, reading in changed.items() if reading not in AWAY]
    begun = [move for move in legal if not changed.keys().isdisjoint(move.changes)]
    moves = _furthest([move for move in begun if _has_landed(move, work, set_down)], work)
    # A move may be whole and also the start of a longer one, as a rook's is in castling.
    longer = [move for move in begun if changed.keys() <= move.changes.keys()]
    if moves and not (_to_do(moves[0], work) and _is_resting(begun, work, set_down)):
        move = moves[0]
        if rival := _other_origin(move, board, work):
            advice = Phrase("move.two-lifted", cells=(rival, move.origin))
            return Trial(advice=advice, explained=frozenset(changed))
        extras = [cell for cell in set_down if cell not in board and cell not in move.changes]
        return Trial(
            moves=tuple(moves),
            laid=(
                Laid(move.cell, move.face, origin=move.origin),
                *(Laid(c, only_face(changed[c]) or move.face, ONE_AT_A_TIME) for c in extras),
            ),
            to_do=_to_do(move, work),
            explained=_on_the_way([*moves, *longer], work).union(extras),
        )
    on_the_way = _on_the_way(begun, work)
    if _is_resting(begun, work, set_down):
        return Trial(advice=Phrase("move.goes-on"), explained=on_the_way.union(set_down))
    for cell in set_down:
        origin = _origin(cell, board, begun, work)
        if cell not in board or (origin and cell not in on_the_way):
            lying = board[origin] if origin else _likeliest(changed[cell], legal)
            face = only_face(changed[cell]) or lying
            laid = Laid(cell, face, why_not(cell, face, origin), origin)
            return Trial(laid=(laid,), explained=on_the_way | {cell, origin or cell})
    if suspected := _unseen_capture(board, legal, work, why_not):
        return Trial(
            suspected=suspected, explained=on_the_way.union(filter(None, [suspected.origin]))
        )
    return Trial(explained=on_the_way)


def _has_landed(move: AnyMove, work: Handiwork, set_down: Sequence[Cell]) -> bool:
    cell, origin = move.cell, move.origin
    if origin not in (None, cell, *work.changed) or move.face not in work.possible[cell]:
        return False
    if cell in work.changed:
        return True
    if origin == cell:  # A round trip shows only in what it has taken.
        return not _to_do(move, work)
    # A switch cannot see a capture, only that the cell was filled again after the piece had left.
    order = list(work.possible)
    return bool(origin and not set_down and order.index(cell) > order.index(origin))


def _is_resting(moves: Sequence[AnyMove], work: Handiwork, set_down: Sequence[Cell]) -> bool:
    """Whether a piece has been set down between two jumps."""
    return len(set_down) == 1 and any(
        isinstance(move, Ply) and move.origin in work.changed and set_down[0] in move.stops
        for move in moves
    )


def _other_origin(move: AnyMove, board: Board, work: Handiwork) -> Cell | None:
    """Another piece that was in the air when the goal was filled, and so may be the one there."""
    reading = work.possible[move.cell]
    if not move.origin or only_face(reading):
        return None
    before = takewhile(lambda cell: cell != move.cell, work.possible)
    lifted = (c for c in before if work.changed.get(c) == EMPTY and c not in move.changes)
    return next((cell for cell in lifted if board[cell] in reading), None)


def _unseen_capture(
    board: Board, legal: Sequence[AnyMove], work: Handiwork, why_not: WhyNot
) -> Laid | None:
    """On switches, a capture that is against the rules looks just like reading a piece."""
    *_, cell = work.possible
    origin, *others = work.changed
    if others or origin == cell or origin not in board or not (legal and legal[0].origin):
        return None
    piece, prey = board[origin], board.get(cell)
    if (
        prey
        and piece in work.possible[cell]
        and piece.colour == legal[0].face.colour != prey.colour
    ):
        return Laid(cell, piece, why_not(cell, piece, origin), origin)
    return None


def _likeliest(reading: Reading, legal: Sequence[AnyMove]) -> Face:
    return next((move.face for move in legal if move.face in reading), min(filter(None, reading)))


def _furthest(moves: list[AnyMove], work: Handiwork) -> list[AnyMove]:
    """The moves that account for most of what has changed, and of those the nearest to whole."""

    def progress(move: AnyMove) -> tuple[int, int]:
        to_do = _to_do(move, work)
        return sum(cell in work.changed and cell not in to_do for cell in move.changes), -len(to_do)

    made = list(map(progress, moves))
    return [move for move, own in zip(moves, made, strict=True) if own == max(made)]


def _to_do(move: AnyMove, work: Handiwork) -> tuple[Cell, ...]:
    return tuple(cell for cell, face in move.changes.items() if face not in work.possible[cell])


def _on_the_way(moves: Sequence[AnyMove], work: Handiwork) -> frozenset[Cell]:
    """The changed cells that one of the moves changes so, or whose piece it would lift."""
    return frozenset(
        cell
        for cell, reading in work.changed.items()
        for move in moves
        if cell in move.changes and (reading in AWAY or move.changes[cell] in reading)
    )


def _origin(cell: Cell, board: Board, legal: Sequence[AnyMove], work: Handiwork) -> Cell | None:
    """The cell from which the piece on this one may have been lifted."""
    lifted = [each for each, reading in work.changed.items() if reading in AWAY and each in board]
    likely = [each for each in lifted if board[each] in work.changed[cell]]
    # Of several, it is one that can move, and then the one that was lifted last.
    movable = [each for each in likely if any(move.origin == each for move in legal)]
    return next(reversed(movable or likely), None)
