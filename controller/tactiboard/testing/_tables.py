"""What the fixture gives: a maker of tables."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import msgspec

from tactiboard.boards.clock import VirtualClock
from tactiboard.games import game_named
from tactiboard.model.errors import BadInput
from tactiboard.model.preferences import Preferences
from tactiboard.output.router import PROGRAMS
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.runtime.table import Table
from tactiboard.sim.pins import MockWiring, usual_pins
from tactiboard.sim.world import World, flaws_from
from tactiboard.storage.recording.reader import Recording
from tactiboard.storage.settings import Settings, read_settings
from tactiboard.testing._build import build, settings_for
from tactiboard.testing._outputs import Outputs
from tactiboard.testing._table import TactileTable

File = str | PathLike[str]
_LONGEST_BOUNCE_MS = 1000


class Tables:
    """Makes tables, each with a home of its own, and puts them all away when it is closed."""

    def __init__(self) -> None:
        self._made = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._made.close()

    def __call__(
        self,
        game: str | None = None,
        *,
        board: str | None = None,
        size: int | None = None,
        pad: bool | None = None,
        players: int | None = None,
        variants: Sequence[str] | None = None,
        missions: Sequence[str] | None = None,
        fen: str = "",
        tiles: File | None = None,
        computers: Sequence[int] | None = None,
        level: int | None = None,
        first: int | None = None,
        think: float = 0.1,
        lang: str | None = None,
        settings: File | None = None,
        home: File | None = None,
        record: File | None = None,
        seed: int = 0,
        coach: bool | None = None,
        flaws: Mapping[str, float] | None = None,
        wiring: Mapping[str, object] | None = None,
        connect: Callable[[TactileTable], object] | None = None,
        learned: bool = True,
        driver: bool = True,
        bounce_ms: float = 0,
    ) -> TactileTable:
        """A table whose opening cues have ended. What is left as None follows the settings."""
        game = game and game_named(game).name
        wished = {"game": game, "players": players, "variants": variants, "computers": computers}
        preferences = _checked(
            wished | {"level": level, "first": first, "language": lang, "coach": coach}
        )
        if not 0 <= bounce_ms <= _LONGEST_BOUNCE_MS:
            raise BadInput("bounce_ms runs from 0 to {most}", most=_LONGEST_BOUNCE_MS)
        read = settings_for(Path(settings) if settings else None, game, board, size, pad)
        read = replace(read, preferences={"language": "en", **read.preferences})  # In any locale.

        pile = None if missions is None else tuple(missions)
        overrides = Overrides(preferences, pile, Path(tiles) if tiles else None, seed, fen=fen)
        folder = Path(home or self._made.enter_context(TemporaryDirectory()))
        folder.mkdir(parents=True, exist_ok=True)
        extras = Extras(
            record=Path(record) if record else None,
            think_s=think,
            offers_calibration=flaws is not None,
        )
        table = TactileTable(
            lambda: Plan(read, overrides, folder, simulated=False),
            build(read, wiring, with_driver=driver),
            World(read.shape, seed, flaws_from(flaws or {})),
            extras,
            bounce_ms,
            seed,
        )
        self._made.callback(table._put_away)
        if connect:
            connect(table)
        table._start(folder, learned=learned)
        return table

    def replay(
        self, recording: File, *, tiles: File | None = None, settings: File | None = None
    ) -> Outputs:
        """Referees a recording, and plays its cues on mock pins."""
        read = read_settings(Path(settings)) if settings else Settings()
        usual = msgspec.convert(read.preferences, Preferences)
        with ExitStack() as files:
            source = Recording(Path(recording), files, usual, Path(tiles) if tiles else None)
            clock, shape = VirtualClock(), source.opening.shape
            wiring = MockWiring(World(shape), usual_pins(shape), clock)
            board = files.enter_context(closing(wiring.open_board()))
            table, outputs = Table(source.opening, board, clock, read.rhythms), Outputs(wiring)
            table.outputs.connect(PROGRAMS, outputs._hear)
            table.relive(source.for_controller(table.controller))
        return outputs


def _checked(wished: dict[str, object]) -> dict[str, object]:
    given = {name: value for name, value in wished.items() if value is not None}
    try:
        checked = msgspec.convert(given, Preferences)
    except msgspec.ValidationError as error:
        raise BadInput(str(error).replace("$.", "")) from None
    return {name: getattr(checked, name) for name in given}
