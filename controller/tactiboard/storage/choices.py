"""What was chosen at the table, laid over the settings.

A choice is stored with the value of the setting that it replaced, and lapses when that setting is
edited. So whichever was changed last holds. Each seat's choices are kept one by one, under names
such as `seats.2.talk`.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec

from tactiboard.games import GAMES
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.preferences import LANGUAGES, Language, Preferences
from tactiboard.model.texts import Text, cause_of, text_of
from tactiboard.storage.own_files import read_json, write_json

_SEAT_PREFIXES = tuple(f"seats.{seat}." for seat, _ in enumerate(Preferences().seats, 1))


class _Choice(msgspec.Struct):
    value: Any
    setting: Any = None


class _Stored(msgspec.Struct):
    choices: Literal[1]
    chosen: dict[str, _Choice]


def locale_language() -> Language:
    """Looks where gettext does, and in the same order."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            wanted = (name[:2].lower() for name in value.split(":"))
            return next((code for each in wanted for code in LANGUAGES if code == each), "en")
    return "en"


class Choices:
    """A home's preferences: its settings, overruled by what was chosen in the menu or console."""

    def __init__(self, home: Path | None, settings: Mapping[str, object]) -> None:
        """With no home, nothing is remembered."""
        self.path = home and home / "choices.json"
        self.damage: str | None = None  # Why the file could not be read.
        self._settings = _flat(msgspec.json.decode(msgspec.json.encode(settings)))
        self._chosen = self._read()

    @property
    def preferences(self) -> Preferences:
        return self._over_settings(self._chosen)

    def remember(self, before: Preferences, after: Preferences) -> None:
        """Keeps only what has changed, since an option of the command line is for one run.

        If the file cannot be written it raises Failure, and the choice holds until the table stops.
        """
        old = _values(before)
        for name, value in _values(after).items():
            if value != old[name]:
                self._chosen[name] = _Choice(value, self._settings.get(name))
        if self.path:
            try:
                write_json(self.path, _Stored(1, self._chosen))
            except OSError as error:
                raise Failure(
                    "cannot write {path}: {cause}", path=self.path, cause=cause_of(error)
                ) from error

    def _over_settings(self, chosen: dict[str, _Choice]) -> Preferences:
        values = {"language": locale_language()} | self._settings
        values |= {name: choice.value for name, choice in chosen.items()}
        seats = [
            {name.removeprefix(prefix): v for name, v in values.items() if name.startswith(prefix)}
            for prefix in _SEAT_PREFIXES
        ]
        return msgspec.convert(values | {"seats": seats}, Preferences)

    def _read(self) -> dict[str, _Choice]:
        """A damaged file counts as no choices, since it must not keep a table from starting."""
        try:
            file = self.path and read_json(self.path, _Stored)
            stored = file.chosen if file else {}
            chosen = {
                name: c for name, c in stored.items() if c.setting == self._settings.get(name)
            }
            if self._over_settings(chosen).game not in GAMES:  # Its plug-in has been removed.
                return {name: c for name, c in chosen.items() if name not in ("game", "variants")}
            return chosen
        except BadInput as error:
            self.damage = text_of(error)
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            self.damage = Text("{path} is damaged: {cause}", path=self.path, cause=error)
        return {}


def _values(preferences: Preferences) -> dict[str, Any]:
    seats = [msgspec.structs.asdict(seat) for seat in preferences.seats]
    return _flat(msgspec.structs.asdict(preferences) | {"seats": seats})


def _flat(nested: Mapping[str, Any]) -> dict[str, Any]:
    flat = dict(nested)
    for prefix, seat in zip(_SEAT_PREFIXES, flat.pop("seats", ()), strict=False):
        flat |= {prefix + name: value for name, value in seat.items()}
    return flat
