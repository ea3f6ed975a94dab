import pytest

from support.stored_results import result, store_results
from tactiboard.model.distant import Partnership
from tactiboard.model.ending import resigned
from tactiboard.model.standing import FindPlayers, FindRecord, Record, Tally, nickname
from tactiboard.storage.standing import players_of, record_of, stored_games


def record(home, *results, name="Zoé"):
    store_results(home, *results)
    return record_of(stored_games(home, simulated=False), FindRecord("four", name))


def players(home, *results, skip=0, most=9, others=(), **wanted):
    store_results(home, *results)
    games = stored_games(home, simulated=False)
    return players_of(games, FindPlayers(skip, most, **wanted), others)


def listed(found):
    return [(player.number, player.name) for player in found.players]


def test_a_record_counts_each_level_from_either_seat(tmp_path):
    second_seat = {"computers": (1,), "names": ("", " ZOÉ")}
    found = record(
        tmp_path,
        result(1, "Zoé"),
        result(None, "zoé"),
        result(2, **second_seat),
        result(1, level=3, **second_seat),
    )
    assert found.tallies == (Tally(1, 2, 1, 0), Tally(3, 0, 0, 1))


def test_a_resignation_is_a_loss_though_the_computers_were_level(tmp_path):
    resigner = result(None, "Zoé", players=3, computers=(2, 3), ending=resigned(1))
    assert record(tmp_path, resigner).tallies == (Tally(1, 0, 0, 1),)


@pytest.mark.parametrize(
    "other",
    [
        {"game": "quads"},
        {"over": False},
        {"simulated": True},
        {"is_practice": True},
        {"fen": "x"},
        {"computers": ()},
        {"computers": (1,)},
        {"computers": (1, 2)},
        {"players": 3},
        {"names": ("Ben",)},
        {"names": ()},
    ],
    ids=str,
)
def test_other_games_do_not_count(tmp_path, other):
    assert record(tmp_path, result(1, "Zoé", **other)) == Record()


def test_a_game_counts_at_the_easiest_level_at_which_the_computer_moved(tmp_path):
    found = record(tmp_path, result(1, "Zoé", level=3, easiest_level=1))
    assert found.tallies == (Tally(1, 1, 0, 0),)


@pytest.mark.parametrize(
    ("games", "beaten"),
    [
        ([(1, 1)], None),
        ([(2, 1), (1, 1), (1, 1)], 1),
        ([(1, 1), (1, 1), (None, 1)], None),
        ([(1, 1), (1, 1), (2, 2), (1, 1)], None),
        ([(1, 1), (1, 2)], 1),
        ([(1, 2), (1, 2)], 2),
    ],
)
def test_a_level_is_beaten_by_the_last_two_games(tmp_path, games, beaten):
    results = [result(winner, "Zoé", level=level) for winner, level in games]
    assert record(tmp_path, *results, result(2, "Ben")).beaten == beaten


@pytest.mark.parametrize("setup", ["", "[]", '{"game":"four","level":9}', b"\xff", 7])
def test_a_damaged_game_is_left_out(tmp_path, setup):
    found = record(tmp_path, result(1, "Zoé"), (False, setup, True, 1))
    assert found.tallies == (Tally(1, 1, 0, 0),)


def test_the_latest_players_come_first_and_keep_their_numbers(tmp_path):
    first = [result(1, "Amina"), result(1, names=("Ben", nickname(2))), result(1, "Zoé")]
    numbered = [(4, "Zoé"), (3, "Ben"), (2, "Puma 2"), (1, "Amina")]
    assert listed(players(tmp_path, *first)) == numbered
    later = players(tmp_path, result(1, nickname(5)), result(1, "AMINA"))
    assert listed(later) == [(1, "AMINA"), (5, "Lynx 5"), *numbered[:3]]
    assert later.free_number == 6


def test_only_the_names_that_are_asked_for_are_given(tmp_path):
    games = [result(1, name) for name in "ABCDE"]
    found = players(tmp_path, *games, most=2, own="B", without=("e",))
    assert (listed(found), found.has_more) == ([(2, "B"), (4, "D")], True)
    found = players(tmp_path, skip=2, most=2, own="B", without=("e",))
    assert (listed(found), found.has_more) == ([(3, "C"), (1, "A")], False)


def test_a_nickname_that_is_in_no_game_yet_is_not_given_twice(tmp_path):
    assert players(tmp_path, without=(nickname(1),), others=[nickname(2)]).free_number == 3


def test_a_distant_table_is_no_player(tmp_path):
    partnership = Partnership(table="lyon", seat=2, token="x")
    game = result(1, names=("Zoé", "lyon"), computers=(), partnership=partnership)
    assert listed(players(tmp_path, game)) == [(1, "Zoé")]
