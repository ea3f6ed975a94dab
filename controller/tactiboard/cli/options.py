"""The options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from tactiboard.boards.kinds import HALL, KINDS, OWN_KINDS, BoardKind, BoardShape, kind_for
from tactiboard.games import GAMES, game_named
from tactiboard.model.addresses import parse_remote
from tactiboard.model.errors import BadInput
from tactiboard.model.preferences import LANGUAGES, Language, Preferences
from tactiboard.runtime.plan import Overrides

Command = TypeVar("Command", bound=Callable[..., Any])

BOARD = click.Choice(list(KINDS.values()), case_sensitive=False)
OWN_BOARD = click.Choice(list(OWN_KINDS.values()), case_sensitive=False)
FILE = click.Path(path_type=Path)
_LONGEST_PAUSE_S = 600


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


game = _together(
    click.option(
        "--game", metavar="|".join(GAMES.names()), help=f"The game. Default: {Preferences().game}."
    ),
    click.option("--players", type=int, metavar="N", help="Default: 2."),
    click.option("--variant", "variants", multiple=True, metavar="NAME", help="May be repeated."),
    click.option(
        "--seed",
        type=click.IntRange(0, 2**32 - 1),
        metavar="N",
        help="Shuffles the same way each time.",
    ),
)
tiles = click.option("--tiles", type=FILE, metavar="FILE", help="Another tile set for the game.")
people = _together(
    click.option("--missions", metavar="A,B,…", help="The pile, top first, in place of a shuffle."),
    click.option(
        "--fen", default="", metavar="TEXT", help="Begin from this position, in chess or draughts."
    ),
    tiles,
    click.option(
        "--computer",
        "computers",
        type=int,
        multiple=True,
        metavar="SEAT",
        help="The computer plays this seat. May be repeated.",
    ),
    click.option(
        "--level", type=click.IntRange(1, 3), metavar="1|2|3", help="Its strength. Default: 2."
    ),
    click.option(
        "--first", type=click.IntRange(1, 4), metavar="SEAT", help="That seat starts. Default: 1."
    ),
    click.option(
        "--think", default=1.0, metavar="SECONDS", help="Its time for a move. Default: 1."
    ),
)
simulated_board = _together(
    click.option("--size", type=int, metavar="3…10", help="Default: the game's usual one."),
    click.option("--board", type=BOARD, help="Default: hall, if the game fits on one."),
    click.option("--no-pad", is_flag=True, help="A reed board without its pad."),
)
settings = click.option("--settings", type=FILE, metavar="FILE", help="In place of the home's.")
output = _together(
    click.option(
        "--lang", type=click.Choice(LANGUAGES, case_sensitive=False), help="The language."
    ),
    click.option(
        "--json", "as_json", is_flag=True, help="Print notices as JSON, and nothing else."
    ),
    click.option("--no-drawing", is_flag=True, help="Never draw the board, for a screen reader."),
    settings,
)
running = _together(
    click.option("--speech/--no-speech", default=None, help="Speak through espeak-ng, or do not."),
    click.option("--coach/--no-coach", default=None, help="Welcome, remind and teach, or do not."),
    click.option("--record", type=FILE, metavar="FILE", help="Also write a recording."),
    click.option("--web", is_flag=True, help="Also serve the console."),
    click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The console's port."),
    click.option(
        "--host",
        metavar="ADDRESS",
        help="Where the console listens. Default: this computer only. 0.0.0.0 lets phones in.",
    ),
    output,
)
room = _together(
    click.option("--broker", metavar="URL", help="Join a room, at mqtts://host:port or mqtt://…"),
    click.option("--room", metavar="NAME", help="The room. Default: main."),
    click.option("--table", metavar="NAME", help="This table's name in the room."),
    click.option("--remote", metavar="SEAT=TABLE", help="That seat is played at that table."),
)


@dataclass(frozen=True)
class Options:
    """What was typed. A command that lacks an option leaves it at its default."""

    game: str | None = None
    players: int | None = None
    variants: tuple[str, ...] = ()
    seed: int | None = None
    missions: str | None = None
    fen: str = ""
    tiles: Path | None = None
    computers: tuple[int, ...] = ()
    level: int | None = None
    first: int | None = None
    think: float = 1.0
    size: int | None = None
    board: BoardKind | None = None
    no_pad: bool = False
    settings: Path | None = None
    lang: Language | None = None
    as_json: bool = False
    no_drawing: bool = False
    speech: bool | None = None
    coach: bool | None = None
    record: Path | None = None
    web: bool = False
    port: int | None = None
    host: str | None = None
    broker: str | None = None
    room: str | None = None
    table: str | None = None
    remote: str | None = None

    def __post_init__(self) -> None:
        if not 0 < self.think <= _LONGEST_PAUSE_S:
            raise BadInput(
                "--think takes more than 0 and at most {most} seconds", most=_LONGEST_PAUSE_S
            )
        if not self.web and (self.port, self.host) != (None, None):
            raise BadInput("--port and --host are the console's, and go with --web")
        if self.no_pad and not (self.board and self.board.has_reeds):
            raise BadInput("--no-pad goes with --board reed: only a reed board has a pad")

    def overrides(self, *, for_people: bool = False) -> Overrides:
        """A table `for_people` has the coach unless it is turned off."""
        given = {
            "game": None if self.game is None else game_named(self.game).name,
            "players": self.players,
            "variants": tuple(dict.fromkeys(v.strip().lower() for v in self.variants)) or None,
            "computers": tuple(sorted(set(self.computers))) or None,
            "level": self.level,
            "first": self.first,
            "language": self.lang,
            "coach": self.coach,
        }
        preferences = {name: value for name, value in given.items() if value is not None}
        cards = (self.missions or "").replace(",", " ").split()
        missions = None if self.missions is None else tuple(cards)
        remote = None if self.remote is None else parse_remote(self.remote)
        return Overrides(preferences, missions, self.tiles, self.seed, for_people, remote, self.fen)

    def shape(self, usual_size: int, usual_kind: BoardKind = HALL) -> BoardShape:
        kind = self.board or kind_for(usual_size, usual_kind)
        size = kind.size_for(usual_size)
        return BoardShape(kind, size if self.size is None else self.size, not self.no_pad)
