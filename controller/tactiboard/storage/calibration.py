"""The calibration file. Format 1 holds a zero for each sensor, and format 2 also a gain."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from tactiboard.boards.kinds import BoardShape
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Count
from tactiboard.model.textfiles import read_text
from tactiboard.model.texts import Text
from tactiboard.sensing.calibration import GAIN_RANGE, UNCALIBRATED, Calibration
from tactiboard.storage.earlier import keep_earlier
from tactiboard.storage.own_files import write_json

FORMATS = (1, 2)


class _Versioned(msgspec.Struct):
    calibration: int


class _Stored(_Versioned, omit_defaults=True, forbid_unknown_fields=True):
    zero: tuple[Count, ...] | None = None
    gain: tuple[float, ...] | None = None


def calibration_path(home: Path, shape: BoardShape, *, simulated: bool = False) -> Path:
    """A simulated board has a file of its own, so that it never spoils a real one's."""
    return home / f"calibration-{shape.kind}-{shape.size}{'-simulated' if simulated else ''}.json"


def read_calibration(path: Path, shape: BoardShape) -> Calibration:
    """Raises BadInput, with the cause, unless the file is a calibration of such a board."""
    text = read_text(path)
    try:
        stored = _parse(text)
        return checked(Calibration(stored.zero, stored.gain), shape)
    except BadInput as error:
        raise BadInput("{path}: {cause}", path=path, cause=error) from None


def load_calibration(path: Path, shape: BoardShape) -> Calibration:
    """A missing or bad file gives UNCALIBRATED. The board then zeroes itself."""
    try:
        return read_calibration(path, shape)
    except BadInput:
        return UNCALIBRATED


def store_calibration(path: Path, calibration: Calibration) -> None:
    """An old file that cannot be read, perhaps of a newer format, is kept under another name.

    So are the gains that new ones replace, until the next time.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (before := _read_if_valid(path)):
        keep_earlier(path)
    elif before.gain not in (None, calibration.gain):
        write_json(path.with_stem(f"{path.stem}.before"), before)
    write_json(path, _Stored(FORMATS[-1], calibration.zero, calibration.gain))


def checked(calibration: Calibration, shape: BoardShape) -> Calibration:
    """Raises BadInput for one that cannot be this board's."""
    for name, values in (("zero", calibration.zero), ("gain", calibration.gain)):
        if values is not None and len(values) != shape.hall_sensors:
            found = (
                Text("{number} counts", number=len(values))
                if name == "zero"
                else Text("{number} values", number=len(values))
            )
            raise BadInput(
                "{name} has {found}, not {wanted} as on a {board}",
                name=name,
                found=found,
                wanted=shape.hall_sensors,
                board=shape.description,
            )
    _check_gain(calibration.gain or ())
    return calibration


def _check_gain(gains: Sequence[float]) -> None:
    weakest, strongest = GAIN_RANGE
    for number, gain in enumerate(gains, 1):
        if not weakest <= abs(gain) <= strongest:
            raise BadInput(
                "gain number {number} is {gain}; it must be {least} to {most}, + or -",
                number=number,
                gain=gain,
                least=weakest,
                most=strongest,
            )


def _parse(text: str) -> _Stored:
    if not text.strip():
        raise BadInput("the calibration is empty")
    try:
        version = msgspec.json.decode(text, type=_Versioned).calibration
        if version not in FORMATS:
            raise BadInput(
                "the calibration has format {found}; this tactiboard reads 1 and 2", found=version
            )
        stored = msgspec.json.decode(text, type=_Stored)
    except RecursionError:
        raise BadInput("not a calibration: its brackets are nested too deep") from None
    except msgspec.DecodeError as error:
        raise BadInput("not a calibration: {cause}", cause=str(error).replace("`", "")) from None
    if stored.zero is None and stored.gain is None:
        raise BadInput("the calibration has neither zero nor gain")
    _check_gain(stored.gain or ())
    return stored


def store_zero(path: Path, zero: Sequence[int]) -> None:
    """Replaces the zero, and keeps the gains that the file holds."""
    stored = _read_if_valid(path)
    gain = stored.gain if stored and stored.gain and len(stored.gain) == len(zero) else None
    store_calibration(path, Calibration(tuple(zero), gain))


def _read_if_valid(path: Path) -> _Stored | None:
    try:
        return _parse(read_text(path))
    except BadInput:
        return None
