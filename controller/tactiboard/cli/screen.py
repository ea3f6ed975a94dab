"""Notices on standard output: plain lines for people and screen readers, or JSON for programs."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from urllib.parse import urljoin

from tactiboard.cli.options import Options
from tactiboard.games.position import State
from tactiboard.model.notation import COLUMNS, Cell, Face
from tactiboard.model.notice import Notice
from tactiboard.model.preferences import Language
from tactiboard.output.router import PROGRAMS, PUBLIC
from tactiboard.output.signs import piece_signs
from tactiboard.output.translation import translate

_REDRAWN_AFTER = ("played", "undone", "resumed")


class Screen:
    """Puts notices into lines of text."""

    def __init__(self, options: Options, *, answers_privately: bool = False) -> None:
        """Only one person plays a simulated table, so there ASK may show them a seat's secrets."""
        self._as_json = options.as_json
        self._draws = sys.stdout.isatty() and not (options.no_drawing or options.as_json)
        self._answers_privately = answers_privately
        self.audience = PROGRAMS if options.as_json or answers_privately else PUBLIC

    def text(self, notices: Sequence[Notice], position: State | None = None) -> str:
        lines = [line for notice in notices if (line := self._line(notice))]
        lines = lines if self._as_json else [line for line, _ in groupby(lines)]
        if self._draws and position and any(each.notice in _REDRAWN_AFTER for each in notices):
            lines.insert(0, f"\n{drawing(position, notices[0].language)}\n")
        return "".join(f"{line}\n" for line in lines)

    def _line(self, notice: Notice) -> str | None:
        if notice.private and notice.notice == "address":
            return None  # The Wi-Fi password. What an installed table prints is kept in a journal.
        if notice.url and _prints_to_the_journal():  # It lasts, and other users may read it.
            notice = replace(notice, fields={**notice.fields, "url": urljoin(notice.url, "/")})
        if self._as_json:
            return notice.as_json()
        if notice.private and not (self._answers_privately and notice.notice == "missions"):
            return None
        if detail := notice.fields.get("detail"):
            return f"{notice.text} ({translate(detail, notice.language)})"
        return f"{notice.text} {notice.url}" if notice.url else notice.text


def _prints_to_the_journal() -> bool:
    """systemd gives the journal's device and inode, since a program's output may be redirected."""
    if not (journal := os.environ.get("JOURNAL_STREAM")):
        return False
    output = os.fstat(1)
    return journal == f"{output.st_dev}:{output.st_ino}"


def write(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError:
        # Or Python would complain again, with a traceback, as it flushes on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def drawing(position: State, language: Language = "en") -> str:
    """The board from seat 1, for sighted helpers."""
    if position.setup.game.pieces:
        return _diagram(position, language)
    size, corners = position.setup.size, position.setup.game.marks_at_corners
    lines = []
    for row in reversed(range(size)):
        faces = [position.board.get(Cell(column, row)) for column in range(size)]
        for index, parts in enumerate(zip(*(_tile(f, corners) for f in faces), strict=True)):
            lines.append(f"{row + 1 if index == 1 else ' ':<2}|{'|'.join(parts)}|")
        lines.append(rule := "  +" + "-----+" * size)
    return "\n".join([rule, *lines, "     " + "     ".join(COLUMNS[:size])])


def _diagram(position: State, language: Language) -> str:
    """A line for each row, so that ten fit on a screen. A free square shows its number."""
    size, game = position.setup.size, position.setup.game
    signs = piece_signs(language, game)

    def shown(cell: Cell) -> str:
        if face := position.board.get(cell):
            return signs[face]
        return str(game.squares.get(cell, "")) if game.squares else "."

    rule = f"   +{'-' * (3 * size + 1)}+"
    rows = (
        f"{row + 1:>2} |{''.join(f'{shown(Cell(column, row)):>3}' for column in range(size))} |"
        for row in reversed(range(size))
    )
    return "\n".join([rule, *rows, rule, "      " + "  ".join(COLUMNS[:size])])


def _tile(face: Face | None, corners: bool) -> tuple[str, ...]:
    if not face:
        return ("     ",) * (2 if corners else 3)
    a, b, c, d = list(face.marks)
    return (f" {a} {b} ", f" {d} {c} ") if corners else (f"  {a}  ", f" {d} {b} ", f"  {c}  ")
