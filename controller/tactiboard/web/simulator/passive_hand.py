"""A browser's hand at a simulated table whose cells sense nothing."""

from tactiboard.core.referee.steps import Fix, Step
from tactiboard.model.notation import AnyMove, Cell, Face
from tactiboard.web.live.sensorless import require_step_at, require_use_of
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.pages.wording import Refused
from tactiboard.web.simulator.hand import Hand


class PassiveHand(Hand):
    """Shows tiles to the pad, or else types them, and names their cells."""

    def is_untidy(self, now: Snapshot) -> bool:
        return bool(now.picture.step)

    async def touch(self, cell: Cell) -> None:
        """With an empty hand, it moves the trial tile there, or uses its bonus there."""
        now, held = self._picture, self.held(self._now)
        if now.step:
            require_step_at(now, cell)
            await self._make_step(now.step, held)
        elif now.wanted and now.wanted.cell == cell and not held:
            await self._make_for_computer(now.wanted)
        elif held := held or (None if now.trial else self._obvious_piece(cell)):
            if cell in now.board and now.judges and not held.bonus:
                raise Refused("hand.cell-taken", 409, cell=cell)
            await self._lay(cell, held)
        else:
            require_use_of(now, cell)
            await self._perform(f"choose {cell}")
        self._hold(None)

    async def turn(self, pointed_at: Cell | None) -> None:
        if held := self.held(self._now):
            self._hold(self._turned(held))
        elif trial := self._picture.trial:
            await self._lay(trial.cell, self._turned(trial.face))
        else:
            raise Refused("hand.take-first", 409)

    async def show_to_pad(self) -> None:
        if not self.has_pad:
            raise Refused("error.no-action")
        if not (held := self.held(self._now)):
            raise Refused("hand.take-first", 409)
        await self._show(held)

    async def set_up(self) -> None:
        """The table takes it on trust that the tiles lie as they were played."""

    async def tidy(self) -> None:
        self._hold(None)
        board, made = self._picture.board, None
        while (step := self._picture.step) and step != made and self._picture.board == board:
            await self._make_step(made := step, None)

    async def _make_step(self, step: Step, held: Face | None) -> None:
        """A lesson checks each new tile on the pad. Any other step is taken on trust."""
        if self.has_pad and self._picture.is_practice and step.face and step.fix is Fix.LAY:
            await self._show(held or step.face)
        else:
            await self._perform("confirm")

    async def _show_drawn_tiles(self) -> None:
        now, owed = self._now, self._picture.owed_draws
        for face in self.box(now).draw(now)[-owed:] if owed else ():
            await self._show(face)

    async def _make_for_computer(self, wanted: AnyMove) -> None:
        if self.has_pad and not wanted.origin:
            await self._show(wanted.face)
        await self._perform("confirm")

    def _obvious_piece(self, cell: Cell) -> Face | None:
        """None where a click may mean to pick up a piece, or to set down one that was."""
        now = self._now
        if cell in now.picture.board or now.picture.pieces_move:
            return None
        return self.box(now).obvious_tile(now, cell)

    async def _lay(self, cell: Cell, face: Face, *, is_new: bool = True) -> None:
        if self.has_pad:
            await self._show(face)
            await self._perform(f"choose {cell}")
        else:
            await self._type_tile(face, cell)

    async def _show(self, face: Face) -> None:
        if not self.has_pad:
            await self._type_tile(face)
            return
        if self._picture.lying:  # A resumed game's tiles were laid out, and may include this one.
            await self.sweep()
        await self._perform(f"put pad {face}", "lift pad")
