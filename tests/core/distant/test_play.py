"""Moments in a game between two tables."""

import pytest
from msgspec.structs import replace

from support.games import OPENING, kinds, position, random_game
from support.internals import running
from support.partners import Player, exchange, partners, play
from support.words import named, says, spoken
from tactiboard.model.distant import Sharing
from tactiboard.model.events import NewGame, Resign, TakeBack
from tactiboard.model.messages import Phrase

THREE = (*OPENING, "c4 LPPP")


@pytest.fixture
def pair(tactile_table):
    pair = partners(tactile_table)
    play(*pair, *OPENING)
    return pair


def states(player, since=0):
    return [notice.fields["state"] for notice in player.told("distant", since)]


@pytest.mark.parametrize("game", ["quads", "four"])
def test_a_whole_game_is_played_on_both_boards(tactile_table, game):
    lyon, paris = partners(tactile_table, game)
    moves = random_game(position(game), 3)
    play(lyon, paris, *moves)
    assert lyon.moves == paris.moves == moves
    assert lyon.told("over")[0].winner == paris.told("over")[0].winner
    assert {lyon.told("over")[0].cue, paris.told("over")[0].cue} == {"won", "lost"}
    assert len(paris.told("remote")) == len(moves[::2])
    assert not lyon.told("computer")


def test_in_four_in_a_row_any_tile_of_the_partners_will_do(tactile_table):
    lyon, paris = partners(tactile_table, "four")
    # The second pair swaps the first, so that each table lays what the other has already used.
    for mover, other, cell, played, laid in [
        (lyon, paris, "a1", "LLLP", "LLPP"),
        (paris, lyon, "f6", "DDDP", "DDPP"),
        (lyon, paris, "b1", "LLPP", "LLLP"),
        (paris, lyon, "f5", "DDPP", "DXXX"),
    ]:
        mover.play(f"{cell} {played}")
        exchange(lyon, paris)
        other.put(cell, laid)
        exchange(lyon, paris)
    assert (
        [move[:2] for move in lyon.moves]
        == [move[:2] for move in paris.moves]
        == ["a1", "f6", "b1", "f5"]
    )
    assert states(lyon)[-1] == states(paris)[-1] == "joined"


def test_two_loose_tiles_in_a_distant_turn_get_words_that_fit(pair):
    lyon, paris = pair
    lyon.play("c4 LPPP")
    exchange(lyon, paris)
    since = len(paris.notices)
    paris.put("a1", "LXXX")
    paris.put("c4", "LPPP")
    assert paris.said == spoken("clear", count=1, cell="a1")
    paris.lift("a1")
    assert paris.moves == list(THREE)
    for_the_computer = ("guide.one-tile", "computer.draw", "computer.move", "computer.in-place")
    assert not [n.text for n in paris.notices[since:] for key in for_the_computer if says(n, key)]
    assert not [n.text for n in paris.notices[since:] if says(n, "who.computer")]


@pytest.mark.parametrize("board", ["hall", "reader"])
@pytest.mark.parametrize("moves", [(), OPENING], ids=["first move", "later"])
@pytest.mark.parametrize("next_game", [0, 2], ids=["to play alone", "for another game"])
def test_a_partner_who_leaves_while_their_move_is_being_laid_is_announced(
    tactile_table, board, moves, next_game
):
    lyon, paris = partners(tactile_table, board={"lyon": "hall", "paris": board}.get)
    for move in moves:
        for player in (lyon, paris)[:: 1 if move == moves[0] else -1]:
            player.play(move)
            exchange(lyon, paris)
    lyon.play(THREE[len(moves)])
    exchange(lyon, paris)
    paris.put("pad" if board == "reader" else "a1", "LXXX")
    since = len(paris.notices)
    lyon.submit(NewGame(distant_seat=next_game))
    exchange(lyon, paris)
    assert spoken("distant.withdrawn", who="lyon") in [each.text for each in paris.notices[since:]]
    paris.done(2)
    assert paris.notices[-1].notice == "declined"
    assert paris.moves == list(moves)


def test_a_partner_who_gives_up_during_a_take_back_is_announced_on_a_reader(tactile_table):
    lyon, paris = partners(tactile_table, board={"lyon": "hall", "paris": "reader"}.get)
    lyon.play("c3 PPPP")
    exchange(lyon, paris)
    paris.play("c3 PPPP")
    exchange(lyon, paris)
    lyon.lift("c3")
    lyon.done(1)
    exchange(lyon, paris)
    paris.done(2)
    exchange(lyon, paris)
    lyon.submit(Resign(1))
    exchange(lyon, paris)
    assert paris.notices[-1].notice == "over"
    paris.done(2)
    assert (paris.notices[-1].notice, paris.notices[-1].reason) == ("declined", "not-your-turn")


