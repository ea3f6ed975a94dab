"""Serial boards through real pyserial, on cables that are pulled and plugged in again."""

from contextlib import ExitStack, closing

import pytest

from support.waiting import wait_until
from tactiboard.boards.clock import RealClock
from tactiboard.boards.serial import brltty
from tactiboard.model.errors import Failure
from tactiboard.runtime.boards import open_board
from tactiboard.storage.settings import read_settings

CH340 = (0x1A86, 0x7523)  # On most cheap Arduinos, and on some braille displays.
SENDS = {
    "liboard": lambda n: (1 << n).to_bytes(8),
    "lines": lambda n: b"%064d\r\n" % 10 ** (63 - n),
}


@pytest.fixture
def plug_in(usb):
    def plug_in(socket, name=None):
        cable = usb.plug_in(usb_ids=CH340, name=name)
        cable.listing.location = socket
        return cable

    return plug_in


@pytest.fixture
def feed_on(tmp_path):
    with ExitStack() as boards:

        def feed_on(port, driver="liboard"):
            (path := tmp_path / "settings.toml").write_text(
                f"[board]\nkind = 'presence'\nsize = 8\ndriver = '{driver}'\nport = '{port}'"
            )
            return boards.enter_context(closing(open_board(read_settings(path), RealClock()))).feed

        yield feed_on


def taken_cells(feed):
    return [levels.index(1) for levels in wait_until(feed.take)]


@pytest.mark.parametrize("driver", SENDS)
def test_a_board_is_found_in_another_socket_though_a_like_device_has_its_name(
    plug_in, feed_on, driver
):
    display, board = plug_in("1-1"), plug_in("1-2")
    feed = feed_on(board.name, driver)
    board.to_host(SENDS[driver](5))
    assert taken_cells(feed) == [5]

    board.pull()
    display.pull()
    wait_until(lambda: feed.is_lost)
    display = plug_in("1-1", name=board.name)
    board = plug_in("1-3")
    wait_until(lambda: not feed.is_lost)
    display.to_host(SENDS[driver](1))
    board.to_host(SENDS[driver](63))
    assert (taken_cells(feed), feed.trouble) == ([63], None)


def test_a_port_that_cannot_be_used_is_named_with_the_cause(
    plug_in, feed_on, tmp_path, monkeypatch
):
    cable = plug_in("1-1")
    with pytest.raises(Failure, match=f"gone: there is no such port; other ports: {cable.name}$"):
        feed_on(tmp_path / "gone")
    feed_on(cable.name)
    with pytest.raises(Failure, match=r"another program is using it$"):
        feed_on(cable.name)
    monkeypatch.setattr(brltty, "SETTINGS", tmp_path / "brltty.conf")
    brltty.SETTINGS.write_text(f"braille-device serial:{cable.name}")
    with pytest.raises(Failure, match="to a braille display"):
        feed_on(cable.name)
