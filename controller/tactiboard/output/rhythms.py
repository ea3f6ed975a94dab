"""The pulses of each cue, of numbers and of secrets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from tactiboard.boards.physical import SHORTEST_PULSE_MS, TONE_RANGE_HZ
from tactiboard.model.errors import BadInput
from tactiboard.model.messages import Cue, Message
from tactiboard.model.texts import Text

_LONGEST_PULSE_MS = 5000
_MOST_PULSES = 12
# Two rhythms with as many pulses differ clearly if one pulse is this many times its counterpart.
CLEAR_RATIO = 2.0


class Pattern(NamedTuple):
    """The pulses of one cue, and the buzzer's tone for each."""

    pulses_ms: tuple[int, ...]
    tones_hz: tuple[int, ...]


class Beat(NamedTuple):
    """A pulse, or with no tone a rest."""

    duration_ms: float
    tone_hz: int | None


# On the buzzer good news rises and bad news falls.
PATTERNS = {
    Cue.READY: Pattern((250, 450, 700), (523, 659, 784)),
    Cue.FITS: Pattern((120,), (1319,)),
    Cue.NO: Pattern((700,), (220,)),
    Cue.TAKEN: Pattern((120, 450), (784, 1047)),
    Cue.TURN: Pattern((120, 120), (880, 1175)),
    Cue.REPAIR: Pattern((450, 120, 450), (523, 440, 349)),
    Cue.UNSEATED: Pattern((450, 120, 120), (587, 494, 440)),
    Cue.RESTORED: Pattern((120, 450, 120), (587, 740, 880)),
    Cue.WON: Pattern((120, 120, 120, 120, 1000), (523, 659, 784, 1047, 1319)),
    Cue.LOST: Pattern((700, 450, 250), (392, 330, 262)),
    Cue.DRAW: Pattern((450, 450, 450, 450), (523, 523, 523, 523)),
    Cue.ANSWER: Pattern((450, 120), (698, 698)),
    Cue.MENU: Pattern((120, 120, 120), (587, 587, 587)),
    Cue.LAY: Pattern((120, 450, 450, 120), (659, 784, 784, 659)),
    Cue.TAKE_BACK: Pattern((450, 450), (587, 587)),
    Cue.UNDONE: Pattern((450, 450, 120, 120), (587, 587, 494, 494)),
    Cue.BONUS: Pattern((120, 120, 450, 450), (659, 784, 988, 1175)),
    Cue.CARDS: Pattern((120, 450, 120, 450), (698, 880, 698, 880)),
    Cue.MISSION: Pattern((120, 120, 450), (784, 988, 1319)),
    Cue.SCORED: Pattern((450, 120, 120, 450), (659, 659, 659, 659)),
    Cue.WARNING: Pattern((450, 450, 450, 120), (466, 415, 370, 330)),
    Cue.FAULT: Pattern((250, 250, 250, 250, 250), (440, 392, 349, 311, 277)),
    Cue.SIGNAL: Pattern((120, 120, 120, 450), (784, 784, 784, 622)),
    Cue.WHICH: Pattern((120, 450, 120, 120), (587, 784, 587, 659)),
}
_LATER_CUES = (Cue.SIGNAL, Cue.WHICH)


def differ_clearly(one: Sequence[float], other: Sequence[float]) -> bool:
    if len(one) != len(other):
        return True
    return any(max(pair) >= CLEAR_RATIO * min(pair) for pair in zip(one, other, strict=True))


