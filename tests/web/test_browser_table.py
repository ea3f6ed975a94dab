"""The Table page, as a newcomer works it with a mouse or a finger."""

import re

import pytest
from playwright.sync_api import expect

from support.games import position, random_game
from support.waiting import wait_until
from tactiboard.games import GAMES
from tactiboard.model.notation import Cell, Face, Move
from web.browsing import LAPTOP, PHONE, PLACES, cell, live, work
from web.harness import PILE


def test_left_and_right_are_as_each_page_draws_them(serve, device):
    served = serve()
    served.play("c3 PPPP", "e3 XXXX", "c4 LPPP")
    table, seat = live(device(served.url)), live(device(served.take_seat(2)))
    served.do("put b3 PDPP")
    assert "On the left" in served.told("refused")[0].text
    for page, side in ((table, "right"), (seat, "left")):
        expect(page.locator("#latest")).to_contain_text(f"On the {side}")
        bar, tile = page.locator(".clash").bounding_box(), cell(page, "b3").bounding_box()
        assert (bar["x"] > tile["x"] + tile["width"] / 2) == (side == "right")

    work(table, "b3", "put-down")
    while not (
        hints := [hint for hint in served.told("hint") if hint.fields["topic"] == "hint-tile"]
    ):
        work(table, "ask")
    expect(table.locator("#latest")).to_contain_text("You need this tile")
    said = table.locator("#latest").inner_text().lower()
    column, row = re.search(r" on (\w)\w+ (\d)", said).groups()
    assert said.strip() != hints[0].text.lower()
    # To the letter: try each tile each way round, until the hand holds what the hint describes.
    words = served.table.words
    faces = (face for design in served.match.position.tray() for face in design.rotations())
    face = next(face for face in faces if f": {words.say(face)}." in said)
    work(table, str(face), *["turn"] * face.design.quarters_to(face))
    expect(table.locator(".held")).to_contain_text(words.say(face))
    work(table, column + row)
    expect(table.locator("#latest")).to_contain_text("fits.")


@pytest.mark.parametrize("game", GAMES)
def test_any_game_shows_its_rules_and_is_played_against_the_computer(serve, device, game):
    size = max(6, GAMES[game].smallest_size)
    board = "hall" if size <= 8 else "presence"
    served = serve(game=game, board=board, size=size, computers=(2,), level=1, coach=True)
    page = live(device(served.url, **LAPTOP))
    words, rules = served.table.words, GAMES[game]
    for phrase in (rules.goal(), *rules.rules()):
        expect(page.locator("#rules")).to_contain_text(words.sentence(phrase))
    expect(page.locator("#coach")).to_contain_text(served.told("welcome")[0].text)
    if not rules.squares:
        expect(page.get_by_role("columnheader", name="Cesar")).to_be_visible()
    assert page.locator("#tray .neutral").count() == (2 if game == "quads" else 0)
    assert ("6×6" in page.locator("#status").inner_text()) == (rules.usual_size > size)
    while served.match.position.mover == 1:
        if (move := served.match.position.plain_moves()[0]).origin:
            work(page, str(move.origin), str(move.cell), "done")
            continue
        work(page, "draw" if served.match.position.draws else first_in_tray(page))
        cells = ["c2", "c3"] if game == "othello" else ["c4" if served.match.moves else "c3"]
        work(page, *cells, "done")
    before = len(served.match.moves)
    while len(served.match.moves) == before:
        work(page, "computer")
    expect(page.locator(".cell.last")).to_have_count(1)
    assert not re.search(r"\b[a-z]+\.[a-zA-Z]{2,}", page.locator("main").inner_text())


def first_in_tray(page):
    return page.locator("#tray button").first.get_attribute("data-face")


