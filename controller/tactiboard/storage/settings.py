"""What `settings.toml` may say, and what holds where it says nothing."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import msgspec
from msgspec import Meta

from tactiboard.boards.grid.driver import DriverSettings
from tactiboard.boards.kinds import HALL, OWN_KINDS, BoardShape, board_kind
from tactiboard.boards.pins import Pins
from tactiboard.games import game_named
from tactiboard.games.options import require_playable
from tactiboard.model.addresses import Broker, parse_name
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.messages import Cue
from tactiboard.model.notation import Seat, seats
from tactiboard.model.preferences import (
    CueSpeed,
    Language,
    Level,
    Players,
    Preferences,
    SeatPreferences,
    SpeechRate,
    Volume,
)
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.output.rhythms import PATTERNS, Pattern, Rhythms
from tactiboard.storage.board_section import BoardSection, Wiring
from tactiboard.storage.toml import TomlFile

FILE_NAME = "settings.toml"

_SHORTEST_IDLE_MINUTES = 5  # Any less would interrupt a player who is thinking.
_DEVICE_KEYS = ("keypad", "gamepad")  # Of a seat. They are no preferences: no menu sets them.
_Gap = Annotated[int, Meta(ge=60, le=5000)]


class RoomSettings(msgspec.Struct, frozen=True):
    """Where a table finds other tables. With no broker it looks for none."""

    broker: str | None = None
    name: str = "main"
    table: str | None = None
    partner: str | None = None  # The table that MENU can invite.


class _Pins(msgspec.Struct):
    spi_clock: int | None = None
    spi_mosi: int | None = None
    spi_miso: int | None = None
    spi_selects: tuple[int, ...] | None = None
    mux_select: tuple[int, ...] | None = None
    buzzer: int | None = None
    motors: tuple[int, ...] | None = None
    done: tuple[int, ...] | None = None
    ask: tuple[int, ...] | None = None
    menu: int | None = None
    reed_rows: tuple[int, ...] | None = None
    reed_columns: tuple[int, ...] | None = None


class _Game(msgspec.Struct):
    game: str | None = msgspec.field(default=None, name="name")
    variants: tuple[str, ...] | None = None
    players: Players | None = None
    computers: tuple[Seat, ...] | None = None
    level: Level | None = None
    first: Players | None = None
    hints: bool | None = None


class _Speech(msgspec.Struct):
    enabled: bool = True
    device: str | None = None
    language: Language | None = None
    words_per_minute: SpeechRate | None = None
    volume_percent: Volume | None = None


class _Pattern(msgspec.Struct):
    pulses_ms: tuple[int, ...] | None = None
    tones_hz: tuple[int, ...] | None = None


class _Cues(msgspec.Struct):
    buzzer: bool | None = None
    speed_percent: CueSpeed | None = None
    pulse_gap_ms: _Gap | None = None
    one_ms: int | None = None
    five_ms: int | None = None
    zero_ms: int | None = None
    number_gap_ms: _Gap | None = None
    pause_ms: _Gap | None = None
    number_hz: int | None = None
    mask_hz: int | None = None


# SeatPreferences with None for every default, to tell what the file says from what it leaves out.
_Seat: Any = msgspec.defstruct(
    "_Seat",
    [
        (name, kind | None, None)
        for name, kind in get_type_hints(SeatPreferences, include_extras=True).items()
    ]
    + [(name, str | None, None) for name in _DEVICE_KEYS],
)


class _Power(msgspec.Struct):
    idle_minutes: Annotated[int, Meta(ge=0, le=1440)] = 0


class _Wifi(msgspec.Struct):
    own_network: bool = True


class _File(msgspec.Struct):
    board: Any = None  # `parse_settings` gives it a type, which depends on its driver.
    pins: _Pins = msgspec.field(default_factory=_Pins)
    game: _Game = msgspec.field(default_factory=_Game)
    tiles: dict[str, str] = {}
    speech: _Speech = msgspec.field(default_factory=_Speech)
    cues: _Cues = msgspec.field(default_factory=_Cues)
    patterns: dict[str, _Pattern] = {}
    seats: dict[str, _Seat] = {}
    room: RoomSettings = RoomSettings()
    power: _Power = msgspec.field(default_factory=_Power)
    wifi: _Wifi = msgspec.field(default_factory=_Wifi)


@dataclass(frozen=True)
class Settings:
    """The settings file, checked and ready to use."""

    wiring: Wiring = field(default_factory=Wiring)
    shape: BoardShape = field(default_factory=BoardShape)  # A Pico describes its own board.
    pins: Pins = HALL.pi_pins
    preferences: Mapping[str, object] = field(default_factory=dict)  # Only those in the file.
    own_tiles: Mapping[str, TileSet] = field(default_factory=dict)
    speech: bool = True
    rhythms: Rhythms = field(default_factory=Rhythms)
    speech_device: str | None = None  # An ALSA name. None takes USB, then the jack.
    room: RoomSettings = field(default_factory=RoomSettings)
    idle_minutes: int = 0  # After which the table switches off. 0 is never.
    own_network: bool = True  # Whether an installed table looks after its Wi-Fi.
    driver: DriverSettings = field(default_factory=DriverSettings)  # Its own keys under [board].
    keypads: Mapping[str, Seat] = field(default_factory=dict)  # The devices that seats name.


def load_settings(home: Path, path: Path | None = None) -> Settings:
    """The named file, or else the home's, which need not exist."""
    if path is None and not (home / FILE_NAME).exists():
        return Settings()
    return read_settings(path or home / FILE_NAME)