@dataclass(frozen=True)
class Rhythms:
    """Every timing of the cues, numbers and secrets. The settings may change them."""

    patterns: Mapping[Cue, Pattern] = field(default_factory=PATTERNS.copy)
    pulse_gap_ms: int = 200
    one_ms: int = 120
    five_ms: int = 500
    zero_ms: int = 1200
    number_gap_ms: int = 300
    pause_ms: int = 900
    number_hz: int = 660
    mask_hz: int = 165  # Near the hum of a motor.

    def __post_init__(self) -> None:
        for cue, (pulses_ms, tones_hz) in self.patterns.items():
            if not 1 <= len(pulses_ms) <= _MOST_PULSES:
                raise BadInput(
                    "the cue {cue} needs from 1 to {most} pulses", cue=cue, most=_MOST_PULSES
                )
            if len(pulses_ms) != len(tones_hz):
                raise BadInput(
                    "the cue {cue} has {pulses} pulses and {tones} tones",
                    cue=cue,
                    pulses=len(pulses_ms),
                    tones=len(tones_hz),
                )
            _check(Text("the cue {cue}", cue=cue), pulses_ms, tones_hz)
        lengths_ms = self.one_ms, self.five_ms, self.zero_ms
        _check(Text("a number"), lengths_ms, [self.number_hz])
        _check(Text("the masking sound"), [], [self.mask_hz])
        if not all(differ_clearly([a], [b]) for a, b in combinations(lengths_ms, 2)):
            raise BadInput("of one_ms, five_ms and zero_ms, each must be twice or half any other")
        # Settings that were written before a cue existed may have taken its rhythm.
        cues = [c for c, now in self.patterns.items() if c not in _LATER_CUES or now != PATTERNS[c]]
        for one, other in combinations(cues, 2):
            if not differ_clearly(self.patterns[one].pulses_ms, self.patterns[other].pulses_ms):
                raise BadInput(
                    "the cues {one} and {other} are too alike: give one more pulses, or a pulse "
                    "twice as long as the other's",
                    one=one,
                    other=other,
                )

    def lead_in(self, cue: Cue, speed_percent: int) -> list[Beat]:
        pulses = [Beat(*pulse) for pulse in zip(*self.patterns[cue], strict=True)]
        return paced(spaced(pulses, self.pulse_gap_ms), speed_percent)

    def detail(self, message: Message, speed_percent: int) -> list[Beat]:
        """What follows the lead-in."""
        groups = [self._number(number) for number in message.numbers]
        # A row has one long pulse among short ones, so that every secret is as long as any other,
        # with as many pulses, and runs the motor for the same time.
        groups += [
            [self.five_ms if place == long_place else self.one_ms for place in range(length)]
            for length, long_place in message.secret_rows
        ]
        steps = []
        for group in groups:
            pulses = [Beat(length_ms, self.number_hz) for length_ms in group]
            steps += [Beat(self.pause_ms, None), *spaced(pulses, self.number_gap_ms)]
        return paced(steps, speed_percent)

    def _number(self, number: int) -> list[int]:
        fives, ones = divmod(number, 5)
        return [self.five_ms] * fives + [self.one_ms] * ones or [self.zero_ms]


def _check(what: str, pulses_ms: Sequence[int], tones_hz: Sequence[int]) -> None:
    for pulse_ms in pulses_ms:
        if not SHORTEST_PULSE_MS <= pulse_ms <= _LONGEST_PULSE_MS:
            raise BadInput(
                "{what} has a pulse of {length} ms; a motor needs from {least} to {most}",
                what=what,
                length=pulse_ms,
                least=SHORTEST_PULSE_MS,
                most=_LONGEST_PULSE_MS,
            )
    low_hz, high_hz = TONE_RANGE_HZ
    for tone_hz in tones_hz:
        if not low_hz <= tone_hz <= high_hz:
            raise BadInput(
                "{what} has a tone of {pitch} Hz; the buzzer spans {least} to {most}",
                what=what,
                pitch=tone_hz,
                least=low_hz,
                most=high_hz,
            )


def spaced(pulses: list[Beat], gap_ms: int) -> list[Beat]:
    return [step for pulse in pulses for step in (Beat(gap_ms, None), pulse)][1:]


def paced(steps: list[Beat], speed_percent: int) -> list[Beat]:
    if speed_percent == 100:
        return steps
    return [
        Beat(max(round(duration_ms * 100 / speed_percent), SHORTEST_PULSE_MS), tone_hz)
        for duration_ms, tone_hz in steps
    ]
