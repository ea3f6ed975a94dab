"""The line to BRLTTY, by its BrlAPI. Any call here may block."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tactiboard.model.errors import Failure
from tactiboard.model.events import Key
from tactiboard.model.texts import Text
from tactiboard.output.braille.keys import COMMANDS, LETTERS, DisplayKey, Routing
from tactiboard.output.braille.pages import BLANK, BrailleLine
from tactiboard.output.system_modules import system_module

FEWEST_CELLS = 12  # A row of eight cells, its number, and the mark at the end.
_NO_DISPLAY = Text("BRLTTY finds no display; check its cable, and that it is switched on")


def stalled(host: str) -> str:
    """What to tell the user of a BRLTTY that takes calls and never returns."""
    return Text("BRLTTY at {host} has stopped answering; restart the brltty service", host=host)


class Brltty:
    """The display of the BRLTTY at `host`. Every method raises Failure once either has gone."""

    def __init__(self, host: str) -> None:
        self._api = api = system_module("brlapi")
        self._host = host
        self._commands = {getattr(api, f"KEY_CMD_{name}"): key for name, key in COMMANDS.items()}
        self._opened: list[Any] = []
        try:
            with self._as_failure():
                # BRLTTY 6.5 garbles an answer if it sends a key at the same moment, and the asker
                # then waits for ever. So questions have a connection that gets no keys.
                self._questions, self._connection = self._connect(), self._connect()
                self._size = self._size_now()
                self.width, self.height = self._size
                self._cells = self.width * self.height
                if self.width < FEWEST_CELLS:
                    too_few = Text(
                        "the display has {cells} cells, and needs {least}",
                        cells=self.width,
                        least=FEWEST_CELLS,
                    )
                    raise Failure(too_few if self.width else _NO_DISPLAY)
                self.name = self._connection.driverName.decode(errors="replace")
                # With no path it is ours whichever console is in front, as on a Pi with no screen.
                self._connection.enterTtyModeWithPath()
        except Failure:
            self.close()
            raise

    def fileno(self) -> int:
        """Readable when a key has been pressed."""
        return int(self._connection.fileDescriptor)

    def check(self) -> None:
        """Fails if the display has gone, or has another size: a connection keeps its first size."""
        with self._as_failure():
            if self._size_now() != self._size:
                raise Failure(_NO_DISPLAY)

    def show(self, *lines: BrailleLine) -> None:
        cells = "".join(line.cells.ljust(self.width, BLANK) for line in lines)
        dots = bytes(ord(cell) - ord(BLANK) for cell in cells).ljust(self._cells, b"\0")
        text = "".join(line.text[: self.width].ljust(self.width) for line in lines)
        text = "".join(char if char.isprintable() else " " for char in text)
        with self._as_failure():
            self._connection.write(
                regionBegin=1,
                regionSize=self._cells,
                text=text.ljust(self._cells),
                andMask=bytes(self._cells),  # Drops the dots that BRLTTY would make of the text.
                orMask=dots,
                cursor=0,
            )

    def pressed(self) -> Iterator[DisplayKey]:
        """The keys that have been pressed since the last call."""
        with self._as_failure():
            while (code := self._connection.readKey(False)) is not None:
                if (key := self._meaning(code)) is not None:
                    yield key

    def close(self) -> None:
        while self._opened:
            with suppress(self._api.OperationError):
                self._opened.pop().closeConnection()

    def _connect(self) -> Any:
        self._opened.append(
            self._api.Connection(None if self._host == "auto" else self._host.encode())
        )
        return self._opened[-1]

    def _size_now(self) -> tuple[int, int]:
        api = self._api
        columns, rows = self._questions.getParameter(api.PARAM_DISPLAY_SIZE, 0, api.PARAMF_GLOBAL)
        online = self._questions.getParameter(api.PARAM_DEVICE_ONLINE, 0, api.PARAMF_GLOBAL)
        return (columns, rows) if online else (0, 0)

    def _meaning(self, code: int) -> DisplayKey | None:
        api = self._api
        if code & api.KEY_TYPE_MASK == api.KEY_TYPE_SYM:
            symbol = code & api.KEY_CODE_MASK
            if symbol == api.KEY_SYM_LINEFEED:
                return Key.DONE
            return LETTERS.get(chr(symbol).lower()) if symbol < 0x80 else None
        parts = self._connection.expandKeyCode(code)
        if parts["command"] == api.KEY_CMD_ROUTE:
            return Routing(parts["argument"])
        return self._commands.get(parts["command"])

    @contextmanager
    def _as_failure(self) -> Iterator[None]:
        try:
            yield
        except self._api.OperationError as error:
            cause = str(error).splitlines()[0].rpartition(": ")[2]
            raise Failure(
                "BRLTTY does not answer at {host} ({cause}); check that the brltty service runs, "
                "and that this user is in the group brlapi",
                host=self._host,
                cause=cause,
            ) from error
