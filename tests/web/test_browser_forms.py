"""The facilitator's forms and past games, in a browser."""

import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import expect

from support.games import position, random_game
from web.browsing import PHONE, live, violations, work


def move_to_yesterday(home):
    with closing(sqlite3.connect(home / "games.sqlite3")) as database, database:
        for table, column in (("games", "started"), ("moves", "at"), ("events", "at")):
            database.execute(f"UPDATE {table} SET {column} = {column} - 86400")


def test_no_game_ends_unasked(serve, device):
    served = serve()
    page = device(served.url + "new")
    served.play("c3 PPPP")
    match = served.match
    expect(page.get_by_role("link", name="Français")).to_be_visible()
    page.locator("[name=name-1]").fill("Amina")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Leave the game in progress?")
    # Were the focus on a button, a second Enter would answer the question unread.
    expect(page.locator(":focus")).to_have_text("Quads · Player 1, Player 2 · 1 move played")
    assert served.match is match
    expect(page.get_by_role("link", name="Français")).to_have_count(0)  # It would lose the name.
    agreed = dict(page.evaluate("[...new FormData(document.forms[0])]"))
    page.get_by_role("button", name="Yes, leave it").click()
    expect(page.locator("#status")).to_contain_text("Amina is to play")

    served.play("d4 PPPP")
    match = served.match
    assert "Leave the game in progress?" in served.http.post("new", data=agreed).text
    assert served.match is match


def test_the_form_asks_after_back_too(serve, device):
    served = serve()
    page = device(served.url + "new")
    page.get_by_role("button", name="Start the game").click()
    live(page)
    served.play("c3 PPPP")
    page.go_back()
    page.get_by_role("button", name="Start the game").click()
    page.get_by_role("link", name="No, keep playing").click()
    expect(page.locator("#status")).to_contain_text("1 move played")


def test_yesterdays_game_is_continued_and_is_in_todays_report(serve, device, home):
    first = serve()
    first.start_game(name_1="Amina")
    first.play("c3 PPPP", "e5 XXXX")
    first.start_game("connect4")
    first.close()
    move_to_yesterday(home)
    served = serve()
    page = device(served.url + "games", **PHONE)
    page.get_by_role("button", name="Continue game 1").click()
    expect(live(page).locator(".board .cell:is(.played, .last)")).to_have_count(2)
    expect(page.locator("#status")).to_contain_text("Amina is to play")
    asked_for = served.told("repair")  # While the hand was laying the tiles.
    served.play("c4 LPPP")
    assert (served.told("repair"), served.told("refused")) == (asked_for, [])

    page.goto(served.url + "report")
    expect(page.get_by_label("From")).to_have_value(str(date.today()))
    expect(page.locator(".listing")).to_contain_text("0 min")
    result = page.get_by_role("cell", name="Unfinished").bounding_box()
    assert result["x"] + result["width"] <= 360
    expect(page.locator(".course")).to_contain_text("Amina")


def test_download_follows_the_dates_and_reversed_ones_can_be_mended(serve, device, home):
    served = serve()
    served.play("c3 PPPP")
    move_to_yesterday(home)
    served.start_game("connect4")
    served.play("c3 RYGV")
    page, yesterday = device(served.url + "report"), str(date.today() - timedelta(1))
    page.get_by_label("To", exact=True).fill(yesterday)
    page.get_by_role("button", name="Download").click()
    expect(page.get_by_role("alert")).to_have_text("The first day comes after the last.")
    page.get_by_label("From").fill(yesterday)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == f"tactiboard_{yesterday}.csv"
    _, *rows = Path(download.value.path()).read_text().splitlines()
    assert [row.split(",")[2] for row in rows] == ["Quads"]


def test_two_forms_keep_each_others_changes_and_a_saved_language_holds(serve, device):
    served = serve()
    mine, theirs = (device(served.url + "settings?lang=en") for _ in range(2))
    seat = live(device(served.take_seat(2)))
    theirs.get_by_label("Speech volume").fill("35")
    theirs.get_by_label("ASK may give hints").uncheck()
    theirs.get_by_text("Seat 2").first.click()
    theirs.locator("#language-2").select_option("fr")
    theirs.locator("#reading_s-2").fill("8")
    theirs.get_by_role("button", name="Save").click()
    expect(seat.locator("h1")).to_contain_text("Place 2")
    mine.get_by_label("The table’s language").select_option("fr")
    mine.get_by_role("button", name="Save").click()
    expect(mine.get_by_role("status")).to_contain_text("C’est enregistré")
    chosen = served.table.controller.preferences
    assert (chosen.language, chosen.volume_percent, chosen.hints) == ("fr", 35, False)
    assert (chosen.at(2).reading_s, chosen.at(1).reading_s) == (8, 2)


def test_settings_that_cannot_be_written_are_not_called_saved(serve, device, home):
    served = serve()
    (home / "choices.json").mkdir()
    page = device(served.url + "settings")
    page.get_by_label("Speech volume").fill("35")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("could not save them")
    expect(page.get_by_role("status")).to_have_count(0)
    (home / "choices.json").rmdir()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert "35" in (home / "choices.json").read_text()


def test_a_late_move_keeps_the_board_in_view_and_outlives_a_change_of_language(serve, device):
    served = serve()
    moves = random_game(position("quads"), 2)
    served.play(*moves)
    page = device(served.url + "games/1?move=0", **PHONE)
    page.locator(".story a").nth(len(moves) - 2).click()
    expect(page.locator(".told")).to_contain_text(f"Move {len(moves) - 1} of")
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Français").click()
    expect(page.locator(".told")).to_contain_text(f"Coup {len(moves) - 1} sur")


def test_the_course_can_be_taken_with_a_mouse(serve, device):
    served = serve(coach=True)
    page = live(device(served.url))
    work(page, "done", "done", "ask", "done")
    expect(page.locator("#coach")).to_contain_text("near left corner")
    expect(page.locator("#tray button")).to_have_count(36)
    work(page, "PPPP", "a1")
    expect(page.locator("#latest")).to_contain_text("Anna 1")
    work(page, "tidy")
    expect(page.locator(".board img")).to_have_count(0)


def test_a_wrong_setting_in_a_folded_section_is_shown_and_named(serve, device):
    served = serve()
    page = device(served.url + "settings?saved=1", **PHONE)
    seat, speed = page.get_by_text("Seat 1").first, page.locator("#cue_speed_percent-1")
    page.locator("#volume_percent").fill("40")
    seat.click()
    speed.fill("20")
    seat.click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Nothing was saved.*seat 1.* 50 "))
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_role("status")).to_have_count(0)
    expect(speed).to_be_focused()
    assert violations(page) == []
    speed.fill("70")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_be_visible()
    saved = served.table.controller.preferences
    assert (saved.volume_percent, saved.at(1).cue_speed_percent) == (40, 70)


def test_settings_names_only_those_who_play(serve, device):
    served = serve()
    served.start_game(name_1="Amina", name_2="Ben", computer_2="on")
    seats = device(served.url + "settings").locator(".seat-settings summary")
    expect(seats).to_have_text(["Seat 1 · Amina", "Seat 2 · The computer", "Seat 3", "Seat 4"])
