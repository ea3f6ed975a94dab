import pytest

from tactiboard.boards.serial import board as serial_board


@pytest.fixture(autouse=True)
def _only_the_tests_cables(usb):
    pass


@pytest.fixture
def open_board(usb):
    boards = []

    def open_one(clock, **options):
        boards.append(serial_board.open_serial_board(clock, **options))
        return boards[-1]

    yield open_one
    for board in boards:
        board.close()
