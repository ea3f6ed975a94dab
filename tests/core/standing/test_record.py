import pytest

from support.dull_computer import make_dull, win
from support.games import malformed, notices_of
from support.internals import match_of, submit
from support.stored_results import result, store_results
from tactiboard.model.events import NewGame


def record(table, seat=1):
    since = len(table.notices)
    table.select(seat, "record")
    told = [notice.fields for notice in notices_of(table, "answer", since)]
    return [
        (each["level"], each["wins"], each["draws"], each["losses"])
        for each in told
        if "level" in each
    ]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_record_has_the_game_just_won_and_replays(tactile_table, tmp_path, monkeypatch, lang):
    make_dull(monkeypatch)
    games = [result(2, "Zoé", level=3), result(None, "Zoé"), result(1, "Ben"), result(1)]
    store_results(tmp_path, *games)
    recording = tmp_path / "r.jsonl"
    table = tactile_table(
        "four", computers=[2], level=1, lang=lang, home=tmp_path, record=recording
    )
    assert record(table) == [(1, 1, 0, 0)]
    submit(table, NewGame(("Zoé",)))
    win(table)
    assert record(table) == [(1, 1, 1, 0), (3, 0, 0, 1)]
    assert not malformed(table.notices)
    heard = [notice.text for notice in table.notices]
    with table.switched_off():
        assert [notice.text for notice in tactile_table.replay(recording).notices] == heard
        assert "Ben" not in recording.read_text()


def test_the_motor_gives_the_level_and_the_three_counts(tactile_table, tmp_path):
    store_results(tmp_path, *[result(1, level=2, computers=(1,))] * 6, result(1, level=2))
    table = tactile_table("four", computers=[1], home=tmp_path)
    table.wait_for_cues()
    record(table, 2)
    table.wait_for_cues()
    assert table.vibrations(seat=2)[-6:] == [120, 120, 120, 1200, 500, 120]


def test_a_player_with_no_games_is_told_so(tactile_table):
    table = tactile_table("four", computers=[2])
    assert (record(table), table.notices[-1].fields["topic"]) == ([], "record")


@pytest.mark.parametrize(("press", "level"), [("done", 2), ("ask", 1)])
def test_the_next_level_is_offered_and_not_forced(tactile_table, tmp_path, press, level):
    store_results(tmp_path, result(1), result(1))
    table = tactile_table("four", computers=[2], level=1, home=tmp_path)
    record(table)
    assert (table.notices[-1].notice, match_of(table).level) == ("menu", 1)
    getattr(table, press)(1)
    assert match_of(table).level == level
