"""The two ways in which a command can fail. Each carries a message for the user."""

from collections.abc import Iterable

from tactiboard.model.texts import Text


class Failure(Exception):
    """Something is missing or broken. The command exits with status 1.

    It takes what a `Text` takes, as in `Failure("port {port} is taken", port=port)`.
    """

    def __init__(self, template: str = "", /, **values: object) -> None:
        super().__init__(Text(template, **values))

    def __reduce__(self) -> tuple[object, ...]:
        # By default pickle calls the class with `args`, and a subclass may take other arguments.
        return type(self).__new__, (type(self), *self.args), vars(self)


class BadInput(Failure, ValueError):
    """What the user typed or saved makes no sense. The command exits with status 2."""


def unknown(what: str, name: str, known: Iterable[str], **values: object) -> BadInput:
    """Refuses a name, and offers the nearest right one or else all of them.

    `what` becomes part of the template, since French must agree with it. `values` fill its blanks.
    """
    from difflib import get_close_matches

    choices = list(known)
    if nearest := get_close_matches(name, choices, n=1):
        advice = Text("did you mean {name!r}?", name=nearest[0])
    elif choices:
        advice = Text("choose from {names}", names=", ".join(choices))
    else:
        advice = Text("there are none")
    template = "unknown " + what + " {name!r}; {advice}"
    return BadInput(template, name=name[:40], advice=advice, **values)
