"""The course, the lesson and the puzzles on a reader."""

from random import Random

import pytest

from support.games import kinds, malformed
from support.internals import hands_of, match_of, perform, running
from support.words import says, spoken
from tactiboard.games import GAMES
from tactiboard.model.errors import BadInput
from tactiboard.model.events import NewGame, TakeBack
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell, Face, Side, cells


def show(table, face):
    table.put("pad", face)
    table.lift("pad")


def test_the_course_drills_cells_and_tiles_on_the_pad(reader, buttons):
    table = reader(coach=True)
    perform(table, "done 1", "done 1", "ask 1", "done 1")  # The welcome, and the buttons.
    assert table.notices[-1].text.endswith(spoken("pad.how"))
    for cell in ("b1", "a1", "c1", "b3"):
        show(table, "LPXP")
        table.done(1)
        buttons(table).choose_cell(Cell.parse(cell))
        if cell == "b1":
            way = Phrase("steps", count=1, towards=Phrase("towards.left"))
            assert table.notices[-1].text == spoken("guide.other-cell", cell="b1", way=way)
        elif cell == "a1":
            table.done(1)
    assert table.notices[-1].text == f"{spoken('clear', count=1, cell='b3')} {spoken('press-done')}"
    table.done(1)
    assert says(table.notices[-1], "course.show.turned.pad", place=Side.FAR)
    for face in ("PPPP", "XXXX"):
        show(table, face)
        assert table.notices[-2].cue == "fits"
    table.done(1)
    for face, cue in zip(
        ("DPPP", "LPPP", "DPPP", "DXXX", "LXXX"), ("no", *["fits"] * 4), strict=True
    ):
        show(table, face)
        assert table.notices[-2].cue == cue
    show(table, table.notices[-1].face)
    table.done(1)
    assert says(table.notices[-1], "course.cue.fits")


@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_is_set_up_and_solved(reader, game):
    table = reader(game)
    table.select(1, "practice", "win")
    hands_of(table).sweep(list(hands_of(table).lying))
    while "aim" not in (told := table.notices[-1]).fields:
        show(table, told.face) if told.face else table.done(1)
    for _ in range(3):
        table.ask(1)
    answer = table.notices[-1]
    origin = next((cell for cell, face in answer.fields["changes"].items() if not face), None)
    table.choose(origin) if origin else show(table, answer.face)
    table.choose(answer.cell)
    table.confirm()
    assert [each.fields["solved"] for each in table.notices if "solved" in each.fields] == [True]
    assert "played" not in kinds(table)


def test_the_tiles_are_counted_on_the_pad(reader):
    table = reader()
    table.select(1, "count")
    for tile in GAMES["quads"].tiles.tiles[1:]:
        show(table, tile.face)
    table.done(1)
    assert says(table.notices[-1], "count.missing", count=1)


def tile_asked_for(table):
    """The computer's, until its move is played."""
    told = [
        each
        for each in table.notices
        if each.notice in ("computer", "played", "undone", "new-game")
    ]
    return told[-1].face if told and told[-1].notice == "computer" else None


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_hands_can_do_upsets_a_reader(reader, seed):
    random, game = Random(seed), ("connect4", "quads", "four")[seed % 3]
    table = reader(game, size=6, computers=[2] * (seed % 2), coach=seed > 2, level=1, think=0.01)
    for _ in range(120):
        now = match_of(table).position
        faces = (
            random.choice([list(now.setup.tiles.face_of.values()), now.tray()])
            or now.setup.tiles.copies
        )
        face = tile_asked_for(table) or random.choice(list(faces))
        legal = now.plain_moves()[:1]
        lines = random.choice(
            [
                *[[f"put pad {face}", "lift pad", "done 1"]] * 4,
                *[["done 1"] * random.randrange(1, 5)] * 4,
                ["ask 1"] * random.randrange(1, 4),
                ["menu"] * random.choice([1, 2, 13, 15]),
                [f"choose {random.choice(cells(6))}"],
                ["confirm"],
                *([f"put pad {m.face}", "lift pad", f"choose {m.cell}", "confirm"] for m in legal),
            ]
        )
        for line in lines:
            perform(table, line)
            running(table).shut_down = False  # The menu may have been at Shut down.
        if random.random() < 0.03:
            running(table).submit(random.choice([TakeBack(), NewGame()]))
    assert "played" in kinds(table)
    assert malformed(table.notices) == []


def test_only_a_reader_is_told_its_cells(table):
    with pytest.raises(BadInput, match="this board senses its cells"):
        table.choose("c4")


def test_a_weak_reader_with_its_sensors_upside_down_is_calibrated(reader):
    table = reader(flaws={"strength": -0.55})
    table.select(1, "calibrate")
    table.wait(2)
    for quarters in (0, 2):
        hands_of(table).put("pad", Face("PPPP"), quarters)
        table.wait(2)
        table.lift("pad")
        table.wait(1)
    table.done(1)
    table.put("pad", "LPXP")
    assert (table.notices[-1].notice, table.notices[-1].face) == ("shown", "LPXP")
