"""What keeps the core general. import-linter holds the imports, and these hold the words."""

import re

from support.programs import ROOT

PACKAGE = ROOT / "controller" / "tactiboard"


def lines_with(pattern, paths):
    return [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in paths
        for line in path.read_text().splitlines()
        if re.search(pattern, line, re.IGNORECASE)
    ]


def test_the_core_names_no_bonus_and_no_kind_of_board():
    core = list((PACKAGE / "core").rglob("*.py"))
    assert lines_with(r"class Referee", core)
    assert not lines_with(r"bonus|(?<![a-z])(hall|reeds?|reader|passive)(?![a-z])", core)


def test_only_the_controller_holds_the_referee():
    others = [path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "core" / "controller.py"]
    assert not lines_with(r"controller\._?referee", others)
