"""A maze router for the two outer layers, since KiCad has no automatic router. Sizes are in mm."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count, pairwise
from math import ceil, floor, hypot
from typing import NamedTuple

from circuits.design import Point

GRID = 0.254
TRACK_WIDTH = 0.25
VIA_WIDTH, VIA_DRILL = 0.7, 0.35
# KiCad asks for 0.2. The rest covers a diagonal step that cuts a corner between two free nodes.
CLEARANCE = 0.25
EDGE_CLEARANCE = 1.5
TOP, BOTTOM = LAYERS = (0, 1)
KEEP_OUT = "(keep out)"

VIA_COST, BEND_COST = 15, 2
# A step this near to a pad that is not yet routed costs extra, so that tracks do not shut it in.
NEAR_PAD, NEAR_PAD_COST = 1.3, 3
# In the A* search, overestimating the rest of the way gives slightly longer tracks, much sooner.
HEURISTIC_WEIGHT = 1.3
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))

Node = tuple[int, int, int]
"""Column, row and layer."""


class Pad(NamedTuple):
    """A patch of copper: an upright rectangle with rounded corners."""

    net: str
    at: Point
    size: Point
    corner: float
    layers: tuple[int, ...]

    @property
    def nodes(self) -> list[Node]:
        return [(round(self.at[0] / GRID), round(self.at[1] / GRID), side) for side in self.layers]


class Track(NamedTuple):
    """A straight length of copper on one layer."""

    net: str
    start: Point
    end: Point
    layer: int
    width: float


class NoRoute(ValueError):
    """A pad is shut in by other copper."""

    def __init__(self, pad: Pad) -> None:
        super().__init__(f"no way for {pad.net} from ({pad.at[0]:.1f}, {pad.at[1]:.1f})")
        self.net = pad.net


class Router:
    """Lays tracks and vias between pads, one net at a time, on a grid.

    `costs` gives, for each layer, what a step along x and a step along y cost.
    """

    def __init__(
        self, size: Point, pads: list[Pad], widths: dict[str, float], costs: tuple[Point, Point]
    ) -> None:
        self.tracks: list[Track] = []
        self.vias: list[tuple[str, Point]] = []
        self._pads, self._widths, self._costs = pads, widths, costs
        self._limits = [(side / 2 - EDGE_CLEARANCE) / GRID for side in size]
        # For copper of each width, the only net that may still use a node.
        self._claims: dict[float, dict[Node, str]] = {
            width: {} for width in {TRACK_WIDTH, VIA_WIDTH, *widths.values()}
        }
        self._no_via: set[Node] = set()
        self._near_unrouted: Counter[Node] = Counter()
        for pad in pads:
            self._claim(pad)
            self._near_unrouted.update(_around(pad._replace(layers=LAYERS), NEAR_PAD))
            self._no_via.update(_around(pad._replace(layers=LAYERS), VIA_WIDTH / 2 + CLEARANCE))

    def drop_to_plane(self, net: str) -> None:
        """Gives each surface pad of the net a via of its own."""
        for pad in self._take(net):
            if len(pad.layers) == 1:
                far_side = 1 - pad.layers[0]
                self._lay(net, self._search(pad, partial(_is_on, far_side), None))

    def connect(self, net: str) -> None:
        """Joins the net's pads, always the nearest next."""
        first, *waiting = self._take(net)
        joined = set(first.nodes)
        while waiting:
            _, pad, aim = min(
                (hypot(x - node[0], y - node[1]), pad, node)
                for pad in waiting
                for x, y, _ in pad.nodes[:1]
                for node in joined
            )
            path = self._search(pad, joined.__contains__, aim)
            self._lay(net, path)
            joined.update(path, pad.nodes)
            waiting.remove(pad)

    def stitch(self, net: str, pitch: float) -> None:
        """Ties the layers of a plane together wherever there is room."""
        step = round(pitch / GRID)
        columns, rows = (int(limit) // step for limit in self._limits)
        for column in range(-columns, columns + 1):
            for row in range(-rows, rows + 1):
                if self._via_fits(net, column * step, row * step):
                    self._lay(net, [(column * step, row * step, side) for side in LAYERS])

    def _take(self, net: str) -> list[Pad]:
        """The pads of a net that is about to be routed. No room is kept for them any longer."""
        pads = [pad for pad in self._pads if pad.net == net]
        for pad in pads:
            self._near_unrouted.subtract(_around(pad._replace(layers=LAYERS), NEAR_PAD))
        return pads

    def _search(self, pad: Pad, arrived: Callable[[Node], bool], aim: Node | None) -> list[Node]:
        order = count()
        queue: list[tuple[float, int, float, Node, Node]] = [
            (0, next(order), 0, node, node) for node in pad.nodes
        ]
        came_from: dict[Node, Node] = {}
        while queue:
            _, _, spent, node, previous = heappop(queue)
            if node in came_from:
                continue
            came_from[node] = previous
            if arrived(node):
                path = [node]
                while came_from[path[-1]] != path[-1]:
                    path.append(came_from[path[-1]])
                return path
            for onward, cost in self._moves(pad.net, node, previous):
                if onward not in came_from:
                    left = abs(aim[0] - onward[0]) + abs(aim[1] - onward[1]) if aim else 0
                    guess = spent + cost + HEURISTIC_WEIGHT * left
                    heappush(queue, (guess, next(order), spent + cost, onward, node))
        raise NoRoute(pad)

    def _moves(self, net: str, node: Node, previous: Node) -> Iterator[tuple[Node, float]]:
        x, y, layer = node
        heading_x, heading_y = x - previous[0], y - previous[1]
        claims = self._claims[self._widths.get(net, TRACK_WIDTH)]
        along_x, along_y = self._costs[layer]
        for dx, dy in STEPS:
            onward = (x + dx, y + dy, layer)
            gentle = dx * heading_x + dy * heading_y > 0 or heading_x == heading_y == 0
            inside = abs(x + dx) <= self._limits[0] and abs(y + dy) <= self._limits[1]
            if gentle and inside and claims.get(onward, net) == net:
                bend = BEND_COST * ((dx, dy) != (heading_x, heading_y))
                crowding = NEAR_PAD_COST * bool(self._near_unrouted.get(onward))
                yield onward, hypot(dx * along_x, dy * along_y) + bend + crowding
        # One via cannot carry the current of a track that is wider than itself.
        may_cross = self._widths.get(net, TRACK_WIDTH) <= VIA_WIDTH
        if may_cross and self._via_fits(net, x, y) and claims.get((x, y, 1 - layer), net) == net:
            yield (x, y, 1 - layer), VIA_COST

    def _via_fits(self, net: str, x: int, y: int) -> bool:
        claims = self._claims[VIA_WIDTH]
        return (x, y, TOP) not in self._no_via and all(
            claims.get((x, y, layer), net) == net for layer in LAYERS
        )

    def _lay(self, net: str, path: list[Node]) -> None:
        width = self._widths.get(net, TRACK_WIDTH)
        heading = None
        for one, two in pairwise(path):
            start, end = (one[0] * GRID, one[1] * GRID), (two[0] * GRID, two[1] * GRID)
            step = (two[0] - one[0], two[1] - one[1])
            if one[2] != two[2]:
                via = Pad(net, end, (VIA_WIDTH, VIA_WIDTH), VIA_WIDTH / 2, LAYERS)
                self.vias.append((net, end))
                self._claim(via)
                self._no_via.update(_around(via, VIA_WIDTH / 2))
            elif step == heading:
                self.tracks[-1] = self.tracks[-1]._replace(end=end)
            else:
                self.tracks.append(Track(net, start, end, one[2], width))
            heading = step
        for x, y, layer in path:
            self._claim(Pad(net, (x * GRID, y * GRID), (width, width), width / 2, (layer,)))

    def _claim(self, copper: Pad) -> None:
        for width, claims in self._claims.items():
            for node in _around(copper, width / 2 + CLEARANCE):
                if claims.setdefault(node, copper.net) != copper.net:
                    claims[node] = KEEP_OUT


def _is_on(layer: int, node: Node) -> bool:
    return node[2] == layer


def _around(pad: Pad, reach: float) -> Iterator[Node]:
    """The nodes within reach of a pad's copper."""

    def gaps(centre: float, size: float) -> list[tuple[int, float]]:
        low, high = (centre - size / 2 - reach) / GRID, (centre + size / 2 + reach) / GRID
        lines = range(ceil(low), floor(high) + 1)
        return [(i, max(0, abs(i * GRID - centre) - size / 2 + pad.corner)) for i in lines]

    rows = gaps(pad.at[1], pad.size[1])
    for x, gap_x in gaps(pad.at[0], pad.size[0]):
        for y, gap_y in rows:
            if hypot(gap_x, gap_y) < reach + pad.corner:
                for layer in pad.layers:
                    yield x, y, layer
