"""Past games, and the report."""

import csv
import io
import re
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from benchmarks.history import fill
from support.games import position, random_game
from support.words import named, page_says, says, written
from tactiboard.model.events import Recall
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Face, Move
from tactiboard.sim.scripts import making
from tactiboard.storage import archive
from tactiboard.storage.saved_game import read_game
from tactiboard.web.pages import history


def spreadsheet(served, query="", separator=","):
    text = served.http.get(f"report.csv{query}").content.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=separator))


def test_the_report_counts_what_happened(serve):
    served = serve()
    assert page_says(served.http.get("report"), "report.no-game")
    served.do("put c3 LPXP", "lift c3", "wait 65")
    while len(served.told("hint")) < 2:  # The solver may not be ready at the first press.
        served.do("ask 1")
    served.play("c3 PPPP")
    served.do("put c4 XXXX", "lift c4", "put c2 XXXX", "lift c2")
    served.play("e5 XXXX")
    headings, row = spreadsheet(served)
    figures = dict(zip(headings, row, strict=True))
    assert 65 < int(figures.pop("Duration in seconds")) < 80
    day = figures.pop("Started")[:10]
    assert figures == {
        "Number": "1",
        "Game": "Quads",
        "Board": "simulated",
        "Players": "Player 1, Player 2",
        "Result": "Unfinished",
        "Moves": "2",
        "Trials": "5",
        "Hints": "2",
        "Taken back": "0",
        "Refusals": "3",
        "Refused: Neutral tiles side by side": "2",
        "Refused: A neutral tile comes first": "1",
        "Seat 1": "Player 1",
        "Seat 2": "Player 2",
        "Seat 3": "",
        "Seat 4": "",
    }
    assert headings[-5:-3] == ["Refused: A neutral tile comes first", "Seat 1"]
    totals = dict(re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", served.http.get("report").text))
    assert [totals[name] for name in ("Games", "Trials", "Refusals", "Hints")] == list("1532")
    assert spreadsheet(served, "?lang=fr", ";")[1][5] == "Inachevée"
    assert len(spreadsheet(served, f"?from={day}&to={day}")) == 2
    assert len(spreadsheet(served, f"?from={date.max}")) == 1
    assert len(spreadsheet(served, f"?to={date.min}")) == 1


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "a;=1+1", 'a,"=1"', "＝1"])
def test_no_name_becomes_a_formula_however_the_file_is_split(serve, name):
    served = serve()
    served.start_game(name_1=name, name_2=f"{name}2")
    served.play("c3 PPPP")
    assert spreadsheet(served)[1][4].replace("'", "") == f"{name}, {name}2"
    for language in ("en", "fr"):
        for separator in ",;":
            cells = spreadsheet(served, f"?lang={language}", separator)[1]
            assert not [each for each in cells if each.lstrip(' "').startswith(tuple("=+-@＝"))]


def test_past_games_are_listed_newest_first_and_shown_move_by_move(serve, monkeypatch):
    monkeypatch.setattr(history, "GAMES_A_PAGE", 1)
    served = serve()
    served.play("c3 PPPP", "e5 XXXX")
    served.start_game("connect4")
    served.play("c3 RYGV")
    for path, listed in [
        ("games", f"2. {written('game.connect4')}"),
        ("games?skip=1", f"1. {written('game.quads')}"),
    ]:
        assert re.findall(r">(\d\. .*?)</a>", served.http.get(path).text) == [listed]
    for move, faces in enumerate([[], ["PPPP"], ["XXXX", "PPPP"]]):
        page = served.http.get(f"games/1?move={move}").text
        assert re.findall(r"/tiles/quads/(\w+)", page) == faces
    assert f"{written('cell.last', cell='e5')} {named(Face.parse('XXXX'))}" in page


