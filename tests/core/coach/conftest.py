from functools import partial

import pytest


@pytest.fixture
def coached(table_with):
    return partial(table_with, coach=True)
