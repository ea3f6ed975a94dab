"""Getting a board calibrated, as an earlier day or a player would."""

from support.menu import press_until
from tactiboard.boards.kinds import BoardShape
from tactiboard.sensing.calibration import Calibration
from tactiboard.storage.calibration import calibration_path, store_calibration


def calibrated_earlier(home, shape=None, gain=1.0):
    """Gives a home the gains of its board, unless it has a calibration already."""
    shape = shape or BoardShape()
    if shape.hall_sensors and not (path := calibration_path(home, shape)).exists():
        store_calibration(path, Calibration(gain=(gain,) * shape.hall_sensors))


def teach_sign(table, place, face, seat=1):
    """Lays any tile on a board of unknown sign, and says twice which one it is."""
    table.put(place, face)
    for _ in range(2):
        press_until(table, lambda: table.ask(seat), lambda n: n.fields.get("face") == face)
        table.done(seat)
    table.lift(place)
