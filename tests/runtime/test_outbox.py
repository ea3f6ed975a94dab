"""A slow disk holds back the confirmation of a move, and nothing else."""

from support.games import kinds


def slow_disk(table, delay_ms):
    """Each save is over only so long after it began."""
    inner = table._table

    def save(effect):
        over_ms = inner.clock.now_ms() + delay_ms
        return lambda: inner.clock.now_ms() >= over_ms

    inner.saver = save


def test_a_move_is_confirmed_once_it_is_saved_and_no_pulse_is_stretched(tactile_table):
    table = tactile_table()
    slow_disk(table, 1500)
    table.put("c3", "PPPP")
    table.done(1)
    table.wait(1)
    assert "played" not in kinds(table)
    table.wait(1)
    table.wait_for_cues()
    assert kinds(table)[-2:] == ["played", "turn"]
    assert table.vibrations(1)[-3:] == [120, 120, 450]
    assert "fault" not in kinds(table)


def test_the_next_players_verdict_does_not_overtake_the_confirmation(tactile_table):
    table = tactile_table()
    slow_disk(table, 1500)
    table.put("c3", "PPPP")
    table.done(1)
    table.put("e5", "XXXX")
    table.wait(2)
    assert kinds(table)[-3:] == ["played", "turn", "fits"]


def test_a_disk_that_hangs_is_warned_of_once_and_the_game_goes_on(tactile_table):
    table = tactile_table()
    slow_disk(table, 3_600_000)
    table.put("c3", "PPPP")
    table.done(1)
    table.wait(6)
    assert kinds(table)[-3:] == ["played", "turn", "warning"]
    table.play("e5 XXXX")
    assert kinds(table)[-2:] == ["played", "turn"]


def test_a_stall_of_the_loop_is_not_blamed_on_the_disk(tactile_table):
    table = tactile_table()
    inner, saved = table._table, []
    inner.saver = lambda effect: lambda: bool(saved)
    table.put("c3", "PPPP")
    table.done(1)
    inner.clock.sleep_ms(60_000)  # As if the whole program had been stopped, the disk's thread too.
    table.wait(1)
    saved.append(True)
    table.wait(1)
    assert "played" in kinds(table)
    assert "warning" not in kinds(table)
