"""A player who neither hears nor sees, and who learns every signal from the course by touch.

They have the pin of their motor, their two buttons, and their hands on the board. They were told:

1. Press the round button five times, each time after the buzzing has stopped.
2. From then on, try something after each signal: a button, laying a tile, or lifting one.
3. One short buzz means yes, and one long buzz means no.
4. Buzzes after a pause are numbers.

They can count, and notice a straight line. They know no cue, no cell's name and no rule, and not
which tiles are theirs.
"""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

from tactiboard.games import GAMES
from tactiboard.model.notation import Cell

SHORT_MS, PAUSE_MS, SIGNAL_GAP_MS, QUIET_MS = 200, 350, 1000, 1500
YES, NO = "short", "long"
TEXTURES = {"smooth": "L", "rough": "D"}
ACTIONS = ("round", "triangle", *TEXTURES, "lift")
DIRECTIONS = (1, 0), (0, 1), (1, 1), (1, -1)


class Signal(NamedTuple):
    cue: object
    numbers: tuple  # Each is how many long pulses, and how many short ones.


def signals_in(pulses):
    """A cue is known by which of its pulses are the longer, so it may be played faster."""
    felt, end_ms = [], float("-inf")
    for pulse in pulses:
        if pulse.start_ms - end_ms > SIGNAL_GAP_MS:
            felt.append([[]])
        elif pulse.start_ms - end_ms > PAUSE_MS:
            felt[-1].append([])
        felt[-1][-1].append(round(pulse.length_ms, -1))
        end_ms = pulse.start_ms + pulse.length_ms
    for cue, *numbers in felt:
        shape = tuple(sorted(set(cue)).index(length) for length in cue)
        counts = (
            (sum(ms > SHORT_MS for ms in n), sum(ms <= SHORT_MS for ms in n)) for n in numbers
        )
        yield Signal(shape if cue[1:] else NO if cue[0] > SHORT_MS else YES, tuple(counts))


class Body:
    """All that the player has of the table."""

    def __init__(self, table, seat, size):
        self.places = list(product(range(size), repeat=2))
        self._table, self._seat, self._faces, self._felt = table, seat, {}, 0

    def feel(self):
        """What the motor plays from now until it rests."""
        table, since_ms = self._table, self._table.now_ms
        while table.now_ms - since_ms < QUIET_MS:
            table.wait(0.1)
            since_ms = table.now_ms if table.motor_on(self._seat) else since_ms
        pulses = table.motor_pulses(self._seat)
        new, self._felt = pulses[self._felt :], len(pulses)
        return list(signals_in(new))

    def press(self, button):
        (self._table.done if button == "round" else self._table.ask)(self._seat)

    @property
    def board(self):
        marks = {place: face.marks for place, face in self._faces.items()}
        return {p: kind for p in marks for kind, mark in TEXTURES.items() if mark in marks[p]}

    def lay(self, place, texture):
        spare = GAMES["quads"].tiles.copies - Counter(self._faces.values())
        self._faces[place] = next(face for face in spare if TEXTURES[texture] in face.marks)
        self._table.put(Cell(*place), self._faces[place])

    def lift(self, place):
        del self._faces[place]
        self._table.lift(Cell(*place))


