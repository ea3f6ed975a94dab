"""What ASK does during a game, and what a DONE does that plays nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tactiboard.core.dialogues.ask import answers
from tactiboard.core.practice.practice import Practice
from tactiboard.core.referee.announcer import Announcer, Decline
from tactiboard.core.scene import Scene
from tactiboard.core.signals import Signals
from tactiboard.model.effects import Effect
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat

# These leave the game as it is, so ASK goes on where it was.
_ASIDES = frozenset({
    Kind.ANSWER, Kind.HINT, Kind.MISSIONS, Kind.TIP, Kind.REMINDER, Kind.TURNING_POINT, Kind.SIGNAL,
    Kind.FAULT, Kind.RECOVERED, Kind.WARNING, Kind.CHANNEL_BACK, Kind.PAIRING,
})  # fmt: skip


class SeatButtons:
    """Remembers how far each seat has got through its answers."""

    def __init__(self, practice: Practice) -> None:
        self._practice, self._signals = practice, Signals()
        self._to_come: dict[Seat, Iterator[Message]] = {}
        self._last: dict[Seat, Message] = {}

    def hear(self, effects: Iterable[Effect], people: Iterable[Seat]) -> None:
        """ASK begins again for those who have been told something new."""
        news = (each for each in effects if isinstance(each, Message) and each.kind not in _ASIDES)
        if told := {seat for message in news for seat in message.to}:
            self.start_again(None if told.issuperset(people) else told)

    def start_again(self, seats: Iterable[Seat] | None = None) -> None:
        for seat in list(seats or self._to_come):
            self._to_come.pop(seat, None)
            self._last.pop(seat, None)

    def ask(self, scene: Scene, seat: Seat) -> Iterator[Effect]:
        if offer := self._signals.after_ask(scene, seat):
            yield offer
            return
        if seat == scene.position.mover:
            yield from self._practice.prepare_hint(scene)
        if not (answer := next(self._to_come.get(seat, iter(())), None)):
            self._to_come[seat] = answers(scene, seat, self._practice.answers(scene, seat))
            answer = next(self._to_come[seat])
        self._last[seat] = answer
        is_withheld = box_keeps_secrets(scene) or not scene.can_be_told_secrets(seat)
        if answer.private and not answer.plays_alone and is_withheld:
            key = "pad.missions" if scene.can_be_told_secrets(seat) else "open.secret"
            yield Message(Kind.ANSWER, Cue.NO, answer.to, (Phrase(key),))
            answer = replace(answer, waits=True)
        yield answer

    def after_done(self, scene: Scene, seat: Seat, effects: Sequence[Effect]) -> Sequence[Effect]:
        """With the coach, a DONE that plays nothing repeats an answer. It may also signal."""
        first = effects[0]
        is_idle = isinstance(first, Message) and first.kind in (Kind.DECLINED, Kind.ANSWER)
        if is_idle and scene.preferences.coach and (last := self._last.get(seat)):
            if scene.preferences.at(seat).signals:  # The next DONE offers one.
                del self._last[seat]
            return [last]
        return self._signals.after_done(scene, seat, effects)

    def answer_for_menu_to_repeat(self, scene: Scene) -> Message | None:
        """Where DONE would play, and so cannot repeat an answer, MENU does it once."""
        first = scene.waiting.trial.first
        if not scene.preferences.coach or not first or first.refusal:
            return None
        return self._last.pop(scene.announcer.hands[0], None)


def press_with_no_board(announcer: Announcer, key: Key, seat: Seat) -> Message:
    why = Phrase("fault.silence")
    if key is Key.DONE:
        return announcer.declined(seat, Decline.REPAIR, why)
    return announcer.public(Kind.ANSWER, Cue.FAULT, why, waits=False)


def box_keeps_secrets(scene: Scene) -> bool:
    """Whether a box that the players share may still be in the hands of the player before."""
    match, face = scene.match, scene.layout.carried
    if not (face and match.position.mover in match.people):
        return scene.shape.has_one_box
    # That player may also have set down a tile that they have just played or taken off.
    handled = {each.design for position in match.positions[-2:] for each in position.board.values()}
    is_the_movers = face.design in match.position.spare.keys() - handled or scene.waiting.trial.laid
    return scene.shape.has_one_box and not is_the_movers