@pytest.mark.parametrize(
    ("screen", "language"), [(PHONE, "fr"), (LAPTOP, "en")], ids=["phone", "laptop"]
)
def test_nothing_moves_and_a_double_click_is_one_press(serve, device, screen, language):
    served = serve(game="connect4", size=8, computers=(2,), language=language, coach=True)
    page = live(device(served.url, **screen))
    places = page.evaluate(PLACES)

    def double_click(verb):
        page.locator(f'#tools [data-do="{verb}"]').dblclick(delay=150)
        expect(page.locator("main.working")).to_have_count(0)
        assert page.evaluate(PLACES) == places

    for name in ("d4", "d5"):
        double_click("draw")
        work(page, name)
        double_click("done")
    assert (len(served.match.moves), served.told("declined")) == (2, [])
    assert not re.search("rien à piocher|nothing to draw", page.text_content("#announcer"))
    served.do("lift d4", "break a1", "wait 9")
    expect(page.locator("#status .problem")).to_be_visible()
    assert page.evaluate(PLACES) == places
    served.do("menu")
    expect(page.locator("#menu")).to_be_visible()
    assert page.evaluate(PLACES)[1:] == places[1:]  # On a phone, the board makes room.


def test_board_answer_and_buttons_fit_a_phone(serve, device):
    simulated = serve(game="connect4", board="reed", computers=(2,), language="fr")
    page = device(simulated.url, **PHONE)
    for url in (simulated.url, simulated.take_seat(1)):
        page.goto(url)
        expect(page.locator("#missions li")).to_have_count(2)
        for part in page.locator(".board, .latest, #missions, #tools button, #tray").all():
            box = part.bounding_box()
            assert box["y"] + box["height"] <= 640, part
            assert box["x"] + box["width"] <= 360, part


def test_turn_turns_the_tile_that_the_table_names(serve, device):
    served = serve()
    served.play("c3 PPPP", "e3 XXXX", "c4 LPPP")
    page = live(device(served.url))
    served.do("lift c4", "put c4 PPLP", "put b3 PPPD", "wait 3")
    expect(page.locator("#status")).to_contain_text("Turn the tile on Cesar 4 half way round")
    work(page, "turn", "turn")
    expect(page.locator("#log")).to_contain_text("The board is in order")
    assert served.sim.gestures.hands.lying[Cell.parse("b3")] == Face.parse("PPPD")


def test_a_reed_board_takes_a_turn_bonus_and_the_page_draws_what_was_laid(serve, device):
    served = serve(game="connect4", board="reed")
    bonus = next(face for face in served.match.setup.tiles.copies if face.bonus == "turn")
    served.do("put pad RYGV", "lift pad", "put c3 RYGV", "done 1")
    served.do(f"put pad {bonus}", "lift pad", f"put c4 {bonus}")
    page = live(device(served.url))
    work(page, "c3", "turn", "c3", "done")
    assert served.match.moves[-1] == Move.parse(f"c4 {bonus} c3 VRYG")
    expect(cell(page, "c3")).to_contain_text("turned by the move")

    served.do("put pad YRRY", "lift pad", "put d3 YYRR")
    expect(cell(page, "d3")).to_contain_text("not as the board believes")
    expect(cell(page, "d3").locator("img")).to_have_attribute("src", re.compile("YYRR"))
    work(page, "pad", "done")
    assert served.match.moves[-1] == Move.parse("d3 YYRR")


def test_show_to_the_pad_fetches_the_tile_that_was_laid_without_it(serve, device):
    served = serve(board="reed")
    page = live(device(served.url))
    work(page, "PPPP", "c3")
    expect(page.locator("#latest")).to_contain_text("pad")
    work(page, "pad")
    expect(page.locator("#latest")).to_contain_text("Cesar 3 fits.")


def test_the_board_shows_a_completed_mission_and_a_removed_tile(serve, device):
    served = serve(game="connect4", missions=PILE)
    page = live(device(served.url))
    served.play("c3 YRRY", "d3 RGGR")
    expect(page.locator(".in-mission")).to_have_count(2)
    bonus = next(face for face in served.match.position.spare if face.bonus == "remove")
    served.play(f"d4 {bonus} c3")
    expect(page.locator(".removed")).to_have_text("Cesar 3, emptied by the move.")
    expect(page.locator(".in-mission")).to_have_count(0)


