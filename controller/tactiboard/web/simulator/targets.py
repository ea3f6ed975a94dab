"""Which tile on the board a button means, since Turn and Show to the pad name none."""

from tactiboard.model.notation import Bonus, Cell, Face
from tactiboard.web.live.picture import Picture
from tactiboard.web.pages.wording import Refused


def is_out_of_play(now: Picture, cell: Cell) -> bool:
    """Whether a click puts that tile away, since there is nowhere to lay it again."""
    if now.is_over or cell in now.leftovers:
        return True
    if cell in now.to_do and not now.to_do[cell]:  # The move on trial takes it, or moves it.
        return not now.is_to_carry(cell)
    return now.lying[cell] is None  # It belongs to another game.


def is_to_flip(now: Picture, cell: Cell) -> bool:
    """Whether a click flips that piece. Where pieces move, a click mostly has to lift them."""
    played, back = now.board.get(cell), now.other_side(now.lying[cell])
    if not (played and back) or now.is_over:
        return False
    if back == now.to_do.get(cell, played):
        return True
    is_same_piece = now.lying[cell] == played
    return is_same_piece and not now.pieces_move


def may_replace(now: Picture, held: Face, cell: Cell) -> bool:
    """Whether the held tile may take the place of the one that was played there."""
    played, lying = now.board[cell], now.lying[cell]
    if held.design == played.design and not (lying and lying.design == played.design):
        return True
    if held.is_piece:
        return any(move.cell == cell for move in now.piece_moves)
    return held.bonus is Bonus.COVER


def lifted_from(now: Picture, face: Face) -> Cell | None:
    """The cell that this piece has left, if it is the only one that is off the board."""
    left = [cell for cell in now.board if cell not in now.lying]
    return left[0] if len(left) == 1 and now.board[left[0]] == face else None


def on_arrival(now: Picture, face: Face, cell: Cell) -> Face:
    """What that piece is once it gets to the cell. With no choice, a crowning needs no step."""
    board = now.board
    become = {
        move.face
        for move in now.piece_moves
        if move.cell == cell
        and move.origin
        and move.origin not in now.lying
        and board[move.origin] == face
    }
    return become.pop() if len(become) == 1 else face


def has_trial(now: Picture) -> bool:
    return bool(_unplayed(now))


def asked_to_turn(now: Picture) -> Cell | None:
    """A tile that lies the wrong way round or up, for a repair or for the computer."""
    goals: list[tuple[Cell, Face | None]] = []
    if now.step:
        goals.append((now.step.cell, now.step.face))
    if (wanted := now.wanted) and now.lying.get(wanted.cell) == wanted.face:
        goals += wanted.changes.items()
    for cell, goal in goals:
        lying = now.lying.get(cell)
        if goal and (lying in goal.rotations()[1:] or now.other_side(lying) == goal):
            return cell
    return None


def last_laid(now: Picture) -> Cell:
    """The newest tile that is not as it was played: a trial, or one that is being turned."""
    return _first([cell for cell, face, played in _newest_first(now) if face != played])


def trial(now: Picture) -> Cell:
    """The newest tile that has not been played."""
    return _first(_unplayed(now))


def _unplayed(now: Picture) -> list[Cell]:
    return [
        cell
        for cell, face, played in _newest_first(now)
        if not (played and (played.design == face.design or now.is_flip(cell, face)))
    ]


def _newest_first(now: Picture) -> list[tuple[Cell, Face, Face | None]]:
    """Each cell with a tile, that tile, and the one that was played there."""
    return [
        (place, face, now.board.get(place))
        for place, face in reversed(list(now.lying.items()))
        if isinstance(place, Cell) and face and place not in now.leftovers
    ]


def _first(cells: list[Cell]) -> Cell:
    if not cells:
        raise Refused("hand.take-first", 409)
    return cells[0]
