"""The whole of learning a board: both passes, the buttons, and what comes of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tactiboard.boards.grid.cell_map import CellMap, Levels
from tactiboard.boards.kinds import BoardShape
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Message, Phrase
from tactiboard.model.notation import Cell, cells
from tactiboard.sensing.wiring.check import MOST_DIODES, Check, Lines
from tactiboard.sensing.wiring.prompts import Asking, GoBack, Prompts
from tactiboard.sensing.wiring.sightings import cell_map, owners, with_own_wire
from tactiboard.sensing.wiring.steady import SteadyLevels
from tactiboard.sensing.wiring.walk import Walk

_FIRST_REMINDER_MS = 30_000  # Each later one waits twice as long.
_LONGEST_TICK_MS = 500  # Time in which the board was away, or the menu open, does not count.
_MOST_TRIES = 8
_MOST_NAMED = 6
_MENU = ("back", "restart", "leave")


@dataclass(frozen=True)
class Outcome:
    """What a builder has to mend, and a map unless the board cannot be played on."""

    cell_map: CellMap | None = None
    dead: tuple[Cell, ...] = ()  # Unfelt or doubtful.
    shared: tuple[tuple[Cell, ...], ...] = ()  # The cells of each wire that has several.
    missing_diodes: tuple[Cell, ...] = ()
    was_left: bool = False


class WiringLearner:
    """Is fed a driver's readings and the builder's presses, and answers with what to say.

    `line_length` is that of `DriverSettings`. It has ended once there is an `outcome`.
    """

    def __init__(
        self, shape: BoardShape, *, sends_changes: bool = False, line_length: int | None = None
    ) -> None:
        self.outcome: Outcome | None = None
        self.prompts = Prompts(shape)
        self._shape, self._line_length = shape, line_length
        self._steady = SteadyLevels(sends_changes=sends_changes)
        self._flow = self._learn()
        self._fed_ms: int | None = None
        self._t_ms = self._said_ms = 0
        self._reminder_ms = _FIRST_REMINDER_MS
        self._last: Message | None = None
        self._item: int | None = None  # Of the menu, while that is open.

    def begin(self) -> list[Message]:
        self.prompts.note(Phrase("wiring.begin"))
        return list(self._go_on(None))

    def feed(self, t_ms: int, readings: Sequence[Levels]) -> list[Message]:
        """Call it often, also with no readings, but not while the board is lost."""
        since_ms, self._fed_ms = t_ms - (self._fed_ms or t_ms), t_ms
        self._t_ms += min(since_ms, _LONGEST_TICK_MS)
        is_new = self._steady.feed(self._t_ms, readings)
        if self.outcome:
            return []
        if self._t_ms - self._said_ms >= self._reminder_ms:
            self._reminder_ms *= 2
            return self.repeat()
        return list(self._go_on(None)) if is_new and self._item is None else []

    def press(self, key: Key) -> list[Message]:
        if self.outcome:
            return []
        self._said_ms = self._t_ms
        if key is Key.MENU:
            self._item = 0 if self._item is None else self._item + 1
            return self._offer(self._item) if self._item < len(_MENU) else self.repeat()
        if self._item is None:
            return self.repeat() if key is Key.ASK else list(self._go_on(key))
        if key is Key.ASK:
            return self._offer(self._item)
        match _MENU[self._item]:
            case "back":
                return self.go_back()
            case "restart":
                self._item, self._flow = None, self._learn()
                return list(self._go_on(None))
        self.outcome = Outcome(was_left=True)
        return []

    def go_back(self) -> list[Message]:
        self._item = None
        return [] if self.outcome else list(self._go_on(GoBack()))

    def repeat(self) -> list[Message]:
        """Also closes the menu."""
        assert self._last
        self._item, self._said_ms = None, self._t_ms
        return [replace(self._last, phrases=(*self._last.phrases, Phrase("wiring.keys")))]

    def report(self, *ending: Phrase) -> Message:
        """All that was found, and then these words."""
        outcome = self.outcome
        assert outcome
        said, diodes = [], outcome.missing_diodes
        if diodes:
            key = "wiring.no-diodes" if len(diodes) >= MOST_DIODES else "wiring.no-diode"
            said.append(Phrase(key, cells=diodes[:_MOST_NAMED], count=len(diodes)))
        said += [Phrase("wiring.one-wire", cells=each) for each in outcome.shared[:_MOST_NAMED]]
        if dead := outcome.dead:
            key = "wiring.dead" if len(dead) <= _MOST_NAMED else "wiring.many-dead"
            said.append(Phrase(key, cells=dead[:_MOST_NAMED], count=len(dead)))
        faulty = (*diodes, *(cell for each in outcome.shared for cell in each), *dead)
        is_good = outcome.cell_map or outcome.was_left
        return self.prompts.say(
            "learned" if outcome.cell_map else "left" if outcome.was_left else "failed",
            Cue.FAULT if not is_good else Cue.WARNING if faulty else Cue.RESTORED,
            *said,
            *ending,
            numbers=[number for cell in faulty[:_MOST_NAMED] for number in cell.numbers],
            dead=dead,
            shared=outcome.shared,
            missing_diodes=diodes,
        )

    def _offer(self, item: int) -> list[Message]:
        said = Phrase(f"wiring.menu.{_MENU[item]}"), Phrase("menu.confirm")
        return [self.prompts.say("menu", Cue.MENU, *said, numbers=[item + 1], item=_MENU[item])]

    def _go_on(self, sent: Key | GoBack | None) -> Iterator[Message]:
        try:
            step = self._flow.throw(sent) if isinstance(sent, GoBack) else self._flow.send(sent)
            while step:
                self._last, self._said_ms = step, self._t_ms
                self._reminder_ms = _FIRST_REMINDER_MS
                yield step
                step = next(self._flow)
        except StopIteration as end:
            self.outcome = end.value

    def _learn(self) -> Asking[Outcome]:
        every, walk = cells(self._shape.size), Walk(self._steady, self.prompts, self._now_ms)
        yield from walk.find_rest()
        yield from walk.visit(every)
        if 2 * len(walk.sightings) >= len(every):
            yield from self._try_again(walk, set(every) - with_own_wire(walk.sightings).keys())
        check = yield from self._check(walk, every)
        if check.doubtful and not check.missing_diodes:
            before = with_own_wire(walk.sightings)
            yield from self._try_again(walk, check.doubtful)
            after = with_own_wire(walk.sightings)
            changed = [c for c in after if c in check.doubtful or after[c] != before.get(c)]
            check = yield from self._check(walk, changed)
        return self._outcome(walk, check)

    def _outcome(self, walk: Walk, check: Check) -> Outcome:
        every = cells(self._shape.size)
        shared = tuple(tuple(sorted(on)) for on in owners(walk.sightings).values() if len(on) > 1)
        doubtful = set() if check.missing_diodes else check.doubtful
        unexplained = set(every).difference(with_own_wire(walk.sightings), *shared)
        found = self._map_of(walk, doubtful | walk.taken_for(unexplained | doubtful))
        unusable = [cell for cell, sensor in zip(every, found.sensors, strict=True) if not sensor]
        is_playable = not check.missing_diodes and 2 * len(unusable) <= len(every)
        return Outcome(
            found if is_playable else None,
            tuple(cell for cell in unusable if not any(cell in each for each in shared)),
            shared,
            tuple(sorted(check.missing_diodes)),
        )

    def _try_again(self, walk: Walk, wanted: set[Cell]) -> Asking[None]:
        """What looks like a fault is more often a slip of the hand.

        So a cell with no wire of its own is asked for until it has read the same twice running.
        """
        every, confirmed = cells(self._shape.size), set[Cell]()
        for _ in range(_MOST_TRIES):
            if not wanted:
                return
            self.prompts.note(Phrase("wiring.again", count=len(wanted)))
            before = {cell: walk.input_of(cell) for cell in wanted}
            working = with_own_wire(walk.sightings).keys()
            yield from walk.visit([cell for cell in every if cell in wanted])
            confirmed |= {cell for cell in wanted if walk.input_of(cell) == before[cell]}
            wanted = (wanted | working) - with_own_wire(walk.sightings).keys() - confirmed

    def _check(self, walk: Walk, wanted: Sequence[Cell]) -> Asking[Check]:
        shape, found = self._shape, self._map_of(walk, set())
        sensors = zip(cells(shape.size), found.sensors, strict=True)
        inputs = {cell: sensor.index for cell, sensor in sensors if sensor}
        lines = self._lines(inputs, walk.rest)
        check = Check(
            self._steady,
            self.prompts,
            self._now_ms,
            shape.size,
            found,
            lines,
            reads_poles=shape.kind.reads_poles,
        )
        if 2 * len(inputs) >= len(found.sensors):
            yield from check.visit(lines or [cell for cell in wanted if cell in inputs])
        return check

    def _lines(self, inputs: dict[Cell, int], rest: Levels) -> Lines:
        """Switches of unknown wiring may be a matrix, whose wires follow the rows and columns."""
        is_analogue = self._shape.kind.reads_poles or any(level % 1 for level in rest)
        if is_analogue or self._line_length == 1:
            return {}
        if self._line_length:
            return {cell: divmod(index, self._line_length) for cell, index in inputs.items()}
        return {cell: (cell.row, cell.column) for cell in inputs}

    def _map_of(self, walk: Walk, doubtful: set[Cell]) -> CellMap:
        live = {c: seen for c, seen in with_own_wire(walk.sightings).items() if c not in doubtful}
        return cell_map(self._shape.size, live, walk.rest, self._steady.least_swings)

    def _now_ms(self) -> int:
        return self._t_ms
