"""The public Python API: a table on mock pins, in virtual time. `docs/testing.md` describes it."""

from tactiboard.model.errors import BadInput
from tactiboard.model.notice import Notice
from tactiboard.sim.pins import Pulse
from tactiboard.testing._game import check_game
from tactiboard.testing._outputs import Outputs
from tactiboard.testing._pin import Pin
from tactiboard.testing._table import TactileTable
from tactiboard.testing._tables import Tables

__all__ = ["BadInput", "Notice", "Outputs", "Pin", "Pulse", "Tables", "TactileTable", "check_game"]
