"""English that can still be translated where it is shown: errors, and what drivers report."""

from collections.abc import Iterable
from functools import reduce


class Text(str):
    """A string in English that remembers the template and the values that it was made from.

    A value that is itself a `Text`, or an error, is translated with it. Any other stays as it is.
    With no values, the template is the whole text, and its braces are ordinary characters.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Text":
        if isinstance(template, Text):
            return template
        # Only strings and numbers are kept, so that any text can be pickled.
        values = {
            name: value if isinstance(value, int | float) else text_of(value)
            for name, value in values.items()
        }
        text = super().__new__(cls, template.format_map(values) if values else template)
        text.template, text.values = str(template), values
        return text


def text_of(value: object) -> str:
    """The same English as `str` gives, but as a `Text` where the value is one or carries one."""
    match value:
        case Text():
            return value
        case Exception(args=[Text() as text]):
            return text
        case OSError(errno=int(number), filename=path, filename2=None):
            cause = cause_of(value)
            text = (
                Text("[Errno {number}] {cause}: {path!r}", number=number, cause=cause, path=path)
                if path
                else Text("[Errno {number}] {cause}", number=number, cause=cause)
            )
            if text == str(value):  # Windows, and some libraries, word theirs otherwise.
                return text
    return str(value)


def cause_of(error: Exception) -> Text:
    """What the system or SQLite says. Their sentences have no blanks, so each is its own key."""
    return Text(getattr(error, "strerror", None) or str(error))


def joined(separator: str, parts: Iterable[object]) -> str:
    """As `str.join`, which would leave only the English."""
    return _chained("{first}" + separator + "{last}", parts)


def any_of(parts: Iterable[object]) -> str:
    return _chained("{first} or {last}", parts)


def all_of(parts: Iterable[object]) -> str:
    return _chained("{first} and {last}", parts)


def _chained(template: str, parts: Iterable[object]) -> str:
    texts = list(map(text_of, parts)) or [""]
    return reduce(lambda first, last: Text(template, first=first, last=last), texts)
