"""Leads the hands from the layout to a target, one cell at a time.

It serves repairs, setting up, lessons, puzzles, taking back, and the moves of absent players.
"""

from collections.abc import Sequence
from math import inf
from typing import Any

from tactiboard.core.referee.announcer import GRACE_MS, Announcer
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.steps import Fix, Step, correction, remedy, smallest_step
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import AnyMove, Board, Cell, Face
from tactiboard.model.readings import ASKEW, AWAY


class Guide:
    """A cell that has not been right yet is asked for at once.

    One that was right gets time first, since hands lift tiles in order to read them.
    """

    def __init__(self, announcer: Announcer, layout: Layout) -> None:
        self.step: Step | None = None  # What was last asked for, while it is still to do.
        self.wanted: list[Cell] = []  # Those of an absent player's move that are still to do.
        self.askew: set[Cell] = set()  # Loose tiles that have been called unseated.
        self.tried: Face | None = None  # The mover's last tile. It may be meant for a taken cell.
        self._move: AnyMove | None = None  # Whose cells are wanted.
        self.deadline_ms = inf  # When `review` has something to say even if nothing moves.
        self._announcer, self._layout = announcer, layout
        self._target: Board = {}
        self._wrong_since_ms: dict[Cell, int] = {}
        self._overdue: set[Cell] = set()
        self._told_serial = 0  # The layout's, when the step was last asked for.
        self._owes_all_clear = False

    @property
    def repair(self) -> Step | None:
        """The step, unless it belongs to an absent player's move."""
        return self.step if self.step and self.step.cell in self._overdue else None

    def want(self, move: AnyMove | None) -> None:
        """For a move whose directions have just been given, so its first step needs no words."""
        self.wanted = list(move.changes) if move else []
        self._move = move
        if not self.repair:
            self.step = Step(Fix.LAY, self.wanted[0]) if self.wanted else None
            self._told_serial = self._layout.serial

    def restart_clocks(self) -> None:
        """Gives tiles that are away their time again, after a spell in which nobody was told."""
        self._wrong_since_ms.clear()
        self.step = None if self.repair else self.step

    def confirm(self) -> bool:
        """Takes a DONE as the word that the step is made, if no sensor could have seen that."""
        if not ((step := self.repair) and step.is_unseen):
            return False
        if step.fix is Fix.CLEAR_ALL:
            self._layout.tell(dict.fromkeys(self._layout.taken))
        else:
            self._layout.forget(step.cell)
        return True

    def review(self, target: Board, wrong: Sequence[Cell], *lead: Phrase) -> list[Message]:
        """`wrong` are the cells that are not as in the target. `lead` opens a new step."""
        self._target, self.deadline_ms = target, inf
        self.wanted = [cell for cell in self.wanted if cell in wrong]
        messages = self._keep_time(wrong)
        if not self._overdue and self._owes_all_clear:
            disturbed = (cell for cell in wrong if cell not in self.wanted)
            if all(self._layout.readings[cell] == ASKEW for cell in disturbed):
                self._owes_all_clear = False
                messages.append(self._all_clear())
        before = self.step
        to_do = sorted(self._overdue, key=self._urgency) or self.wanted
        if not to_do:
            self.step = None
        elif not before or before.cell not in to_do or before.fix is Fix.CLEAR_ALL:
            self.step = self.step_for(to_do[0])
            messages += [] if self.step == before else [self._ask(self.step, *lead)]
        else:
            self.step = self.step_for(before.cell)
            messages += self._follow_up(self.step)
        return messages

    def step_for(self, cell: Cell) -> Step:
        layout = self._layout
        target = self._target
        tiles = self._announcer.match.setup.tiles
        is_new = cell in self.wanted or cell in layout.leftovers
        # Where no sensor sees a tile leave, it is taken off and laid again in two steps.
        loose = [
            each for each in self._loose() if each != cell and not self._is_unseen_leftover(each)
        ]
        origin = self._move.origin if self._move and self._move.cell == cell else None
        if origin and origin not in layout.changed and not loose:
            loose = [origin]
        step = smallest_step(layout, tiles, target, cell, loose, is_new=is_new)
        if is_new and step.fix is Fix.MOVE and step.source and layout.holds(step.source, step.face):
            step = step._replace(face=step.found or step.face)  # It is as good as the one wanted.
        elif step.face and step.fix in (Fix.LAY, Fix.SWAP):
            step = step._replace(face=layout.spare_like(step.face))
        is_unseen_leftover = step.is_unseen and cell in layout.leftovers
        taken = layout.taken if is_unseen_leftover else []
        if len(taken) > 1 and all(map(self._is_unseen_leftover, taken)):
            return step._replace(fix=Fix.CLEAR_ALL)
        if step.fix is Fix.TAKE_OFF and cell in layout.leftovers:
            return step._replace(leftovers=len(layout.leftovers - target.keys()))
        return step._replace(words=step.words or self._better_words(step))

    def _is_unseen_leftover(self, cell: Cell) -> bool:
        return cell in self._layout.leftovers and self._layout.goes_unseen(cell, None)

    def _better_words(self, step: Step) -> str:
        position = self._announcer.match.position
        if step.cell in self.wanted and step.fix is Fix.TAKE_OFF and position.draws:
            return "lay.then-remove" if step.cell in position.board else "guide.one-tile"
        if step.is_new and step.fix is Fix.MOVE:
            return "lay.move" if self._layout.readings[step.cell] in AWAY else "lay.taking"
        may_replace = self.tried and step.fix is Fix.LAY and not step.is_new
        moves = position.plain_moves((self.tried,)) if self.tried and may_replace else ()
        is_meant = any(move.cell == step.cell and not move.origin for move in moves)
        return "repair.cover" if is_meant else ""

    def _loose(self) -> list[Cell]:
        """The wrong cells that hold a tile, the newest last."""
        readings = self._layout.readings
        to_stay = self._target.keys() & self.wanted
        cells = (c for c in self._wrong_since_ms if readings[c] not in AWAY and c not in to_stay)
        # A piece that an absent player's move has yet to lift is still where it belongs.
        return sorted(self._layout.changed.keys() & cells, key=self._layout.serials.__getitem__)

    def _urgency(self, cell: Cell) -> tuple[int, Cell]:
        """Mending the target's cells also takes their tiles off those that should be free."""
        return 1 if cell in self._target else 0 if cell in self._layout.leftovers else 2, cell

    # What is said.

    def instruction(self, step: Step, *lead: Phrase) -> Message:
        announcer, cell = self._announcer, step.cell
        is_only_gap = step.fix is Fix.LAY and self._wrong_since_ms.keys() - self.wanted == {cell}
        said = remedy(announcer, step, announcer.everybody, is_in_hand=is_only_gap)
        numbers = announcer.numbers(cell)
        kind = Kind.CLEAR if step.is_new and not step.face else Kind.REPAIR
        cue = Cue.REPAIR
        facts: dict[str, Any] = {"cell": cell}
        if step.fix is Fix.PRESS_IN:
            kind, cue = Kind.UNSEATED, Cue.UNSEATED
        elif step.fix is Fix.CLEAR_ALL:
            kind, numbers = Kind.CLEAR, (0,)
        elif step.is_new and step.face:
            cue = Cue.LAY
            facts["face"] = step.face
            facts |= {"source": step.source} if step.fix is Fix.MOVE else {}
            said = (*lead, *said)
            if step.fix is Fix.TURN and step.found:
                numbers += (step.found.quarters_to(step.face),)
            elif step.fix is not Fix.FLIP:
                numbers += announcer.face_numbers(step.face, announcer.everybody[0])
        kind, subject = (Kind.GUIDE, "trial") if cell in self.wanted else (kind, "repair")
        return announcer.public(kind, cue, *said, numbers=numbers, subject=subject, **facts)

    def _ask(self, step: Step, *lead: Phrase) -> Message:
        self._told_serial = self._layout.serial
        self._owes_all_clear |= step.cell in self._overdue and not self._announcer.kind
        return self.instruction(step, *lead)

    def _follow_up(self, step: Step) -> list[Message]:
        """A wrong tile that seats is answered at once. One in the air gets its time again."""
        layout, cell = self._layout, step.cell
        watched = [cell, *self._loose()] if step.is_new and step.face else [cell]
        moved = [each for each in watched if layout.serials[each] > self._told_serial]
        if not any(layout.readings[each] not in AWAY for each in moved):
            is_due = moved and not step.is_new and self._has_passed(cell, layout.since_ms[cell])
            return [self._ask(step)] if is_due else []
        if not step.is_new:
            return [self._ask(step)]
        if not step.face:
            return []
        self._told_serial, (said, numbers) = layout.serial, correction(self._announcer, step)
        facts: dict[str, Any] = {"cell": cell, "face": step.face, "fix": step.fix}
        return [
            self._announcer.public(
                Kind.GUIDE, Cue.NO, *said, numbers=numbers, waits=False, subject="trial", **facts
            )
        ]

    def _all_clear(self) -> Message:
        announcer = self._announcer
        then = announcer.unless_brief(announcer.everybody, announcer.what_follows())
        numbers = (announcer.match.position.mover,)
        said = Phrase("restored"), *then
        return announcer.public(
            Kind.RESTORED, Cue.RESTORED, *said, numbers=numbers, subject="repair"
        )

    # The clocks.

    def _keep_time(self, wrong: Sequence[Cell]) -> list[Message]:
        """Finds the overdue cells. A loose tile that stays askew is named, and holds nothing up."""
        layout, messages = self._layout, []
        self._wrong_since_ms = {c: self._wrong_since_ms.get(c, layout.now_ms) for c in wrong}
        self._overdue.intersection_update(cell for cell in wrong if cell not in self.wanted)
        self.askew.intersection_update(cell for cell in wrong if layout.readings[cell] == ASKEW)
        for cell in wrong:
            is_askew = layout.readings[cell] == ASKEW
            since_ms = self._wrong_since_ms[cell]
            is_new = cell in self.wanted or cell in layout.leftovers
            if cell in layout.leftovers:
                self._overdue.add(cell)
            if is_askew and (is_new == (cell in self._target)):
                if cell not in self.askew and self._has_passed(cell, layout.since_ms[cell]):
                    self.askew.add(cell)
                    if cell not in layout.doubted:  # Else a warning has given the cause.
                        messages.append(self.instruction(Step(Fix.PRESS_IN, cell)))
            elif not is_new and cell not in self._overdue:
                # One that is askew may be on its way back into the well.
                since_ms = max(since_ms, layout.since_ms[cell]) if is_askew else since_ms
                if self._has_passed(cell, since_ms):
                    self._overdue.add(cell)
        return messages

    def _has_passed(self, cell: Cell, since_ms: int) -> bool:
        was_in_place = cell in self._target and cell not in self.wanted
        in_a_hand = was_in_place and self._layout.readings[cell] in AWAY
        due_ms = since_ms + (self._announcer.manner.reading_ms if in_a_hand else GRACE_MS)
        if self._layout.now_ms < due_ms:
            self.deadline_ms = min(self.deadline_ms, due_ms)
        return self._layout.now_ms >= due_ms
