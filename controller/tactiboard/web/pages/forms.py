"""Reads the facilitator's forms. Only values that the table can use get through."""

import unicodedata
from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace
from starlette.datastructures import QueryParams
from starlette.requests import Request

from tactiboard.boards.kinds import BoardShape
from tactiboard.games import GAMES, Game
from tactiboard.games.match import new_match
from tactiboard.games.options import games_that_fit
from tactiboard.model.errors import BadInput
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Seat, seats
from tactiboard.model.preferences import LANGUAGES, LEVELS, Preferences
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.pages.wording import Refused, words

LONGEST_NAME = 30
# Some scripts and emoji need these. Other invisible characters can reorder a whole sentence.
_JOINERS = "\u200c\u200d"


async def posted(request: Request) -> QueryParams:
    """Starlette's `request.form()` would need another package, and no form here uploads a file."""
    return QueryParams((await request.body()).decode(errors="replace"))


def number(form: QueryParams, name: str, allowed: Sequence[int], label: Phrase) -> int:
    text = form.get(name, "").strip()
    if text.isdecimal() and len(text) < 9 and int(text) in allowed:
        return int(text)
    low, high = allowed[0], allowed[-1]
    raise Refused("error.number", field=label, low=low, high=high)


def seat(form: QueryParams, shape: BoardShape) -> Seat:
    return Seat(number(form, "seat", shape.seats, Phrase("field.seat")))


def day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Refused("error.date", text=text[:20]) from None


def playable_games(shape: BoardShape) -> dict[str, Game]:
    """Those for which this board has enough seats, and room for the starting pieces."""
    games = (GAMES[name] for name in games_that_fit(shape.largest_size))
    return {game.name: game for game in games if game.players[0] <= len(shape.seats)}


def new_game(
    form: QueryParams, before: Preferences, shape: BoardShape
) -> tuple[Preferences, tuple[str, ...]]:
    """The form has fields for every game and seat. Those that it hides are passed over."""
    if not (game := playable_games(shape).get(form.get("game", ""))):
        raise Refused("error.choice", field=Phrase("field.game"))
    counts = [count for count in game.players if count <= len(shape.seats)]
    players = number(form, f"{game.name}-players", counts, Phrase("field.players"))
    variants = set(form.getlist(f"{game.name}-variant"))
    if not variants <= set(game.variants):
        raise Refused("error.choice", field=Phrase("field.variants"))
    first = form.get(f"{game.name}-first", "")
    preferences = replace(
        before,
        first=next((seat for seat in game.starters(players) if str(seat) == first), 1),
        game=game.name,
        variants=tuple(variant for variant in game.variants if variant in variants),
        players=players,
        computers=tuple(seat for seat in seats(players) if f"computer-{seat}" in form),
        level=number(form, "level", LEVELS, Phrase("field.level")),
    )
    names = tuple(_name(form, seat) for seat in seats(players))
    _require_distinct(names, preferences)
    return preferences, names


def first_position(form: QueryParams, chosen: Preferences, now: Snapshot) -> str:
    """The FEN that the form gives, or nothing for the usual start."""
    if fen := " ".join(form.get(f"{chosen.game}-fen", "").split()):
        try:
            shape = now.shape.for_game(GAMES[chosen.game].usual_size)
            new_match(chosen, shape, now.own_tiles, 0, fen=fen)
        except BadInput as error:
            raise Refused("error.fen", why=error) from None
    return fen


def _require_distinct(names: tuple[str, ...], chosen: Preferences) -> None:
    """Players know their turn by ear, so nobody may be called what another seat is."""
    for language in LANGUAGES:
        w, taken = words(language, chosen.game), set()
        for seat in seats(chosen.players):
            called = w.player(seat, names, chosen.computers)
            if called.casefold() in taken:
                raise Refused("error.same-name", name=called)
            taken.add(called.casefold())


def game_fields(chosen: Preferences, names: tuple[str, ...]) -> QueryParams:
    """The form as it is first shown."""
    return QueryParams(
        [
            ("game", chosen.game),
            ("level", chosen.level),
            (f"{chosen.game}-players", chosen.players),
            (f"{chosen.game}-first", chosen.first),
            *((f"{chosen.game}-variant", variant) for variant in chosen.variants),
            *((f"computer-{seat}", "on") for seat in chosen.computers),
            *((f"name-{seat}", name) for seat, name in enumerate(names, 1)),
        ]
    )


def _name(form: QueryParams, seat: Seat) -> str:
    name = " ".join(unicodedata.normalize("NFC", form.get(f"name-{seat}", "")).split())
    if len(name) > LONGEST_NAME:
        raise Refused("error.long-name", seat=seat, most=LONGEST_NAME)
    if any(unicodedata.category(c) in ("Cc", "Cf") and c not in _JOINERS for c in name):
        raise Refused("error.odd-name", seat=seat)
    return name
