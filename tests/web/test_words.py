"""The console's catalogues."""

import re
from pathlib import Path
from string import Formatter

import polib
import pytest

from tactiboard import web
from tactiboard.games import GAMES
from tactiboard.games.trial import TableReason
from tactiboard.model.preferences import LANGUAGES, SeatPreferences
from tactiboard.output.wording import catalogues
from tactiboard.web.live.grid import CellState
from tactiboard.web.pages.wording import own_catalogue


def entries(language, *paths):
    catalogue = [e for path in paths or [own_catalogue(language)] for e in polib.pofile(path)]
    return {entry.msgid: entry.msgstr or entry.msgstr_plural[1] for entry in catalogue}


def table_keys():
    return {key for game in GAMES for key in entries("en", *catalogues("en", game))}


def test_both_languages_have_the_same_keys_and_blanks():
    def blanks(language):
        return {
            key: {name for _, name, _, _ in Formatter().parse(text) if name}
            for key, text in entries(language).items()
        }

    assert blanks("en") == blanks("fr")
    assert not entries("en").keys() & table_keys()


def test_every_key_that_the_console_names_has_words():
    sources = [p for p in Path(web.__file__).parent.rglob("*") if p.suffix in (".py", ".html")]
    naming = re.compile(r"""\b(?:w|Phrase|Refused)\(\s*["']([\w.-]+\w)["'](?! *[~%])""")
    named = {key for source in sources for key in naming.findall(source.read_text())}
    assert len(named) > 100
    named |= {f"cell.{state}" for state in CellState}
    named |= {f"refusal.{reason}" for reason in TableReason}
    assert named - entries("en").keys() - table_keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_shortcuts_are_distinct_and_the_help_lists_them(language):
    said, table = entries(language), entries(language, *catalogues(language, "quads"))
    letters = [text for key, text in said.items() if key.startswith("shortcut.")]
    listed = re.findall(r"[:,] ([A-Z]) ", said["help.keys"] + said["help.keys.pad"])
    assert sorted(letters) == sorted(set(listed))
    for button in ("done", "ask", "menu"):
        assert said[f"key.{button}"] in table[f"button.{button}"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_setting_has_a_label_a_unit_and_words_for_its_choices(serve, language):
    page = serve(language=language).http.get("settings").text
    assert all(f'name="{name}-4"' in page for name in SeatPreferences.__struct_fields__)
    assert not re.findall(r"\b(?:field|settings|option|language)\.(?!toml)[\w.]+", page)
