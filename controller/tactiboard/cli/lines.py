"""Standard input, a line at a time."""

import io
import sys
from queue import Queue
from threading import Thread

from tactiboard.model.errors import BadInput
from tactiboard.model.textfiles import stream_lines
from tactiboard.model.texts import Text


class Lines:
    """With a thread, the table can go on while nobody types. Without one, `next` blocks."""

    def __init__(self, *, threaded: bool) -> None:
        self.number = 0
        stream = sys.stdin.buffer
        if threaded:
            # Not sys.stdin itself, since Python cannot exit while a thread holds its lock.
            stream = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
        self._lines = stream_lines(stream, Text("the input"))
        self._read: Queue[tuple[int, str] | BadInput | None] | None = None
        if threaded:
            self._read = Queue(maxsize=1)
            Thread(target=self._read_ahead, args=[self._read], name="input", daemon=True).start()

    @property
    def waiting(self) -> bool:
        return self._read is None or not self._read.empty()

    def next(self) -> str | None:
        """None at the end of the input."""
        found = self._read.get() if self._read else next(self._lines, None)
        if isinstance(found, BadInput):
            raise found
        if found is None:
            return None
        self.number, line = found
        return line

    def _read_ahead(self, read: "Queue[tuple[int, str] | BadInput | None]") -> None:
        try:
            for line in self._lines:
                read.put(line)
        except BadInput as error:
            read.put(error)
        finally:
            read.put(None)