@pytest.mark.parametrize("saved", [0, 1, 2])
def test_a_table_that_could_not_save_catches_up(tactile_table, tmp_path, saved):
    for name, partner in (("lyon", "paris"), ("paris", "lyon")):
        (tmp_path / name).write_text(f"[room]\nbroker = 'mqtt://localhost'\npartner = '{partner}'")
    lyon, paris = partners(tactile_table, settings=lambda name: tmp_path / name)
    moves = [*THREE, "c2 PPDP"]
    play(lyon, paris, *moves[:saved])
    running(lyon.table).saver = None
    play(lyon, paris, *moves[saved:3])
    with lyon.switched_off():
        paris.play(moves[3])
    lyon.hear(Sharing(), present=None)
    exchange(lyon, paris)
    assert (lyon.moves, lyon.told("resumed")[-1].moves) == (moves[:3], 3)
    lyon.lay_the_partners_move()
    exchange(lyon, paris)
    assert lyon.moves == paris.moves == moves
    assert "disputed" not in states(lyon) + states(paris)


def test_the_distant_move_is_told_guided_and_repeated(pair):
    lyon, paris = pair
    paris.done(2)
    assert paris.said == spoken("distant.thinking", who="lyon")
    lyon.play("c4 LPPP")
    exchange(lyon, paris)
    (told,) = paris.told("remote")[1:]
    assert (told.seat, told.cell, told.face, told.to) == (1, "c4", "LPPP", [2])
    assert says(told, "distant.move", who="lyon")
    paris.put("d4", "LPPP")
    assert named("d4") in paris.told("guide")[0].text
    paris.hear(lyon.sharing, present=False)
    paris.ask(2)
    assert named("c4") in paris.said
    paris.lift("d4")
    paris.put("c4", "LPPP")
    assert kinds(paris)[-2:] == ["played", "turn"]


def test_a_reed_board_with_the_coach_plays_a_larger_hall_board(tactile_table):
    lyon, paris = partners(
        tactile_table,
        board={"lyon": "hall", "paris": "reed"}.get,
        size={"lyon": 8, "paris": 6}.get,
        coach=True,
    )
    lyon.play("c3 PPPP")
    exchange(lyon, paris)
    paris.wait(40)
    assert named("c3") in paris.told("reminder")[0].text
    paris.put("pad", "PPPP")
    paris.put("c3", "PPPP")
    paris.play("e5 XXXX")
    exchange(lyon, paris)
    lyon.lay_the_partners_move()
    assert lyon.moves == paris.moves == list(OPENING)


def test_an_invitation_cuts_the_welcome_short(tactile_table):
    lyon, paris = Player(tactile_table(), "paris"), Player(tactile_table(coach=True), "lyon")
    lyon.submit(NewGame(distant_seat=2))
    exchange(lyon, paris)
    assert states(paris) == ["invited"]
    paris.menu()
    paris.done(2)
    exchange(lyon, paris)
    assert states(lyon)[-1] == "joined"


def test_the_partner_is_lost_and_back_and_a_move_made_meanwhile_arrives(pair):
    lyon, paris = pair
    since = len(lyon.notices)
    lyon.hear(paris.sharing, present=False)
    lyon.play("c4 LPPP")
    lyon.ask(1)
    assert says(lyon.said, "distant.lost", who="paris")
    exchange(lyon, paris)
    assert states(lyon, since) == ["lost", "joined"]
    assert lyon.told("distant")[-1].text == spoken("distant.back", who="paris")
    paris.lay_the_partners_move()


def ask_back(lyon, paris):
    play(lyon, paris, THREE[2])
    lyon.lift("c4")
    lyon.done(1)
    exchange(lyon, paris)
    assert says(paris.said, "distant.asked", who="lyon", count=1)
    assert lyon.moves == list(THREE)


def test_a_move_is_taken_back_at_both_tables_once_the_other_player_agrees(pair):
    lyon, paris = pair
    ask_back(lyon, paris)
    lyon.done(1)
    assert lyon.notices[-1].notice == "declined"
    paris.done(2)
    exchange(lyon, paris)
    assert lyon.moves == paris.moves == list(OPENING)
    paris.wait(3)
    assert paris.told("clear")[-1].cell == "c4"
    paris.lift("c4")
    play(lyon, paris, "c2 PPLP")
    assert lyon.moves == paris.moves == [*OPENING, "c2 PPLP"]


@pytest.mark.parametrize("how", ["menu", "playing on", "tile put back", "put back as it is agreed"])
def test_a_take_back_that_is_refused_or_withdrawn_leaves_the_move(pair, how):
    lyon, paris = pair
    ask_back(lyon, paris)
    reply = str(next(position("quads", *THREE).placements()))
    if how == "menu":
        paris.menu()
        paris.done(2)
    elif how == "playing on":
        paris.play(reply)
    else:
        lyon.put("c4", "LPPP")
        if "agreed" in how:
            paris.done(2)
    exchange(lyon, paris)
    assert (len(lyon.told("kept")), len(paris.told("kept"))) == (1, 1)
    assert lyon.moves == paris.moves[:3] == list(THREE)
    if how != "playing on":
        paris.play(reply)


def test_a_facilitator_cannot_take_a_move_back_at_one_table_only(pair):
    pair[0].submit(TakeBack())
    assert pair[0].moves == list(OPENING)
    assert says(pair[0].said, "distant.no-take-back")


