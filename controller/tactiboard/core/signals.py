"""Signals between players, sent with no more than their two buttons.

At a seat that has signals on, a DONE with nothing to play offers the likeliest signal. ASK offers
the next, and DONE sends it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tactiboard.core.dialogues.dialogue import Dialogue, Option, back_to_game, choose
from tactiboard.core.referee.announcer import Decline
from tactiboard.core.scene import Scene
from tactiboard.model.effects import Effect
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.questions import Question
from tactiboard.model.signals import Sign

OFFER_MS = 15_000


class _Offer(NamedTuple):
    signs: tuple[Sign, ...]  # The one on offer, and those that ASK has yet to come to.
    situation: object
    made_ms: int


class Signals:
    """The signal that each seat has on offer. Unlike the menu, it holds up no other seat."""

    def __init__(self) -> None:
        self._offers: dict[Seat, _Offer] = {}

    def after_done(self, scene: Scene, seat: Seat, effects: Sequence[Effect]) -> Sequence[Effect]:
        """What to say, given the referee's answer to a DONE."""
        signs = self._take_offer(scene, seat)
        if not (scene.preferences.at(seat).signals and _is_spare(effects)):
            return effects
        if signs:
            return [signal(scene, seat, signs[0])]
        position = scene.position
        likeliest = Sign.WAIT if seat == position.mover else Sign.YOUR_MOVE
        signs = tuple(dict.fromkeys((Sign.WELL_PLAYED if position.over else likeliest, *Sign)))
        return [*effects, self._offer(scene, seat, signs, waits=True)]

    def after_ask(self, scene: Scene, seat: Seat) -> Message | None:
        """None if the press is an ordinary question, as it is again after the last signal."""
        signs = self._take_offer(scene, seat)[1:]
        return self._offer(scene, seat, signs, waits=False) if signs else None

    def _offer(self, scene: Scene, seat: Seat, signs: tuple[Sign, ...], *, waits: bool) -> Message:
        self._offers[seat] = _Offer(signs, _situation(scene, seat), scene.layout.now_ms)
        said = Phrase("signal.offer", sign=Phrase(f"sign.{signs[0]}"))
        facts = {"seat": seat, "sign": signs[0]}
        numbers = (*Question.SIGNAL, signs[0].number)
        offer = Message(Kind.OFFER, Cue.MENU, (seat,), (said,), facts, numbers, waits=waits)
        return replace(offer, subject=_subject(seat))

    def _take_offer(self, scene: Scene, seat: Seat) -> tuple[Sign, ...]:
        offer = self._offers.pop(seat, None)
        is_fresh = offer and scene.layout.now_ms - offer.made_ms <= OFFER_MS
        return (
            offer.signs if offer and is_fresh and offer.situation == _situation(scene, seat) else ()
        )


def _situation(scene: Scene, seat: Seat) -> object:
    """An offer ends with the turn, or when its seat lays a tile."""
    laid = scene.waiting.trial.laid if seat in scene.announcer.hands else ()
    return scene.match, len(scene.match.moves), laid


def signal(scene: Scene, seat: Seat, sign: Sign) -> Message:
    """Everybody gets the sign and who sends it. The sender feels that it has been taken."""
    announcer = scene.announcer
    to = tuple(sorted({seat, *announcer.everybody}.intersection(scene.shape.seats)))
    return Message(
        Kind.SIGNAL,
        Cue.SIGNAL,
        to,
        (Phrase(f"signal.{sign}", who=announcer.who(seat)),),
        {"seat": seat, "sign": sign},
        (sign.number, seat),
        waits=True,
        subject=_subject(seat),
        felt=dict.fromkeys(to, Cue.SIGNAL) | {seat: Cue.TAKEN},
    )


def signal_menu(scene: Scene, seat: Seat) -> Dialogue:
    """The way to a signal for a seat that does not have them on its own buttons."""
    options = [
        Option(s, Phrase("value.list", items=Phrase(f"sign.{s}")), (s.number,)) for s in Sign
    ]
    chosen = yield from choose(scene, Phrase("signal.which"), options, lead=Question.SIGNAL)
    yield signal(scene, seat, chosen.value) if chosen else back_to_game(scene)


def _is_spare(effects: Sequence[Effect]) -> bool:
    match effects:
        case [Message(kind=Kind.DECLINED, facts=facts), *_]:
            return facts["reason"] in (Decline.NOT_YOUR_TURN, Decline.NO_TILE)
    return False


def _subject(seat: Seat) -> str:
    return f"signal {seat}"
