"""The computer player at a running table, and the solver that shares its process."""

from random import Random
from typing import TYPE_CHECKING

from tactiboard.games.position import State
from tactiboard.model.analysis import FindHint, FindTurningPoint, ForSolver
from tactiboard.model.effects import Analyse, Save, Think
from tactiboard.model.events import Analysed, Decided, Part, Warn
from tactiboard.model.notation import AnyMove
from tactiboard.runtime.table import Table

if TYPE_CHECKING:
    from tactiboard.opponent.thinker import Thinker

# Virtual time waits for the answer, so only a strategy that hangs should ever run into this.
_VIRTUAL_MARGIN_S = 60.0


class Opponent:
    """Passes the referee's questions to the thinking process, and its answers back."""

    def __init__(self, table: Table, think_s: float, seed: int, *, real_time: bool) -> None:
        self._real_time = real_time
        self._table = table
        self._think_s = think_s
        self._seed, self._random = seed, Random(seed)
        self._thinker: Thinker | None = None
        self._question: Think | Analyse | None = None
        self._asked_at: State | None = None
        self._postponed: Analyse | None = None  # The computer's own move comes first.
        table.on(Save, self._on_save)
        table.on(Think, self._think)
        table.on(Analyse, self._analyse)
        table.pollers.append(self._poll)

    def catch_up(self) -> None:
        """Waits for an answer that is due. Virtual time stands still meanwhile."""
        while self._question:
            self._poll(wait_s=1)
            self._table.obey()

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()

    def _on_save(self, save: Save) -> None:
        has_moved_on = self._table.controller.match.position is not self._asked_at
        if self._question and has_moved_on:
            self._question = self._postponed = None
            self._started().cancel()
        if save.record.computers:
            self._started().warm_up()

    def _think(self, question: Think) -> None:
        self._question, match = question, self._table.controller.match
        self._asked_at = match.position
        seed = self._random.getrandbits(32)
        self._started().start(match.position, question.drawn, match.level, self._think_s, seed)

    def _analyse(self, question: Analyse) -> None:
        if not isinstance(question.search, ForSolver):
            return
        if isinstance(self._question, Think):
            self._postponed = question
            return
        self._question, match = question, self._table.controller.match
        self._asked_at = match.position
        position = match.position if isinstance(question.search, FindHint) else match.positions[0]
        moves = match.moves if isinstance(question.search, FindTurningPoint) else ()
        self._started().study(question.search, position, moves, self._seed + question.number)

    def _poll(self, wait_s: float = 0) -> None:
        if not (self._question and (answer := self._started().poll(wait_s))):
            return
        question, self._question = self._question, None
        if isinstance(answer, AnyMove):
            if failure := self._started().last_failure:
                self._table.submit(Warn(Part.COMPUTER, failure))
            self._table.submit(Decided(str(answer)))
        elif isinstance(question, Analyse):
            self._table.submit(Analysed(question.number, answer.finding))
        if postponed := self._postponed:
            self._postponed = None
            self._analyse(postponed)

    def _started(self) -> "Thinker":
        if not self._thinker:
            from tactiboard.opponent.thinker import Thinker

            self._thinker = Thinker() if self._real_time else Thinker(_VIRTUAL_MARGIN_S)
        return self._thinker
