"""Has a learner find a move by a rule that they have just been given."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice

from tactiboard.core.coach.suggestions import instead_of, on_free_cells, way_to_nearest
from tactiboard.core.dialogues.dialogue import Action, Asking, Dialogue
from tactiboard.core.dialogues.lesson import Lesson
from tactiboard.core.dialogues.move_lesson import MoveLesson
from tactiboard.games.match import Match
from tactiboard.games.moves import nearest
from tactiboard.games.position import State
from tactiboard.games.trial import Trial
from tactiboard.model.entries import Form
from tactiboard.model.messages import Cue, Message, Phrase
from tactiboard.model.notation import AnyMove

_MISTAKES_BEFORE_HELP = 2


class Attempt(MoveLesson):
    """One learner at one exercise. Whoever goes on failing is led to a right move."""

    def __init__(
        self, lesson: Lesson, position: State, is_right: Callable[[State, AnyMove], bool]
    ) -> None:
        match = Match(position.setup)
        match.positions = [position]
        super().__init__(lesson.scene, lesson.seat, lesson.kind, match)
        self._is_right = partial(is_right, position)
        moves = on_free_cells(position, position.plain_moves())
        usable = (move for move in nearest(moves, position) if move.cell not in self.layout.broken)
        self._solutions = list(islice(filter(self._is_right, usable), 1))
        self._rules: tuple[Phrase, ...] = ()
        self._asked: tuple[Phrase, ...] = ()
        self._mistakes = self._mistakes_answered = 0
        self._after = position

    @property
    def solution(self) -> AnyMove | None:
        """None where the learner's own earlier tiles, or a broken cell, leave no right move."""
        return next(iter(self._solutions), None)

    def run(self, task: Phrase, rules: Iterable[Phrase] = ()) -> Asking[State]:
        """Returns the position that the learner's move has made."""
        yield from self.set_up()
        self.layout.trust(self.position.board)
        self._rules, self._asked = tuple(rules), (task, *self.announcer.if_unsensed("pad.how"))
        yield from self._solve()
        self.layout.trust(self._after.board)
        return self._after

    def set_up(self) -> Dialogue:
        """Taking off and then laying is easier to follow than swapping."""
        board = self.position.board
        in_place = {cell: face for cell, face in board.items() if self.layout.holds(cell, face)}
        yield from self.lead_to(in_place)
        if in_place != board:
            yield from self.lead_to(board, "puzzle.to-lay")
            yield self.verdict(Cue.FITS, Phrase("puzzle.laid"))

    def verdict(self, cue: Cue, *said: Phrase, **facts: object) -> Message:
        self._mistakes += cue is Cue.NO
        return super().verdict(cue, *said, **facts)

    def laying(
        self, task: Message, *, ask_repeats: bool = True, form: Form = Form.CELL
    ) -> Asking[Action]:
        """A mistake is followed by the task again, or by help."""
        if self._mistakes > self._mistakes_answered:
            self._mistakes_answered = self._mistakes
            needs_help = self._mistakes >= _MISTAKES_BEFORE_HELP
            yield self._help() if needs_help else replace(task, phrases=self._asked)
        return (yield from super().laying(task, ask_repeats=ask_repeats, form=form))

    def _help(self) -> Message:
        laid = self._trial().first
        is_own = laid and (laid.origin or laid.face.design in self.position.tray())
        with_it = self.position.plain_moves((laid.face,)) if laid and is_own else []
        way = laid and way_to_nearest(self.announcer, laid, filter(self._is_right, with_it))
        return way or instead_of(self.announcer, laid, self._solutions[0])

    def _problem(self) -> list[Message]:
        return [self.task(*self._rules, *self._asked, cue=Cue.TURN)]

    def _on_answer(self, trial: Trial) -> Message:
        if objection := self._objection(trial):
            return self.verdict(Cue.NO, *objection, solved=False)
        if not (move := next(filter(self._is_right, trial.moves), None)):
            return self.verdict(Cue.NO, Phrase("course.try.wrong"), solved=False)
        self._after = after = self.position.after(move)
        if after.winner == self.position.mover:
            return self.verdict(Cue.WON, Phrase("course.right"), after.ending(), solved=True)
        return self.verdict(Cue.TAKEN, Phrase("course.right"), solved=True)
