"""The language of a command's own messages: that of `--lang`, or else the table's."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import click

from tactiboard.cli.options import Options
from tactiboard.model.errors import Failure
from tactiboard.model.preferences import LANGUAGES, Language
from tactiboard.model.textfiles import read_text
from tactiboard.model.texts import Text
from tactiboard.output.translation import translate
from tactiboard.storage.choices import Choices
from tactiboard.storage.folder import home_folder
from tactiboard.storage.settings import FILE_NAME, load_settings

_LANGUAGE_LINE = re.compile(rf"^\s*language\s*=\W*({'|'.join(LANGUAGES)})\b", re.MULTILINE)


def saved_language(settings_file: Path | None = None) -> Language:
    """From the menu's last choice, the settings or the locale, as at the table."""
    home = home_folder()
    try:
        preferences = load_settings(home, settings_file).preferences
    except (Failure, OSError):
        # The message is probably about this very file, so its language is picked out by hand.
        preferences = {}
        with suppress(Failure, OSError):
            text = read_text(settings_file or home / FILE_NAME).lower()
            if found := _LANGUAGE_LINE.search(re.sub(r"\[seats[^[]*", "", text)):
                preferences = {"language": found[1]}
    return Choices(home, preferences).preferences.language


def warn(message: Text, given: Options) -> None:
    """Prints on standard error, for a command that goes on."""
    language = given.lang or ("en" if given.as_json else saved_language(given.settings))
    click.echo(translate(message, language), err=True)


def language_of(arguments: Sequence[str]) -> Language:
    """Also for a command line that cannot be parsed."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    given = dict(pairwise(words))
    for language in LANGUAGES:
        if given.get("--lang", "").lower() == language:
            return language
    if "--json" in words:  # A program is reading, and did not ask for a language.
        return "en"
    return saved_language(Path(given["--settings"]) if "--settings" in given else None)
