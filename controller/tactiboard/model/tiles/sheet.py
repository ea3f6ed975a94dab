"""A CSV table as people save it: any delimiter, a title, comments, and columns of their own."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tactiboard.model.errors import BadInput
from tactiboard.model.textfiles import read_text
from tactiboard.model.texts import Text

if TYPE_CHECKING:
    from _csv import Reader

_DELIMITERS = ",;\t|"
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
# What a spreadsheet leaves of a broken formula, such as #REF! or #N/A. That is no comment.
_FORMULA_ERROR = re.compile(r"#(N/A|NV|N/D|[A-Z]{3,}[/0]*[!?])")


class Row(NamedTuple):
    """One row of the table, and the lines of the file that hold it."""

    lines: range  # Counted from 0. A value in quotes may run over several.
    values: list[str]
    comment: list[str]

    @property
    def number(self) -> int:
        return self.lines.start + 1


class Sheet:
    """The rows under the line that has most of `columns`. The first of them is the key.

    With no such line, a table whose first value `is_key` has those columns, in their order.
    """

    def __init__(self, path: Path, columns: Sequence[str], is_key: Callable[[str], bool]) -> None:
        if path.suffix.lower() in _WORKBOOKS:
            raise BadInput("{path}: a workbook cannot be read; save the sheet as CSV", path=path)
        self._path, self._columns = path, columns
        self._lines = [line + "\n" for line in read_text(path).removesuffix("\n").split("\n")]
        self._delimiter, self.header = self._find_header() or self._imply_header(is_key)
        self.headings = _headings(self.header)

    def error(self, row: Row, cause: object) -> BadInput:
        return BadInput(
            "{path}, line {number}: {cause}", path=self._path, number=row.number, cause=cause
        )

    def fields(self, row: Row) -> dict[str, str]:
        """The row's value under each heading, tidied."""
        values = dict(zip(self.headings, map(_tidy, row.values), strict=False))
        return dict.fromkeys((*self._columns, *self.headings), "") | values

    def rows(self) -> Iterator[Row]:
        key, start = self._columns[0], self.header.lines.stop
        while start < len(self._lines):
            row = self._row_at(start)
            start = row.lines.stop
            if not any(map(_tidy, row.values)) or self.fields(row)[key].lower() == key:
                continue
            if any(map(_tidy, row.values[len(self.headings) :])):
                raise self.error(
                    row,
                    Text(
                        "{values} values under {headings} headings; "
                        "between commas, a number such as 2,0 needs quotes",
                        values=len(row.values),
                        headings=len(self.headings),
                    ),
                )
            yield row

    def quoted_rows(self, row: Row) -> Iterator[tuple[int, str]]:
        """Each further line that the row runs over, with what would be its key as a row."""
        column = self.headings.index(self._columns[0])
        for index in row.lines[1:]:
            values = self._lines[index].split(self._delimiter)
            if len(values) > max(column, 1):
                yield index + 1, _tidy(values[column])

    def filled_in(self, entries: Mapping[int, Mapping[str, object]]) -> str:
        """The file's text, with values entered in the rows of those line numbers.

        A heading that is missing is added on the right. Every other line stays as it is.
        """
        wanted = dict.fromkeys(heading for entry in entries.values() for heading in entry)
        added = [heading for heading in wanted if heading not in self.headings]
        headings = self.headings + added
        changes = [(row, entries[row.number]) for row in self.rows() if row.number in entries]
        if added:
            changes.insert(0, (self.header, dict(zip(added, added, strict=True))))
        lines = list(self._lines)
        for row, entry in reversed(changes):
            values = [*row.values, *[""] * len(headings)][: len(headings)]
            for heading, value in entry.items():
                values[headings.index(heading)] = str(value)
            text = io.StringIO()
            writer = csv.writer(text, delimiter=self._delimiter, lineterminator="\n")
            writer.writerow([*values, *row.comment])
            lines[row.lines.start : row.lines.stop] = [text.getvalue()]
        return "".join(lines)

    def _find_header(self) -> tuple[str, Row] | None:
        key = self._columns[0]
        readings = [
            (delimiter, self._as_header(index, delimiter))
            for index, line in enumerate(self._lines)
            if key in _tidy(line).lower()
            for delimiter in _DELIMITERS
        ]
        headers = [(delimiter, row) for delimiter, row in readings if key in _headings(row)]
        if not headers:
            return None
        known = set(self._columns)
        delimiter, header = max(headers, key=lambda each: len(known & set(_headings(each[1]))))
        if twice := [name for name in self._columns if _headings(header).count(name) > 1]:
            raise self.error(header, Text("two columns are headed {name!r}", name=twice[0]))
        return delimiter, header

    def _imply_header(self, is_key: Callable[[str], bool]) -> tuple[str, Row]:
        delimiter = max(_DELIMITERS, key="".join(map(_without_comment, self._lines)).count)
        rows = (next(_reader([_without_comment(line)], delimiter), []) for line in self._lines)
        key, *others = next((row for row in rows if any(map(_tidy, row))), [""])
        # Only a heading could tell whether words beside the key are a note or a part of the row.
        if not is_key(_tidy(key)) or any(map(str.isalpha, "".join(others))):
            raise BadInput(
                "{path}: no header line with a column {name!r}",
                path=self._path,
                name=self._columns[0],
            )
        return delimiter, Row(range(0), list(self._columns), [])

    def _as_header(self, index: int, delimiter: str) -> Row:
        values = next(_reader([self._lines[index]], delimiter))
        # `#` and `Tile #` are headings.
        texts = [column for column, value in enumerate(values) if value.strip().endswith("#")]
        return Row(range(index, index + 1), *_split_comment(values, texts))

    def _row_at(self, start: int) -> Row:
        """A `#` starts a comment, except in a column of the user's own, such as a colour."""
        text = self._lines[start]
        own = [column for column, name in enumerate(self.headings) if name not in self._columns]
        if re.match(r"""[ "]*#(?!\w)""", text):
            own = []
        values = next(_reader([text], self._delimiter))
        row = Row(range(start, start + 1), *_split_comment(values, own))
        if not row.values or not row.values[-1].endswith("\n"):
            return row
        # A quote is open at the end of the line.
        reader = _reader(chain(islice(self._lines, start, None), [""]), self._delimiter)
        try:
            values = next(reader)
        except csv.Error:
            values = []
        lines = range(start, start + reader.line_num)
        if not values or lines.stop > len(self._lines):
            raise self.error(row, Text('a quote (") opens here and is never closed'))
        return Row(lines, *_split_comment(values, own))


def _reader(lines: Iterable[str], delimiter: str) -> "Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _without_comment(line: str) -> str:
    return line.partition("#")[0]


def _split_comment(values: list[str], spared: Container[int]) -> tuple[list[str], list[str]]:
    for column, value in enumerate(values):
        if "#" in value and column not in spared and not _FORMULA_ERROR.fullmatch(value.strip()):
            before, sign, comment = value.partition("#")
            rest = [text.rstrip("\n") for text in (sign + comment, *values[column + 1 :])]
            return [*values[:column], before.strip()], rest
    return values, []


def _headings(header: Row) -> list[str]:
    return [_tidy(value).lower() for value in header.values]


def _tidy(value: str) -> str:
    """Without the wide letters and the invisible marks that come with pasted text."""
    plain = unicodedata.normalize("NFKC", value)
    return "".join(each for each in plain if unicodedata.category(each) != "Cf").strip()
