"""Click's own complaints about a command line, in another language than English."""

from contextlib import ExitStack
from unittest.mock import patch

import click
from click.types import FloatParamType, IntParamType

from tactiboard.model.preferences import Language
from tactiboard.output.translation import TRANSLATIONS
from tactiboard.output.wording import translations


def show_in(language: Language, group: click.Group, arguments: list[str]) -> None:
    """Prints what is wrong with a command line that click has refused.

    Click words its complaint as it parses, before the language is known, so it parses once more.
    """
    catalogue = translations([TRANSLATIONS / f"click.{language}.po"])
    with ExitStack() as patches:
        # Click uses gettext, which by itself reads only compiled files, in the locale's language.
        patches.enter_context(patch("gettext.translation", return_value=catalogue))
        patches.enter_context(patch.object(click.Context, "invoke"))  # No command may run.
        for kind in (IntParamType, FloatParamType, click.IntRange, click.FloatRange):
            patches.enter_context(patch.object(kind, "name", catalogue.gettext(kind.name)))
        try:
            group.main(arguments, group.name, standalone_mode=False)
        except click.ClickException as error:
            error.show()
