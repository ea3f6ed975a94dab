"""A puzzle, a lesson, a repair and the computer's move are all drawn from the table's guidance."""

import re

import pytest
from playwright.sync_api import expect

from support.games import random_game
from support.waiting import wait_until
from support.words import page_says, player, spoken, written
from tactiboard.model.events import Recall
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell
from tactiboard.model.progress import Step, learner
from web.browsing import LAPTOP, PHONE, cell, live, violations, work
from web.fetching import label_of, lying, marks, on_offer, page_text, press, with_bonus
from web.harness import PILE

# How much of an element's first `length` characters its scrolling box hides, in pixels.
HIDDEN = """(said, length) => {
    const range = new Range();
    range.setStart(said.firstChild, 0);
    range.setEnd(said.firstChild, length);
    const text = range.getBoundingClientRect();
    const box = said.closest(".latest").getBoundingClientRect();
    return Math.max(0, box.top - text.top, text.bottom - box.bottom);
}"""

CUT_OFF = """() => [...document.querySelectorAll("#status, #coach, #tools button")]
    .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1)
    .map((box) => box.innerText)"""


def guidance(served):
    return served.table.controller.guidance


def begin_puzzle(served, seat=1):
    served.do(f"select {seat} practice win")
    wait_until(lambda: re.search(r'class="cell (wanted|to-take)', page_text(served)))


def set_up_puzzle(served):
    begin_puzzle(served)
    while not guidance(served).judges:
        press(served, "tidy")


def solution(served):
    shown = guidance(served)
    start = shown.announcer.match.position
    return next(m for m in start.plain_moves(shown.given) if start.after(m).winner == start.mover)


@pytest.mark.parametrize(("language", "seat"), [("en", None), ("fr", 1)])
def test_on_a_phone_the_computers_move_stays_in_view_when_it_scores(serve, device, language, seat):
    served = serve(game="connect4", size=8, computers=(2,), seed=5, language=language)
    page = live(device(served.take_seat(seat) if seat else served.url, **PHONE))
    while not (served.match.position.completed and served.match.positions[-2].mover == 2):
        if (now := served.match.position).mover == 2:
            press(served, "computer")
            continue
        press(served, "draw")
        [drawn] = on_offer(served)
        move = next(each for each in now.plain_moves((drawn,)) if each.cell not in now.board)
        press(served, f"touch {move.cell}", "done")
    played, said = served.told("played")[-1].text, page.locator("#latest .said").first
    expect(page.locator("#latest")).to_contain_text(served.told("mission")[-1].text)
    expect(said).to_have_text(played)
    assert said.evaluate(HIDDEN, len(played)) < 2

    tile = page.locator(".in-mission .well").first
    style = "(each, [part, name]) => parseFloat(getComputedStyle(each, part)[name])"
    assert tile.bounding_box()["width"] >= 33
    for badge in ("::before", "::after"):
        width = page.locator(".in-mission.last .well").evaluate(style, [badge, "width"])
        assert width < tile.bounding_box()["width"] / 3
    assert page.locator(".column").first.evaluate(style, ["::before", "fontSize"]) >= 12


def test_the_winning_move_is_not_pushed_out_by_the_turning_point(serve):
    served = serve(game="connect4", coach=True)
    *moves, last = random_game(served.match.position, 3)
    served.play(*moves)
    with served.stream() as stream:
        served.play(last)
        [point] = wait_until(lambda: served.told("turning-point"))
        stream.read_until(point.text)
    box = stream.updates[-1]["latest"]
    assert re.findall(r">([^<]+)</span>", box)[0] == served.told("played")[-1].text


def test_on_a_reader_a_puzzle_takes_the_place_of_the_game(serve, device):
    served = serve(board="reader", game="four")
    for name in ("a1", "b1", "a2", "b2"):
        press(served, f"pick {on_offer(served)[0]}", f"touch {name}", "done")
    page = live(device(served.url, **PHONE))
    begin_puzzle(served)
    expect(page.locator(".cell.to-take")).to_have_count(4)
    page.get_by_role("button", name="Clear the board").click()
    expect(page.locator(".cell.to-take")).to_have_count(0)

    step = wait_until(lambda: (step := guidance(served).waiting.step) and step.face and step)
    expect(page.locator(".cell.wanted")).to_have_attribute("data-cell", str(step.cell))
    expect(page.locator("#tray button")).to_have_attribute("data-face", str(step.face))
    assert violations(page) == []
    work(page, str(step.face), str(step.cell))
    expect(cell(page, step.cell)).to_have_class(re.compile("played"))
    page.get_by_role("button", name="Set it all up").click()
    expect(page.locator("#coach")).to_contain_text(spoken("puzzle.win"))
    expect(page.locator(".cell.played")).to_have_count(len(guidance(served).target))


