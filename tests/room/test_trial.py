"""The simulated tables of `tactiboard room --trial`."""

from random import Random

import pytest

from tactiboard.games import GAMES
from tactiboard.storage.archive import Archive
from tactiboard.tools.broker.trial import ROOM, play_a_move, simulated_table


@pytest.mark.parametrize("game", GAMES)
def test_a_table_plays_any_game_to_its_end_on_its_usual_board_and_begins_another(broker, game):
    home, random = broker.home("lyon"), Random(1)
    with simulated_table(broker.member(ROOM, "lyon"), home, game) as sim:
        for _ in range(600):
            play_a_move(sim, random)
            sim.table.run(100)
            if Archive(home).newest(1, skip=1):
                break
    first, second = Archive(home).games()
    assert (first.over, first.record.size) == (True, GAMES[game].usual_size)
    assert second.record.game == game
