"""Two tables come to one result, and to one game, whatever crosses on the way."""

from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from support.games import OPENING, position, random_game
from support.menu import go_to
from support.partners import Player, exchange, partners, play
from tactiboard.games.match import Match
from tactiboard.model.distant import Sharing
from tactiboard.model.ending import AGREED, CLAIMED, resigned
from tactiboard.model.events import NewGame, Resign, WantDraw
from tactiboard.model.records import MatchRecord


@pytest.fixture
def pair(tactile_table):
    pair = partners(tactile_table)
    play(*pair, *OPENING)
    return pair


def result(player):
    """What the player was told last, which must be what is stored."""
    over, stored = player.told("over")[-1], Match.restore(player.match.record()).position
    assert (stored.over, stored.winner) == (True, over.winner)
    return over.winner, over.fields.get("reason")


def offers(player):
    return [each.fields["state"] for each in player.told("draw-offer")]


@pytest.mark.parametrize("seat", [1, 2])
def test_a_resignation_crosses_and_is_final(pair, seat):
    pair[seat - 1].submit(Resign(seat))
    exchange(*pair)
    assert [result(each) for each in pair] == [(3 - seat, "resigned")] * 2
    assert pair[seat - 1].sharing.current.partnership.given_up_by == seat
    pair[1].lift("e5")
    pair[1].done(2)
    assert (pair[1].moves, len(pair[1].told("over"))) == (list(OPENING), 1)


@pytest.mark.parametrize("order", [1, -1])
def test_two_who_resign_out_of_contact_end_with_a_draw(pair, order):
    for seat, player in enumerate(pair, 1):
        player.submit(Resign(seat))
    exchange(*pair[::order])
    assert [result(each) for each in pair] == [(None, "resigned")] * 2


def test_the_result_of_a_table_that_has_gone_on_to_another_game_holds(pair):
    lyon, paris = pair
    lyon.submit(Resign(1))
    paris.submit(Resign(2))
    lyon.previous = lyon.sharing.current
    lyon.submit(NewGame(distant_seat=0))
    exchange(lyon, paris)
    assert result(paris) == (lyon.told("over")[-1].winner, "resigned") == (2, "resigned")


def test_a_draw_is_offered_declined_offered_again_and_agreed(pair):
    lyon, paris = pair
    for answer in (False, True):
        lyon.submit(WantDraw(1))
        exchange(lyon, paris)
        paris.submit(WantDraw(2, answer))
        exchange(lyon, paris)
    assert offers(lyon) == offers(paris) == ["offered", "declined", "offered"]
    assert result(lyon) == result(paris) == (None, "agreed")


def test_an_offer_waits_until_the_move_before_it_is_laid_and_the_next_move_ends_it(pair):
    lyon, paris = pair
    lyon.play("c4 LPPP")
    lyon.submit(WantDraw(1))
    exchange(lyon, paris)
    assert not offers(paris)
    paris.lay_the_partners_move()
    play(lyon, paris, "c2 PPDP")
    assert offers(lyon) == offers(paris) == ["offered", "lapsed"]
    paris.hear(lyon.sharing)
    lyon.hear(Sharing(replace(paris.sharing.current, ending=AGREED)))
    assert not lyon.match.position.over


def test_an_offer_outlives_a_restart_of_either_table(tactile_table, tmp_path):
    for name, partner in (("lyon", "paris"), ("paris", "lyon")):
        (tmp_path / name).write_text(f"[room]\nbroker = 'mqtt://localhost'\npartner = '{partner}'")
    pair = lyon, paris = partners(tactile_table, settings=lambda name: tmp_path / name)
    play(lyon, paris, *OPENING)
    lyon.submit(WantDraw(1))
    exchange(lyon, paris)
    for player in pair:
        with player.switched_off():
            pass
        player.hear(Sharing(), present=None)
    exchange(lyon, paris)
    paris.submit(WantDraw(2))
    exchange(lyon, paris)
    assert result(lyon) == result(paris) == (None, "agreed")


ACTS = {
    "resigns": lambda player, seat: player.submit(Resign(seat)),
    "wants a draw": lambda player, seat: player.submit(WantDraw(seat)),
    "declines": lambda player, seat: player.submit(WantDraw(seat, is_wanted=False)),
}


