"""The tiles beside a simulated board: the players' trays, and the pile that is drawn blind."""

from collections import Counter
from itertools import chain
from random import Random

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
        is_a_turn = not (now.position.over or now.picture.is_practice)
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
        """What a page offers, beginning with what is asked for, as that is to lie.

        Of the mover's tiles that the game does not tell apart, only one.
        """
        picture, reach = now.picture, self.within_reach(now)
        asked = [face for face in picture.asked_tiles if face.design in reach]
        shown: dict[object, Face] = {}
        for face in (*asked, *reach):
            is_like_others = picture.judges and picture.position.spare[face.design]
            kind = picture.game.piece(face) if is_like_others else None
            shown.setdefault(kind or face.design, face)
        return list(shown.values())

    def obvious_tile(self, now: Snapshot, cell: Cell) -> Face | None:
        """What a click on that empty cell means, if it is asked for or there is no choice."""
        picture, offered = now.picture, self.tray(now)
        if (asked := picture.to_lay.get(cell)) in offered:
            return asked
        if not (picture.judges and picture.game.pieces):
            return None
        if not picture.position.tray():  # No piece is ever laid, unless it belongs there.
            offered = [face for face in offered if face == picture.board.get(cell)]
        return offered[0] if len(offered) == 1 else None

    def within_reach(self, now: Snapshot) -> list[Face]:
        """What may be picked up: the mover's tiles, and played ones that are off the board."""
        picture, own = now.picture, self._own(now)
        asked = [face.design for face in picture.to_lay.values()]
        if not picture.shape.senses_cells:  # No played tile is ever off such a board.
            return list(dict.fromkeys((*asked, *own)))
        board = picture.board
        # A covered tile is of no use, and looks like a drawn one, until its cover is lifted.
        uncovered = (
            stack[-1]
            for cell, stack in covered_tiles(picture.position).items()
            if picture.judges and picture.lying.get(cell) not in board[cell].rotations()
        )
        at_hand = Counter(own) + Counter(face.design for face in chain(board.values(), uncovered))
        # A piece that has been flipped is still the one that was played there.
        lying = (
            board[place] if isinstance(place, Cell) and picture.is_flip(place, face) else face
            for place, face in picture.lying.items()
        )
        off_the_board = at_hand - Counter(face.design for face in lying if face)
        free = picture.position.setup.tiles.without(filter(None, picture.lying.values()))
        return list(dict.fromkeys((*(face for face in asked if free[face]), *off_the_board)))

    def _own(self, now: Snapshot) -> list[Face]:
        picture = now.picture
        position = picture.position
        if not picture.judges:
            every = position.setup.tiles.without(picture.board.values())
            return [] if picture.step else list(every.elements())
        if picture.given or position.over:
            return [face.design for face in picture.given]
        if position.draws and not picture.is_practice:
            return self._drawn.get(now.moves, [])
        promoted = (
            m.face for m in picture.piece_moves if m.origin and m.face != picture.board[m.origin]
        )
        designs = dict.fromkeys((*position.tray(), *promoted))
        return [design for design in designs for _ in range(position.spare[design])]
