from functools import partial

import pytest

from support.waiting import PATIENCE_S
from tactiboard.opponent import thinker


@pytest.fixture(autouse=True)
def _patient_with_the_computer(monkeypatch):
    """It thinks in real time, and on a busy machine the table would give up on its answer."""
    monkeypatch.setattr(thinker, "Thinker", partial(thinker.Thinker, margin_s=PATIENCE_S))
