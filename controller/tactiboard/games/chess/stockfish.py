"""Asks Stockfish for a move, through UCI, where it is installed."""

import os
import shutil
from threading import Thread, main_thread

import chess
import chess.engine

from tactiboard.games import Budget

DEBIAN_GAMES = "/usr/games"  # It is not on a service's PATH.
# A budget tells only whether it is spent, so the engine searches in rounds, and keeps what it has
# learnt from one to the next. In the time of a round the table's own search looks at ROUND_COST.
ROUND = chess.engine.Limit(nodes=10_000, time=2.5)  # The time only bounds the wait.
ROUND_COST = 500
# Either wait leaves time for the table's own search, before the table gives up on the move.
START_S = 3.5
ANSWER_S = 1.0  # Beyond the time of a round.
MOST_FAILURES = 3  # In a row. After those the engine is left alone.


class Stockfish:
    """One engine, started when it is first needed, and ended with this program."""

    def __init__(self) -> None:
        self._engine: chess.engine.SimpleEngine | None = None
        self._failures = 0

    def best(self, game: chess.Board, moves: list[chess.Move], budget: Budget) -> chess.Move | None:
        """One of the moves. None if the engine is missing, has crashed or does not answer."""
        if self._failures >= MOST_FAILURES:
            return None
        try:
            engine = self._engine or self._start()
            found = _search(engine, game, moves, budget) if engine else None
        except (chess.engine.EngineError, OSError):  # A timeout is an OSError too.
            found = None
        if found in moves:
            self._failures = 0
            return found
        self._failures += 1
        self.close()
        return None

    def close(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def _start(self) -> chess.engine.SimpleEngine | None:
        folders = os.pathsep.join([*os.get_exec_path(), DEBIAN_GAMES])
        if program := shutil.which("stockfish", path=folders):
            self._engine = chess.engine.SimpleEngine.popen_uci(program, timeout=START_S)
            self._engine.timeout = ANSWER_S
            Thread(target=self._close_at_exit, name="stockfish", daemon=True).start()
        return self._engine

    def _close_at_exit(self) -> None:
        """`atexit` is too late: Python first waits for the thread that reads the engine."""
        main_thread().join()
        self.close()


def _search(
    engine: chess.engine.SimpleEngine, game: chess.Board, moves: list[chess.Move], budget: Budget
) -> chess.Move | None:
    question = object()  # A new one clears the engine's memory, so that its answers repeat.
    while True:
        answer = engine.play(
            game, ROUND, game=question, root_moves=moves, info=chess.engine.INFO_SCORE
        )
        budget.spend(ROUND_COST)
        score = answer.info.get("score")
        if budget.spent or not answer.move or (score and score.is_mate()):
            return answer.move


STOCKFISH = Stockfish()
