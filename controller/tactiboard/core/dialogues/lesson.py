"""One learner at a practice match: how they are told things, and how their answers are awaited."""

from dataclasses import replace
from math import inf

from tactiboard.core.dialogues.choosing import pick_cell
from tactiboard.core.dialogues.dialogue import Action, Asking, WakeAt, listen
from tactiboard.core.dialogues.naming import ask_for_face
from tactiboard.core.keypad.typist import WAYS, Typing, Typist
from tactiboard.core.referee import telling
from tactiboard.core.referee.guidance import Guidance, of_a_lesson
from tactiboard.core.referee.guide import Guide
from tactiboard.core.referee.referee import on_trial
from tactiboard.core.referee.steps import Fix
from tactiboard.core.scene import Scene
from tactiboard.games.match import Match
from tactiboard.model.entries import Entry, Form
from tactiboard.model.events import ChooseCell, Digits, Key, Press, Stroke, Typed
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Board, Cell, Seat
from tactiboard.model.readings import AWAY, Settled, Shown


class Left(Exception):
    """The learner has left the lesson with MENU."""


class Unheard(Exception):
    """The learner acts, but not as the words ask."""


class Lesson:
    """It has the board to itself. Afterwards the referee has the game's tiles put back."""

    def __init__(self, scene: Scene, seat: Seat, kind: Kind, match: Match) -> None:
        self.scene = scene
        self.seat = seat
        self.kind = kind
        self.layout = scene.layout
        self.position = match.position
        seated = scene.match.setup.players
        self.announcer = replace(scene.announcer, match=match, only=seat, kind=kind, seated=seated)
        self.guide = Guide(self.announcer, self.layout)
        self.patience = inf  # So many misses show that the words do not reach the learner.
        self.wants_a_move = False
        self._typist = Typist(seat)

    def guidance(self, task: Message | None) -> Guidance:
        trial = on_trial(self.announcer.match, self.layout) if self.wants_a_move else None
        shown = of_a_lesson(self.announcer, self.layout, self.guide.step, trial)
        cell = task and task.facts.get("cell")
        return shown._replace(cell=cell) if isinstance(cell, Cell) else shown

    def miss(self) -> None:
        self.patience -= 1
        if self.patience <= 0:
            raise Unheard

    def task(
        self, *said: Phrase, cue: Cue = Cue.LAY, numbers: tuple[int, ...] = (), **facts: object
    ) -> Message:
        """What to do next. It waits for the verdict on what was done before."""
        return Message(
            self.kind, cue, (self.seat,), said, facts, numbers, waits=True, subject="trial"
        )

    def verdict(self, cue: Cue, *said: Phrase, **facts: object) -> Message:
        return Message(self.kind, cue, (self.seat,), said, facts, subject="dialogue")

    def action(self, task: Message | None = None, form: Form | None = None) -> Asking[Action]:
        """Raises Left on MENU. ASK repeats a task. With a `form`, an entry may be typed."""
        while True:
            yield self.guidance(task)
            yield WakeAt(self.guide.deadline_ms)
            self.guide.deadline_ms = inf
            match action := (yield from listen()):
                case Press(Key.MENU):
                    raise Left
                case Press(Key.ASK) if task:
                    yield replace(task, waits=False)
                case Typed() if not form:  # Nothing is to be typed, so it says what is wanted.
                    step = self.guide.step
                    if again := task or (step and self.guide.instruction(step)):
                        yield replace(again, waits=False)
                case Typed(key=key):
                    if form and (entry := (yield from self._type(key, form))):
                        return entry
                case _:
                    if isinstance(action, Press):
                        self._typist.clear()
                    return action

    def _type(self, key: int | Stroke | Digits, form: Form) -> Asking[Entry | None]:
        typist, announcer = self._typist, self.announcer
        typing = Typing()
        if key is Stroke.BACK and typist.is_midway:
            yield typist.take_back()
        elif isinstance(key, Stroke) and key in WAYS:
            typist.steer(WAYS[key], announcer)
            typing = Typing((Phrase("typed", what=typist.cursor),))
        elif key is Stroke.CHOOSE:
            typing = typist.choose(announcer, form) or (yield from self._name_tile(form))
        elif isinstance(key, int | Digits):
            typing = typist.add(key, announcer, form)
        if typing.said and not typing.entry:
            yield typist.echo(typing)
        return typing.entry

    def _name_tile(self, form: Form) -> Asking[Typing]:
        cell = None if form is Form.TILE else self._typist.cursor
        face = yield from ask_for_face(self.scene._replace(announcer=self.announcer), cell)
        return Typing(entry=Entry(cell, face)) if face else Typing((Phrase("typed.withdrawn"),))

    def key(self, task: Message, *, ask_repeats: bool = True) -> Asking[Key]:
        """Sets a task, and waits for a press."""
        yield task
        to_repeat = task if ask_repeats else None
        while not isinstance(action := (yield from self.action(to_repeat)), Press):
            pass
        return action.key

    def laying(
        self, task: Message, *, ask_repeats: bool = True, form: Form = Form.CELL
    ) -> Asking[Action]:
        """As `action`. Where the cells sense nothing, it also has a tile's cell chosen or typed."""
        layout, shape = self.layout, self.scene.shape
        self.wants_a_move = form is Form.MOVE
        form = Form.CELL if shape.has_pad else form
        action = yield from self.action(
            task if ask_repeats else None, None if shape.senses_cells else form
        )
        if isinstance(action, Entry) and action.cell:
            cell, face, origin = action.cell, action.face, action.origin
            action = ChooseCell(str(cell))
            if form is Form.MOVE:
                layout.withdraw()
                layout.carried = face
            if origin:
                if origin in self.position.board:
                    telling.carry(layout, self.position, origin, cell)
                return action
        is_done = isinstance(action, Press) and action.key is Key.DONE
        if is_done and layout.carried and not self.scene.shape.senses_cells:
            as_it_lies = replace(self.position, board=layout.expected)
            cells = telling.open_cells(as_it_lies, layout.carried)
            if not (picked := (yield from pick_cell(self.scene, task.to, cells))):
                yield replace(task, waits=False)
                return WakeAt(layout.now_ms)
            action = ChooseCell(str(picked))
        if isinstance(action, ChooseCell) and action.cell:
            self._touch(Cell.parse(action.cell))
        return action

    def _touch(self, cell: Cell) -> None:
        layout, position = self.layout, self.position
        has_lifted_a_piece = not layout.carried and layout.changed.keys() & layout.expected
        if cell not in layout.expected and not has_lifted_a_piece:
            layout.withdraw()
            layout.narrow(cell, frozenset([layout.carried]) if layout.carried else layout.any_face)
        else:
            telling.touch(layout, position, on_trial(self.announcer.match, layout), cell)
        layout.carried = None

    def tile_laid(self, task: Message) -> Asking[Cell]:
        """Waits for any tile in any cell."""
        while True:
            match (yield from self.laying(task)):
                case Press():
                    self.miss()
                    yield replace(task, waits=False)
                case Settled(cell) if self.layout.readings[cell] not in AWAY:
                    return cell
                case ChooseCell(str(name)):
                    return Cell.parse(name)

    def lead_to(self, target: Board, lead: str = "") -> Asking[None]:
        """Has the board made like the target. `lead` is the key of what opens each tile's turn."""
        layout, guide = self.layout, self.guide
        layout.demand(target)
        self.wants_a_move = False
        while True:
            missing = len(layout.changed.keys() & target.keys())
            opening = [Phrase(lead, count=missing)] if lead else []
            yield from guide.review(target, list(layout.changed), *opening)
            if not layout.changed:
                return
            step = guide.step
            action = yield from self.action()
            needs_pad = self.scene.shape.has_pad and not self.scene.shape.senses_cells
            if isinstance(action, Shown) and needs_pad and step and step.face:
                layout.tell({step.cell: action.face})  # The instruction has given the cell.
                layout.carried = None
            elif isinstance(action, Press) and step:
                may_confirm = action.key is Key.DONE and not (needs_pad and step.fix is Fix.LAY)
                if not (may_confirm and guide.confirm()):
                    yield replace(guide.instruction(step), waits=False)
            if len(layout.changed.keys() & target.keys()) < missing and layout.changed:
                yield self.verdict(Cue.FITS, Phrase("puzzle.laid"))
                if step and step.cell in layout.changed:  # They have laid a later tile first.
                    yield guide.instruction(step)