def test_a_puzzle_has_its_own_missions_and_tile_and_every_tap_is_answered(serve, device):
    served = serve(game="connect4", size=8, computers=(2,), missions=PILE)
    served.play("c3 YRRY")
    page = live(device(served.url, **PHONE))
    missions = page.locator("#missions li")
    of_the_game = missions.all_inner_texts()
    set_up_puzzle(served)
    shown, words = guidance(served), served.table.words
    expect(missions).to_have_text([words.say(card) for card in shown.missions])
    assert missions.all_inner_texts() != of_the_game
    expect(page.locator("#tray button")).to_have_count(1)
    expect(page.locator("#tray button")).to_have_attribute("data-face", str(shown.given[0]))

    move, taken = solution(served), min(shown.target)
    work(page, str(move.cell))
    expect(page.locator("#latest")).to_have_text(written("hand.take-first"))
    assert lying(served) == shown.target
    said = served.act("touch", cell=str(taken)).json()
    assert said["shown"]
    assert page_says(said["said"], "hand.lifted", cell=taken)
    work(page, str(taken))
    assert lying(served) == shown.target

    press(served, f"pick {move.face}", f"touch {move.cell}", "done")
    expect(page.locator("#latest")).to_contain_text(spoken("puzzle.solved"))
    work(page, "menu")
    expect(missions).to_have_text(of_the_game)


@pytest.mark.parametrize(
    ("game", "board"),
    [
        ("chess", "presence"),
        ("chess", "none"),
        ("checkers", "hall"),
        ("othello", "polarity"),
        ("quads", "reed"),
        ("quads", "none"),
        ("four", "presence"),
    ],
)
def test_a_puzzle_is_set_up_solved_and_left_from_the_page(serve, game, board):
    served = serve(game=game, board=board, size=6 if game in ("quads", "four") else 8)
    set_up_puzzle(served)
    assert marks(served) == {}
    assert page_text(served).count('class="cell played') == len(guidance(served).target)
    assert served.act("type", move=str(solution(served))).status_code == 200
    wait_until(lambda: "fits" in marks(served).values())
    press(served, "done")
    assert served.told("puzzle")[-2].fields["solved"]
    press(served, "menu", "tidy", "tidy")
    assert marks(served) == {}
    assert board == "none" or lying(served) == served.match.position.board


def test_the_computers_turn_names_its_button_and_a_cover_is_called_one(serve, device, stacked):
    served = serve(game="connect4", coach=True)
    cover = with_bonus(served, "cover")
    stacked("RYGV", str(cover))
    served.start_game("connect4")
    press(served, "draw", "touch c3", "done", "draw", "touch c3", "done")
    page = live(device(served.url, **PHONE))
    expect(page.locator("#log")).to_contain_text(spoken("played.cover", who=player(1), cell="c3"))

    served.start_game("quads", computer_1="on")
    for part in ("#status", "#coach", "#announcer"):
        expect(page.locator(part)).to_contain_text(written("teach.computer"))
    [wanted] = wait_until(lambda: served.told("computer"))
    expect(page.locator(".cell.wanted")).to_have_attribute("data-cell", wanted.cell)
    expect(page.locator("#tray .asked")).to_have_attribute("data-face", wanted.face)
    work(page, wanted.cell)
    expect(page.locator("#coach")).not_to_contain_text(written("teach.computer"))


def test_a_capture_by_the_computer_is_drawn_before_it_is_made(serve):
    served = serve(board="none", size=8, real=True)
    served.start_game("chess", chess_fen="7k/8/8/8/8/8/6q1/7K w - - 0 1", computer_1="on")
    wait_until(lambda: marks(served) == {"h1": "to-move", "g2": "to-replace"})
    queen, king = (Phrase(f"game.chess.piece.{piece}") for piece in ("black-queen", "white-king"))
    there, wanted = written("cell.to-replace", cell="g2"), written("cell.goal", face=king)
    assert label_of(served, "g2") == f"{there} {written(queen.key)}. {wanted}"
    press(served, "touch g2")
    wait_until(lambda: served.told("played"))


def test_put_the_board_right_takes_its_orders_off_the_page(serve, device):
    served = serve(coach=True)
    served.play("c3 PPPP", "e3 XXXX")
    page = live(device(served.url, **PHONE))
    served.do("lift c3")
    wait_until(lambda: served.do("wait 10") or served.told("reminder"))
    expect(page.locator("#coach")).to_contain_text(f"{written('column.c')} 3")
    expect(page.locator("#tray .asked")).to_have_attribute("data-face", "PPPP")
    work(page, "tidy")
    expect(page.locator("#log")).to_contain_text(served.told("restored")[0].text)
    for part in ("#latest", "#coach", "#status"):
        expect(page.locator(part)).not_to_contain_text(served.told("repair")[0].text[:20])


