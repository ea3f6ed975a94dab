"""The moves of the game in words. Each is worded once, however long the game lasts."""

from collections import defaultdict

from tactiboard.games.position import State
from tactiboard.model.preferences import Language
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.pages.wording import Words


class MoveList:
    """Keeps the words of each move, with the position that it led to."""

    def __init__(self) -> None:
        self._worded: dict[Language, list[tuple[State, str]]] = defaultdict(list)
        self._names: tuple[str, ...] = ()

    def follow(self, now: Snapshot, w: Words) -> list[str]:
        if now.names != self._names:
            self._names = now.names
            self._worded.clear()
        worded = self._worded[w.language]
        del worded[len(now.moves) :]
        while worded and worded[-1][0] is not now.positions[len(worded)]:
            worded.pop()  # It has been taken back, or belongs to another game.
        for number in range(len(worded), len(now.moves)):
            before = now.positions[number]
            said = before.summary(now.moves[number], now.who[before.mover])
            worded.append((now.positions[number + 1], w.sentences(said)))
        return [text for _, text in worded]
