"""A browser's hand at a simulated table. It holds a tile, and turns clicks into gestures."""

import asyncio
from itertools import takewhile

from tactiboard.model.entries import Entry
from tactiboard.model.events import Browse, Command, Key, Select
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import AnyMove, Board, Cell, Face, Seat, cells
from tactiboard.model.readings import NoFace
from tactiboard.sim.scripts import laying, making
from tactiboard.sim.simulation import Simulation
from tactiboard.web.live.grid import misread_cells
from tactiboard.web.live.grip import Grip
from tactiboard.web.live.observer import TableObserver
from tactiboard.web.live.picture import Picture
from tactiboard.web.live.sensorless import typed
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.waiting import Changes
from tactiboard.web.simulator import targets
from tactiboard.web.simulator.tile_box import TileBox

_THINKING_PATIENCE_S = 5
_FEW_TILES = 3  # More would take too long to lay one by one.


class Hand(Grip):
    """The one hand that all pages share. One action must end before the next begins.

    Faces are as seat 1 sees them.
    """

    is_simulated = True

    def __init__(self, simulation: Simulation, observer: TableObserver, changes: Changes) -> None:
        super().__init__()
        self._simulation = simulation
        self._observer = observer
        self._changes = changes
        self._box = TileBox(self._now)
        self.has_pad = self._now.shape.has_pad

    @property
    def _now(self) -> Snapshot:
        return self._observer.snapshot

    @property
    def _picture(self) -> Picture:
        return self._now.picture

    def box(self, now: Snapshot) -> TileBox:
        if self._box.game_serial < now.game_serial:
            self._box = TileBox(now)
        return self._box

    def is_untidy(self, now: Snapshot) -> bool:
        """Whether `tidy` is worth offering."""
        picture = now.picture
        if picture.is_over:
            return bool(picture.lying)
        is_astray = picture.is_setting_up and picture.lying != picture.board
        return bool(picture.step or is_astray or misread_cells(picture))

    def tray(self, now: Snapshot) -> list[Face]:
        return self.box(now).tray(now)

    def pick(self, face: Face) -> None:
        now = self._now
        if face.design not in self.box(now).within_reach(now):
            raise Refused("hand.not-there", 409)
        self.take_or_return(now, face)

    def draw(self) -> None:
        now = self._now
        if not self.box(now).may_draw(now):
            raise Refused("hand.no-draw", 409)
        self._hold(next(iter(self.box(now).draw(now)), None))

    def put_down(self) -> None:
        self._hold(None)

    async def touch(self, cell: Cell) -> None:
        """Lays the held tile there, lifts or flips what lies there, or brings the trial over."""
        now, held = self._picture, self.held(self._now)
        if cell in now.lying:
            if not held and targets.is_to_flip(now, cell):
                await self._lay_again(cell, cell, turning=True)
                return
            if targets.is_out_of_play(now, cell):
                await self._perform(f"lift {cell}")
                return
            if not held and cell in now.to_lay:
                held = self.box(self._now).obvious_tile(self._now, cell)
            if held and cell in now.board and not targets.may_replace(now, held, cell):
                if not (now.is_movable(cell) and (home := targets.lifted_from(now, held))):
                    raise Refused("hand.cell-taken", 409, cell=cell)
                await self._lay(home, held, is_new=False)  # The player would rather move this one.
                held = None
            await self._perform(f"lift {cell}")
            if not held:
                self._hold(now.lying[cell])
                return
        if not (held or targets.has_trial(now)):
            held = self.box(self._now).obvious_tile(self._now, cell)
        if held:
            # A switch takes it that a played tile comes back unchanged, unless the table is told.
            is_new = now.board.get(cell, held if self.has_pad else None) != held
            await self._lay(cell, targets.on_arrival(now, held, cell), is_new=is_new)
            self._hold(None)
        else:
            await self._lay_again(targets.trial(now), cell)

    async def try_out(self, entry: Entry, move: AnyMove | None) -> None:
        """Makes a typed move in place of any other. One against the rules is left to the table."""
        assert entry.cell
        if move or entry.origin or entry.face:
            await self.tidy()
        if entry.face and not entry.face.is_piece:
            self.pick(entry.face)
        if move:
            await self._make(move)
            self._hold(None)
            return
        for cell in filter(None, (entry.origin, entry.cell)):
            if cell == entry.origin and cell not in self._picture.board:
                raise Refused("read.free", 409, cell=cell)
            await self.touch(cell)

    async def turn(self, pointed_at: Cell | None) -> None:
        """Turns or flips the tile that the table names, or the held, pointed at or last laid."""
        now = self._picture
        asked = targets.asked_to_turn(now)
        if not asked and (held := self.held(self._now)):
            self._hold(self._turned(held))
            return
        cell = asked or (pointed_at if pointed_at in now.lying else None) or targets.last_laid(now)
        await self._lay_again(cell, cell, turning=True)

    async def show_to_pad(self) -> None:
        """With an empty hand, it fetches the tile from the board and lays it back."""
        now = self._picture
        if not self.has_pad:
            raise Refused("error.no-action")
        if held := self.held(self._now):
            await self._perform(f"put pad {held}", "lift pad")
            return
        unnamed = [cell for cell, reading in now.seen.items() if reading is NoFace.UNNAMED]
        unknown = [cell for cell in (*unnamed, *misread_cells(now)) if now.lying.get(cell)]
        cell = unknown[0] if unknown else targets.last_laid(now)
        await self._lay_again(cell, cell)

    async def press(self, key: Key, seat: Seat | None) -> None:
        before = self._now
        await self._perform(f"{key} {seat or ''}")
        await self._keep_up(before)

    async def select(self, step: Browse | Select) -> None:
        before = self._now
        await self._submit(step)
        await self._keep_up(before)

    async def _keep_up(self, before: Snapshot) -> None:
        """If a new game has begun, the last one's tiles make way for its starting pieces."""
        if self._now.game_serial != before.game_serial:
            if self._picture.lying:
                await self.sweep()
            await self.set_up()
        else:
            await self._do_what_was_trusted(before)

    async def sweep(self) -> None:
        await asyncio.wrap_future(self._simulation.request_sweep(list(self._picture.lying)))

    async def set_up(self) -> None:
        """Lays a game's starting pieces, or the tiles of a continued one, on the empty board."""
        if board := self._now.position.board:
            await self._set_at_once(board)

    async def tidy(self) -> None:
        """Makes the board as the table expects it, which after a game is empty."""
        now, game_serial = self._picture, self._now.game_serial
        board = {} if now.is_over else now.board
        self._hold(None)
        right = {c for c, face in board.items() if now.lying.get(c) == face == now.seen[c]}
        if wrong := [place for place in now.lying if place not in right]:
            await asyncio.wrap_future(self._simulation.request_sweep(wrong))
        if now.is_over and self._now.game_serial != game_serial:
            await self.set_up()  # The empty board has begun the next game.
        missing = {cell: board[cell] for cell in sorted(board.keys() - right)}
        if missing and (now.game.pieces or len(missing) > _FEW_TILES) and not self.has_pad:
            await self._set_at_once(missing)
            return
        for cell, face in missing.items():
            await self._lay(cell, face)

    async def _set_at_once(self, faces: Board) -> None:
        await asyncio.wrap_future(self._simulation.request_set_up(faces))
        await self._changes.until(lambda: faces.items() <= self._picture.seen.items())
        if self._now.shape.has_switches:  # A piece lifted at once would pass for a bad contact.
            await self._perform("wait 0.2")

    async def play_for_computer(self) -> Phrase | None:
        """Does all that the computer would ask of the players."""
        position = self._now.position
        if not self._now.is_computers_turn:
            raise Refused("hand.no-computer", 409)
        await self.tidy()
        if self._picture.computer_waits:
            await self.press(Key.DONE, self._picture.acting)
        await self._show_drawn_tiles()
        if not (self._now.computers or self._picture.wanted):
            return Phrase("distant.thinking", who=self._now.who[position.mover])
        await self._changes.until(lambda: self._picture.wanted, _THINKING_PATIENCE_S)
        if not (wanted := self._picture.wanted) or self._now.position is not position:
            return Phrase("computer.thinking") if self._now.position is position else None
        before = self._now
        await self._make_for_computer(wanted)
        await self._do_what_was_trusted(before)
        return None

    async def _make_for_computer(self, wanted: AnyMove) -> None:
        position = self._now.position
        rest = await self._make(wanted)
        # Unless tiles are drawn or a step goes unseen, it has been played already.
        fits = self._picture.fitting
        if self._now.position is position and fits and fits.cell == wanted.cell:
            await self._perform(*rest)

    async def _make(self, move: AnyMove) -> list[str]:
        """Goes as far as DONE, and returns the gestures from there on."""
        position = self._picture.position
        lines = making(position, move, pad=self.has_pad and not move.face.is_piece)
        up_to_done = list(takewhile(lambda line: not line.startswith(Key.DONE), lines))
        await self._perform(*up_to_done)
        if self._picture.position is position:
            await self._type_tile(move.face)
        return lines[len(up_to_done) :]

    async def _show_drawn_tiles(self) -> None:
        now = self._now
        if not now.picture.owed_draws:
            return
        free = [cell for cell in cells(now.shape.size) if cell not in now.picture.lying]
        cell = min(free, key=lambda cell: cell in now.broken)
        for face in self.box(now).draw(now)[-now.picture.owed_draws :]:
            await self._lay(cell, face)
            if self._now.in_dialogue:  # With no pad, the players have to name it.
                return
            await self._perform(f"lift {cell}")

    async def _lay_again(self, start: Cell, end: Cell, *, turning: bool = False) -> None:
        if not (face := self._picture.lying[start]):
            raise Refused("hand.take-first", 409)
        is_flip = turning and face.is_piece  # That is done in place, and not by way of the pad.
        face = self._turned(face) if turning else face
        await self._perform(f"lift {start}")
        await self._lay(end, face, is_new=not is_flip)

    async def _lay(self, cell: Cell, face: Face, *, is_new: bool = True) -> None:
        """A tile that is new to the cell is shown to the pad, or else typed."""
        await self._perform(*laying(cell, face, pad=self.has_pad and is_new))
        if is_new:
            await self._type_tile(face)

    async def _type_tile(self, face: Face, cell: Cell | None = None) -> None:
        """Only at a table with keys, and only if the rules tell that tile from the others."""
        now = self._picture
        is_plain = now.game.piece(face) or (now.is_practice and now.shape.senses_cells)
        if not (now.shape.has_boxes or (is_plain and not cell)):
            await self._submit(typed(self._now, now.acting, Entry(cell, face)))

    async def _do_what_was_trusted(self, before: Snapshot) -> None:
        """If a move has been played since then, it makes the board as the table believes it is.

        A switch sees no flip and no promotion, nor which of two like tiles was laid.
        """
        now = self._now
        if not now.shape.kind.has_grid or len(now.moves) <= len(before.moves):
            return
        for cell, face in now.moves[-1].changes.items():
            if (
                face
                and now.position.setup.game.piece(face)
                and now.picture.lying.get(cell, face) != face
            ):
                await self._perform(f"lift {cell}", f"put {cell} {face}")

    def _turned(self, face: Face) -> Face:
        return self._picture.other_side(face) or face.turned()

    def _hold(self, face: Face | None) -> None:
        self.hold(self._now, face)

    async def _submit(self, command: Command) -> None:
        self._simulation.table.submit(command)
        await self._perform("wait 0.1")

    async def _perform(self, *lines: str) -> None:
        for line in lines:
            await asyncio.wrap_future(self._simulation.request(line))
