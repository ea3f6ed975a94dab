"""Compares this table's game with the partner's, which may be old, ahead or wrong.

Only its own table ever adds a seat's move, and only after saving it. So with equal counts of
take-backs, one list of moves begins with the other. A take-back has three steps, each of which is
saved before it is shown: one table asks, the other agrees and stops playing, and the first either
takes the moves back or withdraws. The second then follows.
"""

from typing import NamedTuple

from msgspec.structs import replace

from tactiboard.core.distant.endings import common_ending
from tactiboard.core.distant.terms import is_counterpart, is_settled
from tactiboard.games.match import Match
from tactiboard.model.distant import Partnership, SharedGame, Sharing
from tactiboard.model.ending import Ending
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import AnyMove, Seat


class Catchup(NamedTuple):
    """What the partner's game calls for at this table."""

    partnership: Partnership  # As it must be now.
    keep: int | None = None  # Moves must be taken back, until so many are left.
    move: AnyMove | None = None  # The partner's next move.
    lost: tuple[AnyMove, ...] = ()  # Moves that this table played, and failed to save.
    asked_to_keep: int | None = None  # The partner asks for a take-back, and has no answer yet.
    ending: Ending | None = None  # The game must end so, even if it has ended otherwise.


def counterpart(match: Match, sharing: Sharing) -> SharedGame | None:
    """The partner's side of this game."""
    mine, current = match.partnership, sharing.current
    assert mine
    games = [game for game in (current, sharing.previous) if game]
    if is_settled(match):
        return next((game for game in games if game.partnership.token == mine.partner_token), None)
    for game in games:
        is_open = game is current and game.partnership.is_open
        is_for_us = is_open or game.partnership.partner_token == mine.token
        if is_for_us and is_counterpart(match, game):
            return game
    return None


def whose_answer_stands(match: Match, offer: SharedGame) -> str | None:
    """If each table has accepted the other's invitation: the token of the game that both play."""
    mine, other = match.partnership, offer.partnership
    if not (mine and mine.is_answer and other.is_answer) or is_settled(match):
        return None
    # A game that has a move is not thrown away for one that has none.
    return max((len(match.moves), mine.token), (len(offer.moves), other.token))[1]


def next_step(
    match: Match, theirs: SharedGame | None, *, has_restarted: bool = False, has_left: bool = False
) -> Catchup:
    """Only a table that has restarted can be missing moves of its own."""
    mine = match.partnership
    assert mine
    if not theirs:
        return Catchup(mine if is_settled(match) else replace(mine, partner_token=None))
    other = theirs.partnership
    mine = replace(mine, partner_token=other.token)
    if other.partner_token not in (None, mine.token):
        return Catchup(mine)
    disputed = Catchup(replace(mine, disputed=True))
    if not is_counterpart(match, theirs):
        return disputed
    if ending := common_ending(match, theirs, has_left=has_left):
        return Catchup(replace(mine, asks_to_keep=None, agreed_to_keep=None), ending=ending)
    if other.take_backs < mine.take_backs:
        return Catchup(mine)  # It has yet to follow.
    try:
        ahead = _moves_ahead(match, theirs.moves)
    except BadInput:
        ahead = None
    own = [n for n, (seat, _) in enumerate(ahead or (), 1) if seat != mine.seat]
    if has_restarted and ahead and own:
        lost = tuple(move for _, move in ahead[: own[-1]])
        return Catchup(replace(mine, take_backs=other.take_backs, agreed_to_keep=None), lost=lost)
    if other.take_backs > mine.take_backs:
        if mine.agreed_to_keep is None or other.take_backs > mine.take_backs + 1:
            return disputed
        return _taking_back(mine, mine.agreed_to_keep)
    if ahead is None or own:
        return disputed
    step = _on_asks(replace(mine, disputed=False), other, len(match.moves))
    is_held = other.disputed or step.keep is not None or step.partnership.awaits_answer
    return step if is_held else step._replace(move=ahead[0][1] if ahead else None)


def _moves_ahead(match: Match, theirs: tuple[str, ...]) -> list[tuple[Seat, AnyMove]]:
    """The partner's further moves, each with its mover. Raises BadInput if it is another game.

    Each table lays its own tiles, so the two games need only be alike as far as the rules care.
    """
    for position, mine, other in zip(match.positions, match.moves, theirs, strict=False):
        if str(mine) != other and not position.alike(mine, position.parse_alike(other)):
            raise BadInput("the moves differ")
    position, ahead = match.position, []
    for text in theirs[len(match.moves) :]:
        ahead.append((position.mover, move := position.parse_alike(text)))
        position = position.after(move)
    return ahead


def _on_asks(mine: Partnership, other: Partnership, moves: int) -> Catchup:
    if mine.asks_to_keep is not None and other.answered == mine.asks:
        if other.agreed_to_keep == mine.asks_to_keep:
            return _taking_back(mine, mine.asks_to_keep)
        mine = replace(mine, asks_to_keep=None)
    is_withdrawn = other.asks == mine.answered and other.asks_to_keep is None
    if is_withdrawn or other.asks > mine.answered:
        mine = replace(mine, agreed_to_keep=None)
    if other.asks <= mine.answered or other.asks_to_keep is None or other.asks_to_keep > moves:
        return Catchup(mine)
    if mine.asks_to_keep is not None and mine.seat == 2:
        return Catchup(mine)  # Both ask at once, and seat 1's question comes first.
    return Catchup(replace(mine, asks_to_keep=None), asked_to_keep=other.asks_to_keep)


def _taking_back(mine: Partnership, keep: int) -> Catchup:
    done = replace(mine, take_backs=mine.take_backs + 1, asks_to_keep=None, agreed_to_keep=None)
    return Catchup(replace(done, offered_after=None), keep=keep)
