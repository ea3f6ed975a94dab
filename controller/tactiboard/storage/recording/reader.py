"""Reads a recording line by line, in the same memory however long it is."""

import gzip
import zlib
from array import array
from collections.abc import Iterator
from contextlib import ExitStack
from json import JSONDecoder
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tactiboard.core.controller import Controller
from tactiboard.games import game_named
from tactiboard.games.match import tiles_to_rows
from tactiboard.games.options import require_playable
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.events import (
    Button,
    Command,
    Count,
    Counts,
    Event,
    Frame,
    Key,
    Prefer,
    Press,
    Stuck,
)
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.textfiles import open_binary, stream_lines
from tactiboard.model.texts import Text
from tactiboard.storage.recording import switches
from tactiboard.storage.recording.format_1.migration import Events, Migration
from tactiboard.storage.recording.header import VERSION, Header

T = TypeVar("T")

_LATEST_MS = 2**53


class _Line(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    t: int | float
    hall: list[Count] | None = None
    reed: str | None = None
    pad: list[Count] | None = None
    press: str | None = None
    stuck: str | None = None
    freed: str | None = None
    seat: int | None = None
    silence: bool = False
    command: Command | None = None


class _CutShort(BadInput):
    """A line that breaks off. In the last line that is only a warning, since a crash does it."""


_decode_tidy_line = msgspec.json.Decoder(_Line).decode


class Recording:
    """An open recording. It has the `opening`, and yields each event with its time."""

    def __init__(
        self, path: Path, files: ExitStack, usual: Preferences, tiles: Path | None = None
    ) -> None:
        """`tiles` names a set to use in place of the recorded one."""
        self.warning: str | None = None  # Set once a recording has ended in mid-line.
        self._path = path
        self._number = 0
        file = files.enter_context(open_binary(path))
        packed = file.peek(2).startswith(b"\x1f\x8b")
        self._lines = self._content(
            files.enter_context(gzip.GzipFile(fileobj=file)) if packed else file
        )
        if (first := next(self._lines, None)) is None:
            raise BadInput("{path}: the recording is empty", path=path)
        try:
            header = _header(_json(first), tiles)
            self.opening = header.opening(usual)
        except BadInput as error:
            raise self._blame(error) from None
        self._shape = self.opening.shape
        self._migration = Migration(self.opening) if header.recording == 1 else None
        if self._migration:
            self.opening = self._migration.opening

    def for_controller(self, controller: Controller) -> Events:
        """The events, as the controller that has been made from `opening` needs them."""
        return self._migration.events(self, controller) if self._migration else self

    def __iter__(self) -> Iterator[tuple[int, Event | None]]:
        latest_ms = 0
        for text in self._lines:
            try:
                line = _line(text)
                if not latest_ms - 1 < line.t < _LATEST_MS:
                    raise BadInput(
                        "the time goes from {before} to {after}", before=latest_ms, after=line.t
                    )
                latest_ms = max(latest_ms, round(line.t))
                event = self._event(latest_ms, line)
            except BadInput as error:
                blamed, number = self._blame(error), self._number
                if isinstance(error, _CutShort) and next(self._lines, None) is None:
                    self._warn_of_cut(number - 1)
                    return
                raise blamed from None
            yield latest_ms, event

    def _content(self, stream: Any) -> Iterator[str]:
        try:
            for number, line in stream_lines(stream, str(self._path)):
                self._number = number
                if line.startswith("{"):
                    yield line
                # A power cut can leave zeros at a file's end, and DOS a Ctrl-Z.
                elif (text := line.strip().strip("\0\x1a")) and not text.startswith(("#", "//")):
                    yield text
        except EOFError:
            self._warn_of_cut(self._number)
        except (OSError, zlib.error) as error:
            raise BadInput(
                "{path}: damaged after line {number}: {error}",
                path=self._path,
                number=self._number,
                error=error,
            ) from None

    def _warn_of_cut(self, last_whole: int) -> None:
        self.warning = Text(
            "{path} is cut short; it was replayed as far as line {number}",
            path=self._path,
            number=last_whole,
        )

    def _blame(self, error: BadInput) -> BadInput:
        return BadInput(
            "{path}, line {number}: {cause}", path=self._path, number=self._number, cause=error
        )

    def _event(self, t_ms: int, line: _Line) -> Event | None:
        kind = self._shape.kind
        if kind.has_hall_cells and line.hall is not None:
            return Frame(t_ms, self._counts("hall", line.hall))
        if self._shape.has_switches and line.reed is not None:
            bits = switches.from_text(line.reed, self._shape.size)
            return Frame(t_ms, self._counts("pad", line.pad or []), *bits)
        if not self._shape.senses_cells and line.pad is not None:
            return Frame(t_ms, self._counts("pad", line.pad))
        if line.press:
            return Press(*self._button(line.press, line.seat))
        if name := line.stuck or line.freed:
            return Stuck(self._button(name, line.seat), bool(line.stuck))
        if line.command:
            _check_command(line.command)
            return line.command
        if line.silence:
            return None
        key = "hall" if kind.has_hall_cells else "reed" if self._shape.has_switches else "pad"
        raise BadInput(
            "neither a frame of a {kind} board, with {key!r}, nor a 'press'", kind=kind, key=key
        )

    def _counts(self, name: str, values: list[int]) -> Counts:
        if len(values) != (wanted := self._shape.hall_sensors):
            raise BadInput(
                "{name} has {found} counts, not {wanted}",
                name=name,
                found=len(values),
                wanted=wanted,
            )
        return array("H", values)

    def _button(self, name: str, seat: int | None) -> Button:
        if (key := name.strip().lower()) not in set(Key):
            raise unknown("button", name, map(str, Key))
        if key == Key.MENU:
            return Button(Key.MENU)
        if seat is None or seat not in self._shape.seats:
            raise BadInput(
                "{button} needs a seat from 1 to {last}", button=key, last=len(self._shape.seats)
            )
        return Button(Key(key), Seat(seat))


def _check_command(command: Command) -> None:
    """Raises BadInput for one that the controller could not follow."""
    if isinstance(command, Prefer):
        require_playable(command.preferences)


def _header(fields: dict[str, Any], tiles: Path | None) -> Header:
    if "recording" not in fields:
        raise BadInput('not a recording, which starts with a header: {"recording":1,…}')
    if fields["recording"] not in range(1, VERSION + 1):
        found = repr(fields["recording"])[:20]
        raise BadInput(
            "the recording has format {found}, and this tactiboard reads up to {known}",
            found=found,
            known=VERSION,
        )
    header = _convert(fields, Header)
    if not tiles:
        return header
    game = game_named(header.game)
    rows = tiles_to_rows(game.read_tiles(tiles))
    return msgspec.structs.replace(
        header, tiles=rows, own_tiles=header.own_tiles | {game.name: rows}
    )


def _line(text: str) -> _Line:
    try:
        return _decode_tidy_line(text)
    except (msgspec.DecodeError, RecursionError):
        fields = _json(text)
        return _convert(
            {key: fields[key] for key in fields if key in _Line.__struct_fields__}, _Line
        )


def _json(text: str) -> dict[str, Any]:
    """The slow way, which allows for a comment after the object and for capitals in its keys."""
    try:
        fields, end = JSONDecoder().raw_decode(text)
    except RecursionError:
        raise BadInput("brackets nested too deep") from None
    except ValueError as error:
        cause = Text(
            "not JSON ({cause})", cause=getattr(error, "msg", Text("a number is too long"))
        )
        unfinished = text.startswith("{") and not text.rstrip().endswith("}")
        raise (_CutShort if unfinished else BadInput)(cause) from None
    rest = text[end:].strip().strip("\0\x1a")
    if not isinstance(fields, dict) or (rest and not rest.startswith(("#", "//"))):
        raise BadInput("a line must hold one JSON object")
    return {key.strip().lower(): value for key, value in fields.items()}


def _convert(fields: dict[str, Any], layout: type[T]) -> T:
    try:
        return msgspec.convert(fields, layout, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).replace("`", "").partition(" - at $.")
        cause = cause[0].lower() + cause[1:]
        raise BadInput(
            Text("{where}: {cause}", where=place, cause=cause) if place else cause
        ) from None
