"""A lesson in which the learner looks for a move: a puzzle, or an exercise of the course."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import cycle

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.dialogues.dialogue import Dialogue
from tactiboard.core.dialogues.lesson import Lesson
from tactiboard.core.referee.guidance import Guidance
from tactiboard.core.referee.referee import on_trial
from tactiboard.core.referee.steps import another_tile, directions, further_steps
from tactiboard.core.referee.verdicts import left_to_do
from tactiboard.games.trial import Trial
from tactiboard.model.entries import Form
from tactiboard.model.events import ChooseCell, Key, Press
from tactiboard.model.messages import Cue, Message, Phrase
from tactiboard.model.notation import AnyMove, Face
from tactiboard.model.readings import AWAY, Settled, only_face


class MoveLesson(Lesson, ABC):
    """Answers each try as the referee would, and leaves a subclass to judge a legal move."""

    _solutions: list[AnyMove]  # The hints lead to the first.
    _drawn: Face | None = None  # The tile that must be laid, if there is no choice.

    @abstractmethod
    def _problem(self) -> list[Message]:
        """What the learner has to play with, and last what to find."""

    @abstractmethod
    def _on_answer(self, trial: Trial) -> Message:
        """The verdict on DONE, with the fact `solved`."""

    def guidance(self, task: Message | None) -> Guidance:
        missions = self.position.hands.get(self.position.mover, ())
        given = (self._drawn,) if self._drawn else ()
        return super().guidance(task)._replace(given=given, missions=missions)

    def _solve(self) -> Dialogue:
        """As in a game, a tile is a trial until DONE. ASK repeats, then helps more and more."""
        problem, layout = self._problem(), self.layout
        helps = cycle([problem, *self._helps()])
        was_whole = False
        yield from problem
        while True:
            action = yield from self.laying(problem[-1], ask_repeats=False, form=Form.MOVE)
            trial, was_mending = self._trial(), self.guide.step
            stray = [cell for cell in layout.changed if cell not in trial.explained]
            yield from self.guide.review(self.position.board, stray)
            is_laid = isinstance(action, ChooseCell)
            if isinstance(action, Settled) and layout.readings[action.cell] not in AWAY:
                is_laid = action.cell in layout.changed.keys() - self.position.board.keys()
            if isinstance(action, Press) and self.guide.step:
                yield replace(self.guide.instruction(self.guide.step), waits=False)
            elif isinstance(action, Press) and action.key is Key.ASK:
                first, *others = next(helps)
                yield from (replace(first, waits=False), *others)
            elif isinstance(action, Press):
                yield (verdict := self._on_answer(trial))
                if verdict.facts["solved"]:
                    return
            elif was_mending and not self.guide.step:
                yield from (self.verdict(Cue.RESTORED, Phrase("restored")), problem[-1])
            elif (is_laid and not self.guide.step) or trial.is_whole > was_whole:
                yield from self._on_trial(trial)
            was_whole = trial.is_whole

    def _trial(self) -> Trial:
        """A tile that the board cannot read is taken for the best that could lie in its cell."""
        trial = on_trial(self.announcer.match, self.layout)
        if trial.unnamed:
            likely = {m.cell: m.face for m in (*self.position.plain_moves(), *self._solutions)}
            self.layout.tell({c: likely.get(c, self._solutions[0].face) for c in trial.unnamed})
        return on_trial(self.announcer.match, self.layout) if trial.unnamed else trial

    def _helps(self) -> list[list[Message]]:
        move = self._solutions[0]
        numbers = (Answer.HINT_CELL.value, *self.announcer.numbers(move.origin or move.cell))
        where = self.task(
            Phrase("puzzle.look", cell=move.origin or move.cell), cue=Cue.ANSWER, numbers=numbers
        )
        return [[where], [directions(self.announcer, move, self.kind)]]

    def _on_trial(self, trial: Trial) -> list[Message]:
        if not trial.laid and self.layout.changed.keys() & self.position.board.keys():
            return []  # It is one of the puzzle's own tiles, which the guide sees to.
        if objection := self._objection(trial):
            return [self.verdict(Cue.FITS if trial.to_do or trial.advice else Cue.NO, *objection)]
        return [self.verdict(Cue.FITS, self.announcer.about("puzzle.trial", trial.moves[0]))]

    def _objection(self, trial: Trial) -> tuple[Phrase, ...]:
        """Why what lies on the board is no answer at all."""
        position = self.position
        announcer = self.announcer
        changed = self.layout.changed
        loose = [f for c in changed if c not in position.board and (f := only_face(changed[c]))]
        if loose[1:] and not trial.is_whole:
            return (Phrase("puzzle.one-tile"),)
        in_hand = [self._drawn] if self._drawn else position.tray()
        if loose and not announcer.piece(loose[0]) and loose[0].design not in in_hand:
            return (another_tile(announcer, loose[0]),)
        no_move = Phrase("declined.no-move")
        if not announcer.shape.has_sensors:
            no_move = announcer.how_to_type()
        elif position.tray():
            no_move = announcer.by_board("declined.no-tile")
        if trial.refused:
            return announcer.objection(trial.refused[0], self.seat)
        if trial.advice:
            return (trial.advice,)
        if trial.to_do:
            return tuple(further_steps(announcer, left_to_do(trial, self.layout))[0])
        return () if trial.moves else (no_move,)