def read_settings(path: Path, shape: BoardShape | None = None) -> Settings:
    """With a `shape`, the file's own `[board]` does not decide the kind and size of board."""
    return parse_settings(TomlFile(path), shape)


def parse_settings(
    source: TomlFile, shape: BoardShape | None = None, *, with_tiles: bool = True
) -> Settings:
    board = BoardSection(source)
    if not shape:
        board.require_driver()
    layout: Any = msgspec.defstruct("File", [("board", board.layout, None)], bases=(_File,))
    file: _File = source.decode(layout)
    wiring = board.wiring(file.board) if file.board else Wiring()
    with source.blaming("board", "size"):
        any_size = wiring.kind == "none" and source.peek("board", "size") is None
        shape = shape or BoardShape(board_kind(wiring.kind), wiring.size, wiring.pad, any_size)
    driver = board.driver_settings(file.board, shape)
    pins = replace(shape.kind.pi_pins, **_given(file.pins))
    if shape.kind.name not in OWN_KINDS:
        board.check_pins(driver, pins, len(shape.seats))
    with source.blaming("pins"):
        shape.check_wiring(pins)
    with source.blaming("power", "idle_minutes"):
        if 0 < file.power.idle_minutes < _SHORTEST_IDLE_MINUTES:
            raise BadInput(
                "write {least} minutes or more, or 0 for never", least=_SHORTEST_IDLE_MINUTES
            )
    return Settings(
        wiring,
        shape,
        pins,
        _preferences(source, file),
        _own_tiles(source, file.tiles) if with_tiles else {},
        file.speech.enabled,
        _rhythms(source, file),
        file.speech.device or None,
        _room(source, file.room),
        file.power.idle_minutes,
        file.wifi.own_network,
        driver,
        _keypads(source, file.seats),
    )


def _given(section: msgspec.Struct) -> dict[str, Any]:
    values = msgspec.structs.asdict(section)
    return {name: value for name, value in values.items() if value is not None}


