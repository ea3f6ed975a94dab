"""Reads a move as a player types it on a page: in its notation, by its cells, or in digits."""

import re
from contextlib import suppress
from unicodedata import normalize

from tactiboard.model.entries import Entry
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import COLUMNS, AnyMove, Cell, Face, cells
from tactiboard.web.live.picture import Picture
from tactiboard.web.pages.wording import Refused, Words

_BETWEEN = r"[\s,:x×–—-]*"


def read(text: str, now: Picture, w: Words) -> tuple[Entry, AnyMove | None]:
    """With the legal move that it names, if there is one. The table refuses any other."""
    if now.judges:
        with suppress(BadInput):
            move = now.position.read(text, w.language)
            return Entry(move.cell, move.face, move.origin), move
    named, rest = _squares(text, now) if now.game.squares else _cells(text, now, w)
    face = _face(rest, now)
    if not named or (rest and not face) or (named[1:] and not now.game.pieces):
        raise Refused("typed.unread", text=text[:40], example=example(now))
    origin, cell = named[0] if named[1:] else None, named[-1]
    meant = [
        move for move in now.piece_moves if move.cell == cell and origin in (None, move.origin)
    ]
    if len({move.origin for move in meant}) == 1:
        return Entry(cell, origin=meant[0].origin), meant[0]
    if not origin and now.pieces_move:
        raise Refused("typed.from-where", example=example(now))
    return Entry(cell, face, origin), None


def example(now: Picture) -> str:
    """It shows the form, and must not give a puzzle away."""
    if now.game.squares:
        return "32-28"
    if now.start.board and not now.start.tray():
        return "e2 e4"
    is_plain = now.shape.senses_cells or now.game.piece(now.position.setup.tiles.faces[0])
    digits = now.game.digits(Cell(2, 2), face=now.position.setup.tiles.faces[0])
    return "c3" if is_plain else digits


def _squares(text: str, now: Picture) -> tuple[list[Cell], str]:
    by_number = {number: cell for cell, number in now.game.squares.items()}
    numbers = [int(each) for each in re.findall("[0-9]{1,2}", text)]
    if not set(numbers) <= by_number.keys():
        return [], text
    return [by_number[each] for each in numbers], re.sub(f"[0-9]|{_BETWEEN}", "", text.lower())


def _cells(text: str, now: Picture, w: Words) -> tuple[list[Cell], str]:
    """A cell is `e4`, "Eva 4", or its two digits."""
    names: dict[str, Cell] = {}
    for cell in cells(now.position.setup.size):
        column = w(f"column.{COLUMNS[cell.column]}")
        for name in (str(cell), f"{column}{cell.row + 1}", now.game.digits(cell)):
            names[_plain(name)] = cell
    any_name = "|".join(sorted(map(re.escape, names), key=len, reverse=True))
    found, rest = [], re.sub(r"(?<=[a-z])\s+(?=[0-9])", "", _plain(text))
    while match := re.match(f"({any_name})", rest):
        found.append(names[match[1]])
        rest = rest[match.end() :]
        # In a game of tiles, an X is a mark.
        rest = re.sub(f"^{_BETWEEN}", "", rest) if now.game.pieces else rest.strip()
    return found, rest


def _plain(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", normalize("NFKD", text.lower()))


def _face(text: str, now: Picture) -> Face | None:
    with suppress(BadInput):
        if (face := Face.parse(text)) in now.position.setup.tiles.faces:
            return face
    return None
