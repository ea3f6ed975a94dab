"""Two tables whose every word may come late, twice or never, and that may be switched off."""

from random import Random

import pytest

from support.games import random_move
from support.internals import hands_of
from support.partners import exchange, partners
from support.words import says
from tactiboard.model.distant import Sharing
from tactiboard.model.events import Reply


def latest(player, *kinds):
    return next((each for each in reversed(player.notices) if each.notice in kinds), None)


def move_to_lay(player):
    """The partner's move, if the table has asked for it and it has not been laid since."""
    told = latest(player, "remote", "played", "undone")
    return (told.cell, told.face) if told and told.notice == "remote" else None


def is_asked_to_take_back(player):
    told = latest(player, "take-back", "kept", "chosen", "undone")
    return told and says(told, "distant.asked")


def tidy(player):
    """Makes the board show the moves that are played. Returns whether there was anything to do."""
    lying, played = hands_of(player.table).lying, player.match.position.board
    for cell in sorted(lying.keys() - played.keys()):
        player.lift(str(cell))
    for cell in sorted(played.keys() - lying.keys()):
        player.put(str(cell), str(played[cell]))
    return lying.keys() != played.keys()


def act(player, random):
    """Whatever a player who follows the table's words might do next."""
    match = player.match
    seat = match.people[0]
    if is_asked_to_take_back(player):
        player.submit(Reply(random.choice(["agree", "agree", "refuse"])))
    elif match.partnership.awaits_answer:
        if random.random() >= 0.8:  # They tire of waiting, and put the tile back.
            tidy(player)
    elif tidy(player):
        pass
    elif match.moves and random.random() < 0.2:
        player.lift(str(match.moves[-1].cell))
        player.done(seat)
    elif move := move_to_lay(player):
        player.put(*move)
    elif match.position.mover == seat and not match.position.over:
        player.play(str(random_move(match.position, random)))


@pytest.mark.parametrize("seed", range(3))
def test_no_move_is_lost_or_doubled_and_the_tables_never_disagree(tactile_table, tmp_path, seed):
    random = Random(seed)
    for name, partner in (("lyon", "paris"), ("paris", "lyon")):
        (tmp_path / name).write_text(f"[room]\nbroker = 'mqtt://localhost'\npartner = '{partner}'")
    pair = partners(tactile_table, "four", settings=lambda name: tmp_path / name)
    pair[0].play(str(random_move(pair[0].match.position, random)))
    exchange(*pair)
    pair[1].lay_the_partners_move()
    sent, heard = ([], []), []
    for _ in range(150):
        here = random.randrange(2)
        player, theirs = pair[here], sent[1 - here]
        before, take_backs = player.moves, player.match.partnership.take_backs
        if random.random() < 0.04 and not player.match.position.over:
            heard += player.notices
            with player.switched_off():
                pass
            player.hear(Sharing(), present=None)
        if theirs:
            player.hear(random.choice(theirs) if random.random() < 0.3 else theirs[-1])
        act(player, random)
        sent[here].append(player.sharing)
        if player.match.partnership.take_backs == take_backs:
            assert player.moves[: len(before)] == before

    for _ in range(3):  # The network is mended.
        for player in pair:
            exchange(*pair, rounds=1)
            tidy(player)
            if move := move_to_lay(player):
                player.put(*move)
    heard += [notice for player in pair for notice in player.notices]
    assert pair[0].moves == pair[1].moves
    assert {"played", "undone", "kept", "resumed"} <= {notice.notice for notice in heard}
    assert not [notice for notice in heard if notice.fields.get("state") == "disputed"]
