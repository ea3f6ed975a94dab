"""Stands in for the sensors that a passive board lacks."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tactiboard.core.dialogues.dialogue import Action, Dialogue
from tactiboard.core.passive import questions
from tactiboard.core.passive.box import holder
from tactiboard.core.passive.choosing import open_cells
from tactiboard.core.passive.words import reworded
from tactiboard.core.referee.announcer import Decline, cell_numbers
from tactiboard.core.referee.directions import correction
from tactiboard.core.referee.referee import Referee
from tactiboard.core.sensed import SensedBoard
from tactiboard.model.effects import Effect
from tactiboard.model.events import ChooseCell, Key, Press
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Bonus, Cell, Change, Face, Move, Seat
from tactiboard.model.readings import NoFace, Settled

Effects = Iterator[Effect]


class PassiveBoard(SensedBoard):
    """Shows the referee "this tile from the pad, on that cell" just as sensors would.

    The referee's layout is the position, plus at most one move on trial.
    """

    pad_begins_a_move = True
    carried: Face | None = None  # Last read on the pad, and not yet played.

    @property
    def keeps_secrets(self) -> bool:
        """Until the mover's tile is on the pad, the player before may have a hand on the box."""
        match = self._referee.match
        if not (self.carried and match.position.mover in match.people):
            return True
        if self._referee.comparison.trial:
            return False
        # That player may also have set down a tile that they have just played or taken off.
        before = match.positions[-2].board.values() if match.moves else ()
        handled = {face.design for face in (*before, *match.position.board.values())}
        return self.carried.design in handled or self._is_played(self.carried)

    @property
    def _referee(self) -> Referee:
        return self._table.referee

    def set_up(self, t_ms: int) -> None:
        """Trusts that the tiles of a game lie as they were played."""
        self.carried = None
        self._see(self._referee.match.position.board, t_ms)

    def show(self, face: Face, t_ms: int) -> Effects:
        """A tile on the pad is on no cell, so it ends any trial."""
        self.carried = face
        if self._referee.comparison.trial:
            yield from self._lay(None, t_ms)
        announcer, computer = self._referee.announcer, self._referee.computer
        to = announcer.hands
        named = replace(
            announcer.shown(face),
            phrases=(announcer.tile(face, to), *self._advice(face)),
            numbers=announcer.face_numbers(face, to),
            topic="trial",
        )
        if not computer or computer.waits or self._is_played(face):
            yield named
        elif computer.wanted:
            yield replace(named, phrases=(Phrase("shown"),), numbers=())
            yield from self._judge_for_computer(computer.wanted, computer.wanted.cell)
        else:
            yield named
            yield from self._show_drawn(face, t_ms)

    def question(self, seat: Seat, t_ms: int) -> Dialogue | None:
        referee, face = self._referee, self.carried
        match, now, computer = referee.match, referee.comparison, referee.computer
        if not face or now.wrong or self._table.senses.pad_unread:
            return None
        if self._is_played(face) or match.position.over or (computer and computer.waits):
            is_last = questions.may_be_the_last_played(match, face)
            self.carried = None if is_last else face  # It asks once.
            return questions.ask_to_take_back(self._table) if is_last else None
        if computer or seat != match.position.mover:
            return None
        if not now.trial or now.refusal:
            return questions.ask_for_cell(self._table, face)
        if match.position.bonus(face) not in (Bonus.TURN, Bonus.REMOVE):
            return None
        if now.trial.change and not match.position.refusal(now.trial):
            return None
        self._see(self._with(trial := now.trial._replace(change=None)), t_ms)
        return questions.ask_about_bonus(self._table, trial)

    def done(self, seat: Seat, t_ms: int) -> Effects:
        referee, announcer = self._referee, self._referee.announcer
        match, computer = referee.match, referee.computer
        moves_before = len(match.moves)
        if cell := referee.repairs.named:  # Only the players can say that they have mended it.
            yield from self._see(match.position.board, t_ms, only=cell)
            yield from self._buttons.news(referee.review(t_ms))
            return
        if self._table.senses.pad_unread and not referee.comparison.trial:
            yield announcer.declined(seat, Decline.UNSEATED, Phrase("passive.unread"))
            return
        if self.carried and self._is_played(self.carried) and not computer:
            yield announcer.declined(seat, Decline.NO_TILE, Phrase("passive.played"))
            return
        if computer and not self._table.distant.is_asked and (move := self._as_wanted()):
            yield from self._see(self._with(move), t_ms)
            verdict = referee.review(t_ms)  # In some games, that alone plays the move.
            yield from self._buttons.news(verdict) if match.moves[moves_before:] else ()
        if not match.moves[moves_before:]:
            yield from super().done(seat, t_ms)
        if match.moves[moves_before:]:
            self.carried = self._buttons.questions.shown = None
            yield from self._lay(None, t_ms)  # A removal may have uncovered a tile.

    def as_action(self, choice: ChooseCell) -> Action | None:
        if not choice.cell:
            return Press(Key.DONE, holder(self._referee.match))
        cell = Cell.parse(choice.cell)
        return Settled(cell, NoFace.UNNAMED) if cell.within(self._table.shape.size) else None

    def choose(self, action: Action, quarters: int, t_ms: int) -> Effects:
        if isinstance(action, Settled):
            return self._choose_cell(action.cell, quarters, t_ms)
        return self.done(holder(self._referee.match), t_ms)

    def _choose_cell(self, cell: Cell, quarters: int, t_ms: int) -> Effects:
        """A free cell gets the tile. A played one gets its cover, or else its bonus."""
        referee, face = self._referee, self.carried
        position, trial, computer = (
            referee.match.position,
            referee.comparison.trial,
            referee.computer,
        )
        if computer and (wanted := computer.wanted) and face:
            is_named = cell in (wanted.cell, wanted.change and wanted.change.cell)
            yield from self._judge_for_computer(wanted, wanted.cell if is_named else cell)
        elif not face or computer or position.over or self._is_played(face):
            yield from self.done(referee.announcer.hands[0], t_ms)
        elif cell not in position.board or cell in open_cells(position, face):
            yield from self._lay(Move(cell, face), t_ms)
        elif trial and not referee.comparison.refusal and face.bonus in (Bonus.TURN, Bonus.REMOVE):
            yield from self._lay(trial._replace(change=self._change(trial, cell, quarters)), t_ms)
        else:
            said = Phrase("passive.taken", cell=cell)
            yield referee.announcer.declined(position.mover, Decline.NO_TILE, said)

    def take_back(self, t_ms: int) -> Effects:
        """Undoes the last move, and says how to make the real board follow."""
        referee, announcer = self._referee, self._referee.announcer
        move, before = referee.match.moves[-1], referee.match.positions[-2].board
        self.carried = self._buttons.questions.shown = None
        yield from self._see(before, t_ms)
        save, undone, *turn = referee.take_back(t_ms)
        mending = []
        for cell in (move.cell, *([move.change.cell] if move.change else [])):
            said = [Phrase("passive.take-off", cell=cell)]
            numbers = cell_numbers(cell)
            if face := before.get(cell):
                to = announcer.everybody
                said = [Phrase("passive.put-back", cell=cell), announcer.tile(face, to, exact=True)]
                numbers += announcer.face_numbers(face, to, exact=True)
            mending.append(
                announcer.public(Kind.GUIDE, Cue.REPAIR, *said, numbers=numbers, cell=cell)
            )
        yield from self._buttons.news([save, undone, *mending, *turn])

    def reworded(self, effects: list[Effect]) -> list[Effect]:
        return list(reworded(effects, box_keeps_secrets=self.keeps_secrets))

    def _is_played(self, face: Face) -> bool:
        return not self._referee.match.position.spare[face.design]

    def _advice(self, face: Face) -> list[Phrase]:
        match = self._referee.match
        if self._is_played(face):
            is_last = questions.may_be_the_last_played(match, face)
            return [Phrase("passive.played.last" if is_last else "passive.played")]
        is_new_to_it = len(match.moves) < 2 * match.setup.players and not self._referee.computer
        return [Phrase("passive.choose"), Phrase("passive.keys")] if is_new_to_it else []

    def _change(self, trial: Move, cell: Cell, quarters: int) -> Change | None:
        """Choosing a tile again turns it further, or spares it."""
        played, earlier = self._referee.match.position.board[cell], trial.change
        again = earlier if earlier and earlier.cell == cell else None
        if trial.face.bonus is Bonus.REMOVE:
            return None if again else Change(cell, None)
        return Change(cell, ((again and again.face) or played).turned(quarters))

    # The computer's turn, or a distant player's.

    def _as_wanted(self) -> Move | None:
        """The move that is awaited, once the pad has read its tile the right way round."""
        computer, game = self._referee.computer, self._referee.match.setup.game
        if not (computer and computer.wanted and self.carried) or self._is_played(self.carried):
            return None
        is_right = game.alike(self.carried, computer.wanted.face)
        return computer.wanted._replace(face=self.carried) if is_right else None

    def _judge_for_computer(self, wanted: Move, cell: Cell) -> list[Message]:
        announcer = self._referee.announcer
        assert self.carried
        if self._is_played(self.carried):
            return [announcer.public(Kind.GUIDE, Cue.NO, Phrase("passive.played"), waits=False)]
        if not self._as_wanted() or cell != wanted.cell:
            return correction(announcer, wanted, wanted._replace(cell=cell, face=self.carried))
        said = Phrase("passive.right-tile", cell=wanted.cell)
        return [announcer.public(Kind.GUIDE, Cue.FITS, said, waits=False, cell=wanted.cell)]

    def _show_drawn(self, face: Face, t_ms: int) -> Effects:
        """The referee learns what was drawn from a tile that rests on any free cell."""
        position = self._referee.match.position
        if free := [cell for cell in open_cells(position, face) if cell not in position.board]:
            yield from self._lay(Move(free[0], face), t_ms)
            yield from self._lay(None, t_ms)

    # The layout.

    def _with(self, move: Move | None) -> dict[Cell, Face]:
        tiles = dict(self._referee.match.position.board)
        if move and move.change:
            del tiles[move.change.cell]
            tiles |= {move.change.cell: move.change.face} if move.change.face else {}
        return tiles | {move.cell: move.face} if move else tiles

    def _lay(self, move: Move | None, t_ms: int) -> Effects:
        if move and move == self._referee.comparison.trial:  # Laid anew, it gets a new verdict.
            self._see(self._with(None), t_ms)
        yield from self._see(self._with(move), t_ms)
        yield from self._buttons.news(self._referee.review(t_ms))

    def _see(
        self, tiles: Mapping[Cell, Face], t_ms: int, only: Cell | None = None
    ) -> list[Settled]:
        """Makes the layout just these tiles, and returns the cells that have changed."""
        changes = [
            Settled(cell, reading)
            for cell, seen in self._referee.layout.seen.items()
            if (reading := tiles.get(cell, NoFace.EMPTY)) != seen and only in (None, cell)
        ]
        for cell, reading, _ in changes:
            self._referee.see(cell, reading, t_ms)
        return changes
