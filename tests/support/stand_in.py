from tactiboard.boards.gpio import backends
from tactiboard.boards.gpio import board as gpio_board
from tactiboard.boards.serial import board as serial_board


def mock_the_pins(wiring, replace=setattr):
    """Replaces the pin library and the kernel with mock wiring, and nothing above them."""
    replace(backends, "choose_backend", lambda wanted: "lgpio")
    replace(backends, "open_factory", lambda backend: wiring.factory)
    replace(gpio_board, "Linux", lambda: wiring.kernel)


def stand_in_for_a_pi(wiring):
    """For a whole process: mock pins, and no Pico on USB."""
    serial_board.find_ports = list
    mock_the_pins(wiring)
