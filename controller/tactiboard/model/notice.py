"""A message in words, as programs get it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tactiboard.model.preferences import Language


@dataclass(frozen=True)
class Notice:
    """One line of `--json`. A field that its kind lacks reads as None."""

    t: int
    notice: str
    cue: str
    text: str
    to: list[int]
    private: bool
    fields: Mapping[str, Any]
    language: Language = field(default="en", compare=False)  # Of `text`. Fields are in English.

    @property
    def cell(self) -> str | None:
        return self.fields.get("cell")

    @property
    def face(self) -> str | None:
        return self.fields.get("face")

    @property
    def move(self) -> str | None:
        return self.fields.get("move")

    @property
    def changes(self) -> dict[str, str | None] | None:
        return self.fields.get("changes")

    @property
    def reason(self) -> str | None:
        return self.fields.get("reason")

    @property
    def seat(self) -> int | None:
        return self.fields.get("seat")

    @property
    def mission(self) -> str | None:
        return self.fields.get("mission")

    @property
    def winner(self) -> int | None:
        return self.fields.get("winner")

    @property
    def moves(self) -> int | None:
        return self.fields.get("moves")

    @property
    def url(self) -> str | None:
        return self.fields.get("url")

    def as_dict(self) -> dict[str, Any]:
        names = ("t", "notice", "cue", "text", "to", "private")
        return {name: getattr(self, name) for name in names} | dict(self.fields)

    def as_json(self) -> str:
        return json.dumps(self.as_dict(), separators=(",", ":"))
