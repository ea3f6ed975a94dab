"""Thinks in a process of its own, so that the board stays quick, and always has an answer."""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread
from typing import NamedTuple

import msgspec

from tactiboard.games.position import State
from tactiboard.model.analysis import FindHint, Finding, ForSolver
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import AnyMove, Face
from tactiboard.model.texts import Text, cause_of
from tactiboard.opponent.question import PackedPosition, Question, Study
from tactiboard.opponent.studies import LONGEST_S

MARGIN_S = 5.0  # Beyond the time to think.
LONGEST_START_S = 60.0  # A small Raspberry Pi may be loading the console at the same time.
EXTRA_NICENESS = 5


class _Worker:
    """One process. `lines` gets each of its answers, and `None` once it has ended."""

    def __init__(self) -> None:
        self.lines: SimpleQueue[str | None] = SimpleQueue()
        self.ready_s = time.monotonic() + LONGEST_START_S  # Until it says that it is ready.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tactiboard.opponent.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,  # The terminal sends Ctrl-C to the parent's group.
        )
        with suppress(OSError, AttributeError):  # Windows has no such priorities.
            niceness = os.getpriority(os.PRIO_PROCESS, 0) + EXTRA_NICENESS
            os.setpriority(os.PRIO_PROCESS, self.process.pid, niceness)
        self.listener = Thread(target=self._listen, name="thinker", daemon=True)
        self.listener.start()

    def ask(self, question: bytes) -> None:
        assert self.process.stdin
        with suppress(OSError):  # The listener reports a process that has ended.
            self.process.stdin.write(question)
            self.process.stdin.flush()

    def stop(self) -> None:
        assert self.process.stdin
        if self.process.poll() is None:
            with suppress(OSError, AttributeError):  # Windows has no such groups.
                os.killpg(self.process.pid, signal.SIGKILL)  # With any engine that it has started.
        self.process.kill()
        with suppress(OSError):
            self.process.stdin.close()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as answers:
            answers.readline()
            self.ready_s = time.monotonic()
            for line in answers:
                self.lines.put(line.decode(errors="replace").strip())
        self.process.wait()
        self.lines.put(None)


class Found(NamedTuple):
    """The answer to a study, which may have found nothing."""

    finding: Finding | None


def _parse_found(line: str) -> Found:
    return Found(msgspec.json.decode(line, type=Finding | None))


class _Pending(NamedTuple):
    """A question that is still open: how to read its answer, and what to answer if none comes."""

    parse: Callable[[str], AnyMove | Found]
    fallback: Callable[[], AnyMove | Found]
    asked_s: float
    allowed_s: float


class Thinker:
    """Puts one question at a time to the thinking process, and never waits unless asked to.

    When its process fails, the answer is a random move or an empty finding, and `last_failure`
    says why until the next question.
    """

    def __init__(self, margin_s: float = MARGIN_S) -> None:
        self.last_failure: str | None = None
        self._margin_s = margin_s
        self._worker: _Worker | None = None
        self._pending: _Pending | None = None

    def warm_up(self) -> None:
        """Starts the process, unless it is running."""
        if self._worker and self._worker.process.poll() is None:
            return
        self._stop_worker()
        try:
            self._worker = _Worker()
        except OSError as error:
            self.last_failure = Text(
                "the thinking process cannot start: {cause}", cause=cause_of(error)
            )

    def start(
        self, position: State, drawn: tuple[Face, ...], level: int, seconds: float, seed: int
    ) -> None:
        """Asks for a move, in place of any earlier question, and returns at once."""

        def any_move() -> AnyMove:
            # The game's strategy is left out of it, since that may be what has failed.
            return Random(seed).choice(position.plain_moves(drawn))

        question = Question(PackedPosition.of(position), drawn, level, seconds, seed)
        self._ask(question, seconds, position.parse, any_move)

    def study(
        self, search: ForSolver, position: State, moves: Sequence[AnyMove], seed: int
    ) -> None:
        """Like `start`, for the players. The process is told no cards but a lone player's."""
        keep_own = isinstance(search, FindHint) and search.plays_alone
        study = Study(search, PackedPosition.of(position, keep_own=keep_own), tuple(moves), seed)
        self._ask(study, LONGEST_S, _parse_found, lambda: Found(None))

    def poll(self, wait_s: float = 0) -> AnyMove | Found | None:
        """The answer, once. `None` while it is not ready after `wait_s`, or if none is due."""
        if not (pending := self._pending):
            return None
        if not self._worker:
            return self._fall_back(pending, self.last_failure)
        left_s = max(pending.asked_s, self._worker.ready_s) + pending.allowed_s - time.monotonic()
        try:
            line = self._worker.lines.get(timeout=max(0, min(wait_s, left_s)))
        except Empty:
            if wait_s < left_s:
                return None
            return self._fall_back(pending, Text("the thinking process took too long"))
        if line is None:
            status = self._worker.process.returncode
            return self._fall_back(
                pending, Text("the thinking process ended with status {status}", status=status)
            )
        try:
            answer = pending.parse(line)
        except (BadInput, msgspec.DecodeError):
            return self._fall_back(
                pending, Text("the thinking process failed: {cause}", cause=line)
            )
        self._pending = None
        return answer

    def cancel(self) -> None:
        """Forgets the question. A process that is still at it is ended, to free the processor."""
        if self._pending:
            self._pending = None
            self._stop_worker()

    def close(self) -> None:
        worker, self._pending = self._worker, None
        self._stop_worker()
        if worker:
            worker.listener.join(self._margin_s)

    def _ask(
        self,
        question: Question | Study,
        seconds: float,
        parse: Callable[[str], AnyMove | Found],
        fallback: Callable[[], AnyMove | Found],
    ) -> None:
        self.cancel()
        self.last_failure = None
        self.warm_up()
        self._pending = _Pending(parse, fallback, time.monotonic(), seconds + self._margin_s)
        try:
            pickled = pickle.dumps(question)
        except (pickle.PickleError, TypeError, AttributeError) as error:
            self.last_failure = Text("the game's position cannot be pickled: {error}", error=error)
            self._stop_worker()
        else:
            if self._worker:
                self._worker.ask(pickled)

    def _stop_worker(self) -> None:
        if self._worker:
            self._worker.stop()
            self._worker = None

    def _fall_back(self, pending: _Pending, failure: str | None) -> AnyMove | Found:
        self.cancel()
        self.last_failure = failure
        return pending.fallback()
