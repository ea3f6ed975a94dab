"""The parts of pages that follow the game. Each is drawn once a change, however many pages show it.

A part is one element with an id, which a page puts in the place of its own.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from tactiboard.games import GAMES
from tactiboard.model.messages import Kind, Message
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import Language
from tactiboard.web.live.grid import DrawnRow, Grid, live_grid, neutral_tiles
from tactiboard.web.live.logs import OF_A_LESSON, LogLine, advice, call_for_help, standing
from tactiboard.web.live.menu import values_to_tap
from tactiboard.web.live.move_list import MoveList
from tactiboard.web.live.sensorless import SensorlessHand
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.pages.templating import macros
from tactiboard.web.pages.typed_move import example
from tactiboard.web.pages.wording import words
from tactiboard.web.server.keys import Keys

if TYPE_CHECKING:
    from tactiboard.web.simulator.hand import Hand

Parts = dict[str, Markup]


class View(NamedTuple):
    """All that decides how a live page is drawn. Pages with the same view share their parts."""

    language: Language
    seat: Seat | None = None  # None is the facilitator.
    invitations_at: str | None = None  # The origin of the links, on the page that hands them out.

    def announces(self, message: Message) -> bool:
        """A seat is spared the others' trials and answers, which are only in its log."""
        if self.invitations_at:
            return message.kind in (Kind.SEAT_PAGE, Kind.PAIRING)
        return not self.seat or self.seat in message.to or message.kind is Kind.TURN

    def shows(self, message: Message) -> bool:
        """Every page draws a lesson's board, so every page needs its words beside it."""
        return self.announces(message) or message.kind in OF_A_LESSON


class PartRenderer:
    """Draws the parts of each view, and keeps them until the snapshot changes."""

    def __init__(self, keys: Keys, hand: "Hand | SensorlessHand | None") -> None:
        self._keys = keys
        self._hand = hand
        self._moves = MoveList()
        self._of: Snapshot | None = None
        self._drawn: dict[View, Parts] = {}

    def forget(self) -> None:
        self._drawn.clear()

    def parts(self, now: Snapshot, view: View) -> Parts:
        if now is not self._of:
            self._of = now
            self.forget()
        if view not in self._drawn:
            self._drawn[view] = self._draw(now, view)
        return self._drawn[view]

    def _draw(self, now: Snapshot, view: View) -> Parts:
        game, seat, hand = now.position.setup.game.name, view.seat, self._hand
        w, table = words(view.language, game), macros("table")
        if view.invitations_at:
            invitation = macros("seats").invitation
            return {
                f"seat-{each}": invitation(w, now, each, self._keys, view.invitations_at)
                for each in now.shape.seats
            }
        picture, quarters, rules = now.picture, now.quarters[seat], macros("rules")
        is_simulated = bool(hand and hand.is_simulated)
        grid = live_grid(picture, quarters, now.broken, hints=now.preferences.hints)
        playable = is_simulated or not now.shape.senses_cells
        parts = grid_parts(view.language, game, grid, now.viewpoints[seat], playable=playable)
        call = () if seat else call_for_help(now.logs[None])
        parts["status"] = table.status(w, now, seat, call, is_simulated)
        parts["players"] = table.players(w, now, seat, is_simulated)
        parts["moves"] = table.moves(w, self._moves.follow(now, w))
        parts["health"] = table.health(w, now, seat)
        values = values_to_tap(now.menu.item) if now.menu else ()
        answers = may_answer(now, seat, is_simulated=is_simulated)
        parts["menu"] = macros("menu").sheet(w, now.menu, values, now.question, answers)
        parts["rules"] = rules.rules(w, now.position.setup)
        parts["help"] = rules.help(w, picture.game, is_simulated, now.shape)
        said = advice(now.logs[seat], seat, in_lesson=picture.is_practice)
        parts["coach"] = rules.coach(w, now, said, is_simulated)
        if seat:
            parts["seat-title"] = macros("seats").title(w, now, seat)
        else:
            parts["take-back"] = table.take_back(w, now)
        parts["missions"] = macros("seats").missions(w, now, seat)
        if playable:
            parts["typed-label"] = macros("hand").typed_label(w, example(picture))
        if hand:
            neutral = neutral_tiles(picture.start)
            parts["tools"] = macros("hand").tools(w, now, hand, seat, quarters)
            parts["tray"] = macros("hand").tray(w, now, hand, quarters, neutral)
        return parts


def may_answer(now: Snapshot, seat: Seat | None, *, is_simulated: bool) -> bool:
    """Whether that page may say which move is meant."""
    return seat in now.picture.hands if seat else is_simulated or not now.shape.senses_cells


def grid_parts(language: Language, game: str, grid: Grid, seat: Seat, *, playable: bool) -> Parts:
    rows = {f"row-{n}": _row(language, game, n, row, playable) for n, row in enumerate(grid.rows)}
    w, board = words(language, game), macros("board")
    return {"caption": board.caption(w, seat), "labels": board.labels(w, grid.labels), **rows}


@lru_cache(maxsize=256)
def _row(language: Language, game: str, number: int, row: DrawnRow, playable: bool) -> Markup:
    return Markup(macros("board").row(words(language, game), GAMES[game], number, row, playable))


@lru_cache(maxsize=256)
def logged(language: Language, line: LogLine) -> Markup:
    return Markup(macros("table").logged(words(language, line.game), line))


def latest(view: View, log: Sequence[LogLine]) -> Markup:
    """What the box of the latest words shows."""
    lines = standing(line for line in log if view.shows(line.message))
    said = macros("table").said
    return Markup(" ").join(said(words(view.language, line.game), line) for line in lines)
