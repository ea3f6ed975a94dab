"""Follows what is said and done, adds tips, and reminds whoever leaves the table waiting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from tactiboard.core.coach.sides import introduction
from tactiboard.core.coach.suggestions import suggestion
from tactiboard.core.dialogues.dialogue import Accompany, Learned
from tactiboard.core.practice.practice import Practice
from tactiboard.core.referee.announcer import Announcer, Manner
from tactiboard.core.referee.waiting import Need
from tactiboard.core.scene import Scene
from tactiboard.games.match import Match
from tactiboard.model.effects import Effect, SaveProgress
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Face, Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.progress import Progress, Step, learner

# The wait before each reminder in a row. After the last, the player has probably gone.
_WAITS_MS = (20_000, 40_000, 80_000, 160_000)
# After so many moves in a row with no reminder, a player needs no more tips, or reminders.
_MOVES_WITH_TIPS, _MOVES_WITH_REMINDERS = 2, 3
_BEGINNERS_READING_S = 8
# About how long the voice takes. A wait begins when the table has all but finished speaking.
_PHRASE_MS, _TILE_MS, _OVERLAP_MS = 2500, 6000, 8000
# Whoever needs no reminder of these for a few moves has learned how the table works.
_ROUTINE = (Need.DONE, Need.DRAW, Need.LAYING, Need.GO_AHEAD)


class Coach:
    """Knows who has shown that they can play, and helps the others."""

    def __init__(self, practice: Practice) -> None:
        self.progress: Progress = {}
        self.beginner: Seat | None = None  # Is offered moves, and reminded through a whole game.
        self.due_ms = inf  # Call `remind` then.
        self._practice = practice
        self._ends_course = self._owes_opening = False
        self._unaided_moves: Counter[Seat] = Counter()  # In a row, by the seat that they were for.
        self._reminders = 0  # Since anybody last did anything.
        self._reminded_this_turn = False
        self._has_suggested = False  # In this turn.

    @property
    def is_about_to_give_up(self) -> bool:
        return self._reminders == len(_WAITS_MS) - 1

    def manner(self, preferences: Preferences, people: Sequence[Seat]) -> Manner:
        """The board cannot tell whose hand holds a tile, so the slowest player sets the time."""
        reading_s = max(preferences.at(seat).reading_s for seat in people)
        if preferences.coach and self.beginner in people:
            reading_s = max(reading_s, _BEGINNERS_READING_S)
        practised = (
            seat for seat, count in self._unaided_moves.items() if count >= _MOVES_WITH_TIPS
        )
        return Manner(preferences, 1000 * reading_s, frozenset(practised))

    def follow(self, scene: Scene, effects: Sequence[Effect], *, acted: bool) -> list[Effect]:
        """Passes the effects of one event on, with tips. `acted` is whether a hand caused it."""
        if acted:
            self._reminders = 0
        tipped = [each for effect in effects for each in (effect, *self._tips(scene, effect))]
        quiet_ms = scene.layout.now_ms + max(_speech_ms(tipped) - _OVERLAP_MS, 0)
        self.due_ms = quiet_ms + (*_WAITS_MS, inf)[self._reminders]
        return tipped

    def remind(self, scene: Scene, question: Message | None) -> list[Message]:
        """Repeats the question of a dialogue, or with none says what the game waits for."""
        self.due_ms = inf
        mover = scene.position.mover
        need = scene.waiting.need
        if not (question or self._wants_reminder(need, mover)):
            return []
        self._reminders += 1
        if question:
            # Somebody who hesitates over a choice may not know the buttons.
            keys = [Phrase("choose.keys")] if question.kind is Kind.CHOICE else []
            seat = mover if mover in question.to else question.to[0]
            return [_as_reminder(question, seat, *keys)]
        self._reminded_this_turn |= need in _ROUTINE
        if (need is Need.MOVE or _has_refused_tile(scene)) and (ideas := self._suggest(scene)):
            return [_as_reminder(idea, mover) for idea in ideas]
        prompt = scene.waiting.prompt(scene.announcer, Kind.REMINDER)
        return [_as_reminder(prompt, scene.announcer.hands[0])]

    def accompany(self, request: Accompany) -> None:
        """New visitors have shown nothing yet. Those who skipped the course hear the goal."""
        self.beginner, self._ends_course = request
        self._owes_opening = True
        self._unaided_moves.clear()

    def opening_words(self, match: Match) -> list[Phrase]:
        """For new visitors' first game: its goal, and a beginner's part in it."""
        owed, self._owes_opening = self._owes_opening, False
        goal = [] if self._ends_course else [match.setup.game.goal(match.setup.variants)]
        part = introduction(Announcer(match), self.beginner) if self.beginner and owed else []
        return [*goal, *part] if owed else []

    def note(self, learned: Learned, match: Match) -> SaveProgress:
        who = learner(match.name(learned.seat), learned.seat)
        game = match.setup.game.name
        kept = self.progress.get(who, ())
        if learned.step:
            kept = tuple(dict.fromkeys((*kept, learned.step.key(game))))
        else:
            kept = tuple(key for key in kept if key not in {step.key(game) for step in Step})
        self.progress = {**self.progress, who: kept}
        return SaveProgress(self.progress)

    def _wants_reminder(self, need: Need, mover: Seat) -> bool:
        if need in (Need.NEW_GAME, Need.THEIR_CHOICE):
            return need is Need.NEW_GAME and self._reminders == 0
        if self.beginner:
            return True
        if need is Need.MOVE:  # Whoever has played before knows how, and is thinking.
            return mover not in self._unaided_moves and self._reminders == 0
        return need not in _ROUTINE or self._unaided_moves[mover] < _MOVES_WITH_REMINDERS

    def _tips(self, scene: Scene, effect: Effect) -> Iterator[Effect]:
        mover = scene.position.mover
        match effect:
            case Message(kind=Kind.REFUSED) if self._has_suggested and _has_refused_tile(scene):
                yield from self._suggest(scene)
            case Message(kind=Kind.PLAYED):
                seat = scene.match.positions[-2].mover
                in_a_row = 0 if self._reminded_this_turn else self._unaided_moves[seat] + 1
                self._unaided_moves[seat] = in_a_row
                self._reminded_this_turn = False
            case Message(kind=Kind.TURN):
                self._has_suggested = False
                if mover == self.beginner:
                    yield from self._practice.prepare_hint(scene)
                if mover not in self._unaided_moves:
                    yield from self._suggest(scene)
            case Message(kind=Kind.OVER):
                yield from (*self._practice.review(scene), *self._end_game(scene))

    def _suggest(self, scene: Scene) -> list[Message]:
        if scene.position.mover != self.beginner or not scene.preferences.hints:
            return []
        self._has_suggested = True
        idea = suggestion(scene, self._practice.good_move(scene.position))
        return [idea] if idea else []

    def _end_game(self, scene: Scene) -> Iterator[Effect]:
        if self.beginner and self._ends_course:
            self._ends_course = False
            yield self.note(Learned(self.beginner, Step.FIRST_GAME), scene.match)
            yield scene.announcer.public(Kind.TIP, Cue.TAKEN, Phrase("course.end"))
        if self.beginner and self._unaided_moves[self.beginner] >= _MOVES_WITH_REMINDERS:
            self.beginner = None


def _has_refused_tile(scene: Scene) -> bool:
    return scene.waiting.need is Need.CORRECTION and len(scene.waiting.trial.laid) == 1


def _as_reminder(message: Message, seat: Seat, *more: Phrase) -> Message:
    """It never cuts in, and whatever the player does next outdates it."""
    said = (*message.phrases, *more)
    facts = {"seat": seat}
    return replace(
        message, kind=Kind.REMINDER, phrases=said, facts=facts, waits=True, subject="trial"
    )


def _speech_ms(effects: Sequence[Effect]) -> int:
    phrases = [said for each in effects if isinstance(each, Message) for said in each.phrases]
    tiles = sum(isinstance(said.values.get("face"), Face) for said in phrases)
    return _PHRASE_MS * len(phrases) + _TILE_MS * tiles