def _preferences(source: TomlFile, file: _File) -> dict[str, object]:
    given = _given(file.game) | _given(file.speech)
    del given["enabled"]
    given.pop("device", None)
    if file.cues.speed_percent:
        given["cue_speed_percent"] = file.cues.speed_percent
    if file.cues.buzzer is not None:
        given["buzzer"] = file.cues.buzzer
    if "game" in given:
        with source.blaming("game", "name"):
            given["game"] = game_named(given["game"]).name
    if "variants" in given:
        given["variants"] = tuple(variant.lower() for variant in given["variants"])
    with source.blaming("game"):
        require_playable(Preferences(**given))
    return given | {"seats": _seats(source, file.seats)} if file.seats else given


def _seats(source: TomlFile, sections: dict[str, msgspec.Struct]) -> tuple[dict[str, Any], ...]:
    numbers = [str(seat) for seat in seats(len(Preferences().seats))]
    for key in sections:
        with source.blaming("seats", key):
            if key not in numbers:
                raise BadInput(
                    "no seat {seat!r}; write [seats.1] to [seats.{last}]",
                    seat=key[:20],
                    last=numbers[-1],
                )
    return tuple(_seat(sections[number]) if number in sections else {} for number in numbers)


def _seat(section: msgspec.Struct) -> dict[str, Any]:
    given = {key: value for key, value in _given(section).items() if key not in _DEVICE_KEYS}
    if "braille" in given:  # "Auto" would be looked up as a host.
        given["braille"] = given["braille"].lower()
    return given


def _keypads(source: TomlFile, sections: dict[str, msgspec.Struct]) -> dict[str, Seat]:
    named: dict[str, Seat] = {}
    for number, key in product(sections, _DEVICE_KEYS):
        if name := (getattr(sections[number], key) or "").strip():
            with source.blaming("seats", number, key):
                if not (name.startswith("/") or "@" in name):
                    raise BadInput("{key} needs a name that `tactiboard keypads` gives", key=key)
                if name in named:
                    raise BadInput("seat {seat} has that device already", seat=named[name])
            named[name] = Seat(int(number))
    return named


def _room(source: TomlFile, room: RoomSettings) -> RoomSettings:
    checked = {}
    for key, text in _given(room).items():
        with source.blaming("room", key):
            checked[key] = str(Broker.parse(text)) if key == "broker" else parse_name(text)
    if room.partner and not room.broker:
        with source.blaming("room", "partner"):
            raise BadInput("a partner needs a broker")
    return RoomSettings(**checked)


def _own_tiles(source: TomlFile, files: dict[str, str]) -> dict[str, TileSet]:
    tiles = {}
    for key, file in files.items():
        with source.blaming("tiles", key):
            game = game_named(key.replace("_", "-"))  # TomlFile has turned hyphens to underscores.
            # Path.expanduser would raise for a name such as "~deck.csv".
            path = source.path.parent / os.path.expanduser(file)  # noqa: PTH111
            tiles[game.name] = game.read_tiles(path)
    return tiles


def _rhythms(source: TomlFile, file: _File) -> Rhythms:
    timings = _given(file.cues)
    timings.pop("speed_percent", None)
    timings.pop("buzzer", None)
    with source.blaming("cues"):
        Rhythms(**timings)  # Raises BadInput for timings that cannot be told apart.
    patterns = dict(PATTERNS)
    for key, given in file.patterns.items():
        with source.blaming("patterns", key):
            if (name := key.replace("_", "-")) not in set(Cue):
                raise unknown("cue", key, map(str, Cue))
            patterns[Cue(name)] = pattern = _pattern(given, PATTERNS[Cue(name)])
            Rhythms({Cue(name): pattern})  # Checked alone, so that an error names its own line.
    with source.blaming("patterns"):
        return Rhythms(patterns, **timings)


def _pattern(given: _Pattern, usual: Pattern) -> Pattern:
    """New pulses with no tones of their own take the usual tones, and repeat the last of them."""
    pulses_ms = usual.pulses_ms if given.pulses_ms is None else given.pulses_ms
    stretched = (usual.tones_hz + usual.tones_hz[-1:] * len(pulses_ms))[: len(pulses_ms)]
    return Pattern(pulses_ms, stretched if given.tones_hz is None else given.tones_hz)
