"""Learning a board's wiring on a table, which lends its voice, its motors and its buttons."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path

from tactiboard.boards.board import Scan
from tactiboard.boards.grid.cell_map import CellMap, Levels
from tactiboard.boards.grid.mapped import MappedBoard, is_mapped
from tactiboard.core.controller import SILENCE_MS
from tactiboard.model.effects import LearnWiring
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Part, Press, Stroke, Typed, Warn
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.texts import Text, cause_of, text_of
from tactiboard.runtime.saving import Disk
from tactiboard.runtime.table import Table
from tactiboard.sensing.wiring.learner import Outcome, WiringLearner
from tactiboard.storage.settings import Settings
from tactiboard.storage.wiring import OtherBoard, read_wiring, store_wiring

_MS_PER_WORD = 400  # The last words are given time to be spoken, since the next would cut them off.


class Learning:
    """One attempt, as the table's interlude. It hands the table back once it has had its say."""

    def __init__(
        self,
        table: Table,
        board: MappedBoard,
        settings: Settings,
        keep: Callable[[CellMap], object],
        *first: Phrase,
    ) -> None:
        self._table, self._board, self._feed, self._keep = table, board, board.feed, keep
        self._learner = WiringLearner(
            board.shape,
            sends_changes=board.feed.sends_changes,
            line_length=settings.driver.line_length(),
        )
        self._learner.prompts.note(*first)
        self._before, board.cell_map = board.cell_map, None
        self._latest: Levels | None = None
        self._heard_ms: float | None = None
        self._is_silent = False
        self._end_ms = inf
        self._asked: object = None
        table.interlude = self._turn

    @property
    def outcome(self) -> Outcome | None:
        return self._learner.outcome

    def _turn(self, scan: Scan | None, keys: Sequence[Press | Typed]) -> None:
        table, learner, now_ms = self._table, self._learner, self._table.clock.now_ms()
        if self.outcome:
            if now_ms >= self._end_ms and table.cues.next_change_ms == inf:
                table.interlude = None
            return
        if self._heard_ms is None:
            self._heard_ms = now_ms
            self._tell(replace(first, waits=True) for first in learner.begin())
        readings = self._feed.take() if scan or self._feed.is_lost else []
        self._latest = readings[-1] if readings else self._latest
        if not self._feed.is_lost:
            self._heard_ms = now_ms
            self._tell(learner.feed(round(now_ms), readings))
        if self._is_silent != (now_ms - self._heard_ms >= SILENCE_MS):
            self._is_silent = not self._is_silent
            self._tell_of_the_cable()
        for key in keys:
            if isinstance(key, Press):
                self._tell(learner.press(key.key))
            elif key.key is Stroke.BACK:
                self._tell(learner.go_back())
        if learner.outcome:
            self._finish(learner.outcome)

    def _finish(self, outcome: Outcome) -> None:
        table = self._table
        if outcome.cell_map:
            self._keep(outcome.cell_map)
        self._board.use(outcome.cell_map or self._before, self._latest)
        ending = "learned" if outcome.cell_map else "left" if outcome.was_left else "failed"
        report = self._learner.report(Phrase(f"wiring.{ending}"))
        table.interject(report)
        words = table.words.notice(table.t_ms, report).text.split()
        self._end_ms = table.clock.now_ms() + _MS_PER_WORD * len(words) * table.cues.has_voice

    def _tell_of_the_cable(self) -> None:
        seats, facts = self._board.shape.seats, {"cell": None}
        if self._is_silent:
            self._tell([Message(Kind.FAULT, Cue.FAULT, seats, (Phrase("wiring.lost"),), facts)])
            return
        back = Message(Kind.RECOVERED, Cue.RESTORED, seats, (Phrase("recovered.silence"),), facts)
        self._tell([back, *(replace(again, waits=True) for again in self._learner.repeat())])

    def _tell(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self._table.interject(message)
            if message.facts != self._asked:  # A reminder is no sign of a builder.
                self._asked = message.facts
                self._table.stir()


class WiringKeeper:
    """Sees that a table plays only on a known wiring. With no `path`, nothing is stored."""

    def __init__(
        self, table: Table, board: MappedBoard, settings: Settings, disk: Disk, path: Path | None
    ) -> None:
        self._table, self._board, self._settings = table, board, settings
        self._disk, self._path = disk, path
        self._learning: Learning | None = None

    def attach(self) -> None:
        self._table.on(LearnWiring, lambda _: self._learn())
        self._table.pollers.append(self._poll)
        why = self._load(self._path) if self._path else ()
        if not self._board.cell_map:
            self._learn(*why)

    def _load(self, path: Path) -> tuple[Phrase, ...]:
        """Returns what is to be said of a file that cannot be used."""
        board = self._board
        try:
            board.cell_map = read_wiring(path, self._settings) or board.cell_map
        except BadInput as error:
            is_other = isinstance(error, OtherBoard)
            if not (is_other and board.cell_map):
                board.cell_map = None  # The damaged map may have said that this board is mirrored.
                return (Phrase("wiring.unusable", cause=error),)
            self._table.submit(Warn(Part.CALIBRATION, text_of(error), "other-board"))
        return ()

    def _poll(self) -> None:
        table = self._table
        if table.interlude or table.shut_down:
            return
        learning, self._learning = self._learning, None
        if self._board.cell_map:
            return
        if learning and learning.outcome and learning.outcome.was_left:
            said = (Phrase("wiring.shut-down"),)
            table.interject(Message(Kind.SHUT_DOWN, Cue.TAKEN, table.board.shape.seats, said))
            table.shut_down = True
        else:
            self._learn()

    def _learn(self, *first: Phrase) -> None:
        def keep(cell_map: CellMap) -> None:
            if self._path:
                self._disk.try_to(partial(self._store, self._path, cell_map))

        self._learning = Learning(self._table, self._board, self._settings, keep, *first)

    def _store(self, path: Path, cell_map: CellMap) -> None:
        try:
            store_wiring(path, self._settings, cell_map)
        except OSError as error:
            detail = Text("{path}: {cause}", path=path, cause=cause_of(error))
            self._table.submit(Warn(Part.CALIBRATION, detail, "unsaved"))


def keep_wiring(table: Table, settings: Settings, disk: Disk, path: Path | None) -> None:
    board = table.board
    if is_mapped(board):
        WiringKeeper(table, board, replace(settings, shape=board.shape), disk, path).attach()
    else:
        said = (Phrase("calibrate.no-need"),)
        no_need = Message(Kind.CALIBRATE, Cue.NO, board.shape.seats, said)
        table.on(LearnWiring, lambda _: table.interject(no_need))
