"""The board that `play --board` and `--size` ask for, in place of that of the settings."""

from dataclasses import replace

import msgspec

from tactiboard.boards.grid.driver import DriverSettings
from tactiboard.boards.grid.registry import driver_named
from tactiboard.boards.kinds import NONE, BoardKind, BoardShape
from tactiboard.boards.pins import NO_PINS
from tactiboard.model.errors import BadInput
from tactiboard.storage.board_section import Wiring
from tactiboard.storage.settings import Settings


def with_board(settings: Settings, kind: BoardKind | None, size: int | None) -> Settings:
    usual = settings.shape
    if kind is NONE and usual.kind is not NONE:  # The pins and the size are another board's.
        shape, wiring = BoardShape(NONE, any_size=True), Wiring(kind="none")
        settings = replace(
            settings, shape=shape, wiring=wiring, pins=NO_PINS, driver=DriverSettings()
        )
    elif kind and kind is not usual.kind:
        driver = settings.wiring.driver
        if not (usual.kind.has_grid and driver):
            raise BadInput(
                "--board {kind} needs a driver, under [board] in the settings; "
                "with no sensors, use --board none",
                kind=kind,
            )
        if kind.reads_poles and not driver_named(driver).reads_poles:
            raise BadInput("the driver {name} cannot tell the poles apart", name=driver)
        wiring = msgspec.structs.replace(settings.wiring, kind=kind.name)
        settings = replace(settings, shape=replace(usual, kind=kind), wiring=wiring)
    if size is not None and settings.shape.kind is NONE:
        return replace(settings, shape=BoardShape(NONE, size))
    if size not in (None, usual.size):
        raise BadInput(
            "--size goes with --board none; any other board has its size in the settings"
        )
    return settings
