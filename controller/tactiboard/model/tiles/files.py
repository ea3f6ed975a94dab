"""Tile sets as CSV files, which people edit in spreadsheets."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Bonus, Face
from tactiboard.model.texts import Text
from tactiboard.model.tiles.codes import (
    LEVELS,
    NO_CODE,
    SAFE_SUMS,
    SPOT_NAMES,
    Code,
    flipped,
    rotations,
    strength,
    unused_codes,
)
from tactiboard.model.tiles.sheet import Row, Sheet
from tactiboard.model.tiles.tileset import Tile, TileSet

_COLUMNS = ("face", *SPOT_NAMES)
_SAFE_CODES = len(list(unused_codes(())))
MOST_TILES = 2000  # More than Connect 4 has designs, with every bonus.


def read_tiles(
    path: Path,
    check: Callable[[Face], None],
    *,
    assign: bool = False,
    backs: Mapping[str, str] | None = None,
) -> TileSet:
    """Reads a set. `check` raises for a face that the game lacks, and `backs` are the game's.

    With `assign`, a tile that has no code gets a safe one. A code in the file is never changed.
    """
    box = TileSet((), tuple((Face(str(a)), Face(str(b))) for a, b in (backs or {}).items()))
    sheet = _open(path)
    rows: list[Tile] = []
    uncoded_at = ""
    read_as: dict[Code, tuple[Face, int]] = {}  # With the line that says so.
    for row in sheet.rows():
        try:
            if len(rows) == MOST_TILES:
                raise BadInput("a set has at most {most} tiles", most=MOST_TILES)
            face = _face(sheet, row)
            check(face)
            code = _code(sheet.fields(row))
            if not (code or uncoded_at):
                uncoded_at = Text("{path}, line {number}", path=path, number=row.number)
            box.require_front(face)
            sides = box.readable_sides(Tile(face, code))
            for side in sides:
                other, line = read_as.get(side.code, (side.face, 0))
                if other != side.face:
                    raise BadInput(
                        "its code is that of line {number}, turned or as it is, and reads as "
                        "{face}; only equal tiles may share a code",
                        number=line,
                        face=other,
                    )
        except BadInput as error:
            raise sheet.error(row, error) from None
        rows.append(Tile(face, code))
        for lying in (side.turned(quarters) for side in sides for quarters in range(4)):
            read_as.setdefault(lying.code, (lying.face, row.number))
    if not rows:
        raise BadInput("{path}: no tiles under the header", path=path)
    if assign:
        return _coded(path, rows, box, list(read_as))
    return replace(box, tiles=tuple(rows), uncoded_at=uncoded_at)


def _coded(path: Path, rows: list[Tile], box: TileSet, taken: list[Code]) -> TileSet:
    """Equal tiles share a code only if codes are short: one each lets the board count them.

    Equal pieces always do, so that one file prints them all.
    """
    twins = {face.design: Tile(face, code) for face, code in rows if code}
    # Few codes can be turned over, so the tiles that need one choose first.
    for face in dict.fromkeys(face for face, _ in rows):
        if face not in twins and box.other_side(face):
            free = set(unused_codes(taken))
            fit = (c for c in unused_codes(taken) if max(rotations(flipped(c))) in free)
            if not (code := next(fit, None)):
                raise BadInput(
                    "{path}: the codes for tiles with two sides are used up; "
                    "none is left for {face}",
                    path=path,
                    face=face,
                )
            twins[face] = Tile(face, code)
            taken += code, flipped(code)
    fresh = list(unused_codes(taken))
    sharing = sum(not code for _, code in rows) > len(fresh)
    tiles = []
    for face, code in rows:
        if code:
            tiles.append(Tile(face, code))
        elif (sharing or face.is_piece) and (twin := twins.get(face.design)):
            tiles.append(twin.turned(twin.face.quarters_to(face)))
        elif fresh:
            tiles.append(Tile(face, fresh.pop(0)))
            twins[face.design] = tiles[-1]
        else:
            raise BadInput(
                "{path}: the {count} safe codes are used up; none is left for {face}",
                path=path,
                count=_SAFE_CODES,
                face=face,
            )
    return TileSet(tuple(tiles), box.backs)


def with_codes(path: Path, tiles: TileSet) -> tuple[str, int]:
    """The file's own text with the codes that reading it has assigned, and how many they are."""
    sheet = _open(path)
    entries = {
        row.number: dict(zip(SPOT_NAMES, tile.code, strict=True))
        for row, tile in zip(sheet.rows(), tiles.tiles, strict=True)
        if not _code(sheet.fields(row))
    }
    return sheet.filled_in(entries), len(entries)


def tiles_as_csv(tiles: TileSet) -> str:
    rows = [_COLUMNS, *((tile.face, *tile.code) for tile in tiles.tiles)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def _open(path: Path) -> Sheet:
    sheet = Sheet(path, _COLUMNS, is_key=_is_face)
    if 0 < len(absent := [spot for spot in SPOT_NAMES if spot not in sheet.headings]) < 4:
        raise sheet.error(sheet.header, Text("no column {name!r}", name=absent[0]))
    return sheet


def _is_face(text: str) -> bool:
    with suppress(BadInput):
        return bool(Face.parse(text))
    return False


def _face(sheet: Sheet, row: Row) -> Face:
    """The row's face. It refuses the two slips that would otherwise change the set unnoticed."""
    fields = sheet.fields(row)
    if not fields["face"]:
        raise BadInput("nothing stands under 'face'")
    face = Face.parse(fields["face"])
    if (bonus := fields.get("bonus", "").lower()) in set(Bonus) - {face.bonus}:
        raise BadInput(
            "a bonus is written with its face, as in {marks}/{bonus}", marks=face.marks, bonus=bonus
        )
    for number, text in sheet.quoted_rows(row):
        if re.fullmatch(r"[A-Z]{4}(/\w+)?", text):
            raise BadInput(
                'a quote (") opens here and hides the tile of line {number}', number=number
            )
    return face


def _code(fields: dict[str, str]) -> Code:
    if not any(fields[spot] for spot in SPOT_NAMES):
        return NO_CODE
    code = tuple(_level(spot, fields[spot]) for spot in SPOT_NAMES)
    if strength(code) not in SAFE_SUMS:
        raise BadInput(
            "unsafe code: without their signs its levels sum to {sum}, not 5 or 7, so a tilted "
            "tile could be read as another",
            sum=strength(code),
        )
    return code


def _level(spot: str, text: str) -> int:
    # Word processors put a minus sign or a dash for the hyphen, and French sheets a decimal comma.
    plain = re.sub(r"^[-−–]\s*", "-", text).replace(",", ".")
    if re.fullmatch(r"[-+]?\d+(\.\d*)?([eE][-+]?\d+)?", plain) and float(plain) in LEVELS:
        return int(float(plain))
    found = repr(text[:20]) if text else Text("empty")
    raise BadInput("{spot} is {found}, but a level is -2, -1, 0, 1 or 2", spot=spot, found=found)
