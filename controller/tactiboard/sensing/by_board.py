"""Picks the senses that suit a board."""

from collections.abc import Mapping

from tactiboard.boards.kinds import BoardShape
from tactiboard.model.notation import Cell, Face
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.calibration import UNCALIBRATED, Calibration
from tactiboard.sensing.senses import HallSenses, PadSenses, ReedSenses, Senses
from tactiboard.sensing.switches import NoSenses, SwitchSenses


def senses_for(
    shape: BoardShape,
    tiles: TileSet,
    calibration: Calibration = UNCALIBRATED,
    played: Mapping[Cell, Face] | None = None,
) -> Senses:
    """`played` has the tiles that a resumed game expects to find on the board."""
    if shape.has_hall_cells:
        return HallSenses(shape, tiles, calibration, played or {})
    if shape.has_switches:
        return (ReedSenses if shape.has_reeds else SwitchSenses)(shape, tiles, calibration)
    if shape.has_pad:
        return PadSenses(shape, tiles, calibration)
    return NoSenses(shape.size, tiles, calibration)
