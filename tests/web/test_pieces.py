"""Games whose pieces start on the board, and are flipped, moved or taken."""

import importlib
from dataclasses import dataclass, replace
from enum import StrEnum

import pytest
from playwright.sync_api import expect

from support.programs import ROOT
from support.waiting import wait_until
from support.words import page_says, written
from tactiboard.games import GAMES, Cell, Face, Ply, State, TileSet, changed
from tactiboard.model.messages import Phrase
from tactiboard.model.tiles.tileset import Tile
from web.browsing import LAPTOP, PHONE, PLACES, cell, live, tab_to, violations, walk_to, work
from web.fetching import lying, marks, press, touch
from web.harness import tray

PAWN, QUEEN, ROOK = map(Face, ("white-pawn", "white-queen", "black-rook"))
A1, B2 = Cell(0, 0), Cell(1, 1)


@dataclass(frozen=True, kw_only=True)
class Promoting(State):
    """A pawn takes the rook in its place, and becomes a queen."""

    def legal_moves(self):
        yield Ply("a1xb2", {B2: QUEEN, A1: None}, A1)

    def after(self, move):
        return replace(self, board=changed(self.board, move.changes), over=True)


@pytest.fixture
def pegs(monkeypatch):
    """Installs the example of peg solitaire, with any changes."""
    monkeypatch.syspath_prepend(ROOT / "docs" / "example-pegs")

    def install(**changes):
        game = replace(importlib.import_module("tactiboard_pegs").PEGS, **changes)
        monkeypatch.setitem(GAMES._loaded, game.name, game)
        monkeypatch.setitem(GAMES._entries, game.name, GAMES._entries["quads"])
        return game

    return install


@pytest.mark.parametrize("board", ["hall", "reed"])
def test_a_disc_is_laid_and_flipped_with_one_click_each(serve, board):
    served = serve(board=board)
    served.start_game("othello")
    assert lying(served) == served.match.position.board != {}
    touch(served, "a1", "c2")
    assert marks(served) == {"c2": "fits", "c3": "to-flip"}
    to_flip = written("status.to-flip", cells="c3")
    black, white = (Phrase(f"game.othello.piece.{shade}-disc") for shade in ("black", "white"))
    assert to_flip in served.http.get("").text
    assert touch(served, "c3") == written("hand.flipped", cell="c3", face=black)
    assert marks(served) == {"c2": "fits", "c3": "flipped"}
    assert tray(served.http.get("").text) == ["black-disc"]
    assert touch(served, "c3") == f"{written('hand.flipped', cell='c3', face=white)} {to_flip}"
    press(served, "touch c3", "done")
    assert list(map(str, served.match.moves)) == ["c2"]

    served.act("take-back", moves=1)
    touch(served, "c2", "c3")
    assert (lying(served), marks(served)) == (served.match.position.board, {})
    assert page_says(served.http.get("games/1?move=0"), "games.start")


@pytest.mark.parametrize(
    ("board", "again"), [("hall", ("menu", "done", "done")), ("reed", ("tidy",))]
)
def test_a_whole_game_against_the_computer_and_the_next_one_set_up(serve, board, again):
    served = serve(game="othello", board=board, computers=(2,), level=1, coach=True)
    first = served.match
    while not (position := first.position).over:
        if position.mover == 1:
            touch(served, *position.plain_moves()[0].changes)
        press(served, "done" if position.mover == 1 else "computer")
    assert lying(served) == position.board
    assert served.told("refused") == served.told("declined") == []
    served.do("wait 10")
    press(served, *again)
    assert served.match is not first
    assert lying(served) == served.match.position.board == first.positions[0].board


