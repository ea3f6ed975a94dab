"""What the settings of a fixture's table say, and how its board is really wired."""

from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from tactiboard.boards.grid.driver import Driver, DriverSettings
from tactiboard.boards.grid.drivers.matrix import DirectSettings, MatrixSettings
from tactiboard.boards.grid.registry import driver_named
from tactiboard.boards.kinds import NONE, OWN_KINDS, BoardShape, board_kind, kind_for
from tactiboard.boards.pins import Pins
from tactiboard.games import game_named
from tactiboard.games.options import fits_on
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.preferences import Preferences
from tactiboard.sim.pins import usual_pins
from tactiboard.sim.switches import Switches
from tactiboard.storage.settings import Settings, parse_settings
from tactiboard.storage.toml import TomlFile

_PIN_KEYS = [field.name for field in fields(Pins) if field.name != "analog"]


class Build(NamedTuple):
    """The settings, and apart from them the wires."""

    settings: Settings
    driver: tuple[type[Driver], DriverSettings] | None
    pins: Pins
    switches: Switches | None


def settings_for(
    path: Path | None, game: str | None, board: str | None, size: int | None, pad: bool | None
) -> Settings:
    """What is None follows the file, and then the game."""
    source = TomlFile(path) if path else None
    # With no `board`, the file must describe one that `play` would take.
    said = parse_settings(source, BoardShape(NONE) if board else None) if source else Settings()
    chosen = game_named(game or str(said.preferences.get("game", Preferences().game)))
    own_kind = board_kind(said.wiring.kind)
    kind = board_kind(board) if board else own_kind
    if not (board or (source and source.peek("board", "kind"))):
        kind = kind_for(chosen.usual_size, kind)
    if size is None and source and said.wiring.size in kind.sizes:
        # A file that gives no size means 6, as long as that board is its own and holds the game.
        is_its_board = kind is not NONE and (kind is own_kind or kind.name in OWN_KINDS)
        if source.peek("board", "size") or (is_its_board and fits_on(chosen, said.wiring.size)):
            size = said.wiring.size
    any_size = kind is NONE and size is None
    size = kind.size_for(chosen.usual_size) if size is None else size
    shape = BoardShape(kind, size, said.wiring.pad if pad is None else pad, any_size)
    if not source:
        return Settings(shape=shape, pins=usual_pins(shape))
    read = parse_settings(source, shape)
    if kind.name in OWN_KINDS or own_kind.name not in OWN_KINDS:
        return read
    # The file is for a board of our design, so it counts on that board's buttons and motors.
    given = {
        key: value
        for key, value in asdict(read.pins).items()
        if source.peek("pins", key) is not None
    }
    return replace(read, pins=replace(usual_pins(shape), **given))


def build(settings: Settings, wiring: Mapping[str, object] | None, *, with_driver: bool) -> Build:
    """With no `wiring`, the wires go where the settings say."""
    own, name = settings.driver, settings.wiring.driver
    has_driver = with_driver and settings.shape.kind.has_grid
    driver = (driver_named(name), own) if name and has_driver else None
    if wiring is None:
        return Build(settings, driver, settings.pins, _as_described(own) if driver else None)
    if not isinstance(wiring, Mapping):
        raise BadInput("the wiring is a dict of pins, with keys such as buzzer or rows")
    for key in wiring.keys() - {*_PIN_KEYS, *Switches.__struct_fields__}:
        raise unknown("wire", key, [*_PIN_KEYS, *Switches.__struct_fields__])
    try:
        pins = msgspec.convert({**asdict(settings.shape.kind.pi_pins), **wiring}, Pins)
        switches = msgspec.convert(wiring, Switches)
    except msgspec.ValidationError as error:
        raise BadInput("wiring: {cause}", cause=str(error).replace("$.", "")) from None
    lines = [*switches.rows, *switches.columns, *switches.inputs]
    if lines and not driver:
        raise BadInput("the wiring has rows, columns or inputs, and no driver reads them")
    if (
        driver
        and _as_described(own)
        and not (switches.inputs or (switches.rows and switches.columns))
    ):
        raise BadInput("the wiring must give the cells' rows and columns, or their inputs")
    try:
        settings.shape.check_wiring(pins, lines)
    except BadInput as error:
        raise BadInput("wiring: {cause}", cause=error) from None
    return Build(settings, driver, pins, switches if driver else None)


def _as_described(own: DriverSettings) -> Switches | None:
    match own:
        case MatrixSettings(rows=rows, columns=columns):
            return Switches(rows=rows, columns=columns)
        case DirectSettings(inputs=inputs, pull=pull):
            return Switches(inputs=inputs, common="3v3" if pull == "down" else "ground")
    return None
