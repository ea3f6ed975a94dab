"""The thinking process. It reads pickled questions, and answers each with a line of text.

The line is a move, or a finding as JSON, or else what has gone wrong. Before them all, one line
says that it has started.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

import msgspec

from tactiboard.opponent.question import Question, Study
from tactiboard.opponent.search import choose_move
from tactiboard.opponent.studies import find


def _listen(questions: SimpleQueue[Question | Study]) -> None:
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    finally:
        # The pipe closes however the parent ends, and this stops a search in mid-thought too.
        with suppress(OSError, AttributeError):  # Windows has no such groups.
            os.killpg(os.getpid(), signal.SIGKILL)  # With any engine that a strategy has started.
        os._exit(0)


def _answer(asked: Question | Study) -> str:
    try:
        if isinstance(asked, Study):
            return msgspec.json.encode(find(asked)).decode()
        position = asked.position.unpacked()
        move = choose_move(
            position, asked.drawn, asked.level, seconds=asked.seconds, seed=asked.seed
        )
        is_drawn = not asked.drawn or move.face.design in (face.design for face in asked.drawn)
        is_listed = any(move.cell == each.cell for each in position.plain_moves((move.face,)))
        if not (is_drawn and is_listed and position.allows(move)):
            return f"the game's strategy chose {move}, which is against the rules"
    except Exception as error:
        return ascii(error)
    return str(move)


def main() -> None:
    questions: SimpleQueue[Question | Study] = SimpleQueue()
    Thread(target=_listen, args=(questions,), daemon=True).start()
    answers, sys.stdout = sys.stdout, sys.stderr  # What a game prints is not an answer.
    print("ready", file=answers, flush=True)
    while True:
        print(_answer(questions.get()), file=answers, flush=True)


if __name__ == "__main__":
    main()