class TouchPlayer:
    def __init__(self, body, seed=0, tries_the_other_style=False):
        self.long_pulse = None  # What it is worth.
        self.endings = {}  # By a cue, the texture of the line that it came with, and its length.
        self.felt = []
        self._body, self._random = body, Random(seed)
        self._is_curious = tries_the_other_style
        # The numbers may begin in any corner, and with either direction.
        self._maps = list(product((False, True), repeat=3))
        self._habits = {}  # By the kind of signal, what to try, the likeliest first.
        self._task = self._on_trial = None

    def begin(self):
        for _ in range(5):
            self._body.feel()
            self._body.press("round")
        self._task = self._body.feel()[-1]

    def step(self):
        """Tries one thing, and learns from what follows."""
        task, body = self._task, self._body
        habit = self._habit(task)
        if self._is_curious and self.endings and len(task.numbers) > 2 and not self._place(task):
            self._is_curious = False
            body.press("triangle")
            self._task = body.feel()[-1]
            return
        while not self._is_possible(habit[0], task):
            habit.append(habit.pop(0))
        laid = self._do(action := habit[0], task)
        felt = body.feel()
        self._learn(felt, laid)
        has_failed = not felt or felt[0].cue == NO or felt == [task]
        if has_failed and not (self._on_trial and action == "round"):
            habit.append(habit.pop(0))
        if has_failed and (wrong := laid or self._on_trial):
            body.lift(wrong)
            felt += body.feel()
        self._on_trial = laid if [signal.cue for signal in felt] == [YES] else None
        self.felt += felt
        self._task = next((signal for signal in reversed(felt) if signal.cue != NO), task)

    def _habit(self, signal):
        """A new signal is taken to be like an earlier one, and a new number for the other tile."""
        key = signal.cue, len(signal.numbers), signal.numbers[2:]
        if key not in self._habits:
            alike = [habit for known, habit in self._habits.items() if known[0] == signal.cue]
            habit = list(alike[-1] if alike else ACTIONS)
            if signal.numbers[2:] and habit[0] in TEXTURES:
                habit = sorted(habit, key=lambda act: (act not in TEXTURES, act == habit[0]))
            self._habits[key] = habit
        return self._habits[key]

    def _is_possible(self, action, task):
        """A tile takes another's place only if the signal has a number for the tile too."""
        board, place = self._body.board, self._place(task)
        if action == "lift":
            return place in board
        return action not in TEXTURES or place not in board or len(task.numbers) > 2

    def _do(self, action, task):
        """Returns where they have laid a tile, if they have."""
        body, place = self._body, self._place(task)
        if action in ("round", "triangle"):
            body.press(action)
            return None
        if place in body.board:
            body.lift(place)
        if action == "lift":
            return None
        body.lay(place := place or self._choose(action), action)
        return place

    def _choose(self, texture):
        """Anywhere, until they know what ends a game. Then for a line, or against one."""
        board = self._body.board
        free = [place for place in self._body.places if place not in board]
        self._random.shuffle(free)
        length = max((length for _, length in self.endings.values()), default=0)

        def worth(place):
            runs = {kind: _run(board | {place: kind}, place) for kind in TEXTURES}
            return runs[texture] >= length, max(runs.values()) >= length, runs[texture]

        return max(free, key=worth) if length else free[0]

    def _learn(self, felt, laid):
        before, board = self._task, self._body.board
        for signal in felt:
            if signal.cue == before.cue and len(signal.numbers) == len(before.numbers) == 1:
                (longs, shorts), (longs_before, shorts_before) = *signal.numbers, *before.numbers
                if longs and not longs_before:  # The count goes on.
                    self.long_pulse = shorts_before + 1 - shorts
        for signal in felt[:-1] if laid else ():
            if len(signal.numbers) == 2:  # They are about the cell that was just tried.
                self._maps = [each for each in self._maps if self._on(each, signal) == laid]
        is_new = felt and felt[0].cue not in (YES, NO, *(signal.cue for signal in self.felt))
        if is_new and (last := laid or self._on_trial) and _run(board, last) > 2:
            self.endings[felt[0].cue] = board[last], _run(board, last)

    def _place(self, signal):
        place = self._on(self._maps[0], signal) if signal.numbers[1:] else None
        return place if place in self._body.places else None

    def _on(self, a_map, signal):
        swapped, *reversals = a_map
        last = max(self._body.places)[0]
        steps = [longs * self.long_pulse + shorts - 1 for longs, shorts in signal.numbers[:2]]
        place = [last - n if back else n for n, back in zip(steps, reversals, strict=True)]
        return tuple(reversed(place) if swapped else place)


def _run(board, place):
    """The longest straight line of like tiles through that place."""

    def reach(across, up):
        beside = place[0] + across, place[1] + up
        count = 0
        while board.get(beside) == board[place]:
            beside, count = (beside[0] + across, beside[1] + up), count + 1
        return count

    return max(1 + reach(across, up) + reach(-across, -up) for across, up in DIRECTIONS)
