"""The console as the way to a reader's cells."""

from support.waiting import wait_until
from support.words import page_says
from tactiboard.web.server.client import Client


def test_a_reader_with_no_buttons_is_played_from_the_page(serve, device):
    served = serve(real=True, board="reader")
    page = device(served.url)
    served.do("put pad PPPP")
    page.click('[data-cell="c3"]')
    wait_until(lambda: served.told("fits"))
    page.get_by_role("button", name="Play the move").click()
    assert wait_until(lambda: served.told("played"))[0].cell == "c3"
    page.get_by_role("button", name="MENU").click()
    assert wait_until(lambda: served.told("menu"))[0].fields["name"] == "so-far"


def test_a_seats_page_chooses_only_on_its_turn(serve):
    served = serve(real=True, board="reader")
    first, second = served.take_seat(1), served.take_seat(2)
    served.do("put pad PPPP")
    assert served.act("touch", second, cell="a1").status_code == 409
    assert served.act("touch", first, cell="g7").status_code == 400
    served.act("touch", first, cell="b2")
    assert [each.cell for each in wait_until(lambda: served.told("fits"))] == ["b2"]


def test_a_board_with_sensors_takes_no_cell_from_a_page(serve):
    served = serve(real=True)
    assert served.act("touch", cell="a1").is_error
    assert not page_says(served.http.get(""), "hand.confirm")


def test_a_simulated_reader_is_played_by_clicks(serve):
    served = serve(board="reader", game="connect4", computers=(2,), level=1)
    for cell in ("c3", "c4"):
        served.act("draw")
        served.act("touch", cell="a1")
        served.act("touch", cell=cell)
        served.act("turn")
        moves = len(served.match.moves)
        while len(served.match.moves) == moves:  # A bonus is asked about first.
            assert served.act("done").is_success
    while "thinking" in served.act("computer").json()["said"]:
        pass
    assert [(each.seat, each.cell) for each in served.told("played")][:2] == [(1, "c3"), (1, "c4")]
    assert len(served.match.moves) == 3


def test_only_the_readers_own_computer_lets_a_device_in_from_a_page(serve, monkeypatch):
    served = serve(real=True, board="reader")
    waiting = served.ask_to_join(served.http, seat=2)
    with monkeypatch.context() as patch:
        patch.setattr(Client, "is_on_this_computer", False)
        assert served.act("done").status_code == 409
    assert served.http.get(waiting).status_code == 200
    served.act("done")
    assert served.http.get(waiting + "/outcome").json() == {"outcome": "admitted"}
