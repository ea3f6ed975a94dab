"""Decides, for any moment, which motors run and what the buzzer sounds. It never sleeps."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from math import inf
from typing import Protocol

from tactiboard.boards.physical import SHORTEST_PULSE_MS
from tactiboard.model.messages import Cue, Message
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import Preferences
from tactiboard.output.precedence import comes_again, cuts_in, is_outdated, must_arrive
from tactiboard.output.quick import QuickRhythms
from tactiboard.output.rhythms import Beat, Rhythms
from tactiboard.output.router import PROGRAMS, PUBLIC, Audience, Delivery, Output, Router

# Rests that keep a cue apart from the one before, in gaps between the pulses of a cue.
_BEFORE_VERDICT_GAPS = 1.75
_BEFORE_NEWS_GAPS = 5.5
# A verdict lets news finish its lead-in if that takes no longer than this.
_COURTESY_MS = 500
_MOST_WAITING = 6
_NEVER_DROPPED = (Cue.TURN, Cue.WON, Cue.LOST, Cue.DRAW)


class Actuators(Protocol):
    """The motors and the buzzer of a board."""

    def set_motor(self, seat: Seat, on: bool) -> None: ...

    def set_tone(self, hz: int | None) -> None: ...


@dataclass
class Playback:
    """A message as one channel plays it."""

    cue: Cue
    lead_in: list[Beat]
    detail: list[Beat]
    message: Message = field(compare=False)

    @property
    def spells_a_secret(self) -> bool:
        return self.message.private and bool(self.detail)

    @property
    def worth(self) -> tuple[bool, bool, bool]:
        """A full queue drops the oldest of the least worth. Faults come in floods."""
        return self.cue in _NEVER_DROPPED, must_arrive(self.message), self.cue is not Cue.FAULT


class _Channel:
    """One motor, or the buzzer. Each step is timed from when it really began."""

    def __init__(self) -> None:
        self.playing: Playback | None = None
        self.tone_hz: int | None = None
        self.next_change_ms = inf
        self.gap_ms = 0.0  # Between the pulses of a cue.
        self.shortest_ms = 0  # Even a pulse that is cut off lasts so long.
        self._steps: deque[Beat] = deque()
        self._verdict: Playback | None = None
        self._news: deque[Playback] = deque()
        self._quiet_since_ms = self._step_began_ms = -inf

    def outdate(self, by: Sequence[Message], t_ms: float) -> None:
        if self._news:
            self._news = deque(news for news in self._news if not is_outdated(news.message, by))
        if self.playing and self.playing.message.waits and is_outdated(self.playing.message, by):
            self._cut_off(t_ms)

    def offer(self, playback: Playback, t_ms: float) -> None:
        untold = (each.message for each in (self.playing, *self._news) if each)
        if cuts_in(playback.message, untold):
            self._verdict = playback
            self._make_way(playback.message, t_ms)
        elif not self._news or self._news[-1] != playback:
            self._news.append(playback)
        if len(self._news) > _MOST_WAITING:
            self._news.remove(min(self._news, key=lambda news: news.worth))

    def advance(self, t_ms: float) -> None:
        if self.playing:
            if t_ms < self.next_change_ms:
                return
            if not self._steps:
                self._stop(t_ms)
        if not self.playing:
            self.next_change_ms = inf
            if not (self._verdict or self._news):
                return
            gaps = _BEFORE_VERDICT_GAPS if self._verdict else _BEFORE_NEWS_GAPS
            self.next_change_ms = self._quiet_since_ms + gaps * self.gap_ms
            if t_ms < self.next_change_ms:
                return
            self.playing, self._verdict = self._verdict or self._news.popleft(), None
            self._steps = deque(self.playing.lead_in + self.playing.detail)
        self._sound(self._steps[0].tone_hz, t_ms)
        self._step_began_ms = t_ms
        self.next_change_ms = t_ms + self._steps.popleft().duration_ms

    def _make_way(self, verdict: Message, t_ms: float) -> None:
        playing = self.playing
        if playing and playing.detail and comes_again(playing.message, [verdict]):
            self._news.appendleft(playing)
        elif playing and playing.message.waits and len(self._steps) >= len(playing.detail):
            lead_in = list(self._steps)[: len(self._steps) - len(playing.detail)]
            left_ms = self.next_change_ms - t_ms + sum(step.duration_ms for step in lead_in)
            if left_ms <= _COURTESY_MS:
                self._steps = deque(lead_in)
                self.playing = Playback(playing.cue, playing.lead_in, [], playing.message)
                return
            self._news.appendleft(playing)
        self._cut_off(t_ms)

    def _cut_off(self, t_ms: float) -> None:
        end_ms = self._step_began_ms + self.shortest_ms
        if self.playing and self.tone_hz and t_ms < end_ms:
            self._steps.clear()
            self.playing = replace(self.playing, message=replace(self.playing.message, waits=False))
            self.next_change_ms = end_ms
        else:
            self._stop(t_ms)

    def _stop(self, t_ms: float) -> None:
        self._sound(None, t_ms)
        self.playing = None

    def _sound(self, tone_hz: int | None, t_ms: float) -> None:
        if self.tone_hz and not tone_hz:
            self._quiet_since_ms = t_ms
        self.tone_hz = tone_hz


class CuePlayer:
    """Plays messages as rhythms, with a queue for each motor and one for the buzzer."""

    def __init__(self, rhythms: Rhythms, seats: Sequence[Seat], actuators: Actuators) -> None:
        self.preferences = Preferences()
        # With a voice, speech gives the numbers, and the buzzer keeps out of its way.
        self.has_voice = False
        self.next_change_ms = inf  # Call `advance` then. Infinite when all is quiet.
        self.rhythms = rhythms
        # What plays the cues besides the board: gamepads, and a loudspeaker.
        self.further_motors: list[Callable[[Seat, bool], None]] = []
        self.further_buzzers: list[Callable[[int | None], None]] = []
        self._lead_in = cache(rhythms.lead_in)
        self._quick = QuickRhythms(rhythms)
        self._actuators = actuators
        self._motors = {seat: _Channel() for seat in seats}
        self._buzzer = _Channel()
        self._running: set[Seat] = set()
        self._tone_hz: int | None = None

    def playing(self, seat: Seat | None) -> Playback | None:
        """On that seat's motor, or with None on the buzzer."""
        return (self._motors[seat] if seat else self._buzzer).playing

    def speed_percent(self, seat: Seat | None) -> int:
        own = seat and self.preferences.at(seat).cue_speed_percent
        return own or self.preferences.cue_speed_percent

    def connect(self, router: Router, now_ms: Callable[[], float]) -> None:
        """Each motor is an output for its seat, and the buzzer one for everybody."""

        def channel(seat: Seat | None) -> Output:
            return lambda delivery: self.queue(seat, delivery, now_ms())

        for seat in self._motors:
            router.connect(Audience.at(seat), channel(seat))
        router.connect(PUBLIC, channel(None))
        router.connect(PROGRAMS, lambda _: self.advance(now_ms()))  # They all begin together.

    def queue(self, seat: Seat | None, delivery: Delivery, t_ms: float) -> None:
        """For that seat's motor, or with None for the buzzer. `advance` plays them."""
        channel, speed = self._motors[seat] if seat else self._buzzer, self.speed_percent(seat)
        channel.gap_ms = self.rhythms.pulse_gap_ms * 100 / speed
        channel.shortest_ms = SHORTEST_PULSE_MS if self._is_quick(seat) else 0
        channel.outdate(delivery.messages, t_ms)
        for message in delivery.messages:
            cue = message.cue_at(seat) if seat else message.cue
            if cue and not message.is_quiet:
                channel.offer(self._playback(seat, cue, message, speed), t_ms)

    def _is_quick(self, seat: Seat | None) -> bool:
        return seat is not None and self.preferences.at(seat).vibration == "quick"

    def _playback(self, seat: Seat | None, cue: Cue, message: Message, speed: int) -> Playback:
        if self._is_quick(seat) and (message.numbers or message.secret_rows):
            return Playback(cue, *self._quick.steps(cue, message, speed), message)
        detail = self.rhythms.detail(message, speed) if seat or not self.has_voice else []
        return Playback(cue, self._lead_in(cue, speed), detail, message)

    def advance(self, t_ms: float) -> None:
        masking = False
        for seat, motor in self._motors.items():
            motor.advance(t_ms)
            if bool(motor.tone_hz) != (seat in self._running):
                self._running ^= {seat}
                for set_motor in (self._actuators.set_motor, *self.further_motors):
                    set_motor(seat, bool(motor.tone_hz))
            if motor.playing and motor.playing.spells_a_secret:
                masking |= not (self.has_voice and motor.playing.message.plays_alone)
        self._buzzer.advance(t_ms)
        tone_hz = self._buzzer.tone_hz or (self.rhythms.mask_hz if masking else None)
        tone_hz = tone_hz if self.preferences.buzzer else None
        if tone_hz != self._tone_hz:
            self._tone_hz = tone_hz
            for set_tone in (self._actuators.set_tone, *self.further_buzzers):
                set_tone(tone_hz)
        channels = (*self._motors.values(), self._buzzer)
        self.next_change_ms = min(channel.next_change_ms for channel in channels)
