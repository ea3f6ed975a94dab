"""The file of a board's learned wiring."""

from pathlib import Path
from typing import Any

import msgspec

from tactiboard.boards.grid.cell_map import CellMap, Sensor
from tactiboard.model.errors import BadInput
from tactiboard.model.texts import all_of
from tactiboard.storage.earlier import keep_earlier
from tactiboard.storage.own_files import read_json, write_json
from tactiboard.storage.settings import Settings

FORMAT = 1
_NOT_OF_THE_WIRING = ("port", "baud", "identity")  # The same board may come back on another port.


class OtherBoard(BadInput):
    """The file is sound, but the settings now describe another board."""


class _Versioned(msgspec.Struct):
    wiring: int


class _Stored(_Versioned):
    board: dict[str, Any]
    sensors: tuple[Sensor | None, ...]


def wiring_path(home: Path) -> Path:
    return home / "wiring.json"


def read_wiring(path: Path, settings: Settings) -> CellMap | None:
    """None if there is no file. Raises BadInput, with the cause, if it cannot be used."""
    if not (stored := _read(path)):
        return None
    now = _board(settings)
    if changed := [key for key, value in stored.board.items() if now.get(key, value) != value]:
        raise OtherBoard(
            "{path} was learned before a change to {settings}", path=path, settings=all_of(changed)
        )
    live = [sensor for sensor in stored.sensors if sensor]
    if (
        len(stored.sensors) != settings.shape.size**2
        or len({sensor.index for sensor in live}) < len(live)
        or not (live and all(sensor.threshold for sensor in live))
    ):
        raise BadInput("{path} does not give each cell a sensor of its own", path=path)
    return CellMap(stored.sensors)


def store_wiring(path: Path, settings: Settings, cell_map: CellMap) -> None:
    """The last wiring is kept as `wiring.before.json`, and a file that cannot be read for good."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        if before := _read(path):
            write_json(path.with_stem(f"{path.stem}.before"), before)
    except BadInput:
        keep_earlier(path)
    write_json(path, _Stored(FORMAT, _board(settings), cell_map.sensors))


def _read(path: Path) -> _Stored | None:
    if not (versioned := read_json(path, _Versioned)):
        if path.is_file():
            raise BadInput("{path} is empty", path=path)
        return None
    if versioned.wiring != FORMAT:
        raise BadInput(
            "{path} has format {found}; this tactiboard reads {known}",
            path=path,
            found=versioned.wiring,
            known=FORMAT,
        )
    return read_json(path, _Stored)


def _board(settings: Settings) -> dict[str, Any]:
    own = msgspec.json.decode(msgspec.json.encode(settings.driver, enc_hook=str))
    return {
        "kind": settings.shape.kind.name,
        "size": settings.shape.size,
        "driver": (settings.wiring.driver or "").strip().lower(),
        **{key: value for key, value in own.items() if key not in _NOT_OF_THE_WIRING},
    }
