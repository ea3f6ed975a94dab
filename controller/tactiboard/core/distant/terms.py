"""Which games two tables can play together, and whether they have set up the same one."""

from msgspec.structs import replace

from tactiboard.games.game import Game
from tactiboard.games.match import Match
from tactiboard.games.position import Setup, State
from tactiboard.model.distant import Partnership, SharedGame, Terms
from tactiboard.model.errors import BadInput
from tactiboard.model.texts import Text


def obstacle(position: State, computers: tuple[int, ...] = ()) -> str | None:
    """Why a game that starts so cannot be played at a distance."""
    setup = position.setup
    if position.draws or position.secret or setup.game.cards:
        return Text(
            "{game} has secrets or a pile, which two tables cannot share", game=setup.game.name
        )
    if setup.players != 2 or computers:
        return Text("a distant game is for two people, one at each table")
    return None


def can_be_distant(game: Game) -> bool:
    pile = game.shuffled_cards(0)
    return not obstacle(
        Setup(game, game.tiles, game.usual_size, game.players[0], pile=pile).start()
    )


def seat_partner(
    match: Match, table: str, seat: int, token: str, *, is_answer: bool = False
) -> None:
    """Has that seat of a new match played at that table, or raises BadInput."""
    if why := obstacle(match.position, match.computers):
        raise BadInput(why)
    match.partnership = Partnership(table=table, seat=seat, token=token, is_answer=is_answer)
    first, second, *_ = *match.names, "", ""
    match.names = (table, second) if seat == 1 else (first, table)


def terms_of(position: State) -> Terms:
    from hashlib import sha256  # It loads OpenSSL, 4 MB that only distant play needs.

    setup = position.setup
    faces = " ".join(sorted(map(str, setup.tiles.copies.elements())))
    digest = sha256((faces + setup.fen).encode()).hexdigest()[:12]
    return Terms(setup.game.name, tuple(sorted(setup.variants)), position.area, digest, setup.first)


def shared(match: Match) -> SharedGame | None:
    if not (mine := match.partnership):
        return None
    if match.resigners:
        here = 3 - mine.seat
        mine = replace(mine, given_up_by=here if here in match.resigners else mine.seat)
    return SharedGame(terms_of(match.position), mine, tuple(map(str, match.moves)), match.ending)


def is_counterpart(match: Match, theirs: SharedGame) -> bool:
    """Whether that is the same kind of game, seen from the other seat."""
    assert match.partnership
    return theirs.partnership.seat != match.partnership.seat and theirs.terms == terms_of(
        match.position
    )


def is_settled(match: Match) -> bool:
    """Until the partner has had a hand in this game, it may pair with any game of theirs."""
    mine = match.partnership
    assert mine
    has_moved = any(before.mover == mine.seat for before in match.positions[:-1])
    return bool(has_moved or mine.take_backs or mine.answered or match.ending)
