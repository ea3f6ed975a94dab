"""Connect 4: score now, leave your own missions one tile away, and leave nobody else's."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from tactiboard.games import Budget, Cell, Face, Mission, Move, Seat, State, Strategy
from tactiboard.games.connect4.rules import HAND_SIZE
from tactiboard.games.connect4.shapes import (
    CARDS,
    COLOURS,
    OFFSETS,
    ROW_BITS,
    WILD,
    board_dots,
    tile_dots,
)

# What a chance to score on the next turn is worth, in points. Found by playing matches.
OWN_CHANCE = 0.6
RIVAL_CHANCE = 0.6

# The four colours lie side by side in one integer, too far apart for a shape to join two.
_COLOUR_BITS = ROW_BITS * ROW_BITS
_ONE_COLOUR = (1 << _COLOUR_BITS) - 1
_EVERY_COLOUR = sum(1 << index * _COLOUR_BITS for index in range(len(COLOURS)))
# A need is the dots that a tile must bring, such as `WWBB` for two side by side.
_Need = str


def _gaps(shape: str) -> Iterator[tuple[_Need, tuple[int, ...]]]:
    """Each way in which a shape can lie over a free cell.

    Each is the dots that the tile must bring, and the offsets of the shape's other dots from the
    cell's near left one.
    """
    dots = [tile_dots(Cell(0, 0), Face("WBBB").turned(i))[0].bit_length() - 1 for i in range(4)]
    for offsets in OFFSETS[shape]:
        for first in sorted({dot - offset for dot in dots for offset in offsets}):
            places = [first + offset for offset in offsets]
            need = Face("".join(WILD if dot in places else "B" for dot in dots))
            yield need.design.marks, tuple(place for place in places if place not in dots)


_GAPS = {shape: tuple(_gaps(shape)) for shape in OFFSETS}
_NEEDS = {need for gaps in _GAPS.values() for need, _ in gaps}
_DISTANCES = {place for gaps in _GAPS.values() for _, places in gaps for place in places}


def _brings(tile: Face, need: _Need, colour: str) -> bool:
    return any(
        all(
            mark in (colour, WILD)
            for mark, wanted in zip(face.marks, need, strict=True)
            if wanted == WILD
        )
        for face in tile.rotations()
    )


def _first_dot(cell: Cell) -> int:
    return 1 << 2 * (cell.row * ROW_BITS + cell.column)


class Connect4Strategy(Strategy):
    """Plays Connect 4. A move is worth its points, and the chances that it leaves each seat.

    A set of tiles is an integer, with a bit for each tile that was spare before the move.
    """

    def __init__(self, position: State) -> None:
        super().__init__(position)
        size = position.setup.size
        self._area = sum(_first_dot(Cell(*divmod(index, size))) for index in range(size * size))
        self._tiles = list(position.spare.elements())
        self._bringing = {
            (need, colour): sum(
                1 << index for index, tile in enumerate(self._tiles) if _brings(tile, need, colour)
            )
            for need in _NEEDS
            for colour in COLOURS
        }
        self._unseen_cards = list(position.setup.game.cards)
        for card in (card for hand in position.hands.values() for card in hand):
            if card in self._unseen_cards:
                self._unseen_cards.remove(card)

    def worth(self, move: Move) -> float:
        after = self.position.after(move)
        if after.over:
            return self.standing(after)
        laid = 1 << self._tiles.index(move.face.design)
        scoring = {card: tiles & ~laid for card, tiles in self.scoring_tiles(after.board).items()}
        chances = {seat: self._chance(after, seat, scoring) for seat in after.setup.seats}
        own = chances.pop(self.seat)
        return self.standing(after) + OWN_CHANCE * own - RIVAL_CHANCE * fmean(chances.values())

    def best(self, moves: Sequence[Move], budget: Budget) -> Move:
        # A move's worth already counts the answers to it, over every tile that could be drawn.
        return self.ranked(moves, budget)[0]

    def prepares(self, move: Move) -> Mission | None:
        before = self.scoring_tiles(self.position.board)
        after = self.scoring_tiles(self.position.after(move).board)
        others = ~(1 << self._tiles.index(move.face.design))
        gained = {
            card: (after[card] & others).bit_count() - (before[card] & others).bit_count()
            for card in self.position.hands[self.seat]
        }
        return max(
            (card for card in gained if gained[card] > 0), key=gained.__getitem__, default=None
        )

    def scoring_tiles(self, board: Mapping[Cell, Face]) -> dict[Mission, int]:
        """For each mission, the tiles that would complete it on some free cell."""
        taken = sum(map(_first_dot, board))
        beside = taken << 2 | taken >> 2 | taken << 2 * ROW_BITS | taken >> 2 * ROW_BITS
        free = (beside & self._area & ~taken) * _EVERY_COLOUR
        colours = board_dots(board).values()
        dots = sum(colour << index * _COLOUR_BITS for index, colour in enumerate(colours))
        dots_at = {far: dots >> far if far > 0 else dots << -far for far in _DISTANCES}
        tiles = {}
        for shape, gaps in _GAPS.items():
            cells_with = dict.fromkeys(_NEEDS, 0)
            for need, places in gaps:
                cells = free
                for place in places:
                    cells &= dots_at[place]
                cells_with[need] |= cells
            for index, colour in enumerate(COLOURS):
                found = 0
                for need, cells in cells_with.items():
                    if cells >> index * _COLOUR_BITS & _ONE_COLOUR:
                        found |= self._bringing[need, colour]
                tiles[CARDS[shape, colour]] = found
        return tiles

    def _chance(self, position: State, seat: Seat, scoring: dict[Mission, int]) -> float:
        """The points that a seat could expect, if it were to draw and play now."""

        def of_drawing(tiles: int) -> float:
            miss = 1 - tiles.bit_count() / max(len(self._tiles) - 1, 1)
            return 1 - miss ** (2 if "double-draw" in position.setup.variants else 1)

        if "young" in position.setup.variants:
            any_shape = 0
            for tiles in scoring.values():
                any_shape |= tiles
            return of_drawing(any_shape)
        hand = position.hands[seat]
        known = sum(of_drawing(scoring[card]) for card in dict.fromkeys(hand))
        unknown = fmean(of_drawing(scoring[card]) for card in self._unseen_cards)
        return known + unknown * max(HAND_SIZE - len(hand), 0)
