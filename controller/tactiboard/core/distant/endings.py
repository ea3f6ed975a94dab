"""Brings two tables to one result, and carries an offer of a draw between them.

Each table ends its game as soon as its player says so, even out of contact. So both may have ended
it, in different ways, and both then take the same one of the two endings.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from tactiboard.core.referee import courtesies, news
from tactiboard.core.referee.referee import Referee
from tactiboard.games.match import Match
from tactiboard.model.distant import SharedGame
from tactiboard.model.effects import Effect
from tactiboard.model.ending import AGREED, CLAIMED, Ending, resigned
from tactiboard.model.notation import Seat


def common_ending(match: Match, theirs: SharedGame, *, has_left: bool) -> Ending | None:
    """A draw comes before a resignation, and two resignations make a draw.

    A table that has gone on to another game can no longer change its result, so that one holds.
    """
    mine, other = match.ending, _believable(match, theirs)
    if not other or (not mine and _has_that_result(match, other)):
        return mine
    if not mine or has_left:
        return other
    draws = [each for each in (CLAIMED, AGREED) if each in (mine, other)]
    return draws[0] if draws else resigned(*mine.by, *other.by)


def _believable(match: Match, theirs: SharedGame) -> Ending | None:
    """The partner may resign only for itself, and agree only to a draw that was offered."""
    mine, ending = match.partnership, theirs.ending
    assert mine
    if ending == AGREED:
        return ending if mine.offered_after is not None else None
    if ending == CLAIMED:
        is_level = _is_level(match, theirs) and match.position.mover == mine.seat
        return ending if is_level and match.position.draw_to_claim() else None
    resigners = {mine.seat, *match.resigners}.intersection(ending.by if ending else ())
    return resigned(*resigners) if mine.seat in resigners else None


def _has_that_result(match: Match, ending: Ending) -> bool:
    """Whether the rules have ended the game here just as the partner's resignation would."""
    return bool(ending.by and match.position.winner and match.position.winner not in ending.by)


def _is_level(match: Match, theirs: SharedGame) -> bool:
    assert match.partnership
    here = match.partnership.take_backs, len(match.moves)
    return here == (theirs.partnership.take_backs, len(theirs.moves))


class DrawOffers:
    """Keeps the match's offer of a draw and the two partnerships in step."""

    def __init__(self) -> None:
        self._told = 0  # The last of the partner's offers that the player here has been told.

    def follow(self, referee: Referee, theirs: SharedGame | None) -> Iterator[Effect]:
        match = referee.match
        if theirs and not match.position.over:
            yield from self._follow_ours(referee, theirs)
            yield from self._follow_theirs(referee, theirs)

    def _follow_ours(self, referee: Referee, theirs: SharedGame) -> Iterator[Effect]:
        """A move made here does not end it for the partner, who may be agreeing meanwhile."""
        match, mine = referee.match, referee.match.partnership
        assert mine
        if mine.offered_after is None:
            return
        has_moved = any(p.mover == mine.seat for p in match.positions[mine.offered_after : -1])
        if has_moved or theirs.partnership.offers_declined == mine.offers:
            match.partnership = replace(mine, offered_after=None)
            yield referee.save()
            if mine.seat in match.yet_to_agree:
                yield from courtesies.decline_draw(referee, Seat(mine.seat))

    def _follow_theirs(self, referee: Referee, theirs: SharedGame) -> Iterator[Effect]:
        match, mine, other = referee.match, referee.match.partnership, theirs.partnership
        assert mine
        is_open = (
            other.offers > mine.offers_declined
            and other.offered_after == len(match.moves)
            and _is_level(match, theirs)
            and courtesies.may_draw(match)
        )
        if mine.seat in match.draw_offer:
            if not is_open:
                match.draw_offer, self._told = (), 0
                yield news.draw_lapsed(referee.announcer)
        elif is_open and other.offers == self._told:  # The player here has declined it.
            match.partnership = replace(mine, offers_declined=other.offers)
            yield referee.save()
        elif is_open:
            self._told = other.offers
            yield from courtesies.want_draw(referee, Seat(mine.seat))
