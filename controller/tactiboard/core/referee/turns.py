"""The turn of an absent player, whose move the people at the table make for them."""

from dataclasses import replace

from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.guide import Guide
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.steps import directions
from tactiboard.core.referee.verdicts import Verdicts, left_to_do
from tactiboard.core.referee.waiting import Need, Waiting
from tactiboard.games.trial import Trial
from tactiboard.model.effects import Effect, Think
from tactiboard.model.messages import Kind, Message, Phrase
from tactiboard.model.notation import AnyMove, Cell, Changes, Face, changed
from tactiboard.model.readings import AWAY


class AbsentTurn:
    """The move comes from the computer or from a distant table. The rest is the same."""

    def __init__(
        self, announcer: Announcer, layout: Layout, guide: Guide, *, is_paused: bool
    ) -> None:
        self.is_paused = is_paused  # After a take-back, the computer waits for DONE.
        self.chosen: AnyMove | None = None
        self.wanted: AnyMove | None = None  # The chosen move, once the players have been told it.
        self._announcer = announcer
        self._layout = layout
        self._guide = guide
        self._position = announcer.match.position
        self._verdicts = Verdicts(announcer, layout)
        self._drawn: list[Face] = []
        self._seen_serial = 0  # Tiles that were laid by then have been looked at.

    @property
    def is_thinking(self) -> bool:
        return self.waiting(Trial()).need is Need.THEIR_CHOICE

    def waiting(self, trial: Trial) -> Waiting:
        draws = self._position.draws - len(self._drawn)
        wanted = self.wanted
        if self.is_paused:
            return Waiting(Need.GO_AHEAD, trial, is_for_absent=True)
        if not wanted:
            return Waiting(
                Need.DRAW if draws else Need.THEIR_CHOICE, trial, is_for_absent=True, draws=draws
            )
        is_begun = trial.to_do and trial.moves and self._position.alike(trial.moves[0], wanted)
        left = left_to_do(trial, self._layout) if is_begun else {}
        return Waiting(
            Need.DONE if self.made(trial) else Need.LAYING,
            trial,
            is_for_absent=True,
            left=left,
            wanted=wanted,
        )

    def made(self, trial: Trial) -> AnyMove | None:
        """The move on the board, if it is the wanted one or as good."""
        if not (self.wanted and trial.is_whole):
            return None
        return next((move for move in trial.moves if self._position.alike(move, self.wanted)), None)

    def begin(self) -> list[Effect]:
        """Sets the computer thinking, or says what it needs first."""
        if self.is_thinking:
            return [] if self._announcer.match.partnership else [Think(tuple(self._drawn))]
        kind = Kind.GUIDE if self.is_paused else Kind.DRAW
        return [self.waiting(Trial()).prompt(self._announcer, kind)]

    def draw(self, face: Face) -> list[Effect]:
        """Takes a tile that has been shown, if one is still to be drawn."""
        is_spare = self._drawn.count(face.design) < self._position.spare[face.design]
        if not (is_spare and self.waiting(Trial()).draws):
            return []
        self._drawn.append(face.design)
        return self.begin()

    def expect(self, move: AnyMove | None) -> None:
        """Takes the chosen move, in place of any earlier one. `tell` says it."""
        if move != self.chosen:
            self.chosen, self.wanted = move, None
            self._guide.want(None)

    def tell(self) -> list[Message]:
        """Nothing, unless there is a chosen move that nobody has been told yet."""
        if self.wanted or not self.chosen:
            return []
        self.wanted, seat = self.chosen, self._position.mover
        self._guide.want(self.wanted)
        is_distant = self._announcer.match.partnership
        who = self._announcer.who(seat)
        lead = Phrase("distant.move" if is_distant else "computer.move", who=who)
        kind = Kind.REMOTE if is_distant else Kind.COMPUTER
        return [directions(self._announcer, self.wanted, kind, lead, seat=seat)]

    def review(self, trial: Trial) -> list[Effect]:
        """A loose tile is never judged. It is a drawn tile, or an attempt at the wanted move."""
        layout = self._layout
        board = self._position.board
        made = self.made(trial)
        loose = {
            each.cell: each.face
            for each in trial.laid
            if each.cell not in board or not each.refusal
        }
        fresh = [face for cell, face in loose.items() if layout.serials[cell] > self._seen_serial]
        self._seen_serial = layout.serial
        changes = self.wanted.changes if self.wanted else {}
        as_far_as_right = replace(trial, moves=(made,)) if made else Trial(unnamed=trial.unnamed)
        effects: list[Effect] = [
            *self._verdicts.review(replace(as_far_as_right, remarks=(), implied=()))
        ]
        if fresh and self.is_thinking and not self._position.draws:
            effects.append(
                replace(self.waiting(trial).prompt(self._announcer, Kind.GUIDE), waits=False)
            )
        for face in fresh:
            effects += self.draw(face)

        attempts = [cell for cell in loose if cell not in changes] if self.wanted else []
        # A cell is first put as the position has it, and only then changed by the move.
        changes = {cell: face for cell, face in changes.items() if cell not in layout.leftovers}
        to_do = [] if made else self._to_do(changes)
        # A step that has been undone is to do again. A piece that is only in a hand gets its time.
        undone = [cell for cell in to_do if layout.readings[cell] not in AWAY]
        self._guide.wanted = list(dict.fromkeys((*self._guide.wanted, *undone, *attempts)))
        stray = [cell for cell in layout.changed if cell not in (*changes, *loose, *trial.unnamed)]
        return [*effects, *self._guide.review(changed(board, changes), to_do + attempts + stray)]

    def _to_do(self, changes: Changes) -> list[Cell]:
        """A step that no sensor could see is not waited for, unless it sets the piece down."""
        layout = self._layout
        possible = self._layout.possible()
        first = self.wanted and self.wanted.cell
        return [
            cell
            for cell, face in changes.items()
            if not layout.may_be(layout.readings[cell] if cell == first else possible[cell], face)
        ]
