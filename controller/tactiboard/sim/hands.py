"""A pair of hands at a simulated table. They move magnets, and tell the referee nothing."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import ceil, pi, sin
from typing import Self

from tactiboard.boards.physical import CELL_PITCH_MM, WELL_DEPTH_MM
from tactiboard.games.position import Setup
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Button
from tactiboard.model.notation import Cell, Face, Shade
from tactiboard.model.texts import all_of
from tactiboard.model.tiles.codes import Code, flipped
from tactiboard.model.tiles.tileset import Tile, TileSet
from tactiboard.sim.magnets import Pose
from tactiboard.sim.world import PAD, SEATED, Place, World

_STEP_MS = 20
_MOST_STEPS = 200
_DESCENT = tuple(Pose(lift_mm) for lift_mm in (24, 14, 7, 3))
# Long enough for a reed to stop bouncing and count as closed, at any rate of scanning.
_SETTLE_MS = 200
_SWEEP_MS = 300
_PRESS_MS = 80
_RELEASE_MS = 40
_ON_THE_EDGE = Pose(lift_mm=WELL_DEPTH_MM, right_mm=2)
_ROCK_DEGREES = 9
_ROCK_PERIOD_MS = 400
_SLIDE_STEP_MM = 4


# A movement under way. It yields each wait in milliseconds, for its caller to let that time pass.
Motion = Iterator[float]


def lowering(
    world: World, place: Place, code: Code, pose: Pose = SEATED, duration_ms: float = 0
) -> Motion:
    world.bring(place, code, _DESCENT[0])
    yield from _moving(world, place, *_descent(duration_ms))
    yield from _resting(world, place, pose)


def lifting(world: World, place: Place, duration_ms: float = 0) -> Motion:
    poses, step_ms = _descent(duration_ms)
    yield from _moving(world, place, reversed(poses), step_ms)
    world.take_away(place)


def pressing(world: World, button: Button, duration_ms: float = 0) -> Motion:
    world.held |= button.bit
    try:
        yield duration_ms or _PRESS_MS
    finally:
        world.held &= ~button.bit
    yield _RELEASE_MS


def _descent(duration_ms: float) -> tuple[Sequence[Pose], float]:
    """The heights on the way down, and the time at each. With no duration, it is brisk."""
    if not duration_ms:
        return _DESCENT, _STEP_MS
    steps, top_mm = min(ceil(duration_ms / _STEP_MS), _MOST_STEPS), _DESCENT[0].lift_mm
    return [Pose(top_mm * n / steps) for n in range(steps, 0, -1)], duration_ms / steps


def _moving(world: World, place: Place, poses: Iterable[Pose], step_ms: float = _STEP_MS) -> Motion:
    for pose in poses:
        world.move(place, pose)
        yield step_ms


def _resting(world: World, place: Place, pose: Pose = SEATED) -> Motion:
    world.move(place, pose)
    yield _SETTLE_MS


def _told_by(tile: Tile) -> Code | Face:
    """Games share their codes, so a tile with magnets is any game's tile with the same ones."""
    return tile.code or tile.face


