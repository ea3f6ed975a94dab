"""ASK and the keypad say where the pieces stand."""


def answers(table, seat, presses):
    mark = len(table.notices)
    for _ in range(presses):
        table.ask(seat)
    return {notice.fields["topic"]: notice.text for notice in reversed(table.notices[mark:])}


def test_ask_begins_with_the_piece_that_was_touched_last(tactile_table):
    table = tactile_table("chess", board="presence")
    table.play("e2e4", "d7d5")
    table.ask(1)
    table.lift("e4")
    table.put("e4", "white-pawn")
    said = answers(table, 1, 2)
    assert said["attacks"] == "Eva 4: a white pawn. It is attacked by a black pawn on David 5."
    assert said["row"] == "Row 4. Eva 4: a white pawn."


def test_it_tells_of_a_cell_as_it_is_with_the_move_on_trial(tactile_table):
    table = tactile_table("chess", board="none")
    table.play("e2e4", "d7d5")
    table.type(1, "6134")
    assert answers(table, 1, 1)["attacks"].startswith("Cesar 4: a white bishop. It is attacked by")


def test_each_seat_hears_its_own_pieces_first(tactile_table):
    table = tactile_table("chess", board="hall", fen="4k3/8/8/8/8/8/P3P3/4K3 w - - 0 1")
    own = "Player 1 has 3 pieces. White king: Eva 1. White pawns: Anna 2 and Eva 2."
    assert answers(table, 1, 3)["pieces"] == own
    assert answers(table, 2, 3)["pieces"] == "Player 2 has 1 piece. Black king: Eva 8."


def test_a_typed_cell_is_read_on_a_board_with_sensors(tactile_table):
    table = tactile_table("draughts", board="presence")
    table.type(2, "05")
    assert (table.notices[-1].text, table.notices[-1].cell) == ("5: a black man.", "j10")
    table.done(1)
    assert table.notices[-1].reason == "no-tile"
