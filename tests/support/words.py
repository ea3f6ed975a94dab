"""Finding a catalogue's phrase by its key, so that a test of behaviour outlives a rewording.

Each `says` gives the phrase's occurrences in a text, each as what stands in its open blanks.
A blank that is given a value must hold it, and one that is left open may hold anything.
"""

import html
import re
from string import Formatter

from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell
from tactiboard.output.wording import wording
from tactiboard.tools.doctor import wording as doctor
from tactiboard.web.room.view import room_words


def player(seat):
    return Phrase("who.player", seat=seat)


def spoken(key, /, **values):
    """The table's whole sentence. `game.NAME.KEY` is a phrase as that game words it."""
    words, key = _wording_for(key)
    assert words._template(key, values.get("count")) != key, f"no phrase has the key {key}"
    return words.sentence(Phrase(key, **{name: _cell_or(v) for name, v in values.items()}))


def named(thing, game="quads"):
    """The table's words for a cell, a face or a part of a sentence."""
    return wording("en", game).say(_cell_or(thing))


def says(told, key, /, **values):
    """For the table's words, in a notice or a text."""
    return _said_with(*_wording_for(key), getattr(told, "text", told), values)


def written(key, /, **values):
    """The whole of a phrase of the console or the room."""
    words = room_words("en")
    assert words._template(key, values.get("count")) != key, f"no phrase has the key {key}"
    return words(key, **{name: _cell_or(value) for name, value in values.items()})


def page_says(page, key, /, **values):
    """For the words of the console and the room, in a response or its HTML."""
    return _said_with(room_words("en"), key, html.unescape(getattr(page, "text", page)), values)


def doctor_says(text, key, /, **values):
    assert doctor.has_phrase(key), f"the doctor has no phrase with the key {key}"
    catalogue = doctor._catalogue("en")
    forms = {catalogue.gettext(key), *(catalogue.ngettext(key, key, n) for n in _counts(values))}
    return _occurrences(forms - {key}, text, values)


def _wording_for(key):
    game, own_key = key.split(".", 2)[1:] if re.match(r"game\..+\.", key) else ("quads", key)
    return wording("en", game), own_key


def _cell_or(value):
    is_cell = isinstance(value, str) and re.fullmatch(r"[a-j]\d+", value)
    return Cell.parse(value) if is_cell else value


def _counts(values):
    return [values["count"]] if "count" in values else [1, 2]


def _said_with(words, key, text, values):
    forms = {words._template(key, count) for count in _counts(values)}
    assert key not in forms, f"no phrase has the key {key}"
    return _occurrences(forms, text, {n: words.say(_cell_or(v)) for n, v in values.items()})


def _occurrences(forms, text, values):
    blanks = {blank for form in forms for _, blank, _, _ in Formatter().parse(form)}
    assert set(values) <= {*blanks, "count"}, f"{forms} has no blank for some of {list(values)}"
    found = {
        match.end(): match.groupdict()
        for form in sorted(forms)
        for match in re.finditer(_pattern(form, values), text)
    }
    return [found[end] for end in sorted(found)]


def _pattern(form, values):
    parts = []
    for literal, blank, spec, _ in Formatter().parse(form):
        parts.append(re.escape(literal))
        if blank in values:
            parts.append(re.escape(format(values[blank], spec)))
        elif blank:
            group = f"(?P<{blank}>.*?)"
            parts.append(group if blank.isidentifier() and group not in parts else ".*?")
    pattern = "".join(parts)
    # A phrase gets a capital where it begins a sentence, and "1" must not be found in "21".
    if (first := pattern[0]).isalnum():
        pattern = rf"(?<!\w)[{first}{first.upper()}]{pattern[1:]}"
    if pattern.endswith(".*?)"):  # A last blank takes the rest of its line.
        return f"{pattern}(?m:$)"
    return rf"{pattern}(?!\w)" if pattern[-1].isalnum() or pattern[-1] == "." else pattern
