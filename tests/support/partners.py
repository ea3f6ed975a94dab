"""Two tables in virtual time, with the test as the network between them."""

from random import Random

from support.games import kinds, notices_of
from support.internals import match_of, running, submit
from tactiboard.core.distant.terms import shared
from tactiboard.model.distant import Sharing
from tactiboard.model.events import NewGame, PartnerNews


class Player:
    """A fixture's table that has a partner."""

    def __init__(self, table, partner, seed=0):
        self.table, self.partner = table, partner
        self.previous = None  # The game before, which the room still sends along.
        self._random = Random(f"{partner} {seed}")
        self.hear(Sharing(), present=None)

    def __getattr__(self, name):
        return getattr(self.table, name)

    @property
    def match(self):
        return match_of(self.table)

    @property
    def moves(self):
        return [str(move) for move in self.match.moves]

    @property
    def sharing(self):
        """What the room would send to the partner."""
        declined = running(self.table).controller.distant.declined
        return Sharing(shared(self.match), self.previous, declined)

    @property
    def said(self):
        return self.table.notices[-1].text

    def submit(self, command):
        submit(self.table, command, then_s=0.02)

    def hear(self, sharing, present=True):
        self.submit(PartnerNews(self.partner, self._random.getrandbits(32), present, sharing))

    def told(self, kind, since=0):
        return notices_of(self.table, kind, since)

    def lay_the_partners_move(self):
        wanted = self.told("remote")[-1]
        self.table.put(wanted.cell, wanted.face)
        assert "played" in kinds(self.table)[-3:]


def exchange(*players, rounds=3):
    for _ in range(rounds):
        for sender, hearer in (players, players[::-1]):
            hearer.hear(sender.sharing)


def partners(tactile_table, game="quads", **options):
    """Lyon at seat 1 and Paris at seat 2, in a game that has just begun.

    An option that differs between the two is a function of the table's name.
    """
    players = []
    for name, partner, distant_seat in (("lyon", "paris", 2), ("paris", "lyon", 1)):
        own = {key: value(name) if callable(value) else value for key, value in options.items()}
        players.append(player := Player(tactile_table(game, **own), partner))
        player.submit(NewGame(distant_seat=distant_seat))
    exchange(*players)
    return players


def play(lyon, paris, *moves):
    """Each at its own table, and then laid at the other."""
    for move in moves:
        mover, other = (lyon, paris) if lyon.match.position.mover == 1 else (paris, lyon)
        mover.play(move)
        exchange(lyon, paris, rounds=1)
        other.lay_the_partners_move()
        exchange(lyon, paris, rounds=1)
