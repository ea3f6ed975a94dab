"""Keeps the referee in step with the partner's table."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tactiboard.core.dialogues.dialogue import Then
from tactiboard.core.dialogues.distant import accept
from tactiboard.core.distant import news
from tactiboard.core.distant.agreement import Catchup, counterpart, next_step, whose_answer_stands
from tactiboard.core.distant.endings import DrawOffers
from tactiboard.core.distant.news import Standing
from tactiboard.core.distant.terms import is_settled, obstacle, seat_partner
from tactiboard.core.referee.announcer import Decline
from tactiboard.core.referee.referee import Referee
from tactiboard.core.referee.undo import TakeBackRequest, kept
from tactiboard.core.referee.waiting import Need
from tactiboard.core.scene import Partner
from tactiboard.games.match import Match
from tactiboard.model.distant import Partnership, SharedGame, Sharing
from tactiboard.model.effects import Effect
from tactiboard.model.ending import Ending
from tactiboard.model.errors import BadInput
from tactiboard.model.events import NewGame, PartnerNews, Reply
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat


class DistantPlay:
    """Remembers the latest word from the partner, and works out what follows from it.

    Nothing here needs to outlive a restart: what does is in the match's `Partnership`.
    """

    def __init__(self, *, resumed: bool) -> None:
        self._has_restarted = resumed  # And has not yet compared its game with the partner's.
        self.partner: str | None = None
        self.standing: Standing | None = None  # None in a local game, and before any news.
        self.invitation: SharedGame | None = None
        self.declined: str | None = None
        self.is_asked = False  # To take moves back.
        self._present: bool | None = None
        self._sharing = Sharing()
        self._tokens = Random()
        self._theirs: SharedGame | None = None
        self._told_of: Match | None = None
        self._offers = DrawOffers()

    @property
    def as_partner(self) -> Partner | None:
        if not self.partner:
            return None
        has_stopped = self.standing in (Standing.LEFT, Standing.DISPUTED, Standing.DECLINED)
        return Partner(self.partner, self.invitation, self.is_asked, has_stopped, self._sharing)

    def hear(self, heard: PartnerNews) -> None:
        if heard.table != self.partner:
            self.partner = heard.table
            self._tokens = Random(heard.seed)
        self._present = heard.present
        self._sharing = heard.sharing

    def prepare(self, match: Match, command: NewGame, before: Match) -> None:
        """A new game stays distant if it can, as it would stay against the computer."""
        seat = command.distant_seat
        if seat is None and before.partnership and not obstacle(match.position, match.computers):
            seat = before.partnership.seat
        if seat and self.partner:
            token = f"{self._tokens.getrandbits(64):016x}"
            seat_partner(match, self.partner, seat, token, is_answer=command.is_answer)
        elif before.partnership:
            match.names = tuple("" if n == before.partnership.table else n for n in match.names)

    def require_partner(self, partnership: Partnership | None) -> None:
        if partnership and partnership.table != self.partner:
            raise BadInput("that game is played with the table {name}", name=partnership.table)

    # What the players do.

    def done(self, referee: Referee, seat: Seat) -> list[Effect] | None:
        """None leaves the press to the referee."""
        match = referee.match
        announcer = referee.announcer
        partnership = referee.match.partnership
        if not partnership:
            return None
        if match.ending:  # It is final, so the moves cannot be taken back.
            return [*referee.waiting.declined(announcer, seat)]
        if self.standing is Standing.DISPUTED:
            said = Phrase("distant.disputed", who=partnership.table)
            return [announcer.declined(seat, Decline.REPAIR, said)]
        if partnership.awaits_answer:
            said = Phrase("distant.no-answer", who=partnership.table)
            return [announcer.declined(seat, Decline.NOT_YOUR_TURN, said)]
        if self.is_asked and (referee.turn or not referee.trial.laid):
            return self._answer(referee, agrees=True)
        if moves := referee.moves_put_back():
            keep = len(match.moves) - moves
            match.partnership = replace(partnership, asks=partnership.asks + 1, asks_to_keep=keep)
            referee.take_back_request = request = TakeBackRequest(match.people[0], moves)
            said = Phrase("distant.asking", who=partnership.table)
            return [referee.save(), request.message(announcer, said)]
        if referee.waiting.need is Need.THEIR_CHOICE and (why := self.request(referee)):
            return [announcer.declined(seat, Decline.NOT_YOUR_TURN, *why.phrases)]
        refusal = self._answer(referee, agrees=False) if self.is_asked else []  # By playing on.
        return [*refusal, *referee.done(seat)] if refusal else None

    def _answer(self, referee: Referee, *, agrees: bool) -> list[Effect]:
        """To the partner's wish to take moves back."""
        assert referee.match.partnership
        assert self._theirs
        asked = self._theirs.partnership
        self.is_asked = False
        keep = asked.asks_to_keep if agrees else None
        referee.match.partnership = replace(
            referee.match.partnership, answered=asked.asks, agreed_to_keep=keep
        )
        if not agrees:
            return [referee.save(), kept(referee.announcer)]
        said = Phrase("distant.agreed")
        return [referee.save(), referee.announcer.public(Kind.CHOSEN, Cue.TAKEN, said, waits=False)]

    def reply(self, referee: Referee, reply: Reply) -> list[Effect]:
        if reply.word == "decline" and self.invitation:
            self.declined = self.invitation.partnership.token
        elif reply.word in ("agree", "refuse") and self.is_asked:
            return self._answer(referee, agrees=reply.word == "agree")
        return []

    # What follows, whatever has happened.

    def review(self, referee: Referee) -> Iterator[Effect | Then]:
        match = referee.match
        if match is not self._told_of:
            self._told_of = match
            self.standing = None
            self.is_asked = False
            self._theirs, self._offers = None, DrawOffers()
        if match.partnership:
            if match.partnership.asks_to_keep is not None and not referee.take_back_request:
                # The tile has been put back, or the table has restarted.
                match.partnership = replace(match.partnership, asks_to_keep=None)
                yield referee.save()
            yield from self._follow(referee)
        yield from self._tell_invitation(referee)

    def _follow(self, referee: Referee) -> Iterator[Effect]:
        match = referee.match
        self._theirs = counterpart(match, self._sharing)
        has_left = self._theirs is not self._sharing.current
        step = next_step(match, self._theirs, has_restarted=self._has_restarted, has_left=has_left)
        self._has_restarted &= not (self._theirs and self._present)
        if step.lost:
            match.partnership = step.partnership
            yield from referee.catch_up(step.lost)
            step = next_step(match, self._theirs)
        if step.keep is not None:
            match.partnership = step.partnership
            is_put_back = bool(referee.take_back_request)
            yield from referee.take_back(len(match.moves) - step.keep, is_put_back=is_put_back)
            self.is_asked, step = False, next_step(match, self._theirs)
        if self._present is not None:  # Before any news, silence says nothing of the partnership.
            yield from self._take(referee, step)
            yield from self._offers.follow(referee, self._theirs)
        yield from self._tell_standing(referee)
        was_asked = self.is_asked
        self.is_asked = step.asked_to_keep is not None
        if self.is_asked and not was_asked:
            yield self._asked(referee)
        elif was_asked and not (self.is_asked or match.position.over):
            yield kept(referee.announcer)
        if turn := referee.turn:
            if turn.wanted and turn.wanted != step.move and not step.partnership.awaits_answer:
                yield news.withdrawn(referee.announcer)
                referee.layout.demand(match.position.board)
            is_withdrawn = turn.wanted and not step.move
            turn.expect(step.move)
            yield from referee.review() if is_withdrawn else referee.tell_absent_move()

    def _take(self, referee: Referee, step: Catchup) -> Iterator[Effect]:
        before = referee.match.partnership
        now = step.partnership
        assert before
        referee.match.partnership = now
        if step.ending and step.ending != referee.match.ending:
            yield from self._end(referee, step.ending)
            return
        if now == before:
            return
        yield referee.save()
        if referee.match.ending:
            return
        if before.asks_to_keep is not None and now.asks_to_keep is None:
            referee.take_back_request = None
            referee.resume(board_was_used=False)
            yield kept(referee.announcer)
            yield from referee.review()
        elif before.agreed_to_keep is not None and now.agreed_to_keep is None:
            yield kept(referee.announcer)

    @staticmethod
    def _end(referee: Referee, ending: Ending) -> list[Effect]:
        """A result that has been told is told again only if it changes."""
        before = referee.match.position
        save, result = referee.end(ending)
        is_same = before.over and before.winner == referee.match.position.winner
        return [save] if is_same else [save, result]

    def _tell_standing(self, referee: Referee) -> Iterator[Message]:
        before = self.standing
        self.standing = self._standing(referee.match)
        is_news = self.standing is Standing.DISPUTED or not referee.match.position.over
        if self.standing and self.standing is not before and is_news and self.partner:
            is_back = self.standing is Standing.JOINED and before is Standing.LOST
            said = [Phrase("distant.back", who=self.partner)] if is_back else []
            yield news.standing(referee.announcer, self.partner, self.standing, *said)

    def _standing(self, match: Match) -> Standing | None:
        mine, theirs = match.partnership, self._theirs
        assert mine
        if mine.disputed or (theirs and theirs.partnership.disputed):
            return Standing.DISPUTED
        if not self._present:
            return None if self._present is None else Standing.LOST
        if theirs and theirs is self._sharing.current:
            return Standing.JOINED
        if theirs or is_settled(match):
            return Standing.LEFT
        return Standing.DECLINED if self._sharing.declined == mine.token else Standing.WAITING

    def _tell_invitation(self, referee: Referee) -> Iterator[Message | Then]:
        before = self.invitation
        offer = self._sharing.current
        self.invitation = None
        if not (offer and self.partner and self._present) or offer is self._theirs:
            return
        token = offer.partnership.token
        if not offer.partnership.is_open or token == self.declined:
            return
        if stands := whose_answer_stands(referee.match, offer):
            # The partner's answer is the very game to which the player here had invited.
            if stands == token:
                self.invitation = offer
                yield Then(accept, (offer,))
            return
        self.invitation = offer
        if not before or before.partnership.token != token:
            yield news.invitation(referee.announcer, self.partner, offer)

    def request(self, referee: Referee) -> Message | None:
        """An open request from the distant table, such as a take-back, or else its state."""
        announcer = referee.announcer
        partnership = referee.match.partnership
        if self.partner and self.invitation:
            return news.invitation(announcer, self.partner, self.invitation)
        if self.is_asked:
            return self._asked(referee)
        if not partnership or referee.match.ending:
            return None
        if referee.turn and referee.turn.wanted:
            return None  # The move to lay matters more, and can be laid whoever is there.
        if self.standing not in (None, Standing.JOINED) and not referee.match.position.over:
            return news.standing(announcer, partnership.table, self.standing)
        if partnership.awaits_answer:
            said = Phrase("distant.no-answer", who=partnership.table)
            return TakeBackRequest(referee.match.people[0], 1).message(announcer, said)
        return None

    def _asked(self, referee: Referee) -> Message:
        partnership = referee.match.partnership
        theirs = self._theirs
        assert partnership
        assert theirs
        made = max(len(theirs.moves), len(referee.match.moves))
        count = made - (theirs.partnership.asks_to_keep or 0)
        said = Phrase("distant.asked", who=partnership.table, count=count)
        return TakeBackRequest(Seat(partnership.seat), count).message(referee.announcer, said)
