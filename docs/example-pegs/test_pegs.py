from tactiboard.testing import check_game


def test_the_game_is_sound():
    check_game("pegs")


def test_a_jump_is_whole_once_the_other_peg_is_off(tactile_table):
    table = tactile_table("pegs")
    table.lift("b3")
    table.put("b1", "round-peg")
    assert table.notices[-1].text == "Bella 1 fits. Then take the peg off Bella 2."
    table.lift("b2")
    table.done(1)
    assert table.notices[-2].move == "b3-b1"
