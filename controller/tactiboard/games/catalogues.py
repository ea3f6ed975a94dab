"""Reads gettext catalogues: a game's words, or the table's."""

from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path


@cache
def catalogue(path: Path) -> GNUTranslations | None:
    """The phrases of a `.po` file, shared by all who ask. None if there is no such file."""
    if not path.exists():
        return None
    import polib

    entries = polib.pofile(str(path))
    # Without this header, which authors leave out, gettext would read the words as ASCII.
    entries.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    entries.encoding = "utf-8"
    return GNUTranslations(BytesIO(entries.to_binary()))
