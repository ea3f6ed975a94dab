"""Makes the match that a command asks for: a new one, or a stored one."""

from random import Random

from tactiboard.core.dialogues.dialogue import TableView
from tactiboard.core.referee.match import SEED_BITS, Match, new_match
from tactiboard.model.errors import BadInput
from tactiboard.model.events import NewGame
from tactiboard.model.records import MatchRecord


class NextGame:
    """Both methods raise BadInput for a game that this table cannot hold."""

    def __init__(self, table: TableView, seed: int) -> None:
        self._table, self._random = table, Random(seed)

    def new(self, command: NewGame) -> Match:
        table, seed = self._table, self._random.getrandbits(SEED_BITS)
        match = new_match(
            table.preferences, table.shape, table.own_tiles, seed, names=command.names
        )
        table.distant.prepare(match, command, table.referee.match)
        return match

    def stored(self, record: MatchRecord) -> Match:
        shape = self._table.shape
        if record.size != shape.size:
            raise BadInput(f"that game is for a board of size {record.size}")
        shape.require_seats(record.players)
        self._table.distant.require_partner(record.partnership)
        return Match.restore(record)
