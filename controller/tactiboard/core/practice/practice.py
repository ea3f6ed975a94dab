"""Puts questions to the solver, which runs in another process, and keeps its answers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from tactiboard.core.practice import hints, turning_point
from tactiboard.core.scene import Scene
from tactiboard.games.moves import has_luck
from tactiboard.games.position import State
from tactiboard.model.analysis import FindHint, Finding, FindTurningPoint, ForSolver, Hint, Search
from tactiboard.model.effects import Analyse, Effect
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Analysed
from tactiboard.model.messages import Message
from tactiboard.model.notation import AnyMove, Seat


class Practice:
    """Only the latest question counts, and its answer only while the position stays the same."""

    def __init__(self) -> None:
        self._questions = 0
        self._number = 0  # Of the latest one to the solver.
        self._search: Search | None = None
        self._position: State | None = None
        self._answered = False
        self._finding: Finding | None = None
        self._waiting_seat: Seat | None = None  # Has pressed ASK before the hint was ready.

    def ask(self, search: Search, position: State | None = None) -> Analyse:
        """With no position, the answer is for a dialogue, and is not kept here."""
        self._questions += 1
        if not isinstance(search, ForSolver):
            return Analyse(self._questions, search)
        self._number = self._questions
        self._search = search
        self._position = position
        self._answered = False
        self._finding = self._waiting_seat = None
        return Analyse(self._number, search)

    def good_move(self, position: State) -> AnyMove | None:
        """The move of the hint, once `prepare_hint` has been answered for this position.

        None where tiles are drawn, since the mover may by now hold another.
        """
        return None if position.draws else self._hinted(position)

    def prepare_hint(self, scene: Scene) -> list[Analyse]:
        """Sets the solver to work, so that a hint is ready by the time it is wanted."""
        position, face = scene.position, scene.tile_in_hand
        if position.over or scene.waiting.is_for_absent or not scene.preferences.hints:
            return []
        drawn = (face.design,) if position.draws and face and face.design in position.spare else ()
        if position.draws and not drawn:
            return []
        trial, asked = hints.move_on_trial(scene), self._asked(position)
        wanted = FindHint(drawn, scene.match.is_for_one_person, str(trial) if trial else "")
        if not (isinstance(asked, FindHint) and asked.drawn == drawn):
            return [self.ask(wanted, position)]
        hinted = self._hinted(position)
        if not trial or wanted == asked or (hinted and position.alike(trial, hinted)):
            return []
        # The number stays: either answer is a good move, and older recordings count on it.
        self._search, self._answered = wanted, False
        return [Analyse(self._number, wanted)]

    def review(self, scene: Scene) -> list[Effect]:
        """For the end of a game: tells where it turned, now or when the solver has found it."""
        question = self.ask(FindTurningPoint(scene.position.by_sides.winner), scene.position)
        if not has_luck(scene.match.positions[0]):
            return [question]
        lead = turning_point.lasting_lead(scene.match)
        return [*self.receive(scene, Analysed(question.number, lead))]

    def receive(self, scene: Scene, answer: Analysed) -> list[Message]:
        """Keeps the answer. Returns the messages that somebody is waiting for."""
        if answer.number != self._number or self._asked(scene.position) is None:
            return []
        self._answered, self._finding = True, answer.finding
        if isinstance(self._search, FindTurningPoint):
            return turning_point.messages(scene.announcer, answer.finding)
        seat, self._waiting_seat = self._waiting_seat, None
        first = islice(self.answers(scene, seat), 1) if seat else ()
        return [replace(each, waits=True, subject="trial") for each in first]

    def answers(self, scene: Scene, seat: Seat) -> Iterator[Message]:
        """What ASK adds: the hints on the mover's turn, and the turning point after the game."""
        position = scene.position
        announcer = scene.announcer
        search = self._asked(scene.position)
        if isinstance(search, FindTurningPoint):
            told = turning_point.messages(announcer, self._finding, seat)
            yield from (replace(each, waits=False, subject=None) for each in told)
        is_mover = seat == position.mover and not (position.over or scene.waiting.is_for_absent)
        if not (is_mover and scene.preferences.hints):
            return
        if late := isinstance(search, FindHint) and not self._answered:
            self._waiting_seat = seat
            yield hints.excuse(announcer, seat, "thinking")
        if isinstance(self._finding, Hint) and (move := self._hinted(position)):
            # Whoever had to wait has been given the first part unasked.
            yield from hints.messages(scene, self._finding, move)[late:]
        elif not late:
            yield hints.excuse(announcer, seat, "which-tile" if search is None else "none")

    def _asked(self, position: State) -> Search | None:
        return self._search if position is self._position else None

    def _hinted(self, position: State) -> AnyMove | None:
        if position is self._position and isinstance(self._finding, Hint):
            with suppress(BadInput):
                return position.parse(self._finding.move)
        return None
