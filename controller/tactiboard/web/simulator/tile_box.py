"""The tiles beside a simulated board: the players' trays, and the pile that is drawn blind."""

from collections import Counter
from itertools import chain
from random import Random

from tactiboard.games.position import State
from tactiboard.model.notation import AnyMove, Cell, Face
from tactiboard.web.live.grid import covered_tiles
from tactiboard.web.live.snapshot import Snapshot


class TileBox:
    """The tiles of one game that are not on the board."""

    def __init__(self, now: Snapshot) -> None:
        self.game_serial = now.game_serial
        # A seed that is text gets hashed, so the tiles tell nothing of the missions.
        random = Random(None if now.shuffle_seed is None else f"tiles {now.shuffle_seed}")
        self._pile = list(now.position.setup.tiles.copies.elements())
        random.shuffle(self._pile)
        # Draws are keyed by move history, so that undoing a move and drawing again gives the same.
        self._drawn: dict[tuple[AnyMove, ...], list[Face]] = {}

    def may_draw(self, now: Snapshot) -> bool:
        is_a_turn = not (now.position.over or now.in_activity)
        return bool(now.position.draws) and is_a_turn and now.moves not in self._drawn

    def draw(self, now: Snapshot) -> list[Face]:
        """The same tiles however often it is called in a turn."""
        if self.may_draw(now):
            drawn: list[Face] = []
            for design in self._pile:
                if drawn.count(design) < now.position.spare[design]:
                    drawn.append(design)
            self._drawn[now.moves] = drawn = drawn[: now.position.draws]
            for design in drawn:  # Under the pile, for when it comes off the board again.
                self._pile.remove(design)
                self._pile.append(design)
        return self._drawn.get(now.moves, [])

    def tray(self, now: Snapshot) -> list[Face]:
        """What a page offers. Of the mover's tiles that the game does not tell apart, only one."""
        piece, spare = now.position.setup.game.piece, now.position.spare
        shown: dict[object, Face] = {}
        for face in self.within_reach(now):
            is_like_others = spare[face] and not now.in_activity
            shown.setdefault((piece(face) if is_like_others else None) or face, face)
        return list(shown.values())

    def only_piece(self, now: Snapshot, cell: Cell) -> Face | None:
        """The piece that a click on that empty cell means, if there is no choice."""
        if now.in_activity or not now.position.setup.game.pieces:
            return None
        offered = self.tray(now)
        if not now.position.tray():  # No piece is ever laid, unless it belongs there.
            offered = [face for face in offered if face == now.position.board.get(cell)]
        return offered[0] if len(offered) == 1 else None

    def within_reach(self, now: Snapshot) -> list[Face]:
        """What may be picked up: the mover's tiles, and played ones that are off the board."""
        position = now.position
        if now.in_activity:
            own = list(position.spare.elements())
        elif position.over:
            own = []
        elif position.draws:
            own = self._drawn.get(now.moves, [])
        else:
            designs = dict.fromkeys((*position.tray(), *_promotions(position)))
            own = [design for design in designs for _ in range(position.spare[design])]
        if not now.shape.senses_cells:  # No played tile is ever off such a board.
            return list(dict.fromkeys(own))
        # A covered tile is of no use, and looks like a drawn one, until its cover is lifted.
        uncovered = (
            stack[-1]
            for cell, stack in covered_tiles(position).items()
            if now.lying.get(cell) not in position.board[cell].rotations()
        )
        played = chain(position.board.values(), uncovered)
        at_hand = Counter(own) + Counter(face.design for face in played)
        # A piece that has been flipped is still the one that was played there.
        lying = (
            position.board[place] if isinstance(place, Cell) and now.is_flip(place, face) else face
            for place, face in now.lying.items()
        )
        return list(at_hand - Counter(face.design for face in lying if face))


def _promotions(position: State) -> list[Face]:
    """The pieces that others become at the end of their move."""
    moves = position.plain_moves() if position.setup.game.pieces else []
    return [move.face for move in moves if move.origin and move.face != position.board[move.origin]]
