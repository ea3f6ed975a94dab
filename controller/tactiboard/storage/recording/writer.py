"""Writes a recording as it happens."""

import gzip
import os
from contextlib import ExitStack
from pathlib import Path

import msgspec

from tactiboard.core.opening import Opening
from tactiboard.model.errors import BadInput
from tactiboard.model.events import ConsoleAddress, Event, Frame, Press, Stuck
from tactiboard.model.texts import cause_of
from tactiboard.storage.earlier import keep_earlier
from tactiboard.storage.recording import switches
from tactiboard.storage.recording.header import Header

# A power cut loses no more than this of a recording.
_FLUSH_EVERY_MS = 1000


class Recorder:
    """Writes a header and then each event to a file, gzipped if its name ends in `.gz`."""

    def __init__(self, path: Path, opening: Opening) -> None:
        self._shape = opening.shape
        self._flushed_ms = 0
        self._files = ExitStack()
        try:
            keep_earlier(path)  # It may be the recording of a crash.
            # Only its owner may read it, since the header holds the pile of missions.
            descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
            if path.is_file():
                path.chmod(0o600)
        except OSError as error:
            raise BadInput(
                "cannot record to {path}: {cause}", path=path, cause=cause_of(error)
            ) from error
        plain = self._files.enter_context(os.fdopen(descriptor, "wb"))
        packed = path.suffix.lower() == ".gz"
        self._file = (
            self._files.enter_context(gzip.GzipFile("", "wb", 1, plain)) if packed else plain
        )
        # These two keys come first, for whoever looks at the file.
        header = {"recording": None, "board": None} | msgspec.to_builtins(Header.of(opening))
        setup = opening.match.setup
        self._write(header | {"variants": sorted(setup.variants), "players": setup.players})

    def write(self, t_ms: int, event: Event | None) -> None:
        self._write({"t": t_ms, **self._fields(event)})
        if not isinstance(event, Frame) or t_ms - self._flushed_ms >= _FLUSH_EVERY_MS:
            self._flushed_ms = t_ms
            self._file.flush()

    def close(self) -> None:
        self._files.close()

    def _write(self, line: dict[str, object]) -> None:
        # A warning's detail may be a `Text`, and msgspec takes no subclass of `str` unaided.
        self._file.write(msgspec.json.encode(line, enc_hook=str.__str__) + b"\n")

    def _fields(self, event: Event | None) -> dict[str, object]:
        match event:
            case Frame(_, hall) if self._shape.has_hall_cells:
                return {"hall": hall.tolist()}
            case Frame(_, pad) if not self._shape.has_switches:
                return {"pad": pad.tolist()}
            case Frame(_, pad):
                return {"reed": switches.as_text(event, self._shape.size), "pad": pad.tolist()}
            case Press(key, seat):
                return {"press": key, "seat": seat} if seat else {"press": key}
            case Stuck((key, seat), stuck):
                return {"stuck" if stuck else "freed": key, "seat": seat}
            case None:
                return {"silence": True}
            case ConsoleAddress():
                return {"command": event.without_password()}
            case _:
                return {"command": event}