@pytest.mark.parametrize("board", ["hall", "reed", "reader"])
def test_a_peg_is_moved_and_the_one_that_it_jumps_is_taken(serve, pegs, board):
    served = serve(game=pegs().name, players=1, board=board)
    assert 'data-do="turn"' not in served.http.get("").text
    touch(served, "d1", "b1")
    assert marks(served) == {"b1": "fits", "c1": "to-take", "d1": "vacated"}
    if board != "reader":
        assert touch(served, "c1") == written("hand.taken-off", cell="c1")
    press(served, "done")
    assert list(map(str, served.match.moves)) == ["d1-b1"]


def test_a_piece_takes_another_in_its_place_and_is_promoted(serve, pegs):
    names = StrEnum("Piece", {face.marks: face.marks for face in (PAWN, QUEEN, ROOK)})
    game = pegs(pieces=names, start=lambda s: Promoting(setup=s, board={A1: PAWN, B2: ROOK}))
    codes = (2, 2, 1, 0), (2, 1, 1, 1), (2, 2, 2, 1)
    vars(game)["tiles"] = TileSet(tuple(map(Tile, (PAWN, QUEEN, ROOK), codes)))
    served = serve(game=game.name, players=1)
    press(served, "touch a1", "pick white-queen", "touch b2", "done")
    assert served.match.position.board == lying(served) == {B2: QUEEN}
    assert page_says(served.http.get("games"), "games.unsolved")


def test_the_computer_plays_a_game_for_one(serve, pegs):
    served = serve()
    assert served.start_game(pegs().name, 1, computer_1="on").status_code == 303
    wait_until(lambda: "to-move" in marks(served).values())
    press(served, "computer")
    assert len(served.match.position.board) == len(lying(served)) == 14


def test_a_game_whose_pieces_would_be_off_the_board_is_not_offered(serve, pegs):
    pegs(usual_size=8, start=lambda s: Promoting(setup=s, board={Cell(7, 7): Face("round-peg")}))
    served = serve()
    assert 'value="pegs"' not in served.http.get("new").text
    assert served.start_game("pegs", 1).status_code == 400


def test_the_second_seat_flips_by_keyboard_and_hears_each_step(serve, device):
    served = serve(game="othello", size=8, language="fr")
    press(served, "touch d3", "touch d4", "done")
    page = live(device(served.take_seat(2), **LAPTOP))
    tab_to(page, ".cell")

    def choose(name, key="Enter"):
        here, there = (
            Cell.parse(page.locator(":focus").get_attribute("data-cell")),
            Cell.parse(name),
        )
        # The second seat sees the board upside down, so each arrow goes the other way.
        walk_to(page, Cell(2 * here.column - there.column, 2 * here.row - there.row))
        page.keyboard.press(key)

    choose("c3")
    expect(cell(page, "d4")).to_have_text("David 4, encore à retourner : une pièce noire.")
    assert violations(page) == []
    choose("d4")
    expect(page.locator("#announcer")).to_contain_text("David 4 est maintenant une pièce blanche.")
    expect(cell(page, "d4")).to_be_focused()
    page.keyboard.press("v")
    wait_until(lambda: len(served.match.moves) == 2)


def test_a_long_list_of_flips_moves_nothing_on_a_phone(serve, device, monkeypatch):
    othello = GAMES["othello"]
    ends = {Cell(x, y): Face("black-disc") for x, y in ((7, 0), (0, 7), (7, 7))}
    lines = {Cell(n * x, n * y) for n in range(1, 7) for x, y in ((1, 0), (0, 1), (1, 1))}
    board = ends | dict.fromkeys(lines, Face("white-disc"))
    crowded = replace(othello, start=lambda setup: othello.start(setup).with_board(board, 1))
    monkeypatch.setitem(GAMES._loaded, "othello", crowded)
    page = live(device(serve(game="othello", size=8, language="fr").url, **PHONE))
    places = page.evaluate(PLACES)
    work(page, "a1")
    expect(page.locator(".to-flip")).to_have_count(18)
    assert page.evaluate(PLACES) == places
    expect(page.locator("#status .turn")).to_have_text("Il reste 18 cases marquées à faire.")
