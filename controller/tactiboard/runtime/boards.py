"""Opens the real board that the settings describe."""

from contextlib import ExitStack, nullcontext

from tactiboard.boards.board import Board
from tactiboard.boards.clock import Clock, RealClock
from tactiboard.boards.gpio import board as gpio_board
from tactiboard.boards.gpio.controls import Claims
from tactiboard.boards.grid.board import GridBoard
from tactiboard.boards.grid.feed import SensorFeed
from tactiboard.boards.grid.mapped import Remapped
from tactiboard.boards.grid.registry import driver_named
from tactiboard.boards.kinds import OWN_KINDS
from tactiboard.boards.serial import board as serial_board
from tactiboard.storage.board_section import Wiring
from tactiboard.storage.settings import Settings


def is_on_usb(wiring: Wiring) -> bool:
    if wiring.connection != "auto":
        return wiring.connection == "usb"
    return bool(wiring.port or wiring.identity or serial_board.find_ports())


def is_on_pico(settings: Settings) -> bool:
    wiring, kind = settings.wiring, settings.shape.kind
    if kind.name in OWN_KINDS:
        return is_on_usb(wiring)
    return kind.has_grid and not wiring.driver and wiring.connection == "usb"


def needs_pins(settings: Settings) -> bool:
    """Whether a board that is not our design has anything on a Raspberry Pi's own pins."""
    return bool([*settings.pins.controls(len(settings.shape.seats)), *settings.driver.gpio_pins()])


def open_board(settings: Settings, clock: Clock) -> Board:
    """Raises a Failure that says what is missing. It never falls back to a simulated board."""
    wiring = settings.wiring
    if is_on_pico(settings):
        pico = serial_board.open_serial_board(
            clock, port=wiring.port, identity=wiring.identity, scan_hz=wiring.scan_hz
        )
        return Remapped(pico, clock) if pico.shape.kind.has_grid else pico
    if settings.shape.kind.name not in OWN_KINDS:
        return open_grid_board(settings, clock)
    return gpio_board.open_gpio_board(
        settings.shape, settings.pins, clock, backend=wiring.backend, scan_hz=wiring.scan_hz
    )


def open_grid_board(settings: Settings, clock: Clock) -> GridBoard:
    """It needs a Raspberry Pi only if the settings name some of its pins."""
    wiring, shape = settings.wiring, settings.shape
    on_pins = needs_pins(settings)
    gpio = gpio_board.pin_factory(wiring.backend, settings.pins) if on_pins else nullcontext()
    with gpio as factory, ExitStack() as on_failure:
        claims = on_failure.enter_context(Claims(factory))
        if factory:
            claims.callback(factory.close)
        feed = None
        if shape.senses_cells:
            driver = driver_named(wiring.driver or "")
            feed = SensorFeed(driver, settings.driver, shape.size, factory, clock)
        board = GridBoard(shape, settings.pins, claims, feed, clock, wiring.scan_hz)
        if feed:
            feed.start(wiring.scan_hz)
        on_failure.pop_all()
    return board


def may_move_to_usb(wiring: Wiring, board: Board) -> bool:
    """Whether the pins were taken only because no Pico was plugged in."""
    return wiring.connection == "auto" and isinstance(board, gpio_board.GpioBoard)


def require_pico() -> None:
    """Raises Failure unless a Pico with the firmware answers. It may block for some seconds."""
    serial_board.open_serial_board(RealClock()).close()
