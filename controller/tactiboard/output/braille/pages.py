"""Print as braille, by liblouis, cut into pages as wide as a display."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from tactiboard.model.errors import Failure
from tactiboard.model.preferences import Language
from tactiboard.output.system_modules import system_module

# For each language, the uncontracted table and the contracted one.
TABLES: dict[Language, tuple[str, str]] = {
    "en": ("en-ueb-g1.ctb", "en-ueb-g2.ctb"),
    "fr": ("fr-bfu-comp6.utb", "fr-bfu-g2.ctb"),
}
BLANK = "\N{BRAILLE PATTERN BLANK}"

_translating = Lock()  # liblouis is not thread-safe, and each display has a thread.


class BrailleLine(NamedTuple):
    """Cells as Unicode braille, and the same in print for a display that has a screen too."""

    cells: str
    text: str = ""


@lru_cache(maxsize=4096)
def in_braille(word: str, table: str) -> str:
    louis = system_module("louis")
    # French print has a space before some marks, and French braille has none.
    word = "".join(char for char in word if char.isprintable())
    try:
        with _translating:
            cells: str = louis.translateString(["unicode.dis", table], word)
    except RuntimeError as error:
        raise Failure(
            "the braille table {name} cannot be used; run `sudo apt install liblouis-data`",
            name=table,
        ) from error
    return "".join(cell if 0 <= ord(cell) - ord(BLANK) <= 0xFF else BLANK for cell in cells)


def paginate(sentences: Sequence[str], table: str, width: int) -> list[BrailleLine]:
    """A sentence is kept on one page if it fits on one, and otherwise breaks between words."""
    pages: list[list[BrailleLine]] = [[]]
    for sentence in sentences:
        words = [piece for word in sentence.split(" ") for piece in _pieces(word, table, width)]
        if _length(words) <= width < _length(pages[-1] + words):
            pages.append([])
        for word in words:
            if _length([*pages[-1], word]) > width:
                pages.append([])
            pages[-1].append(word)
    return [
        BrailleLine(BLANK.join(word.cells for word in page), " ".join(word.text for word in page))
        for page in pages
    ]


def _pieces(word: str, table: str, width: int) -> Iterator[BrailleLine]:
    """The word, in several pieces if it is longer than the display."""
    cells = in_braille(word, table)
    for start in range(0, len(cells), width):
        yield BrailleLine(cells[start : start + width], "" if start else word)


def _length(words: list[BrailleLine]) -> int:
    return sum(len(word.cells) + 1 for word in words) - 1
