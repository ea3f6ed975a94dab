"""Whole games on a passive board, with a reader beside it."""

import pytest
from msgspec.structs import replace

from support.four import ROUGH, SMOOTH
from support.games import OPENING, as_move, kinds, last, notices_of, position, random_game
from support.internals import match_of, submit
from support.partners import exchange, partners
from support.words import says, spoken
from tactiboard.games import GAMES
from tactiboard.model.events import ContinueGame
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell, Move, Side

MISSIONS = [str(card) for card in GAMES["connect4"].shuffled_cards(0)]
TROUBLE = {"repair", "clear", "refused", "declined"}


def played(table):
    return [str(as_move(each)) for each in notices_of(table, "played")]


@pytest.mark.parametrize("by_buttons", [True, False])
@pytest.mark.parametrize(("game", "players"), [("quads", 2), ("four", 2), ("connect4", 3)])
def test_a_whole_game_by_the_buttons_or_the_console(reader, buttons, game, players, by_buttons):
    table = reader(game, players=players, missions=MISSIONS if game == "connect4" else None)
    now, player = position(game, players=players), buttons(table)
    for move in (moves := random_game(now, 3)):
        if by_buttons:
            player.play(now, Move.parse(move))
        else:
            table.play(move)
        now = now.after(Move.parse(move))
    table.wait(3)
    assert played(table) == moves
    assert last(table, "over").winner == now.winner
    assert not TROUBLE & set(kinds(table))


def test_a_removal_says_which_tile_it_uncovers_and_needs_no_repair(reader):
    tiles = {tile.face.bonus: tile.face for tile in GAMES["connect4"].tiles.tiles}
    table = reader("connect4", missions=MISSIONS)
    table.play(f"d4 {tiles[None]}", f"d4 {tiles['cover']}")
    table.put("pad", tiles["remove"])
    for cell in ("d5", "d4", "d4", "d4"):
        table.choose(cell)
    assert [each.cell for each in table.notices if each.notice == "target"] == ["d4", None, "d4"]
    table.confirm()
    table.wait(3)
    assert last(table, "uncovered").face == str(tiles[None])
    assert not TROUBLE & set(kinds(table))


@pytest.mark.parametrize("game", ["quads", "four", "connect4"])
def test_a_whole_game_against_the_computer(reader, buttons, game):
    table = reader(game, computers=[1], level=1, size=6, think=0.01)
    match, player, wanted = match_of(table), buttons(table), []
    while not (now := match.position).over:
        if now.mover == 2:
            player.play(now, Move.parse(random_game(now, 0)[0]))
            continue
        if now.draws:
            table.put("pad", max(now.spare.elements(), key=lambda face: str(face.bonus or "")))
            table.lift("pad")
        wanted.append(move := as_move(last(table, "computer")))
        table.put("pad", move.face)
        table.lift("pad")
        assert match.position is now
        table.done(1)
        assert match.moves[-1] == move
    assert len(wanted) > 3
    assert not TROUBLE & set(kinds(table))


def test_the_computers_tile_is_corrected_on_the_pad(reader):
    table = reader(computers=[1], level=1)
    face = last(table, "computer").face
    table.put("pad", face)
    table.confirm()
    table.lift("pad")
    far = "a1" if last(table, "played").cell not in ("a1", "a2", "b1") else "f6"
    table.play(f"{far} {'XXXX' if face == 'PPPP' else 'PPPP'}")
    move = as_move(last(table, "computer"))
    table.put("pad", move.face.turned(1))
    assert says(table.notices[-1], "guide.turn")
    table.done(1)
    assert len(played(table)) == 2
    table.lift("pad")
    table.put("pad", move.face)
    table.choose(far)
    assert says(table.notices[-1], "guide.other-cell")
    table.done(1)
    assert played(table)[-1] == str(move)


def test_the_pad_says_which_tile_it_has_and_how_it_lies_for_the_mover(reader):
    table = reader()
    table.put("pad", "LPXP")
    assert says(table.notices[-1], "face.part", mark=Phrase("mark.L"), where=Side.FAR)
    with table.expect_silence():
        table.rock("pad")
        table.lift("pad")
    table.play("c3 PPPP")
    table.put("pad", "LPXP")
    assert says(table.notices[-1], "face.part", mark=Phrase("mark.L"), where=Side.NEAR)
    assert table.notices[-1].face == "LPXP"


def test_a_tile_that_the_pad_cannot_read_is_not_taken_for_the_one_before(reader):
    table = reader()
    table.put("pad", "PPPP")
    table.lift("pad")
    table.perch("pad", "XXXX")
    table.wait(0.5)
    table.done(1)
    assert (table.notices[-1].notice, table.notices[-1].reason) == ("declined", "unseated")


@pytest.mark.parametrize(("hints", "first"), [("true", "b3"), ("false", "a")])
def test_only_hints_put_the_cells_that_fit_first(reader, tmp_path, hints, first):
    (settings := tmp_path / "settings.toml").write_text(f"[game]\nhints = {hints}\n")
    table = reader(settings=settings)
    table.play(*OPENING)
    table.put("pad", "LPXP")
    table.done(1)
    assert table.notices[-1].fields["option"] == first


