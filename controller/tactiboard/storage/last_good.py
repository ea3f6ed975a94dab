"""A copy of the settings that last worked, for an unattended table whose file has gone bad."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from tactiboard.boards.kinds import NONE, OWN_KINDS, BoardShape
from tactiboard.boards.pins import NO_PINS
from tactiboard.games import game_named
from tactiboard.games.match import tiles_from_rows, tiles_to_rows
from tactiboard.model.errors import BadInput
from tactiboard.model.records import TileRows
from tactiboard.model.textfiles import read_text
from tactiboard.model.texts import text_of
from tactiboard.storage.board_section import Wiring
from tactiboard.storage.own_files import read_json, write_json
from tactiboard.storage.settings import FILE_NAME, Settings, load_settings, parse_settings
from tactiboard.storage.toml import TomlFile

_COPY = "last-good-settings.json"
# Each line may cost a parse of the whole file. Real settings are far shorter than this.
_MOST_LINES_SALVAGED = 300
_OF_ANOTHER_MAKER = re.compile(r"(?im)^[^#\n]*\b(driver\s*=|kind\s*=\W*(presence|polarity))")


class _Copy(msgspec.Struct):
    last_good: Literal[1]
    path: str
    text: str
    tiles: dict[str, TileRows]  # The files that the settings name can go bad too.


class Fallback(NamedTuple):
    """Settings to play on, and what was wrong with the file, if anything."""

    settings: Settings
    mistake: str | None = None
    from_copy: bool = False  # Otherwise they are the parts of the bad file that make sense.


def remember_settings(home: Path, named: Path | None, settings: Settings) -> None:
    """Keeps a copy of settings that have just been read, if the disk allows."""
    path = named or home / FILE_NAME
    with suppress(OSError, BadInput):
        if not path.exists():
            (home / _COPY).unlink(missing_ok=True)
            return
        tiles = {name: tiles_to_rows(each) for name, each in settings.own_tiles.items()}
        copy = _Copy(1, str(path.absolute()), read_text(path), tiles)
        if copy != _read_copy(home, path):  # Spares the card a write at every start.
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_json(home / _COPY, copy)


def settings_or_fallback(home: Path, named: Path | None) -> Fallback:
    """Never raises for a bad file, and never changes one."""
    path = named or home / FILE_NAME
    copy = _read_copy(home, path)
    try:
        settings = _playable(load_settings(home, named))
        if copy and path.exists() and _is_cut_off(read_text(path), copy.text):
            raise BadInput(
                "{path} is cut off; mend it, or delete it to have no settings", path=path
            )
    except (BadInput, OSError) as error:
        if copy:
            with suppress(BadInput):
                earlier = _off_foreign_pins(_playable(_settings_in(copy, path)), path)
                return Fallback(earlier, text_of(error), from_copy=True)
        return Fallback(_off_foreign_pins(_salvage(path), path), text_of(error))
    remember_settings(home, named, settings)
    return Fallback(settings)


def _off_foreign_pins(settings: Settings, path: Path) -> Settings:
    """Driving a Hall board's pins on another maker's wiring could short them. Keypads will do."""
    with suppress(BadInput, OSError):
        if settings.shape.kind.name in OWN_KINDS and _OF_ANOTHER_MAKER.search(read_text(path)):
            shape = BoardShape(NONE, any_size=True)
            return replace(settings, shape=shape, wiring=Wiring(kind="none"), pins=NO_PINS)
    return settings


def _playable(settings: Settings) -> Settings:
    """Raises BadInput for tiles with no codes, on a board that needs them."""
    settings.shape.require_readable(*settings.own_tiles.values())
    return settings


def _read_copy(home: Path, path: Path) -> _Copy | None:
    try:
        copy = read_json(home / _COPY, _Copy)
    except BadInput:
        return None
    return copy if copy and copy.path == str(path.absolute()) else None


def _settings_in(copy: _Copy, path: Path) -> Settings:
    tiles = {name: tiles_from_rows(game_named(name), rows) for name, rows in copy.tiles.items()}
    return replace(parse_settings(TomlFile(path, copy.text), with_tiles=False), own_tiles=tiles)


def _is_cut_off(text: str, whole: str) -> bool:
    """A power cut can leave valid TOML: an empty file, or `volume_percent = 8` for 80."""
    rest = whole.removeprefix(text)
    in_mid_line = not text.endswith("\n") and not rest.startswith("\n")
    return whole.startswith(text) and bool(rest) and (not text or (in_mid_line and "\n" in rest))


def _salvage(path: Path) -> Settings:
    """Takes each section up to its first mistake, so that the wiring and the language survive."""
    settings, kept = Settings(), ""
    with suppress(BadInput, OSError):
        text = "\n".join(read_text(path).split("\n")[:_MOST_LINES_SALVAGED])
        for section in re.split(r"(?m)^(?=[ \t]*\[)", text):
            lines = section.splitlines()
            for count in range(len(lines), 0, -1):
                with suppress(BadInput):
                    longer = "\n".join([kept, *lines[:count]])
                    settings, kept = _playable(parse_settings(TomlFile(path, longer))), longer
                    break
    return settings
