"""One game as the database holds it, with its figures for a report."""

import sqlite3
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

import msgspec

from tactiboard.boards.kinds import HALL, BoardKind, board_kind
from tactiboard.games import GAMES
from tactiboard.games.match import Match
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.records import MatchRecord
from tactiboard.model.texts import Text

# A longer gap between two trials or moves is a break, and does not count as time played.
LONGEST_PAUSE_S = 30 * 60
_NO_DATE = datetime(1970, 1, 1)


class Problem(StrEnum):
    """Why a stored game can be listed, but not opened."""

    NOT_INSTALLED = "not-installed"
    DAMAGED = "damaged"


class Unreadable(Failure):
    """One game cannot be opened. The rest of the database is sound."""

    def __init__(self, number: int, problem: Problem, detail: object) -> None:
        super().__init__(
            Text("game {number} cannot be opened: {cause}", number=number, cause=detail)
        )
        self.problem = problem


@dataclass(frozen=True)
class SavedGame:
    """A stored game. What a damaged one has lost keeps its default, so that it can be listed."""

    number: int
    simulated: bool
    over: bool
    record: MatchRecord  # It holds the pile, which is secret until the game is over.
    problem: Problem | None = None
    board: BoardKind = HALL
    started: datetime = _NO_DATE  # Its first trial or move.
    last_played: datetime = _NO_DATE  # Its last move.
    duration_s: float = 0  # Time played, without breaks or the time that the table was off.
    winner: int | None = None
    trials: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
    hints: int = 0
    take_backs: int = 0
    # Somebody has set it up or moved in it. A table that merely starts has not begun its game.
    has_begun: bool = True

    @property
    def can_continue(self) -> bool:
        return bool(self.record.moves) and not (self.over or self.problem)

    def match(self) -> Match:
        """Replays the moves by the rules, or raises Unreadable."""
        if self.problem is Problem.NOT_INSTALLED:
            detail = Text("its game, {game!r}, is not installed", game=self.record.game)
            raise Unreadable(self.number, self.problem, detail)
        try:
            match = Match.restore(self.record) if self.record.game else None
        except BadInput as error:
            raise Unreadable(self.number, Problem.DAMAGED, error) from None
        if self.problem or not match:
            raise Unreadable(self.number, Problem.DAMAGED, Text("it is damaged"))
        return match

    def without_secrets(self) -> MatchRecord:
        if self.over:
            return self.record
        return msgspec.structs.replace(self.record, missions=(), shuffle_seed=None)


def read_game(database: sqlite3.Connection, number: int) -> SavedGame:
    """Whatever is wrong with this game's rows becomes its `problem`."""
    columns = "simulated, started, board, setup, over, winner, seconds, recency"
    simulated, made_s, board, setup, over, winner, seconds, recency = database.execute(
        f"SELECT {columns} FROM games WHERE id = ?", [number]
    ).fetchone()
    query = "SELECT at, move FROM moves WHERE game = ? ORDER BY number"
    moves = database.execute(query, [number]).fetchall()
    query = "SELECT at, kind, reason FROM events WHERE game = ?"
    events = database.execute(query, [number]).fetchall()

    record = MatchRecord(game="", size=0, players=0, moves=tuple(str(move) for _, move in moves))
    saved = SavedGame(
        number, bool(simulated), bool(over), record, Problem.DAMAGED, has_begun=recency is not None
    )
    try:
        kinds = Counter(kind for _, kind, _ in events)
        trials_s = [at for at, kind, _ in events if kind in ("fits", "refused")]
        moves_s = [at for at, _ in moves] or [made_s]
        saved = replace(
            saved,
            started=datetime.fromtimestamp(min(moves_s[:1] + trials_s[:1])),
            last_played=datetime.fromtimestamp(moves_s[-1]),
            duration_s=float(seconds),
            trials=len(trials_s),
            refusals=Counter(str(reason) for _, kind, reason in events if kind == "refused"),
            hints=kinds["hint"],
            take_backs=kinds["undone"],
        )
        record = msgspec.structs.replace(
            msgspec.json.decode(setup, type=MatchRecord), moves=record.moves
        )
        if not 1 <= record.players <= HALL.seat_count:
            return saved
        if winner not in (None, *range(1, record.players + 1)):
            return saved
        saved = replace(saved, record=record, winner=winner, board=board_kind(str(board)))
        if record.game not in GAMES:
            return replace(saved, problem=Problem.NOT_INSTALLED)
        GAMES[record.game].require_options(record.players, record.variants)
        sound = replace(saved, problem=None)
        if not over:  # It may be offered to be continued. Replaying every game would be slow.
            sound.match()
    except (Failure, ValueError, TypeError, OverflowError, OSError, RecursionError):
        return saved
    return sound
