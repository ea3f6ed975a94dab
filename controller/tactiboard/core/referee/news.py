"""News of the game: a move, what it has brought about, and whose turn it is."""

from tactiboard.core.referee.announcer import Announcer
from tactiboard.games.position import Completed, Dealt
from tactiboard.model.messages import Cue, Kind, Message, Phrase


def ready(announcer: Announcer) -> Message:
    said = Phrase("ready", game=Phrase(f"game.{announcer.match.setup.game.name}"))
    # Its subject lets a verdict replace it: whoever has laid a tile knows that the table is on.
    return announcer.public(Kind.READY, Cue.READY, said, subject="trial")


def resumed(announcer: Announcer) -> Message:
    moves = len(announcer.match.moves)
    return announcer.public(Kind.RESUMED, Cue.RESTORED, Phrase("resumed", count=moves), moves=moves)


def played(announcer: Announcer) -> Message:
    match, to = announcer.match, announcer.everybody
    before, move, said = match.positions[-2], match.moves[-1], announcer.move_made()
    if keen := tuple(seat for seat in to if announcer.talk((seat,)) == "full"):
        said += (announcer.tile(move.face, (*keen, *to)[: len(to)]),)
    # The others' motors stay free, so that "your turn" comes at once.
    felt = dict.fromkeys(to if before.mover in match.absent else [before.mover], Cue.TAKEN)
    facts = {"seat": before.mover, **before.facts(move)}
    return Message(Kind.PLAYED, Cue.TAKEN, to, said, facts, subject="trial", felt=felt)


def completed(announcer: Announcer, done: Completed) -> Message:
    (seat, mission, cells), to = done, announcer.everybody
    card = tuple(place + 1 for _, place in announcer.match.setup.game.card_code(mission))
    return Message(
        Kind.MISSION,
        Cue.MISSION,
        to,
        (announcer.completion(done),),
        {"seat": seat, "mission": mission, "cells": cells},
        cells[0].numbers + card,
        waits=True,
        felt=dict.fromkeys(to, Cue.SCORED) | {seat: Cue.MISSION},
    )


def dealt(announcer: Announcer) -> list[Message]:
    position, everybody = announcer.match.position, announcer.everybody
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


def scores_changed(announcer: Announcer) -> list[Message]:
    """For the seats whose points the last move changed, unless a mission has told it."""
    before, now = announcer.match.positions[-2:]
    told = {item.seat for item in now.completed}
    return [
        Message(
            Kind.SCORE,
            Cue.SCORED,
            announcer.everybody,
            (Phrase("score", who=announcer.who(seat), count=score),),
            {"seat": seat, "score": score},
            waits=True,
            felt=dict.fromkeys(announcer.everybody, Cue.SCORED) | {seat: Cue.MISSION},
        )
        for seat, score in now.scores.items()
        if score != before.scores.get(seat, 0) and seat not in told and now.tells_scores
    ]


def skipped(announcer: Announcer) -> list[Message]:
    """For the seats that the last move has left with nothing to play."""
    return [
        announcer.public(
            Kind.SKIPPED, Cue.NO, Phrase("skipped", who=announcer.who(seat)), seat=seat
        )
        for seat in announcer.match.position.skipped
    ]


def turn_or_result(announcer: Announcer) -> Message:
    match, everybody = announcer.match, announcer.everybody
    position, mover, winner = match.position, match.position.mover, match.position.winner
    if not position.over:
        key = "turn.double-draw" if position.draws > 1 else "turn"
        key = "to-move" if mover in match.absent else key if position.board else "turn.first"
        how = announcer.if_unsensed("pad.first") if key == "turn.first" else ()
        said = Phrase(key, who=announcer.who(mover)), *how
        return Message(
            Kind.TURN, Cue.TURN, (mover,), said, {"seat": mover}, waits=True, subject="turn"
        )
    no_win = Cue.LOST if winner or position.setup.players == 1 else Cue.DRAW
    return Message(
        Kind.OVER,
        Cue.WON if winner in everybody else no_win,
        everybody,
        (announcer.ending(), announcer.what_follows()),
        {"winner": winner},
        waits=True,
        subject="turn",
        felt={seat: Cue.WON if seat == winner else no_win for seat in everybody},
    )
