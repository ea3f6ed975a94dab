"""Saved games in figures, for a page or a spreadsheet. No figure comes from a secret."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tactiboard.model.notation import seats
from tactiboard.model.progress import Progress, Step, finished_steps, learner
from tactiboard.storage.archive import SavedGame
from tactiboard.web.pages.wording import Words

_MOST_PLAYERS = 4
_COLUMNS = (
    *("number", "started", "game", "board", "players", "result"),
    *("seconds", "moves", "trials", "hints", "take-backs", "refusals"),
)
# Where a formula could begin: also after any separator, since a spreadsheet may split there.
_FORMULA = re.compile(r"""(^|[,;\t])(?=[\s"]*[=+\-@＝＋－＠])""")


def players(w: Words, game: SavedGame) -> list[str]:
    record = game.record
    return [w.player(seat, record.names, record.computers) for seat in seats(record.players)]


def title(w: Words, game: SavedGame) -> str:
    return w.title(game.record.game, game.record.variants) if game.record.game else "?"


def result(w: Words, game: SavedGame) -> str:
    if game.problem:
        return w(f"games.{game.problem}")
    if not game.over:
        return w("games.unfinished")
    ending = game.record.ending
    if ending and not ending.by:
        return w(f"games.{ending.reason}")
    if not game.winner:
        return w("games.draw" if game.record.players > 1 else "games.unsolved")
    return w("games.resigned" if ending else "games.won", who=players(w, game)[game.winner - 1])


@dataclass(frozen=True)
class Report:
    """The figures of some games, added up and game by game."""

    games: Sequence[SavedGame]

    def refusals(self, w: Words) -> Counter[str]:
        """By the short name of their reason. Two games may mean different things by one key."""
        return sum((_refusals(w, game) for game in self.games), Counter())

    def totals(self, w: Words) -> dict[str, object]:
        games = self.games
        return {
            w("report.games"): len(games),
            w("report.finished"): sum(game.over for game in games),
            w("report.duration"): w.duration(sum(game.duration_s for game in games)),
            w("report.moves"): sum(len(game.record.moves) for game in games),
            w("report.trials"): sum(game.trials for game in games),
            w("report.refusals"): self.refusals(w).total(),
            w("report.hints"): sum(game.hints for game in games),
            w("report.take-backs"): sum(game.take_backs for game in games),
        }

    def course(self, progress: Progress) -> list[tuple[str, str, list[Step]]]:
        """Each named player, with each game that they played and the steps that they finished."""
        played = {
            (learner(name, seat), game.record.game): name
            for game in self.games
            for seat, name in enumerate(game.record.names, 1)
            if name and seat not in game.record.computers
        }
        return [
            (name, game, finished_steps(progress, who, game))
            for (who, game), name in sorted(played.items())
        ]

    def rows(self, w: Words) -> list[Sequence[object]]:
        """The headings of a spreadsheet, then a row for each game."""
        named = {
            (reason, w.reason(game.record.game, reason))
            for game in self.games
            for reason in game.refusals
        }
        reasons = list(dict.fromkeys(name for _, name in sorted(named)))
        headings = [
            *(w(f"report.{name}") for name in _COLUMNS),
            *(w("report.refused-for", reason=reason) for reason in reasons),
            *(w("seat", seat=seat) for seat in seats(_MOST_PLAYERS)),
        ]
        return [headings, *(_row(w, game, reasons) for game in self.games)]


def spreadsheet(w: Words, rows: Iterable[Sequence[object]]) -> bytes:
    """CSV with the byte order mark and the separator that Excel expects in that language."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=w("report.separator"))
    writer.writerows([_as_text(value) for value in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _refusals(w: Words, game: SavedGame) -> Counter[str]:
    return Counter(w.reason(game.record.game, reason) for reason in game.refusals.elements())


def _row(w: Words, game: SavedGame, reasons: list[str]) -> list[object]:
    return [
        game.number,
        f"{game.started:%Y-%m-%d %H:%M}",
        title(w, game),
        w("games.simulated" if game.simulated else "games.real"),
        ", ".join(players(w, game)),
        result(w, game),
        round(game.duration_s),
        len(game.record.moves),
        game.trials,
        game.hints,
        game.take_backs,
        game.refusals.total(),
        *map(_refusals(w, game).__getitem__, reasons),
        # Last, so that a spreadsheet that was made for the other columns still finds them.
        *[*players(w, game), *[""] * _MOST_PLAYERS][:_MOST_PLAYERS],
    ]


def _as_text(value: object) -> object:
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
