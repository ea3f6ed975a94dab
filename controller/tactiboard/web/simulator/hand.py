"""A browser's hand at a simulated table. It holds a tile, and turns clicks into gestures."""

import asyncio
from itertools import takewhile

from tactiboard.model.events import Key
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import AnyMove, Bonus, Cell, Face, Seat, cells
from tactiboard.model.readings import NoFace
from tactiboard.sim.scripts import laying, making
from tactiboard.sim.simulation import Simulation
from tactiboard.web.live.grid import misread_cells
from tactiboard.web.live.observer import TableObserver
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.waiting import Changes
from tactiboard.web.simulator import targets
from tactiboard.web.simulator.tile_box import TileBox

_THINKING_PATIENCE_S = 5


class Hand:
    """The one hand that all pages share. One action must end before the next begins.

    Faces are as seat 1 sees them.
    """

    def __init__(self, simulation: Simulation, observer: TableObserver, changes: Changes) -> None:
        self._simulation = simulation
        self._observer = observer
        self._changes = changes
        self._box = TileBox(self._now)
        self._held: Face | None = None
        self._held_during: object = None
        self.has_pad = self._now.shape.has_pad

    @property
    def _now(self) -> Snapshot:
        return self._observer.snapshot

    def box(self, now: Snapshot) -> TileBox:
        if self._box.game_serial < now.game_serial:
            self._box = TileBox(now)
        return self._box

    def held(self, now: Snapshot) -> Face | None:
        """The hand is empty when a turn or a lesson begins."""
        return self._held if self._held_during == _moment(now) else None

    def is_untidy(self, now: Snapshot) -> bool:
        """Whether `tidy` is worth offering."""
        if now.position.over or now.in_activity:
            return bool(now.lying)
        return bool(now.repair or misread_cells(now))

    def pick(self, face: Face) -> None:
        """Takes a tile from the tray, or puts it back if it is already in hand."""
        now = self._now
        if face.design not in self.box(now).within_reach(now):
            raise Refused("hand.not-there", 409)
        held = self.held(now)
        self._hold(None if held and held.design == face.design else face)

    def draw(self) -> None:
        now = self._now
        if not self.box(now).may_draw(now):
            raise Refused("hand.no-draw", 409)
        self._hold(next(iter(self.box(now).draw(now)), None))

    def put_down(self) -> None:
        self._hold(None)

    async def touch(self, cell: Cell) -> None:
        """Lays the held tile there, or lifts what lies there, or brings the trial tile over."""
        now, held = self._now, self.held(self._now)
        if cell in now.lying:
            if targets.is_out_of_play(now, cell):
                await self._perform(f"lift {cell}")
                return
            if held and cell in now.position.board and held.bonus is not Bonus.COVER:
                raise Refused("hand.cell-taken", 409, cell=cell)
            await self._perform(f"lift {cell}")
            if not held:
                self._hold(now.lying[cell])
                return
        if held:
            # A reed board assumes that a played tile comes back unchanged, unless its pad sees it.
            is_change = now.position.board.get(cell, held) != held
            await self._perform(*laying(cell, held, pad=self.has_pad and is_change))
            self._hold(None)
        else:
            await self._lay_again(targets.trial(now), cell, quarters=0)

    async def turn(self, pointed_at: Cell | None) -> None:
        """Turns the tile that the table names, or else the held, pointed at or last laid one."""
        now = self._now
        asked = targets.asked_to_turn(now)
        if not asked and (held := self.held(now)):
            self._hold(held.turned())
            return
        cell = asked or (pointed_at if pointed_at in now.lying else None) or targets.last_laid(now)
        await self._lay_again(cell, cell, quarters=1)

    async def show_to_pad(self) -> None:
        """With an empty hand, it fetches the tile from the board and lays it back."""
        now = self._now
        if not self.has_pad:
            raise Refused("error.no-action")
        if held := self.held(now):
            await self._perform(f"put pad {held}", "lift pad")
            return
        unnamed = [cell for cell, reading in now.seen.items() if reading is NoFace.UNNAMED]
        unknown = [cell for cell in (*unnamed, *misread_cells(now)) if now.lying.get(cell)]
        cell = unknown[0] if unknown else targets.last_laid(now)
        await self._lay_again(cell, cell, quarters=0)

    async def press(self, key: Key, seat: Seat | None) -> None:
        """If the press begins a new game, the last one's tiles are put away."""
        game_serial = self._now.game_serial
        await self._perform(f"{key} {seat or ''}")
        if self._now.game_serial != game_serial and self._now.lying:
            await self.sweep()

    async def sweep(self) -> None:
        await asyncio.wrap_future(self._simulation.request_sweep(list(self._now.lying)))

    async def set_up(self) -> None:
        """Lays all the tiles of a continued game on the empty board."""
        board = self._now.position.board
        await asyncio.wrap_future(self._simulation.request_set_up(board))
        await self._changes.until(lambda: board.items() <= self._now.seen.items())

    async def tidy(self) -> None:
        """Makes the board as the table expects it: empty after a game, and for a lesson."""
        now = self._now
        board = {} if now.position.over or now.in_activity else now.position.board
        self._hold(None)
        right = {c for c, face in board.items() if now.lying.get(c) == face == now.seen[c]}
        if wrong := [place for place in now.lying if place not in right]:
            await asyncio.wrap_future(self._simulation.request_sweep(wrong))
        for cell in sorted(board.keys() - right):
            await self._perform(*laying(cell, board[cell], pad=self.has_pad))

    async def play_for_computer(self) -> Phrase | None:
        """Does all that the computer would ask of the players."""
        position = self._now.position
        if not self._now.is_computers_turn:
            raise Refused("hand.no-computer", 409)
        await self.tidy()
        if self._now.computer_waits:
            await self.press(Key.DONE, self._now.acting)
        await self._show_drawn_tiles()
        if not (self._now.computers or self._now.wanted):
            return Phrase("distant.thinking", who=self._now.who[position.mover])
        await self._changes.until(lambda: self._now.wanted, _THINKING_PATIENCE_S)
        if not (wanted := self._now.wanted) or self._now.position is not position:
            return Phrase("computer.thinking") if self._now.position is position else None
        await self._make_for_computer(wanted)
        return None

    async def _make_for_computer(self, wanted: AnyMove) -> None:
        lines = making(self._now.position, wanted, pad=self.has_pad)
        up_to_done = list(takewhile(lambda line: not line.startswith(Key.DONE), lines))
        await self._perform(*up_to_done)
        if self._now.fitting == wanted:  # In a game with no draws it has been played already.
            await self._perform(*lines[len(up_to_done) :])

    async def _show_drawn_tiles(self) -> None:
        now = self._now
        if not now.owed_draws:
            return
        free = [cell for cell in cells(now.shape.size) if cell not in now.lying]
        cell = min(free, key=lambda cell: cell in now.broken)
        for face in self.box(now).draw(now)[-now.owed_draws :]:
            await self._perform(*laying(cell, face, pad=self.has_pad))
            if self._now.in_dialogue:  # With no pad, the players have to name it.
                return
            await self._perform(f"lift {cell}")

    async def _lay_again(self, start: Cell, end: Cell, *, quarters: int) -> None:
        if not (face := self._now.lying[start]):
            raise Refused("hand.take-first", 409)
        await self._perform(f"lift {start}", *laying(end, face.turned(quarters), pad=self.has_pad))

    def _hold(self, face: Face | None) -> None:
        self._held, self._held_during = face, _moment(self._now)

    async def _perform(self, *lines: str) -> None:
        for line in lines:
            await asyncio.wrap_future(self._simulation.request(line))


def _moment(now: Snapshot) -> object:
    """A value that changes when a turn, a game or a lesson begins."""
    return now.game_serial, now.moves, now.in_activity