def test_a_new_game_through_the_menu_has_an_empty_board_and_the_same_names(serve, device):
    served = serve()
    served.start_game(name_1="Amina", name_2="Ben")
    served.play(*random_game(position("quads"), 2))
    page = live(device(served.url, **LAPTOP))
    work(page, "menu")
    menu = page.locator("#menu")
    for name in ("Learn and practise", "Hints"):
        menu.get_by_role("button", name=name).click()
    expect(menu.locator("[aria-current]")).to_have_text(["Hints", "On"])
    for name in ("Go back", "Start or end a game", "New game"):
        menu.get_by_role("button", name=name).click()
    expect(page.locator(".board img")).to_have_count(0)
    expect(page.locator("#status")).to_contain_text("Amina is to play")
    work(page, "menu")
    menu.get_by_role("button", name="Start or end a game").click()
    menu.get_by_role("button", name="Game", exact=True).click()
    menu.get_by_role("button", name="Connect 4").click()
    expect(page.locator("#rules")).to_contain_text("Rules of Connect 4")


def test_a_click_puts_a_leftover_tile_away(serve, device):
    served = serve()
    served.play("c3 PPPP", "e5 XXXX")
    served.do("select 1 new-game start")
    page = live(device(served.url))
    work(page, "c3", "e5")
    assert not served.sim.gestures.hands.lying
    expect(page.locator(".held")).to_contain_text("Your hand is empty")


def test_taking_back_asks_first_and_takes_one_move(serve, device):
    served = serve(real=True)
    served.play("c3 PPPP", "e5 XXXX")
    page = live(device(served.url))
    page.locator("#take-back").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
    page.locator("#take-back").dblclick()
    expect(page.get_by_role("dialog")).to_contain_text("Player 2 played Eva 5.")
    assert len(served.match.moves) == 2
    page.get_by_role("button", name="Yes, take it back").dblclick()
    expect(page.locator("#status")).to_contain_text("1 move played")
    assert len(served.told("undone")) == 1


def test_a_call_for_the_facilitator_stands_until_the_next_move(serve, device):
    served = serve(real=True)
    table, seat = live(device(served.url)), live(device(served.take_seat(2), **PHONE))
    seat.get_by_role("button", name="Call the facilitator").tap()
    wait_until(lambda: served.told("signal"))
    served.do("ask 1")
    expect(table.locator("#status .problem")).to_have_text("Player 2 calls the facilitator.")
    served.play("c3 PPPP")
    expect(table.locator("#status .problem")).to_have_count(0)


def test_a_seats_page_does_not_open_on_words_for_another_seat(serve, device):
    served = serve(real=True)
    urls = {seat: served.take_seat(seat) for seat in (1, 2)}
    wait_until(lambda: len(served.told("seat-page")) == 2)
    served.play("c3 PPPP")
    served.do("put e5 XXXX")
    played, turn, fits = (served.told(kind)[-1].text for kind in ("played", "turn", "fits"))
    for seat, latest in ((2, [fits]), (1, [played, turn])):
        page = live(device(urls[seat]))
        expect(page.locator("#log")).to_contain_text(fits)
        expect(page.locator("#latest .said")).to_have_text(latest)


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_longest_missions_and_a_long_name_are_not_cut_off(serve, device, screen):
    served = serve(game="connect4", missions=("ell-V", "line-V", *PILE[:2]), language="fr")
    page = device(served.take_seat(1), **screen)

    def bottom(part):
        box = page.locator(part).bounding_box()
        return box["y"] + box["height"]

    expect(page.locator("#missions li")).to_have_count(2)
    assert bottom("#missions ul") <= bottom("#missions")
    served.start_game(name_1="Marie-Christine de la Fontaine")
    page = device(served.take_seat(1), **screen)
    expect(page.locator(".turn")).to_have_text("Marie-Christine de la Fontaine doit jouer.")
    assert bottom(".turn") <= bottom("#status")
