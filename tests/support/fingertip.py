"""Players who know only what one motor does, and have learnt the rhythms from the guide."""

from typing import ClassVar

from tactiboard.output.rhythms import PATTERNS

CUES = {pattern.pulses_ms: str(cue) for cue, pattern in PATTERNS.items()}
# In the quick style, a cue that numbers follow has shorter pulses.
SHORTENED = {120: 120, 250: 167, 450: 300, 700: 467, 1000: 667}
SHORTENED_CUES = {tuple(map(SHORTENED.get, pulses)): cue for pulses, cue in CUES.items()}
SHAPES, COLOURS = ("line", "square", "ell"), "RYGV"


class Fingertip:
    """Rests on a seat's motor, and reads the plain style."""

    worth: ClassVar = {120: 1, 500: 5, 1200: 0}  # Of a pulse in a number, by its length.
    rests_within_groups_ms, rests_between_groups_ms = (200, 300), (900,)
    cues_before_numbers = CUES

    def __init__(self, table, seat):
        self._table, self._seat, self._felt = table, seat, 0
        self.last_pulses = []  # Of the latest signal.

    def signals(self):
        """Those since the last call. Each is a cue and its numbers."""
        return [
            (
                (self.cues_before_numbers if numbers else CUES)[cue],
                [sum(self.worth[pulse] for pulse in number) for number in numbers],
            )
            for cue, *numbers in self._groups()
        ]

    def skip(self):
        """Lets pass whatever the motor has to say so far."""
        self._groups()

    def _groups(self):
        """Waits for the motor to stay still. Then gives each new signal as groups of pulses."""
        table, seat, count = self._table, self._seat, None
        while table.motor_on(seat) or count != len(table.motor_pulses(seat)):
            count = len(table.motor_pulses(seat))
            table.wait(1.3)
        pulses, self._felt = table.motor_pulses(seat)[self._felt :], count
        signals, ended_ms = [], -9999
        for pulse in pulses:
            rest_ms, ended_ms = round(pulse.start_ms - ended_ms), pulse.start_ms + pulse.length_ms
            if rest_ms in self.rests_between_groups_ms:
                signals[-1].append(())
            elif rest_ms not in self.rests_within_groups_ms:
                signals.append([()])
                self.last_pulses = []
            signals[-1][-1] += (round(pulse.length_ms),)
            self.last_pulses.append(pulse)
        return signals


class QuickFingertip(Fingertip):
    """Reads the quick style."""

    worth: ClassVar = {120: 1, 300: 3, 700: 0}
    rests_within_groups_ms, rests_between_groups_ms = (120, 200), (320, 400)
    cues_before_numbers = SHORTENED_CUES

    def missions(self):
        """The place of the long pulse in each row gives a shape, and in the next row a colour."""
        cue, *rows = self._groups()[-1]
        assert SHORTENED_CUES[cue] == "cards"
        places = [row.index(max(row)) for row in rows]
        return [f"{SHAPES[s]}-{COLOURS[c]}" for s, c in zip(places[::2], places[1::2], strict=True)]
