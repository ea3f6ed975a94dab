"""What DONE and ASK do during a game."""

from collections.abc import Iterator, Sequence

from tactiboard.core.dialogues.ask import Questions
from tactiboard.core.dialogues.dialogue import TableView
from tactiboard.core.practice.practice import Practice
from tactiboard.core.referee.announcer import Decline
from tactiboard.core.signals import Signals
from tactiboard.model.effects import Effect
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat


class SeatButtons:
    """DONE goes to the referee, and ASK to the answers. A DONE with no other use may signal."""

    def __init__(self, table: TableView, practice: Practice) -> None:
        self.questions = Questions()
        self._table, self._practice = table, practice
        self._signals = Signals(table)

    def press_with_no_board(self, key: Key, seat: Seat) -> Sequence[Effect]:
        announcer, why = self._table.referee.announcer, Phrase("fault.silence")
        if key is Key.DONE:
            return self.news([announcer.declined(seat, Decline.REPAIR, why)])
        return self.news([announcer.public(Kind.ANSWER, Cue.FAULT, why, waits=False)])

    def answer_for_menu_to_repeat(self) -> Message | None:
        """With the coach DONE repeats an answer, unless it would play. Then MENU does, once."""
        referee = self._table.referee
        now, mover = referee.comparison, referee.announcer.hands[0]
        if not self._table.preferences.coach or not now.trial or now.refusal:
            return None
        answer = self.questions.last_answer(mover)
        self.questions.forget_last_answer(mover)
        return answer

    def news(self, effects: Sequence[Effect]) -> Sequence[Effect]:
        """Passes effects on, and has ASK begin again for those whom they tell something."""
        told = {seat for effect in effects if isinstance(effect, Message) for seat in effect.to}
        for_all = told.issuperset(self._table.referee.match.people)
        self.questions.start_again(self._table.shape.seats if for_all else told)
        return effects

    def done(self, seat: Seat, t_ms: int) -> Iterator[Effect]:
        referee, preferences = self._table.referee, self._table.preferences
        effects = self._table.distant.done(referee, seat, t_ms) or referee.done(seat, t_ms)
        declined = isinstance(effects[0], Message) and effects[0].kind is Kind.DECLINED
        if declined and preferences.coach and (last := self.questions.last_answer(seat)):
            if preferences.at(seat).signals:  # The next DONE offers one.
                self.questions.forget_last_answer(seat)
            yield last
        else:
            yield from self.news(self._signals.after_done(seat, effects, t_ms))

    def ask(self, seat: Seat, t_ms: int) -> Iterator[Effect]:
        referee = self._table.referee
        if offer := self._signals.after_ask(seat, t_ms):
            yield offer
            return
        if seat == referee.match.position.mover:
            yield from self._practice.prepare_hint(self.questions.shown)
        advice = self._practice.answers(seat)
        yield self.questions.answer(referee, seat, self._table.preferences, advice)