def test_bad_requests_for_the_past_name_their_cause(serve, home):
    served = serve()
    served.play("c3 PPPP")
    for path, status, cause in [
        ("games/2", 404, "no game with this number"),
        ("games/" + "9" * 30, 404, "no game with this number"),
        ("games/1?move=2", 400, "from 0 to 1"),
        ("report?from=soon", 400, "“soon” is not a date"),
        ("report?from=2030-01-02&to=2030-01-01", 400, "first day comes after the last"),
    ]:
        response = served.http.get(path)
        assert (response.status_code, cause in response.text) == (status, True), path
    for path in home.glob("games.sqlite3*"):
        path.unlink()
    (home / "games.sqlite3").write_text("no database " * 100)
    assert page_says(served.http.get("games"), "error.archive")
    assert not served.told("warning")


def rewrite_setup(home, number, old, new):
    with closing(sqlite3.connect(home / "games.sqlite3")) as database, database:
        change = "UPDATE games SET setup = replace(setup, ?, ?) WHERE id = ?"
        database.execute(change, (old, new, number))


def test_a_page_of_past_games_reads_no_more_games_than_it_shows(serve, home, monkeypatch):
    home.mkdir()
    fill(home, 200)
    served, read = serve(), []
    monkeypatch.setattr(archive, "read_game", lambda *a: read.append(a) or read_game(*a))
    assert (
        served.http.get("games?skip=100").text.count(written("games.won", who=""))
        == history.GAMES_A_PAGE
    )
    assert len(read) == history.GAMES_A_PAGE + 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"quads"', '"gone"', "not-installed"), ("{", "[", "damaged")],
    ids=["plug-in", "damage"],
)
def test_a_game_that_cannot_be_opened_is_listed_with_the_cause(serve, home, old, new, cause):
    served = serve()
    served.do("put a1 LPPP", "lift a1")
    served.play("c3 PPPP")
    served.start_game()
    rewrite_setup(home, 1, old, new)
    for path, status in (("games", 200), ("report", 200), ("report.csv", 200), ("games/1", 409)):
        response = served.http.get(path)
        key = f"games.{cause}" if status == 200 else f"error.{cause}"
        assert (response.status_code, bool(page_says(response, key))) == (status, True), path
    assert served.http.post("games/1/continue").status_code == 409
    assert not served.told("warning")


@pytest.mark.parametrize("board", ["hall", "reed"])
def test_a_stored_game_goes_on_with_its_tiles_and_only_on_a_board_that_holds_it(serve, board):
    large = serve(game="connect4", size=8)
    large.play("d4 RYGV")
    large.close()
    first, moves = serve(), random_game(position("quads"), 2)
    first.play(*moves[:-1])
    first.close()
    served = serve(board=board, game="connect4")
    assert "--size 8" in served.http.post("games/1/continue").text
    for _ in range(2):
        assert served.http.post("games/2/continue").status_code == 303
    served.do("wait 3", *making(served.match.position, Move.parse(moves[-1]), pad=board == "reed"))
    assert list(map(str, served.match.moves)) == moves
    assert (len(served.told("resumed")), served.told("refused")) == (1, [])
    # The table asks for the tiles until the hand has laid them, and not after that.
    assert served.told("repair")[-1].t < served.told("resumed")[0].t + 1000
    assert page_says(served.http.post("games/2/continue"), "error.game-over")


def test_a_past_game_names_a_cover(serve):
    served = serve(game="connect4")
    cover = next(face for face in served.match.position.spare if face.bonus == "cover")
    served.play("c3 RYGV", f"c3 {cover}")
    page = served.http.get("games/1").text
    assert says(page, "played.cover", cell="c3")
    assert page_says(page, "cell.covered", cell="c3")


def test_the_report_gives_each_named_players_steps_of_the_course(serve):
    served = serve()
    served.table.submit(Recall({"name:amina": ("buttons", "marks:quads", "rules:four")}))
    served.start_game(name_1="Amina")
    served.play("c3 PPPP")
    rows = re.findall(r"<bdi>(.*?)</bdi>.*?<td>.*?<td>(.*?)<", served.http.get("report").text, re.S)
    assert rows == [
        ("Amina", f"{written('course.step.buttons')}, {named(Phrase('course.step.marks'))}")
    ]