def test_a_lesson_is_drawn_and_worded_at_the_other_seat_but_not_announced_there(serve, device):
    served = serve()
    served.start_game(name_2="Ben")
    page = live(device(served.take_seat(1), **PHONE))
    served.do("select 2 course")
    wait_until(lambda: served.do("ask 2", "done 2") or guidance(served).cell)
    expect(page.locator(".cell.spot")).to_have_attribute("data-cell", str(Cell(0, 0)))
    expect(page.locator("#status .turn")).to_have_text(written("status.learner", who="Ben"))
    task = page.locator("#log .said").first
    expect(task).to_have_attribute("data-cue", "lay")
    expect(page.locator("#latest .said").last).to_have_text(task.inner_text())
    assert task.inner_text() not in page.text_content("#announcer")


@pytest.mark.parametrize("is_own_page", [False, True])
def test_the_vibration_drill_draws_each_rhythm_on_a_phones_first_screen(serve, device, is_own_page):
    served = serve(language="fr")
    name, before = "Marie-Christine de la Fontaine", (Step.BUTTONS, Step.CELLS, Step.MARKS)
    served.start_game(name_2=name)
    served.table.submit(Recall({learner(name, 2): tuple(step.key("quads") for step in before)}))
    page = live(device(served.take_seat(2) if is_own_page else served.url, **PHONE))
    served.do("select 2 course", "ask 2")
    strip = page.locator("#status [data-motor='2']")
    for cue in ("fits", "no", "turn"):
        strip.evaluate("(motor) => motor.replaceChildren()")
        work(page, "done")
        expect(page.locator("#latest .said").last).to_have_attribute("data-cue", cue)
        for pulse in (strip.locator("b").first, strip.locator("b").last):
            expect(pulse).to_be_in_viewport(ratio=1)
    assert violations(page) == []


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_puzzles_orders_and_buttons_are_whole(serve, device, screen):
    served = serve(game="connect4", size=8, computers=(2,), language="fr")
    page = live(device(served.url, **screen))
    begin_puzzle(served)
    wanted = served.table.words.say(guidance(served).waiting.step.cell)
    expect(page.locator("#status .turn")).to_contain_text(wanted)
    assert page.evaluate(CUT_OFF) == []
    work(page, "tidy")
    expect(page.locator("#coach")).to_contain_text(served.told("puzzle")[-1].text)
    assert page.evaluate(CUT_OFF) == []


def test_the_menus_words_go_when_it_closes(serve, device):
    served = serve()
    served.play("c3 PPPP")
    page = live(device(served.url))
    work(page, "menu")
    for choice in ("games", "resign"):
        page.locator(f'[data-item="{choice}"]').first.click()
    page.locator('[data-item="resign"][data-value="yes"]').click()
    expect(page.locator("#latest")).to_contain_text(wait_until(lambda: served.told("over"))[0].text)
    expect(page.locator('#latest [data-cue="menu"]')).to_have_count(0)


def test_a_trial_hides_the_flips_of_the_last_move(serve):
    served = serve(game="othello", size=8)
    served.act("type", move="e6")
    press(served, "done")
    assert marks(served) == {"e6": "last", "e5": "flipped"}
    press(served, "touch f4")
    assert marks(served) == {"e6": "last", "f4": "fits", "e4": "to-flip"}


def test_the_menu_leaves_the_board_in_view_and_closes(serve, device):
    served = serve(board="presence", size=10, game="draughts", language="fr")
    page = live(device(served.url, **PHONE))
    menu, button = page.locator("#menu"), page.locator('#tools [data-do="menu"]')
    place = button.bounding_box()
    work(page, "menu")
    menu.locator('[data-item="sound"]').tap()
    menu.locator('[data-item="language"]').tap()
    expect(menu.locator('[data-value="en"]')).to_be_visible()
    for part in (page.locator(".board"), *menu.locator("[aria-current], .heading").all()):
        expect(part).to_be_in_viewport(ratio=0.99)
    sheet = menu.bounding_box()
    assert sheet["y"] + sheet["height"] <= page.locator(".board").bounding_box()["y"]
    assert button.bounding_box() == pytest.approx(place, abs=1)
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    work(page, "menu", "close")
    expect(menu).to_be_hidden()
    assert served.act("select", item="sound").status_code == 409
