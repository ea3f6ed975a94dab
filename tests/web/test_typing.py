"""Moves that are typed on a page, and a real board with no sensors that is played from one."""

import pytest
from playwright.sync_api import expect

from support.waiting import wait_until
from support.words import page_says, written
from web.browsing import PHONE, live, violations, work
from web.fetching import BUSY, label_of, lying, marks, moves, page_text, press, set_up
from web.harness import tray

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
        wait_until(lambda goal=goal: marks(served).get(goal) == "fits")
    enter(served, "h1 g2")
    wait_until(lambda: marks(served).get("g2") == "refused")
    enter(served, "bxa8=N")
    wait_until(lambda: "knight" in label_of(served, "a8") or "knight" in served.notices[-1].text)
    press(served, "done")
    assert wait_until(lambda: moves(served)) == ["b7a8n"]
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
    wait_until(lambda: "fits" in marks(served).values())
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


def test_on_a_phone_the_field_is_in_view_and_keeps_a_mistyped_move(serve, device):
    served = serve(real=True, board="none", game="chess", size=8)
    page = live(device(served.take_seat(1), **PHONE))
    field = page.locator("#typed")
    for part in (field, page.locator(".board"), page.locator('[data-do="done"]')):
        expect(part).to_be_in_viewport(ratio=0.99)
    field.press_sequentially("e2 e9\n")
    expect(page.locator("#latest")).to_contain_text("e2 e9")
    expect(field).to_have_value("e2 e9")
    page.keyboard.type("d4\n")
    expect(page.locator(".cell.fits")).to_have_attribute("data-cell", "d4")
    expect(field).to_be_empty()


@pytest.mark.parametrize(("board", "real"), [("none", True), ("none", False), ("reader", False)])
@pytest.mark.parametrize(
    ("game", "texts", "state"),
    [
        ("othello", ["e6"], "to-flip"),
        ("checkers", ["11-15", "22-18", "15x22"], "to-take"),
        ("chess", ["e4", "e5", "Nf3", "Nf6", "Be2", "Be7", "O-O"], "to-carry"),
    ],
)
def test_a_tap_on_a_step_that_no_cell_senses_leaves_the_move(
    serve, board, real, game, texts, state
):
    served = serve(real=real, board=board, game=game, size=8)
    for played, text in enumerate(texts):
        wait_until(lambda played=played: page_text(served).count(f'data-moves="{played}"'))
        enter(served, text)
        wait_until(lambda: "fits" in marks(served).values())
        if text != texts[-1]:
            press(served, "done")
    move = served.match.position.read(texts[-1], "en")
    [marked] = [name for name, mark in marks(served).items() if mark == state]
    assert page_says(press(served, f"touch {marked}"), "hand.on-trust")
    press(served, "done")
    assert wait_until(lambda: served.match.moves[len(texts) - 1 :]) == [move]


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
    [wanted] = wait_until(lambda: served.told("computer"))
    wait_until(lambda: tray(page_text(served)) == [wanted.face])
    press(served, f"touch {wanted.cell}")
    assert wait_until(lambda: moves(served)) == [f"{wanted.cell} {wanted.face}"]


def test_the_second_seat_plays_tiles_and_the_menu_from_its_own_phone(serve, device):
    served = serve(real=True, board="none")
    page = live(device(served.take_seat(2), **PHONE))
    for text in ("c3 PPPP", "e5 XXXX", "c4 LPPP"):
        enter(served, text)
        press(served, "done")
        wait_until(lambda text=text: text in moves(served))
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
    expect(page.locator("#moves")).to_have_text(written("moves.none"))
