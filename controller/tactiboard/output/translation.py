"""Translates the texts that the code writes in English, such as errors.

In `translations/LANGUAGE.po` the English template is the key. What has none is shown in English.
"""

from functools import cache
from pathlib import Path

from tactiboard.model.preferences import Language
from tactiboard.model.texts import Text, text_of

TRANSLATIONS = Path(__file__).with_name("translations")


def translate(said: object, language: Language) -> str:
    """A `Text` or an error in that language, and anything else as `str` gives it."""
    text = text_of(said)
    if language == "en" or not isinstance(text, Text):
        return str(text)
    template = _templates(language).get(text.template, text.template)
    values = {
        name: translate(value, language) if isinstance(value, Text) else value
        for name, value in text.values.items()
    }
    return template.format_map(values) if values else template


@cache
def _templates(language: Language) -> dict[str, str]:
    import polib

    entries = polib.pofile(str(TRANSLATIONS / f"{language}.po"))
    return {entry.msgid: entry.msgstr for entry in entries}
