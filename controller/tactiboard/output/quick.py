"""The quick style of vibration, for a practised player: numbers in about half the time."""

from itertools import combinations

from tactiboard.boards.physical import SHORTEST_PULSE_MS
from tactiboard.model.messages import Cue, Message
from tactiboard.output.rhythms import Beat, Rhythms, differ_clearly, paced, spaced

ONE_MS = GAP_MS = SHORTEST_PULSE_MS
THREE_MS = 300
ZERO_MS = 700
PAUSE_MS = 400
# A row of a secret is not counted: only the place of its long pulse matters.
SECRET_LONG_MS = 240
SECRET_PAUSE_MS = 320
_LEAD_IN_SHARE = 2 / 3


class QuickRhythms:
    """Plays a cue that leads numbers or a secret. A cue that stands alone is as in plain style."""

    def __init__(self, plain: Rhythms) -> None:
        self._plain = plain
        whole = {cue: pattern.pulses_ms for cue, pattern in plain.patterns.items()}
        hurried = {cue: tuple(map(_hurried, pulses_ms)) for cue, pulses_ms in whole.items()}
        # A workshop's own cues may be too alike once they are shortened.
        are_clear = all(differ_clearly(*pair) for pair in combinations(hurried.values(), 2))
        self._lead_ins = hurried if are_clear else whole

    def steps(
        self, cue: Cue, message: Message, speed_percent: int
    ) -> tuple[list[Beat], list[Beat]]:
        """The lead-in, and what follows it."""
        numbers = message.numbers
        if message.facts.get("topic") == "last-move":
            # The commonest answer has a lead-in of its own, in place of its topic's number.
            cue, numbers = Cue.TAKEN, numbers[1:]
        tones_hz = self._plain.patterns[cue].tones_hz
        lead_in = spaced(list(map(Beat, self._lead_ins[cue], tones_hz)), GAP_MS)
        detail = [step for number in numbers for step in self._group(PAUSE_MS, _pulses(number))]
        for length, long_place in message.secret_rows:
            row = [SECRET_LONG_MS if place == long_place else ONE_MS for place in range(length)]
            detail += self._group(SECRET_PAUSE_MS, row)
        # The short pulses cannot get any shorter, so more speed would only blur the long ones.
        speed_percent = min(speed_percent, 100)
        return paced(lead_in, speed_percent), paced(detail, speed_percent)

    def _group(self, pause_ms: int, pulses_ms: list[int]) -> list[Beat]:
        pulses = [Beat(length_ms, self._plain.number_hz) for length_ms in pulses_ms]
        return [Beat(pause_ms, None), *spaced(pulses, GAP_MS)]


def _hurried(pulse_ms: int) -> int:
    return max(round(pulse_ms * _LEAD_IN_SHARE), SHORTEST_PULSE_MS)


def _pulses(number: int) -> list[int]:
    threes, ones = divmod(number, 3)
    return [THREE_MS] * threes + [ONE_MS] * ones or [ZERO_MS]
