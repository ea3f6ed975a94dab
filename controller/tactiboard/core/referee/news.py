"""News of the game: a move, what it has brought about, and whose turn it is."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tactiboard.core.referee.announcer import Announcer
from tactiboard.games.position import Completed, Dealt
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.questions import Question


def ready(announcer: Announcer) -> Message:
    said = Phrase("ready", game=Phrase(f"game.{announcer.match.setup.game.name}"))
    # Its subject lets a verdict replace it: whoever has laid a tile knows that the table is on.
    return announcer.public(Kind.READY, Cue.READY, said, subject="trial")


def resumed(announcer: Announcer) -> Message:
    moves = len(announcer.match.moves)
    return announcer.public(Kind.RESUMED, Cue.RESTORED, Phrase("resumed", count=moves), moves=moves)


def sides(announcer: Announcer, *said: Phrase) -> Message:
    """What each of the people here plays with. The motors tell only whose turn it is."""
    setup = announcer.match.setup
    names = map(setup.game.phrase, setup.game.sides)
    said += tuple(
        Phrase("sides.has", who=announcer.who(seat), side=name)
        for seat, name in zip(setup.clockwise_from(setup.first), names, strict=False)
        if seat in announcer.everybody
    )
    return announcer.public(Kind.SIDES, Cue.TAKEN, *said, subject="sides", first=setup.first)


def unusual_sides(announcer: Announcer) -> Iterator[Message]:
    """For the start of a game, if seat 1 does not begin it, or did not begin the last."""
    setup, before = announcer.match.setup, announcer.match.follows
    if setup.game.sides and (setup.first != 1 or (before and before.first != 1)):
        yield replace(sides(announcer), is_quiet=True)


def played(announcer: Announcer) -> Message:
    match, to = announcer.match, announcer.everybody
    before = match.positions[-2]
    move = match.moves[-1]
    said = announcer.move_made()
    keen = tuple(seat for seat in to if announcer.talk((seat,)) == "full")
    if keen and not before.describe(move):
        said += (announcer.tile(move.face, (*keen, *to)[: len(to)]),)
    # The others' motors stay free, so that "your turn" comes at once.
    felt = dict.fromkeys(to if before.mover in match.absent else [before.mover], Cue.TAKEN)
    facts = {"seat": before.mover, **before.facts(move)}
    return Message(Kind.PLAYED, Cue.TAKEN, to, said, facts, subject="trial", felt=felt)


def completed(announcer: Announcer, done: Completed) -> Message:
    card = tuple(place + 1 for _, place in announcer.match.setup.game.card_code(done.mission))
    numbers = announcer.numbers(done.cells[0]) + card
    said = announcer.completion(done)
    told = announcer.public(Kind.MISSION, Cue.MISSION, said, numbers=numbers, **done._asdict())
    return _felt_by_scorer(told, done.seat)


def _felt_by_scorer(message: Message, seat: Seat) -> Message:
    return replace(message, felt=dict.fromkeys(message.to, Cue.SCORED) | {seat: Cue.MISSION})


def dealt(announcer: Announcer) -> list[Message]:
    position = announcer.match.position
    everybody = announcer.everybody
    return [
        Message(
            Kind.DEALT,
            Cue.CARDS,
            (card.seat,) if position.secret else everybody,
            (Phrase("dealt", who=announcer.who(card.seat), mission=card.mission),),
            {"seat": card.seat, "mission": card.mission},
            private=position.secret,
            plays_alone=everybody == (card.seat,),
            waits=True,
            subject=f"dealt {card.seat}",
            felt={card.seat: Cue.CARDS},
        )
        for card in position.news
        if isinstance(card, Dealt)
    ]


def scores_changed(announcer: Announcer) -> Iterator[Message]:
    """For the seats whose points the last move changed, unless a mission has told it."""
    before, now = announcer.match.positions[-2:]
    by_mission = {item.seat for item in now.completed}
    for seat, score in now.scores.items():
        if score != before.scores.get(seat, 0) and seat not in by_mission and now.tells_scores:
            said = Phrase("score", who=announcer.who(seat), count=score)
            told = announcer.public(Kind.SCORE, Cue.SCORED, said, seat=seat, score=score)
            yield _felt_by_scorer(told, seat)


def skipped(announcer: Announcer) -> Iterator[Message]:
    """For the seats that the last move has left with nothing to play."""
    for seat in announcer.match.position.skipped:
        said = Phrase("skipped", who=announcer.who(seat))
        yield announcer.public(Kind.SKIPPED, Cue.NO, said, seat=seat)


def draw_to_claim(announcer: Announcer) -> Iterator[Message]:
    if why := announcer.match.draw_to_claim:
        yield announcer.public(
            Kind.CLAIM, Cue.MENU, why, Phrase("claim.offered"), numbers=Question.CLAIM
        )


def draw_offered(announcer: Announcer) -> Message:
    """Tells of the latest seat that wants a draw. Those who must answer feel a question."""
    match = announcer.match
    seat, to = match.draw_offer[-1], announcer.everybody
    asked = match.asked_for_draw
    is_first = set(match.draw_offer[:-1]) <= set(match.computers)
    said = Phrase("draw.offers" if is_first else "draw.agrees", who=announcer.who(seat))
    how = Phrase("draw.how-to-answer" if asked else "draw.awaited")
    facts = {"seat": seat, "state": "offered"}
    if not asked:
        return Message(Kind.DRAW_OFFER, Cue.TAKEN, to, (said, how), facts, subject="draw")
    felt = {each: Cue.MENU if each in asked else Cue.TAKEN for each in to}
    told = Message(
        Kind.DRAW_OFFER, Cue.MENU, to, (said, how), facts, Question.DRAW_OFFER, felt=felt
    )
    return replace(told, waits=seat not in to, subject="draw")


def draw_declined(announcer: Announcer, seat: Seat) -> Message:
    said = Phrase("draw.declines", who=announcer.who(seat)), announcer.what_follows()
    facts = {"seat": seat, "state": "declined"}
    told = Message(Kind.DRAW_OFFER, Cue.NO, announcer.everybody, said, facts, subject="draw")
    return replace(told, waits=bool(announcer.match.partnership) and seat not in told.to)


def draw_lapsed(announcer: Announcer) -> Message:
    said = Phrase("draw.lapsed")
    told = announcer.public(
        Kind.DRAW_OFFER, Cue.NO, said, subject="draw", seat=None, state="lapsed"
    )
    return replace(told, is_quiet=True)  # The move and the turn have their own cues.


def turn_or_result(announcer: Announcer) -> Message:
    position = announcer.match.position
    if position.over:
        return _result(announcer)
    if (mover := position.mover) in announcer.match.absent:
        key = "to-move"
    elif not position.board:
        # A game with no sides may give its usual reason for who starts, such as being youngest.
        is_usual = position.setup.first == 1 or position.setup.game.sides
        key = "turn.first" if is_usual else "turn.first.chosen"
    else:
        key = "turn.double-draw" if position.draws > 1 else "turn"
    is_first_round = len(announcer.match.moves) < position.setup.players
    needs_telling = key.startswith("turn.first") or (is_first_round and not announcer.shape.has_pad)
    how = announcer.if_unsensed("pad.first") if needs_telling and key != "to-move" else ()
    said = Phrase(key, who=announcer.who(mover)), *how
    return Message(Kind.TURN, Cue.TURN, (mover,), said, {"seat": mover}, waits=True, subject="turn")


def _result(announcer: Announcer) -> Message:
    match, winner = announcer.match, announcer.match.position.winner
    no_win = Cue.LOST if winner or match.setup.players == 1 else Cue.DRAW
    cue = Cue.WON if winner in announcer.everybody else no_win
    said = announcer.ending(), announcer.what_follows()
    facts = dict[str, Any](winner=winner)
    if match.ending:
        facts["reason"] = "resigned" if match.resigners else "agreed"
    told = announcer.public(Kind.OVER, cue, *said, subject="turn", **facts)
    felt = {seat: Cue.WON if seat == winner else no_win for seat in told.to}
    if len(match.resigners) == 1 and match.resigners[0] in felt:
        felt[match.resigners[0]] = Cue.LOST  # Even if the others have drawn.
    return replace(told, felt=felt)
