"""Moves that are typed on a page, and a real board with no sensors that is played from one."""

import pytest
from playwright.sync_api import expect

from web.browsing import PHONE, live, violations, work
from web.harness import tray, until
from web.test_every_board import BUSY, moves, named, page_text, set_up
from web.test_hand import press
from web.test_pieces import lying, marks

TABLES = [("hall", False), ("presence", False), ("none", False), ("none", True)]


def enter(served, text, at=""):
    response = served.act("type", at, move=text)
    assert response.status_code == 200, response.text


@pytest.mark.parametrize(("board", "real"), TABLES)
def test_a_typed_move_replaces_the_last_and_a_promotion_keeps_its_piece(serve, board, real):
    served = set_up(serve, board, real=real)
    for text, goal in [
        ("e1 e2", "e2"),
        ("O-O", "g1"),
        ("Hector 1 - hector 4", "h4"),
        ("5546", "d6"),
        ("rh2", "h2"),
    ]:
        enter(served, text)
        until(lambda goal=goal: marks(served).get(goal) == "fits")
    enter(served, "h1 g2")
    until(lambda: marks(served).get("g2") == "refused")
    enter(served, "bxa8=N")
    until(lambda: "knight" in named(served, "a8") or "knight" in served.notices[-1].text)
    press(served, "done")
    assert until(lambda: moves(served)) == ["b7a8n"]
    assert board == "none" or lying(served) == served.match.position.board


@pytest.mark.parametrize(
    ("game", "size", "text", "move"),
    [
        ("chess", 8, "Cf3", "g1f3"),
        ("chess", 8, "E4", "e2e4"),
        ("othello", 8, "David 3", "d3"),
        ("othello", 8, "43", "d3"),
        ("draughts", 10, "32 28", "32-28"),
        ("checkers", 8, "9-13", "9-13"),
        ("quads", 6, "C3 pppp", "c3 PPPP"),
    ],
)
@pytest.mark.parametrize("board", ["presence", "none"])
def test_each_game_takes_its_own_notation(serve, board, game, size, text, move):
    served = serve(game=game, size=size, board=board, language="fr")
    enter(served, text)
    until(lambda: "fits" in marks(served).values())
    press(served, "done")
    assert moves(served) == [move]


def test_what_is_no_move_is_named_and_moves_nothing(serve):
    served = set_up(serve, "hall", BUSY)
    for text, cause in [
        ("<b>", "“<b>” is no move here. Type it like e2 e4."),
        ("", "is no move here"),
        ("e1 e9", "is no move here"),
        ("c3", "Type the piece’s cell and then its new one"),
        ("c3 c4", "Cesar 3"),
    ]:
        response = served.act("type", move=text)
        assert response.is_error
        assert cause in response.json()["said"]
    assert lying(served) == served.match.position.board


def test_a_board_with_sensors_takes_no_typed_move_and_a_seat_only_its_own(serve):
    assert serve(real=True).act("type", move="c3 PPPP").is_error
    served = serve(real=True, board="none")
    second = served.take_seat(2)
    assert served.act("type", second, move="c3 PPPP").status_code == 409
    served.ask_to_join(served.http, facilitate="on")
    assert served.act("menu", second).status_code == 409


def test_the_computers_tile_is_pointed_out_in_the_tray(serve):
    served = serve(real=True, board="none", game="connect4", computers=(1,), level=1)
    drawn = tray(page_text(served))[5]
    press(served, f"pick {drawn}")
    [wanted] = until(lambda: served.told("computer"))
    until(lambda: tray(page_text(served)) == [wanted.face])
    press(served, f"touch {wanted.cell}")
    assert until(lambda: moves(served)) == [f"{wanted.cell} {wanted.face}"]


def test_the_second_seat_plays_tiles_and_the_menu_from_its_own_phone(serve, device):
    served = serve(real=True, board="none")
    page = live(device(served.take_seat(2), **PHONE))
    for text in ("c3 PPPP", "e5 XXXX", "c4 LPPP"):
        enter(served, text)
        press(served, "done")
        until(lambda text=text: text in moves(served))
    move = next(m for m in served.match.position.plain_moves() if m.face != m.face.design)
    work(page, str(move.face), *["turn"] * move.face.design.quarters_to(move.face), str(move.cell))
    expect(page.locator(".cell.fits")).to_have_attribute("data-cell", str(move.cell))
    assert violations(page) == []
    work(page, "done")
    expect(page.locator("#moves li")).to_have_count(4)
    assert served.match.moves[-1] == move

    work(page, "menu")
    for name in ('[data-item="games"]', '[data-item="new-game"]', '[data-value="start"]'):
        page.locator(name).first.tap()
    expect(page.locator("#moves")).to_have_text("No move has been played yet.")