class Hands:
    """Lays, lifts and presses. Each gesture waits, through `wait_ms`, until the sensors settle."""

    def __init__(
        self,
        world: World,
        tiles: Callable[[], TileSet],
        wait_ms: Callable[[float], None],
        shade: Callable[[Face], Shade | None] = lambda face: None,
    ) -> None:
        """`tiles` returns the tile set of the game in play."""
        self.world = world
        self.wait_ms = wait_ms
        self._tiles, self._shade = tiles, shade
        self._lying: dict[Place, Tile] = {}

    @classmethod
    def at(cls, world: World, setup: Callable[[], Setup], wait_ms: Callable[[float], None]) -> Self:
        """With the tiles of whichever game is in play."""
        return cls(world, lambda: setup().tiles, wait_ms, lambda face: setup().game.shade(face))

    @property
    def lying(self) -> dict[Place, Face | None]:
        """A tile that the game in play does not know has no face."""
        tiles = self._tiles()
        faces: dict[Code | Face, Face] = {face: face for face in tiles.faces} | tiles.face_of
        return {place: faces.get(_told_by(tile)) for place, tile in self._lying.items()}

    def set_up(self, faces: Mapping[Cell, Face]) -> None:
        """Has tiles lie there at once, as at power on."""
        for cell, face in faces.items():
            self.world.bring(cell, self._take(cell, face))

    def put(self, place: Place, face: Face, quarters: int = 0, duration_ms: float = 0) -> None:
        """`quarters` turns the tile further, which shows only in the magnets of one like PPPP."""
        code = self._take(place, face, quarters)
        self._make(lowering(self.world, place, code, SEATED, duration_ms))

    def perch(self, place: Place, face: Face) -> None:
        """Leaves a tile on the edge of its well."""
        self._make(lowering(self.world, place, self._take(place, face), _ON_THE_EDGE))

    def seat(self, place: Place) -> None:
        self._require_tile(place)
        self._make(_resting(self.world, place))

    def lift(self, place: Place, duration_ms: float = 0) -> None:
        self._require_tile(place)
        self._raise(place, duration_ms)
        self.wait_ms(_SETTLE_MS)

    def sweep(self, places: Iterable[Place]) -> None:
        """Takes the tiles off many places in one go."""
        for place in self._lying.keys() & places:
            self.world.take_away(place)
            del self._lying[place]
        self.wait_ms(_SWEEP_MS)

    def rock(self, place: Place, duration_ms: float) -> None:
        """Tips a tile up and down in its well, as fingers do that feel it."""
        self._require_tile(place)
        times_ms = range(0, round(duration_ms), _STEP_MS)
        tilts = (_ROCK_DEGREES * abs(sin(pi * t_ms / _ROCK_PERIOD_MS)) for t_ms in times_ms)
        self._make(_moving(self.world, place, (Pose(tilt_degrees=tilt) for tilt in tilts)))
        self._make(_resting(self.world, place))

    def slide(self, start: Cell, end: Cell, face: Face) -> None:
        """Pushes a tile over the walls of the wells, from above one cell into another."""
        across, up = (CELL_PITCH_MM * (a - b) for a, b in zip(start, end, strict=True))
        steps = round(max(abs(across), abs(up)) / _SLIDE_STEP_MM)
        self.world.bring(end, self._take(end, face), Pose(WELL_DEPTH_MM, across, up))
        way = (Pose(WELL_DEPTH_MM, across * n / steps, up * n / steps) for n in range(steps, 0, -1))
        self._make(_moving(self.world, end, way))
        self._make(_resting(self.world, end))

    def press(self, button: Button, duration_ms: float = 0) -> None:
        self._make(pressing(self.world, button, duration_ms))

    @contextmanager
    def holding(self, button: Button) -> Iterator[None]:
        self.world.held |= button.bit
        try:
            yield
        finally:
            self.world.held &= ~button.bit
        self.wait_ms(_RELEASE_MS)

    def _make(self, motion: Motion) -> None:
        for duration_ms in motion:
            self.wait_ms(duration_ms)

    def _take(self, place: Place, face: Face, quarters: int = 0) -> Code:
        """Picks a free tile of that design for the place, and returns its magnets as they lie."""
        if place in self._lying:
            raise BadInput("{place} holds a tile already; lift it first", place=place)
        tiles = self._tiles()
        tiles.require(face)
        sides = (side for tile in tiles.tiles for side in tiles.sides(tile))
        copies = [side for side in sides if side.face.design == face.design]
        places = self._places_of(copies, tiles.other_side(face))
        if PAD in places:  # A tile that has been shown is carried from there.
            self._raise(PAD)
        elif None not in places:
            where = all_of(sorted(map(str, places)))
            raise BadInput(
                "every tile {face} is on the board, on {places}; lift one first",
                face=face,
                places=where,
            )
        tile = places.get(PAD) or places[None]
        (self.world.dark.add if self._shade(face) is Shade.DARK else self.world.dark.discard)(place)
        self._lying[place] = tile.turned((tile.face.quarters_to(face) + quarters) % 4)
        return self._lying[place].code

    def _places_of(self, copies: list[Tile], back: Face | None) -> dict[Place | None, Tile]:
        """Where each lies, and under None the first that is free. Copies may share a code."""
        places: dict[Place | None, Tile] = {}
        for tile in copies:
            sides = [tile, *([Tile(back, flipped(tile.code))] if back else [])]
            ways = {_told_by(side.turned(quarters)) for side in sides for quarters in range(4)}
            alike = (at for at, lying in self._lying.items() if _told_by(lying) in ways)
            places.setdefault(next((at for at in alike if at not in places), None), tile)
        return places

    def _raise(self, place: Place, duration_ms: float = 0) -> None:
        self._make(lifting(self.world, place, duration_ms))
        del self._lying[place]

    def _require_tile(self, place: Place) -> None:
        if place not in self._lying:
            raise BadInput("there is no tile on {place}", place=place)
