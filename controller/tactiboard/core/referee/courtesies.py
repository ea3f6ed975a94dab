"""What players settle among themselves: resigning, a draw, and changing sides."""

from msgspec.structs import replace

from tactiboard.core.referee import news
from tactiboard.core.referee.referee import Referee
from tactiboard.games.match import Match
from tactiboard.model.effects import Effect
from tactiboard.model.ending import AGREED, CLAIMED, resigned
from tactiboard.model.events import ChangeSides, ClaimDraw, Courtesy, Resign, WantDraw
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat


def may_resign(match: Match) -> bool:
    return not match.position.over and not set(match.people) & set(match.absent)


def may_draw(match: Match) -> bool:
    """Not while a distant table and this one are taking moves back, as their games then differ."""
    is_held = match.partnership and match.partnership.awaits_answer
    return may_resign(match) and match.setup.players > 1 and not is_held


def may_change_sides(match: Match) -> bool:
    """Not where missions are secret, since the player would know the computer's."""
    return has_sides_to_change(match) and not match.position.secret


def has_sides_to_change(match: Match) -> bool:
    setup = match.setup
    is_one_against_one = setup.players == 2 and len(match.computers) == 1
    return is_one_against_one and setup.game.any_seat_starts and not match.position.over


def obey(referee: Referee, command: Courtesy) -> list[Effect]:
    match = referee.match
    match command:
        case ClaimDraw():
            return referee.end(CLAIMED) if match.draw_to_claim else []
        case ChangeSides() if may_change_sides(match):
            return referee.change_sides()
        case Resign(seat) | WantDraw(seat) if seat not in match.people:
            return [_refusal(referee, "courtesy.not-a-player")]
        case Resign(seat) if may_resign(match):
            return referee.end(resigned(seat))
        case WantDraw(seat, True) if seat == match.position.mover and match.draw_to_claim:
            return referee.end(CLAIMED)
        case WantDraw(seat, True) if may_draw(match):
            return want_draw(referee, seat)
        case WantDraw(seat, False) if seat in match.yet_to_agree:
            return decline_draw(referee, seat)
        case WantDraw(seat, False) if match.draw_offer:
            return [_refusal(referee, "draw.not-yours-to-answer")]
    return [_refusal(referee, "courtesy.too-late")]


def open_offer(referee: Referee) -> Message | None:
    """For ASK to repeat."""
    is_open = referee.match.draw_offer and not referee.take_back_request
    return news.draw_offered(referee.announcer) if is_open else None


def want_draw(referee: Referee, seat: Seat) -> list[Effect]:
    """One seat offers, and the game ends when all have agreed. The computer answers at once."""
    match = referee.match
    if seat in match.draw_offer:
        return [news.draw_offered(referee.announcer)]
    for computer in () if match.draw_offer else match.computers:
        if not _settles(referee, computer):
            return [news.draw_declined(referee.announcer, computer)]
    match.draw_offer = (*(match.draw_offer or match.computers), seat)
    if not match.yet_to_agree:
        return referee.end(AGREED)
    told = news.draw_offered(referee.announcer)
    if (mine := match.partnership) and seat != mine.seat:
        match.partnership = replace(mine, offers=mine.offers + 1, offered_after=len(match.moves))
        return [referee.save(), told]
    return [told]


def decline_draw(referee: Referee, seat: Seat) -> list[Effect]:
    referee.match.draw_offer = ()
    return [news.draw_declined(referee.announcer, seat)]


def _settles(referee: Referee, seat: Seat) -> bool:
    """It looks one move back too, since in the middle of an exchange it only seems behind."""
    position, chosen = referee.match.position, referee.turn and referee.turn.chosen
    coming = [position.after(chosen)] if chosen and position.mover == seat else []
    if any(each.winner == seat for each in coming):
        return False
    return all(each.settles_for_a_draw(seat) for each in referee.match.positions[-2:])


def _refusal(referee: Referee, key: str) -> Message:
    to = referee.announcer.shape.seats
    return Message(Kind.CHOSEN, Cue.NO, to, (Phrase(key),), subject="dialogue")
