"""The facilitator's pages for past games. They show no mission but those that were completed."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tactiboard.core.referee.announcer import Announcer
from tactiboard.games.match import Match
from tactiboard.model.ending import CLAIMED
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import ContinueGame
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Seat
from tactiboard.storage.saved_game import SavedGame, Unreadable
from tactiboard.web.live.grid import past_grid
from tactiboard.web.live.parts import grid_parts
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.pages import forms, report, switching
from tactiboard.web.pages.wording import Refused, words
from tactiboard.web.server.client import Client, as_facilitator
from tactiboard.web.server.console import Console

T = TypeVar("T")

GAMES_A_PAGE = 50
_MOST_GAMES = 9_999_999


async def _read(client: Client, reading: Callable[[], T]) -> T:
    """Reads on a thread, so that live pages go on, and one at a time, to spare the table's loop."""
    try:
        async with client.console.reading:
            return await run_in_threadpool(reading)
    except BadInput:
        raise Refused("error.no-game", 404) from None
    except Unreadable as error:
        raise Refused(f"error.{error.problem}", 409) from None
    except Failure as failure:
        raise Refused("error.archive", 503, why=failure) from None


async def games(request: Request) -> Response:
    client = as_facilitator(request)
    skipped = _optional_number(request, "skip", _MOST_GAMES, default=0)
    # One more than a page holds tells whether there is another page.
    found = await _read(client, partial(client.console.archive.newest, GAMES_A_PAGE + 1, skipped))
    older = skipped + GAMES_A_PAGE if found[GAMES_A_PAGE:] else None
    newer = max(skipped - GAMES_A_PAGE, 0) if skipped else None
    return client.page("games", games=found[:GAMES_A_PAGE], older=older, newer=newer, facts=report)


async def _saved_game(client: Client) -> tuple[SavedGame, Match]:
    text = client.request.path_params["number"]
    number = int(text) if text.isdecimal() and len(text) < 19 else 0
    saved = await _read(client, partial(client.console.archive.game, number))
    return saved, await _read(client, saved.match)


async def game(request: Request) -> Response:
    client = as_facilitator(request)
    # The match holds every secret mission, so the template must not get it.
    saved, match = await _saved_game(client)
    shown = _optional_number(request, "move", len(match.moves), default=len(match.moves))
    position, w = match.positions[shown], words(client.language, saved.record.game)
    grid = past_grid(match.positions[0], position, match.moves[shown - 1] if shown else None)
    names = report.players(w, saved)
    return client.page(
        "game",
        w=w,
        number=saved.number,
        can_continue=saved.can_continue,
        summary=(report.title(w, saved), ", ".join(names), report.result(w, saved)),
        parts=grid_parts(client.language, saved.record.game, grid, Seat(1), playable=False),
        scores=[(names[seat - 1], score) for seat, score in position.scores.items()],
        story=[w.sentences(_told(match, index)) for index in range(len(match.moves))],
        shown=shown,
        formats=list(match.setup.game.records),
        has_pieces=bool(match.positions[0].board),
    )


async def record(request: Request) -> Response:
    """The game in a format that its players' own programs open."""
    client, name = as_facilitator(request), request.path_params["format"]
    saved, match = await _saved_game(client)
    if not (write := match.setup.game.records.get(name)):
        raise Refused("error.no-page", 404)
    file = f"{saved.record.game}_{saved.started:%Y-%m-%d}_{saved.number}.{name}"
    headers = {"content-disposition": f'attachment; filename="{file}"'}
    text = await _read(client, partial(write, match.transcript(saved.started)))
    return Response(text, 200, headers, "application/octet-stream")


async def continue_game(request: Request) -> Response:
    client = as_facilitator(request)
    console, form = client.console, await client.form()
    async with console.acting(None):
        saved, match = await _saved_game(client)
        if request.method != "POST":  # The confirmation page, opened again by its address.
            return client.redirect(f"games/{saved.number}")
        _require_playable_here(console, saved)
        if _is_on_the_table(console.now, match):
            return client.redirect()
        if question := switching.confirmation(client, form):
            return question
        await switching.switch_game(console, ContinueGame(saved.number, saved.record))
    return client.redirect()


def _require_playable_here(console: Console, saved: SavedGame) -> None:
    record, shape = saved.record, console.now.shape
    if not saved.can_continue:
        raise Refused("error.game-over", 409)
    if saved.simulated != console.is_simulated:
        raise Refused("error.was-simulated" if saved.simulated else "error.was-real", 409)
    if record.size != shape.for_game(record.size).size or record.players > len(shape.seats):
        key = "error.other-simulated-board" if saved.simulated else "error.other-board"
        raise Refused(key, 409, size=record.size, players=record.players, number=saved.number)


def _is_on_the_table(now: Snapshot, match: Match) -> bool:
    same_play = now.moves == tuple(match.moves) and now.position.setup == match.setup
    return same_play and (now.names, now.shuffle_seed) == (match.names, match.shuffle_seed)


def _told(match: Match, index: int) -> list[Phrase]:
    announcer, after = Announcer(match), match.positions[index + 1]
    done = map(announcer.completion, after.completed)
    ending = [announcer.ending(), announcer.what_follows()] if after.over else []
    if after.over and match.ending == CLAIMED and (reason := after.draw_to_claim()):
        ending.insert(0, reason)
    return [*announcer.move_made(index), *done, *ending]


def _optional_number(request: Request, name: str, most: int, *, default: int) -> int:
    query, label = request.query_params, Phrase(f"field.{name}")
    return forms.number(query, name, range(most + 1), label) if name in query else default


async def _days(client: Client) -> tuple[date | None, date | None]:
    """A workshop is taken to be the day of the last game, unless days are given."""
    query = client.request.query_params
    if "from" not in query and "to" not in query:
        day = await _read(client, client.console.archive.last_day)
        return day, day
    first, last = forms.day(query.get("from", "")), forms.day(query.get("to", ""))
    if first and last and first > last:
        raise Refused("error.days")
    return first, last


async def report_page(request: Request) -> Response:
    """As a page, or under `report.csv` as a file."""
    client = as_facilitator(request)
    try:
        first, last = await _days(client)
    except Refused as refusal:
        return client.form_page("report", request.query_params, refusal, report=None)
    archive, w = client.console.archive, client.words
    figures = report.Report(await _read(client, partial(archive.games, first, last)))
    if request.url.path.endswith(".csv"):
        days = "".join(f"_{day or 'any'}" for day in dict.fromkeys((first, last)))
        headers = {"content-disposition": f'attachment; filename="tactiboard{days}.csv"'}
        content = await _read(client, lambda: report.spreadsheet(w, figures.rows(w)))
        return Response(content, 200, headers, "text/csv")
    form = QueryParams({"from": first or "", "to": last or ""})
    values = {
        "report": figures,
        "facts": report,
        "course": figures.course(client.console.now.progress),
    }
    return await _read(client, partial(client.form_page, "report", form, None, **values))


ROUTES = [
    Route("/games", games),
    Route("/games/{number}", game),
    Route("/games/{number}/record.{format}", record),
    Route("/games/{number}/continue", continue_game, methods=["GET", "POST"]),
    Route("/report", report_page),
    Route("/report.csv", report_page),
]
