from functools import partial

import pytest

from support.internals import perform
from support.reader_player import ButtonPlayer


@pytest.fixture
def reader(tactile_table):
    return partial(tactile_table, board="reader")


@pytest.fixture
def buttons():
    return lambda table: ButtonPlayer(partial(perform, table), table.notices)
