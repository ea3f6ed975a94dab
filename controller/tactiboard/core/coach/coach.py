"""Follows what is said and done, adds tips, and reminds whoever leaves the table waiting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf

from tactiboard.core.coach.reminders import Need, as_reminder, awaited
from tactiboard.core.coach.suggestions import suggestion
from tactiboard.core.coach.talk import with_phrase
from tactiboard.core.dialogues.dialogue import Learned, Mentor, TableView
from tactiboard.core.practice.practice import Practice
from tactiboard.core.referee.referee import Patience
from tactiboard.model.effects import Effect, SaveProgress
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Face, Seat
from tactiboard.model.progress import Progress, Step, learner

# The wait before each reminder in a row. After the last, the player has probably gone.
_WAITS_MS = (20_000, 40_000, 80_000, 160_000)
# After so many moves in a row with no reminder, a player needs no more tips, or reminders.
_MOVES_WITH_TIPS, _MOVES_WITH_REMINDERS = 2, 3
_BEGINNERS_READING_S = 8
# About how long the voice takes. A wait begins when the table has all but finished speaking.
_PHRASE_MS, _TILE_MS, _OVERLAP_MS = 2500, 6000, 8000


class Coach:
    """Knows who has shown that they can play, and helps the others."""

    def __init__(self, table: TableView, practice: Practice) -> None:
        self.progress: Progress = {}
        self.beginner: Seat | None = None  # Is offered moves, and reminded through a whole game.
        self.due_ms = inf  # Call `remind` then.
        self._table, self._practice = table, practice
        self._ends_course = self._owes_goal = False
        self._unaided_moves: Counter[Seat] = Counter()  # In a row, by the seat that they were for.
        self._reminders = 0  # Since anybody last did anything.
        self._reminded_this_turn = False
        self._has_suggested = False  # In this turn.

    @property
    def is_about_to_give_up(self) -> bool:
        return self._table.preferences.coach and self._reminders == len(_WAITS_MS) - 1

    @property
    def patience(self) -> Patience:
        """The board cannot tell whose hand holds a tile, so the slowest reader sets the time."""
        preferences, people = self._table.preferences, self._table.referee.match.people
        reading_s = max(preferences.at(seat).reading_s for seat in people)
        if preferences.coach and self.beginner in people:
            reading_s = max(reading_s, _BEGINNERS_READING_S)
        return Patience(1000 * reading_s, preferences.coach)

    def follow(self, t_ms: int, effects: Sequence[Effect], *, acted: bool) -> list[Effect]:
        """Passes the effects of one event on, with tips. `acted` is whether a hand caused it."""
        if acted:
            self._reminders = 0
        tipped = [each for effect in effects for each in self._with_tips(effect)]
        quiet_ms = max(t_ms + _speech_ms(tipped) - _OVERLAP_MS, t_ms)
        self.due_ms = quiet_ms + (*_WAITS_MS, inf)[self._reminders]
        return tipped

    def remind(self, question: Message | None) -> list[Message]:
        """Repeats the question of a dialogue, or with none says what the game waits for."""
        referee, self.due_ms = self._table.referee, inf
        mover = referee.match.position.mover
        if not self._table.preferences.coach:
            return []
        if question:
            self._reminders += 1
            return [as_reminder(question, mover if mover in question.to else question.to[0])]
        if not (wait := awaited(referee)) or not self._wants_reminder(wait.need, mover):
            return []
        self._reminders += 1
        self._reminded_this_turn |= wait.need in (Need.DONE, Need.HANDS)
        reminder = as_reminder(wait.message, referee.announcer.hands[0])
        is_lost = wait.need is Need.MOVE or self._has_refused_tile()
        if is_lost and (ideas := self._suggest()):
            return [as_reminder(idea, mover) for idea in ideas]
        return [reminder]

    def mentor(self, request: Mentor) -> None:
        """New visitors have shown nothing yet. Those who skipped the course hear the goal."""
        self.beginner, self._ends_course = request
        self._owes_goal = not self._ends_course
        self._unaided_moves.clear()

    def note(self, learned: Learned) -> SaveProgress:
        match = self._table.referee.match
        who, game = learner(match.name(learned.seat), learned.seat), match.setup.game.name
        kept = self.progress.get(who, ())
        if learned.step:
            kept = tuple(dict.fromkeys((*kept, learned.step.key(game))))
        else:
            kept = tuple(key for key in kept if key not in {step.key(game) for step in Step})
        self.progress = {**self.progress, who: kept}
        return SaveProgress(self.progress)

    def _wants_reminder(self, need: Need, mover: Seat) -> bool:
        unaided = self._unaided_moves[mover]
        match need:
            case Need.CLEARING:
                return self._reminders == 0
            case _ if self.beginner:
                return True
            case Need.MOVE:  # Whoever has played before knows how, and is thinking.
                return mover not in self._unaided_moves and self._reminders == 0
            case Need.DONE | Need.HANDS:
                return unaided < _MOVES_WITH_REMINDERS
            case Need.MENDING:
                return True

    def _with_tips(self, message: Effect) -> Iterator[Effect]:
        if not isinstance(message, Message):
            yield message
            return
        referee, preferences = self._table.referee, self._table.preferences
        mover = referee.match.position.mover
        is_new = self._unaided_moves[mover] < _MOVES_WITH_TIPS
        match message.kind:
            case Kind.FITS if is_new and preferences.at(message.to[0]).talk != "brief":
                yield with_phrase(message, Phrase("press-done"))
            case Kind.MENU if message.facts.get("item") == "menu.new-game":
                yield with_phrase(message, Phrase("tip.menu"))
            case Kind.REFUSED if self._has_suggested and self._has_refused_tile():
                yield from (message, *self._suggest())
            case Kind.NEW_GAME if self._owes_goal:
                setup, self._owes_goal = referee.match.setup, False
                yield with_phrase(message, setup.game.goal(setup.variants))
            case Kind.PLAYED:
                seat = referee.match.positions[-2].mover
                in_a_row = 0 if self._reminded_this_turn else self._unaided_moves[seat] + 1
                self._unaided_moves[seat], self._reminded_this_turn = in_a_row, False
                yield message
            case Kind.TURN:
                self._has_suggested = False
                yield message
                if mover == self.beginner:
                    yield from self._practice.prepare_hint()
                if mover not in self._unaided_moves:
                    yield from self._suggest()
            case Kind.OVER:
                yield from (message, *self._practice.review(), *self._end_game())
            case _:
                yield message

    def _has_refused_tile(self) -> bool:
        referee = self._table.referee
        now = referee.comparison
        return bool(now.refusal and not (now.extras or referee.repairs.awaited))

    def _suggest(self) -> list[Message]:
        referee = self._table.referee
        if referee.match.position.mover != self.beginner or not self._table.preferences.hints:
            return []
        self._has_suggested = True
        return [idea] if (idea := suggestion(referee, self._practice.good_move)) else []

    def _end_game(self) -> Iterator[Effect]:
        if self.beginner and self._ends_course:
            self._ends_course = False
            yield self.note(Learned(self.beginner, Step.FIRST_GAME))
            yield self._table.referee.announcer.public(Kind.TIP, Cue.TAKEN, Phrase("course.end"))
        if self.beginner and self._unaided_moves[self.beginner] >= _MOVES_WITH_REMINDERS:
            self.beginner = None


def _speech_ms(effects: Sequence[Effect]) -> int:
    phrases = [said for each in effects if isinstance(each, Message) for said in each.phrases]
    tiles = sum(isinstance(said.values.get("face"), Face) for said in phrases)
    return _PHRASE_MS * len(phrases) + _TILE_MS * tiles
