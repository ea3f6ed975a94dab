"""A browser's hand at a simulated reader, whose pad gives the tile and whose page the cell."""

from tactiboard.model.notation import AnyMove, Cell, Face
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.pages.wording import Refused
from tactiboard.web.simulator.hand import Hand


class PassiveHand(Hand):
    """Shows tiles to the pad and names their cells, since this board has no sensors."""

    def is_untidy(self, now: Snapshot) -> bool:
        return bool(now.repair)

    async def touch(self, cell: Cell) -> None:
        """With an empty hand, it moves the trial tile there, or uses its bonus there."""
        now = self._now
        if held := self.held(now) or (None if now.trial else self._obvious_piece(cell)):
            if cell in now.position.board and not (held.bonus or now.in_activity):
                raise Refused("hand.cell-taken", 409, cell=cell)
            await self._show(held)
            self._hold(None)
        await self._perform(f"choose {cell}")

    async def turn(self, pointed_at: Cell | None) -> None:
        if held := self.held(self._now):
            self._hold(self._turned(held))
        elif trial := self._now.trial:
            await self._show(self._turned(trial.face))
            await self._perform(f"choose {trial.cell}")
        else:
            raise Refused("hand.take-first", 409)

    async def show_to_pad(self) -> None:
        if not (held := self.held(self._now)):
            raise Refused("hand.take-first", 409)
        await self._show(held)

    async def set_up(self) -> None:
        """A reader takes it on trust that the tiles lie as they were played."""

    async def tidy(self) -> None:
        self._hold(None)
        if self._now.repair:
            await self._perform("confirm")

    async def _show_drawn_tiles(self) -> None:
        now = self._now
        for face in self.box(now).draw(now)[-now.owed_draws :] if now.owed_draws else ():
            await self._show(face)

    async def _make_for_computer(self, wanted: AnyMove) -> None:
        if not wanted.origin:
            await self._show(wanted.face)
        await self._perform("confirm")

    def _obvious_piece(self, cell: Cell) -> Face | None:
        """None where a click may mean to pick up a piece, or to set down one that was."""
        now = self._now
        if cell in now.position.board or any(move.origin for move in now.position.plain_moves()):
            return None
        return self.box(now).only_piece(now)

    async def _show(self, face: Face) -> None:
        if self._now.lying:  # A resumed game's tiles were laid out, and this may be one of them.
            await self.sweep()
        await self._perform(f"put pad {face}", "lift pad")