def test_a_refused_tile_gets_another_cell_and_a_fitting_one_by_the_pad(reader, buttons):
    table = reader()
    table.play(*OPENING)
    table.put("pad", "LPXP")
    table.choose("c3")
    assert table.notices[-1].text == spoken("choose.taken", cell="c3")
    table.choose("a1")
    assert table.notices[-1].reason == "isolated"
    table.done(1)
    table.ask(1)
    buttons(table).choose_cell(Cell.parse("b3"))
    table.lift("pad")
    table.put("pad", "LPXP")
    table.done(1)
    buttons(table).choose_cell(Cell.parse("d3"))
    table.done(1)
    assert played(table)[-1] == "d3 LPXP"


def test_done_alone_never_takes_a_refused_tile_to_another_cell(reader):
    table = reader()
    table.play(*OPENING)
    table.put("pad", "LPXP")
    table.choose("a1")
    since = len(table.notices)
    for _ in range(5):
        table.done(1)
    assert [(each.notice, each.reason) for each in table.notices[since:]] == [
        ("declined", "refused")
    ] * 5


def follow_by_done(table):
    """Does as the guide says, and returns each cell that it has named with the tile for it."""
    steps = []
    while (told := table.notices[-1]).text.endswith("Press DONE."):
        steps.append(("all" if "everything" in told.text else told.cell, told.face))
        table.done(1)
    return steps


@pytest.mark.parametrize("activity", ["practice", "course"])
def test_the_board_is_cleared_for_an_activity_and_put_back_after_it(reader, activity):
    table = reader()
    table.play(*OPENING)
    table.select(1, activity)
    if activity == "course":
        table.ask(1)
        table.done(1)
    assert table.notices[-1].text == f"{spoken('clear.all')} {spoken('press-done')}"
    table.done(1)
    assert table.notices[-1].cue == "lay"
    table.menu()
    assert follow_by_done(table) == [("c3", "PPPP"), ("e5", "XXXX")]
    assert table.notices[-1].notice == "restored"
    table.play("d3 LPXP")


def test_the_board_is_cleared_and_set_up_for_another_stored_game(reader):
    table = reader()
    table.play(*OPENING)
    submit(table, ContinueGame(1, replace(match_of(table).record(), moves=("a1 XXXX",))))
    assert follow_by_done(table) == [("all", None), ("a1", "XXXX")]
    submit(table, ContinueGame(1, replace(match_of(table).record(), moves=("c3 PPPP",))))
    assert follow_by_done(table) == [("a1", None), ("c3", "PPPP")]


def test_the_last_tile_on_the_pad_takes_its_move_back_but_not_by_stray_presses(reader):
    table = reader()
    table.play(*OPENING)
    table.lift("e5")
    table.put("pad", "XXXX")
    for _ in range(5):
        table.done(1)
    assert "undone" not in kinds(table)
    table.lift("pad")
    table.put("pad", "XXXX")
    table.done(1)
    table.ask(1)
    table.done(1)
    assert (kinds(table)[-3:], table.notices[-1].cell) == (["undone", "turn", "clear"], "e5")
    table.lift("pad")
    table.done(1)
    table.play("a1 XXXX")


def test_an_older_tile_is_named_and_not_played_twice(reader):
    table = reader("four")
    table.play(f"a1 {SMOOTH[0]}", f"b1 {ROUGH[0]}")
    table.lift("a1")
    table.put("pad", SMOOTH[0])
    table.choose("c1")
    table.done(1)
    assert [each.text for each in table.notices[-2:]] == [spoken("pad.played")] * 2


def test_a_game_goes_on_after_a_power_cut_and_a_new_one_starts_empty(reader):
    table = reader()
    table.play(*OPENING)
    with table.switched_off():
        pass
    table.wait(3)
    table.play("d3 LPXP")
    table.select(1, "new-game")
    table.lift("c3")
    table.play("c3 PPPP")
    assert kinds(table)[1] == "resumed"
    assert not TROUBLE & set(kinds(table))


def test_a_recording_replays_the_same(reader, buttons, tactile_table, tmp_path):
    table = reader(record=tmp_path / "game.jsonl")
    table.play(*OPENING)
    buttons(table).play(position("quads", *OPENING), Move.parse("d3 LPXP"))
    table.ask(1)
    with table.switched_off():
        replayed = tactile_table.replay(tmp_path / "game.jsonl")
        assert replayed.notices == table.notices


def test_a_beginner_who_hesitates_over_the_cell_is_told_the_buttons(reader):
    table = reader(coach=True)
    table.put("pad", "PPPP")
    table.done(1)
    table.wait(25)
    said = f"{spoken('choose.column')} {spoken('column.a')}. {spoken('choose.keys')}"
    assert table.notices[-1].text == said


def test_a_reader_plays_a_distant_hall_board_and_follows_a_move_taken_back(tactile_table):
    lyon, paris = partners(
        tactile_table, board=lambda name: "reader" if name == "paris" else "hall"
    )
    lyon.play("c3 PPPP")
    exchange(lyon, paris)
    paris.put("pad", "PPPP")
    paris.lift("pad")
    paris.done(1)
    exchange(lyon, paris)
    assert paris.moves == ["c3 PPPP"]
    lyon.lift("c3")
    lyon.done(1)
    exchange(lyon, paris)
    paris.done(1)
    exchange(lyon, paris)
    assert (paris.moves, paris.told("clear")[-1].text) == (
        [],
        f"{spoken('clear', count=1, cell='c3')} {spoken('press-done')}",
    )
    paris.done(1)
    assert paris.notices[-1].notice == "restored"
