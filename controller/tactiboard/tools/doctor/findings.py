"""What the doctor says: whole sentences, a line each, with the kind of line as its first word."""

from collections.abc import Callable
from typing import NamedTuple

from tactiboard.tools.doctor.wording import has_phrase, phrase, worded


class Finding(NamedTuple):
    """A fault, and how to mend it."""

    kind: str  # Such as `dead`.
    where: str  # Such as `c3.nw`.
    problem: str
    remedy: str


def finding(key: str, where: str, variant: str = "", /, **values: object) -> Finding:
    """The key starts with the kind of fault, as in `dead.sensor`.

    Its remedy is the phrase `KEY.remedy.VARIANT` if there is one, and otherwise `KEY.remedy`.
    So too its problem may be `KEY.VARIANT`.
    """
    remedy = next(filter(has_phrase, (f"{key}.remedy.{variant}", f"{key}.remedy")))
    problem = phrase(worded(key, variant), **values)
    return Finding(key.split(".")[0], where, problem, phrase(remedy, **values))


class Transcript:
    """Prints what the doctor says, and keeps the findings."""

    def __init__(self, print_line: Callable[[str], None]) -> None:
        self._print_line = print_line
        self.line_count = 0
        self.findings: list[Finding] = []

    def write(self, line: str) -> None:
        self.line_count += 1
        self._print_line(line)

    def say(self, key: str, /, **values: object) -> None:
        self.write(phrase(key, **values))

    def add(self, *findings: Finding) -> None:
        for each in findings:
            self.findings.append(each)
            self.say("fault", number=len(self.findings), problem=each.problem)
            self.say("remedy", remedy=each.remedy)
