"""Keeps track of what is broken, and says when that changes."""

from collections.abc import Iterator, Set
from dataclasses import replace
from typing import Any

from tactiboard.core.referee.announcer import Announcer
from tactiboard.model.events import Button, ChannelState, Key, Part, Stuck, Warn
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Cell, Seat
from tactiboard.model.readings import Doubt, Trouble
from tactiboard.model.texts import joined

# So many cells failing together is a cable, and nobody wants to hear each of them.
_MANY_CELLS = 5
# Tiles that are doubted together, as on resuming a game, get one warning.
_DOUBTS_APART_MS = 1200


class Health:
    """The faults and warnings that stand. Each method notes a change and returns its message."""

    def __init__(self) -> None:
        self.silent = False  # No frames come from the board.
        self.broken_cells: set[Cell] = set()
        self.pad_broken = False
        self.stuck_buttons: set[Button] = set()
        self.warnings: dict[str, str] = {}
        self._doubted_ms: dict[Trouble, int] = {}
        self._channel_troubles: dict[str, dict[Seat, str]] = {}

    def note_silence(self, silent: bool, announcer: Announcer) -> Message:
        self.silent = silent
        said = Phrase("fault.silence" if silent else "recovered.silence")
        return _report(announcer, silent, said, cell=None)

    def note_cells(
        self, broken: set[Cell], flickering: Set[Cell], announcer: Announcer
    ) -> Iterator[Message]:
        failed = sorted(broken - self.broken_cells)
        mended = sorted(self.broken_cells - broken)
        self.broken_cells = set(broken)
        for kind, cells in (("fault", failed), ("recovered", mended)):
            for cell in cells:
                said = Phrase(f"{kind}.cell", cell=cell)
                numbers = announcer.numbers(cell)
                if cell in flickering:
                    said = Phrase("fault.flicker", cell=cell)
                if len(cells) >= _MANY_CELLS:
                    said = Phrase(f"{kind}.cells", n=len(cells))
                    numbers = ()
                yield _report(announcer, cells is failed, said, numbers, cell=cell)

    def note_pad(self, broken: bool, announcer: Announcer) -> Message:
        self.pad_broken = broken
        said = announcer.by_board("fault.pad") if broken else Phrase("recovered.pad")
        return _report(announcer, broken, said, cell="pad")

    def note_button(self, event: Stuck, announcer: Announcer) -> Message:
        (key, seat), stuck = event
        (self.stuck_buttons.add if stuck else self.stuck_buttons.discard)(event.button)
        name = Phrase(f"button.{key}", seat=seat)
        said = Phrase("fault.button" if stuck else "recovered.button", button=name)
        numbers = (0, list(Key).index(key) + 1, seat or 0)
        return _report(announcer, stuck, said, numbers, cell=None, button=key, seat=seat)

    def note_doubt(self, doubt: Doubt, t_ms: int, announcer: Announcer) -> Iterator[Message]:
        trouble, cell = doubt
        self.warnings["calibration"] = ""
        if t_ms - self._doubted_ms.get(trouble, -_DOUBTS_APART_MS) < _DOUBTS_APART_MS:
            return
        self._doubted_ms[trouble] = t_ms
        said = [Phrase(f"warning.calibration.{trouble.value}")]
        if cell:
            said.insert(0, Phrase("unreadable.cell", cell=cell))
        numbers = Part.CALIBRATION.number, list(Trouble).index(trouble) + 1
        facts = {"part": "calibration", "detail": "", "cause": trouble.value, "cell": cell}
        yield replace(_warning(announcer, numbers, *said, **facts), subject="calibration")

    def note_calibrated(self) -> None:
        self.warnings.pop("calibration", None)

    def warn(self, warning: Warn, announcer: Announcer) -> Message:
        part, detail = warning.part, warning.detail
        self.warnings[part] = detail
        said = Phrase(f"warning.{part}.{warning.cause}" if warning.cause else f"warning.{part}")
        return _warning(announcer, (part.number,), said, part=part, detail=detail)

    def note_channel(self, state: ChannelState, announcer: Announcer) -> Iterator[Message]:
        """Of a seat's braille display or earphones."""
        part = Part(state.channel)
        seat = state.seat
        trouble = state.trouble
        troubles = self._channel_troubles.setdefault(part, {})
        troubles[seat] = trouble
        self.warnings[part] = joined(" ", filter(None, troubles.values()))
        if not self.warnings[part]:
            del self.warnings[part]
        if trouble:
            said = Phrase(f"warning.{part}.seat", seat=seat)
            numbers = part.number, seat
            yield _warning(announcer, numbers, said, part=part, detail=trouble, seat=seat)
        elif state.is_back:
            said = Phrase(f"channel-back.{part}", seat=seat)
            yield announcer.public(Kind.CHANNEL_BACK, Cue.RESTORED, said, part=part, seat=seat)


def _warning(
    announcer: Announcer, numbers: tuple[int, ...], *said: Phrase, **facts: Any
) -> Message:
    return announcer.public(Kind.WARNING, Cue.WARNING, *said, numbers=numbers, **facts)


def _report(
    announcer: Announcer,
    is_fault: bool,
    said: Phrase,
    numbers: tuple[int, ...] = (),
    **facts: object,
) -> Message:
    to = announcer.everybody
    if is_fault:
        return Message(Kind.FAULT, Cue.FAULT, to, (said,), facts, numbers, waits=True)
    return Message(Kind.RECOVERED, Cue.RESTORED, to, (said,), facts, waits=True)