def test_giving_up_crosses_and_so_does_the_rematch(pair):
    lyon, paris = pair
    paris.select(2, "new-game", "give-up")
    exchange(lyon, paris)
    assert (
        lyon.told("over")[0].text
        == f"{spoken('ending.resigned', who='paris')} {spoken('over.won.own')}"
    )
    assert (
        paris.told("over")[0].text
        == f"{spoken('ending.resigned.own')} {spoken('over.won', who='lyon')}"
    )
    paris.select(2, "new-game")
    exchange(lyon, paris)
    assert states(paris)[-1] == "waiting"
    assert lyon.said == spoken("distant.invited", who="paris", game=Phrase("game.quads"), seat=1)
    lyon.menu()
    lyon.done(1)
    exchange(lyon, paris)
    assert states(paris)[-1] == "joined"
    for player in pair:
        player.lift("c3")
        player.lift("e5")
    play(lyon, paris, "a1 XXXX")
    assert lyon.moves == paris.moves == ["a1 XXXX"]


@pytest.mark.parametrize("answer", ["Accept", "Decline"])
def test_a_player_invites_from_the_buttons_and_the_other_answers(tactile_table, answer):
    lyon = Player(tactile_table("four", variants=["gravity"]), "paris")
    paris = Player(tactile_table("connect4"), "lyon")
    exchange(lyon, paris)
    assert not states(lyon)
    paris.select(1, "new-game", "invite")
    assert says(paris.said, "distant.cannot-invite")
    lyon.select(1, "new-game", "invite")
    exchange(lyon, paris)
    assert says(paris.said, "distant.invited", seat=2)
    paris.select(1, "distant", answer.lower())
    exchange(lyon, paris)
    assert states(lyon) == ["waiting", "joined" if answer == "Accept" else "declined"]
    assert paris.match.setup.variants == ({"gravity"} if answer == "Accept" else set())
    assert states(paris).count("invited") == 1


@pytest.mark.parametrize("change", [{"game": "shogi"}, {"tiles": "other"}, {"variants": ("{x}",)}])
def test_an_invitation_that_this_table_cannot_follow_is_declined(tactile_table, change):
    lyon, _ = partners(tactile_table)
    paris = Player(tactile_table(), "lyon")
    offer = lyon.sharing.current
    theirs = replace(offer.partnership, partner_token=None)
    paris.hear(Sharing(replace(offer, terms=replace(offer.terms, **change), partnership=theirs)))
    paris.select(1, "distant", "accept")
    assert says(paris.said, "distant.cannot-accept")
    assert paris.sharing == Sharing(declined=theirs.token)


def test_the_last_move_arrives_though_its_player_has_begun_another_game(tactile_table):
    lyon, paris = partners(tactile_table, "four")
    *moves, last = random_game(position("four"), 3)
    play(lyon, paris, *moves)
    winner, loser = (lyon, paris) if len(moves) % 2 == 0 else (paris, lyon)
    winner.play(last)
    winner.previous = winner.sharing.current
    winner.submit(NewGame(distant_seat=0))
    exchange(lyon, paris)
    loser.lay_the_partners_move()
    assert loser.told("over")


@pytest.mark.parametrize(
    ("moves", "take_backs"),
    [
        ((*OPENING, "a1 LPPP"), 0),  # It touches no tile.
        ((*OPENING, "c4 LPPP/cover"), 0),
        ((*OPENING, "c3 LPPP"), 0),  # That cell is taken.
        ((*OPENING, "{who} z9"), 0),
        (("c3 PPPP", "e6 XXXX"), 0),  # Not the move that was made here.
        (("c3 PPPP",), 1),  # Nobody has agreed to that.
    ],
)
def test_tables_that_disagree_both_say_so_and_stop_and_keep_their_moves(pair, moves, take_backs):
    lyon, paris = pair
    true = lyon.sharing.current
    theirs = replace(true.partnership, take_backs=take_backs)
    paris.hear(Sharing(replace(true, moves=moves, partnership=theirs)))
    lyon.hear(paris.sharing)
    assert states(lyon)[-1] == states(paris)[-1] == "disputed"
    lyon.put("c4", "LPPP")
    lyon.done(1)
    assert "disagree" in lyon.said
    assert lyon.moves == paris.moves == list(OPENING)
    assert len(paris.told("remote")) == 1


def test_a_partner_cannot_move_for_this_table(pair):
    lyon, paris = pair
    lyon.hear(Sharing(replace(paris.sharing.current, moves=THREE)))
    assert states(lyon)[-1] == "disputed"
    assert lyon.moves == list(OPENING)


def test_a_recording_of_a_distant_game_replays_without_the_partner(tactile_table, tmp_path):
    lyon, paris = partners(tactile_table, record=lambda name: tmp_path / f"{name}.jsonl")
    play(lyon, paris, *OPENING)
    ask_back(lyon, paris)
    paris.done(2)
    exchange(lyon, paris)
    told = [notice.as_dict() for notice in paris.notices]
    with paris.switched_off():
        replayed = tactile_table.replay(tmp_path / "paris.jsonl")
    assert [notice.as_dict() for notice in replayed.notices] == told
