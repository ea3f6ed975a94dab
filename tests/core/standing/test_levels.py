import pytest
from msgspec.structs import replace

from support.dull_computer import lay_computers_tile, make_dull, play_a_round, win
from support.games import last, notices_of
from support.internals import match_of, running, submit
from support.stored_results import result, store_results
from tactiboard.core.standing.levels import next_level
from tactiboard.model.events import NewGame, Prefer, Resign, TakeBack
from tactiboard.model.standing import FindRecord, Tally
from tactiboard.storage.standing import record_of, stored_games


@pytest.fixture(autouse=True)
def _dull(monkeypatch):
    make_dull(monkeypatch)


def set_level(table, level):
    submit(table, Prefer(replace(running(table).controller.preferences, level=level)))


def suggested(table):
    return next_level(running(table).controller.scene)


def tallies(home):
    return record_of(stored_games(home, simulated=False), FindRecord("four", "")).tallies


@pytest.mark.parametrize(("level", "following"), [(1, 2), (2, 3), (3, None)])
def test_the_second_win_in_a_row_brings_the_next_level(tactile_table, tmp_path, level, following):
    store_results(tmp_path, result(1, level=level))
    table = tactile_table("four", computers=[2], level=level, think=0.01, coach=True, home=tmp_path)
    assert suggested(table) is None
    win(table)
    assert [n.fields["level"] for n in notices_of(table, "tip")] == [following] * bool(following)
    submit(table, NewGame())
    assert (suggested(table), match_of(table).level) == (following, level)
    submit(table, NewGame(("Somebody else",)))
    assert suggested(table) is None


@pytest.mark.parametrize(("asks", "level"), [(0, 2), (1, 1)])
def test_the_rematch_offers_the_next_level_first(tactile_table, tmp_path, asks, level):
    store_results(tmp_path, result(1))
    table = tactile_table("four", computers=[2], level=1, think=0.01, home=tmp_path)
    win(table)
    table.menu()
    for press in [table.done, *[table.ask] * asks, table.done]:
        press(1)
    assert (match_of(table).level, match_of(table).setup.first) == (level, 2)


def test_a_loss_ends_the_suggestion(tactile_table, tmp_path):
    store_results(tmp_path, result(1))
    table = tactile_table("four", computers=[2], level=1, home=tmp_path)
    win(table)
    assert (suggested(table), notices_of(table, "tip")) == (2, [])
    for cell in list(match_of(table).position.board):
        table.lift(cell)
    submit(table, NewGame())
    play_a_round(table)
    submit(table, Resign(1))
    assert suggested(table) is None


@pytest.mark.parametrize("levels", [(1, 2, 2), (2, 1, 2), (2, 1, 1)])
def test_a_win_counts_at_the_easiest_level_played(tactile_table, tmp_path, levels):
    table = tactile_table("four", computers=[2], home=tmp_path)
    for level in levels[:-1]:
        set_level(table, level)
        play_a_round(table)
    set_level(table, levels[-1])
    with table.switched_off():
        pass
    win(table)
    assert tallies(tmp_path) == (Tally(1, 1, 0, 0),)


def test_a_result_that_is_taken_back_cannot_become_a_win(tactile_table, tmp_path):
    table = tactile_table("four", computers=[2], level=1, home=tmp_path)
    play_a_round(table)
    submit(table, Resign(1))
    submit(table, TakeBack())
    table.done(1)
    table.lift(last(table, "computer").cell)
    table.done(1)
    lay_computers_tile(table)
    win(table)
    assert tallies(tmp_path) == ()
