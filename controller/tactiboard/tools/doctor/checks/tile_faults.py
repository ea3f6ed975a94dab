"""What is wrong with a set of tiles, given the magnets of each one that was laid."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tactiboard.boards.physical import FAR_BAND_MT, NEAR_BAND_MT, NONE_BELOW_MT
from tactiboard.model.readings import NoFace
from tactiboard.model.tiles.codes import SPOT_NAMES, Code, flipped, rotations
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.decode import decode_any_tile
from tactiboard.tools.doctor.checks.symptoms import Floats
from tactiboard.tools.doctor.findings import Finding, finding
from tactiboard.tools.doctor.wording import listed, ordinal, phrase

_BETWEEN_BANDS_MT = (NONE_BELOW_MT + FAR_BAND_MT[0]) / 2, (FAR_BAND_MT[1] + NEAR_BAND_MT[0]) / 2


class Laid(NamedTuple):
    """One tile, as it was read."""

    code: Code  # Or the nearest levels, if a table cannot read it.
    readable: bool = True


def read_tile(fields_mt: Floats) -> Laid | None:
    """What lies on a place with these four fields, or None if it is empty."""
    code = decode_any_tile(fields_mt.tolist())
    if not isinstance(code, NoFace):
        return Laid(code)
    if code is NoFace.EMPTY:
        return None
    # A table never guesses, but the doctor must describe the magnets of an unreadable tile.
    levels = np.digitize(np.abs(fields_mt), _BETWEEN_BANDS_MT) * np.sign(fields_mt)
    return Laid(tuple(levels.astype(int).tolist()), readable=False)


def numbers_of(tiles: TileSet, code: Code) -> list[int]:
    """The tiles with this code, numbered as on the assembly sheet. Equal tiles may share one."""
    alike = {tile for tile in set(tiles.tiles) if code in tiles.codes_of(tile)}
    return [number for number, tile in enumerate(tiles.tiles, 1) if tile in alike]


def printed_number(tiles: TileSet, number: int) -> int:
    """Tiles with the same face and code are printed from one file, and bear the first's number."""
    return tiles.tiles.index(tiles.tiles[number - 1]) + 1


def tile_name(tiles: TileSet, number: int) -> str:
    return f"{printed_number(tiles, number):02} {tiles.tiles[number - 1].face}"


def reads_as(tiles: TileSet, code: Code) -> str:
    if numbers := numbers_of(tiles, code):
        return phrase("tile.known", name=tile_name(tiles, numbers[0]), face=tiles.face_of[code])
    return phrase("tile.unknown", levels=_levels(code))


def diagnose_tiles(tiles: TileSet, laid: Sequence[Laid]) -> list[Finding]:
    read = [each.code for each in laid if each.readable]
    strangers = sum(code not in tiles.face_of for code in read)
    if strangers > 1 and all(tuple(-level for level in code) in tiles.face_of for code in read):
        return [finding("reversed.tiles", "tiles")]

    read_as: dict[int, list[str]] = {}  # For each tile's number, which of those laid read as it.
    odd: list[tuple[Code, str, int | None]] = []  # A code, what is odd, and the tile it doubles.
    for nth, (code, readable) in enumerate(laid, 1):
        if readable and (numbers := numbers_of(tiles, code)):
            number = next((each for each in numbers if each not in read_as), numbers[-1])
            read_as.setdefault(number, []).append(ordinal(nth))
        else:
            key = "symptom.stranger" if readable else "symptom.unreadable"
            odd.append((code, phrase(key, nth=ordinal(nth), levels=_levels(code)), None))
    for number, which in read_as.items():
        if len(which) > 1:
            symptom = phrase("symptom.double", which=listed(which), name=tile_name(tiles, number))
            odd.append((tiles.tiles[number - 1].code, symptom, printed_number(tiles, number)))
    missing = [number for number in range(1, len(tiles.tiles) + 1) if number not in read_as]

    findings, explained = [], set[int]()
    for code, symptom, double in odd:
        # Of equal tiles that are missing, any one will do, if it has not been accounted for.
        suspects = {
            printed_number(tiles, n): n for n in sorted(missing, key=explained.__contains__)[::-1]
        }
        slips = {
            number: slip for number in sorted(suspects) for slip in _slips(tiles, number, code)
        }
        if len(slips) == 1:
            explained |= {suspects[number] for number in slips}
        findings.append(_odd_tile(symptom, double, slips))
    if absent := [number for number in missing if number not in explained]:
        copies = Counter(printed_number(tiles, number) for number in absent)
        names = listed(
            tile_name(tiles, number) + (f" (×{count})" if count > 1 else "")
            for number, count in copies.items()
        )
        where = _where(list(copies))
        findings.append(finding("missing.tiles", where, names=names, count=len(absent)))
    return findings


def _slips(tiles: TileSet, number: int, code: Code) -> Iterator[str]:
    """The one wrong magnet, if there is one, that would give this tile that code."""
    face, meant = tiles.tiles[number - 1]
    for made in (*rotations(code), *(rotations(flipped(code)) if tiles.other_side(face) else ())):
        if len(wrong := wrong_magnets(meant, made)) == 1:
            yield phrase("slip", name=tile_name(tiles, number), magnet=wrong[0])


def wrong_magnets(meant: Code, made: Code) -> list[str]:
    return [
        phrase("slip.magnet", spot=name, corner=phrase(f"corner.{spot}"), slip=phrase(_slip(a, b)))
        for spot, (name, a, b) in enumerate(zip(SPOT_NAMES, meant, made, strict=True))
        if a != b
    ]


def _slip(meant: int, made: int) -> str:
    if made == -meant:
        return "slip.reversed"
    if not made:
        return "slip.left-out"
    if not meant:
        return "slip.extra"
    return "slip.height" if made * meant > 0 else "slip.reversed-and-height"


def _odd_tile(symptom: str, double: int | None, slips: dict[int, str]) -> Finding:
    if slips:
        where, variant = _where(list(slips)), "double" if double else ""
        causes = listed(slips.values(), "or")
        return finding("magnetised", where, variant, symptom=symptom, causes=causes, double=double)
    if double:
        return finding("doubled", _where([double]), symptom=symptom)
    return finding("unreadable.tile", "tile", symptom=symptom)


def _where(numbers: Sequence[int]) -> str:
    return " ".join(f"{number:02}" for number in numbers)


def _levels(code: Code) -> str:
    return ", ".join(f"{spot} {level}" for spot, level in zip(SPOT_NAMES, code, strict=True))