@pytest.mark.parametrize(("first", "second"), list(product([*ACTS, "wins"], ACTS)))
def test_whatever_both_do_after_an_offer_out_of_contact_they_agree(tactile_table, first, second):
    lyon, paris = partners(tactile_table, "four", variants=["three"])
    play(lyon, paris, "a1 LLLP", "a2 DDDP", "b1 LLPP", "b2 DDPP")
    lyon.submit(WantDraw(1))
    exchange(lyon, paris)
    lyon.play("c1 LPPP") if first == "wins" else ACTS[first](lyon, 1)
    ACTS[second](paris, 2)
    exchange(lyon, paris)
    if first == "wins" and not paris.match.ending:
        paris.lay_the_partners_move()
    ends = [each.match.position.over and result(each)[0] for each in (lyon, paris)]
    assert ends[0] == ends[1]
    assert (ends[0] is None) == (second == "wants a draw" or first == second == "resigns")
    assert lyon.match.draw_offer == paris.match.draw_offer == ()


def test_offers_that_cross_are_a_draw(pair):
    for seat, player in enumerate(pair, 1):
        player.submit(WantDraw(seat))
    exchange(*pair)
    assert [result(each) for each in pair] == [(None, "agreed")] * 2


@pytest.mark.parametrize("ending", [AGREED, CLAIMED, resigned(1)])
def test_a_partner_cannot_end_the_game_in_its_own_favour(pair, ending):
    lyon, paris = pair
    lyon.hear(Sharing(replace(paris.sharing.current, ending=ending)))
    assert not lyon.match.position.over


@pytest.mark.parametrize(
    ("stored", "of_partnership", "ending"),
    [
        ({"draw_claimed": True}, {"drawn_after": 4}, CLAIMED),
        ({"draw_claimed": True}, None, CLAIMED),
        ({"draw_claimed": False}, {"given_up_by": 2}, resigned(2)),
    ],
)
def test_games_that_were_stored_before_there_was_an_ending_open_ended(
    stored, of_partnership, ending
):
    partnership = of_partnership and {"table": "paris", "seat": 2, "token": "a", **of_partnership}
    moves = random_game(position("four"), 3)[:4]
    fields = {"game": "four", "size": 6, "moves": moves, "partnership": partnership, **stored}
    match = Match.restore(msgspec.convert(fields, MatchRecord))
    assert (match.ending, match.position.over) == (ending, True)


@pytest.mark.parametrize("games", [("quads", "quads"), ("quads", "four")])
@pytest.mark.parametrize("is_heard_first", [True, False], ids=["2 s apart", "crossing"])
@pytest.mark.parametrize("seed", range(2))
def test_two_tables_that_invite_each_other_and_both_accept_get_one_game(
    tactile_table, games, is_heard_first, seed
):
    lyon = Player(tactile_table(games[0]), "paris", seed)
    paris = Player(tactile_table(games[1]), "lyon", seed)
    for player in (lyon, paris):
        player.submit(NewGame(distant_seat=2))
    exchange(lyon, paris)
    lyon.menu()
    paris.menu()
    lyon.done(1)
    exchange(lyon, paris, rounds=2 * is_heard_first)
    paris.done(1)
    exchange(lyon, paris)
    assert {lyon.match.people, paris.match.people} == {(1,), (2,)}
    assert lyon.match.setup == paris.match.setup
    assert [each.told("distant")[-1].fields["state"] for each in (lyon, paris)] == ["joined"] * 2


def test_giving_the_game_up_for_a_new_one_resigns_it(pair):
    lyon, paris = pair
    go_to(paris, "games", "new-game", seat=2)
    paris.ask(2)
    paris.done(2)
    exchange(lyon, paris)
    assert result(lyon) == result(paris) == (1, "resigned")


def test_a_game_that_the_partner_has_left_is_left_with_no_loss(pair):
    lyon, paris = pair
    lyon.submit(NewGame(distant_seat=0))
    exchange(lyon, paris)
    paris.select(2, "new-game")
    assert (paris.told("over"), paris.moves) == ([], [])


@pytest.mark.parametrize("both_ask", [False, True])
def test_the_other_table_starts_the_rematch(pair, both_ask):
    lyon, paris = pair
    paris.select(2, "resign")
    exchange(lyon, paris)
    for player in pair:
        player.lift("c3")
        player.lift("e5")
    paris.select(2, "rematch")
    if both_ask:
        lyon.select(1, "rematch")
    else:
        exchange(lyon, paris)
        lyon.select(1, "distant", "accept")
    exchange(lyon, paris)
    play(lyon, paris, *OPENING, "c4 LPPP")
    assert [[each.seat for each in player.told("played")[2:]] for player in pair] == [[2, 1, 2]] * 2
