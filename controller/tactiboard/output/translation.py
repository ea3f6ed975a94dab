"""Translates the texts that the code writes in English, such as errors.

In `translations/LANGUAGE.po` the English template is the key. What has none is shown in English.
"""

from pathlib import Path

from tactiboard.games.catalogues import catalogue
from tactiboard.model.preferences import Language
from tactiboard.model.texts import Text, text_of

TRANSLATIONS = Path(__file__).with_name("translations")


def translate(said: object, language: Language) -> str:
    """A `Text` or an error in that language, and anything else as `str` gives it."""
    text = text_of(said)
    if not isinstance(text, Text) or not (phrases := catalogue(TRANSLATIONS / f"{language}.po")):
        return str(text)
    template = phrases.gettext(text.template)
    values = {
        name: translate(value, language) if isinstance(value, Text) else value
        for name, value in text.values.items()
    }
    return template.format_map(values) if values else template
