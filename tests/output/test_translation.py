"""The French of the texts that the code writes in English."""

import ast
import errno
import os
import pickle
import re
import tomllib
from ctypes import CDLL, c_char_p
from ctypes.util import find_library
from functools import cache
from pathlib import Path

import click
import polib
import pytest

from support.programs import ROOT
from tactiboard.model.errors import BadInput, Failure, unknown
from tactiboard.model.texts import Text, any_of, cause_of, joined
from tactiboard.output.translation import TRANSLATIONS, translate
from tactiboard.storage.saved_game import Problem, Unreadable

PACKAGE = ROOT / "controller" / "tactiboard"
FRENCH = {entry.msgid: entry.msgstr for entry in polib.pofile(str(TRANSLATIONS / "fr.po"))}
BAD_TOML = ["a = ?", "?", "a = [1 2]", 'a = "b', 'a = "b\n', "a b", "[a", "a = 1 2"]


def blanks(template):
    return set(re.findall(r"\{(\w+)[^}]*\}", template))


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


@cache
def calls():
    """Each call in the package that takes a template, with its place."""
    nodes = [
        (path.relative_to(PACKAGE), node)
        for path in sorted(PACKAGE.rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call | ast.ClassDef)
    ]
    classes = [node for _, node in nodes if isinstance(node, ast.ClassDef)]
    takers = {"Failure", "Text", "unknown", "_chained"}
    while (
        more := {each.name for each in classes if takers & set(map(name_of, each.bases))} - takers
    ):
        takers |= more
    return [
        (f"{path}:{node.lineno}", node)
        for path, node in nodes
        if isinstance(node, ast.Call) and name_of(node.func) in takers and node.args
    ]


def templates():
    """The place, the template and the names of the values, of each that is written out."""
    for place, call in calls():
        if isinstance(first := call.args[0], ast.Constant):
            template, values = first.value, {keyword.arg for keyword in call.keywords}
            if name_of(call.func) == "unknown":
                template = f"unknown {template} {{name!r}}; {{advice}}"
                values |= {"name", "advice"}
            elif name_of(call.func) == "_chained":
                values = {"first", "last"}
            yield place, template, values


def said_by_libraries():
    yield from map(os.strerror, errno.errorcode)
    sqlite_says = CDLL(find_library("sqlite3")).sqlite3_errstr
    sqlite_says.restype = c_char_p
    yield from (sqlite_says(code).decode() for code in range(30))
    for text in BAD_TOML:
        with pytest.raises(tomllib.TOMLDecodeError) as refusal:
            tomllib.loads(text)
        yield str(refusal.value).partition(" (at ")[0].lower()


def test_every_template_has_its_french():
    """If this fails, add the template to output/translations/fr.po."""
    assert len(list(templates())) > 300
    assert [(place, each) for place, each, _ in templates() if not FRENCH.get(each)] == []


def test_every_template_is_given_a_value_for_each_blank():
    assert [place for place, each, values in templates() if blanks(each) != values] == []


def test_no_template_is_put_together_as_the_code_runs():
    """An f-string, say, has no French. Write `BadInput("no cell {name}", name=name)`."""

    def is_assembled(node):
        match node:
            case ast.IfExp(_, one, other):
                return any(
                    isinstance(each, ast.Constant) or is_assembled(each) for each in (one, other)
                )
            case ast.Call(ast.Attribute(ast.Constant() | ast.JoinedStr())):
                return True
        return isinstance(node, ast.JoinedStr | ast.BinOp)

    own = [(place, call) for place, call in calls() if name_of(call.func) != "_chained"]
    assert [place for place, call in own if is_assembled(call.args[0])] == []


def test_no_french_is_unused():
    used = {template for _, template, _ in templates()}
    assert FRENCH.keys() - used - set(said_by_libraries()) == set()


def test_the_french_has_the_same_blanks_and_french_punctuation():
    for english, french in FRENCH.items():
        assert blanks(french) == blanks(english), english
        assert french.count("!r}") == english.count("!r}"), english
        assert not re.search(r"\w'\w| [:;?!]", re.sub("`.*?`", "", french)), english


def test_the_french_for_click_is_for_templates_that_click_has():
    constants = {
        node.value
        for path in Path(click.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant)
    }
    for entry in polib.pofile(str(TRANSLATIONS / "click.fr.po")):
        assert {entry.msgid, entry.msgid_plural or entry.msgid} <= constants
        assert blanks(entry.msgstr or entry.msgstr_plural[0]) <= blanks(entry.msgid)
        assert blanks(entry.msgstr_plural.get(1, "")) <= blanks(entry.msgid_plural)


REFUSED = PermissionError(errno.EACCES, "Permission denied", "a.csv")
SIZE = BadInput(
    "a {kind} board has size {sizes}, not {size}", kind="hall", sizes=any_of([6, 8]), size=7
)


@pytest.mark.parametrize(
    ("error", "english", "french"),
    [
        (
            BadInput("{path}, line {number}: {cause}", path=Path("a b"), number=3, cause=SIZE),
            "a b, line 3: a hall board has size 6 or 8, not 7",
            "a b, ligne 3 : un plateau hall est de taille 6 ou 8, pas 7",
        ),
        (
            Failure(joined("\n  ", [Text("no board found on USB"), "there is no such port"])),
            "no board found on USB\n  there is no such port",
            "aucun plateau trouvé en USB\n  there is no such port",
        ),
        (
            BadInput("cannot read {path}: {cause}", path="{cause} {", cause=cause_of(REFUSED)),
            "cannot read {cause} {: Permission denied",
            "impossible de lire {cause} { : accès refusé",
        ),
        (
            unknown("{game} variant", "the pad", [], game="none"),
            "unknown none variant 'the pad'; there are none",
            "variante de none inconnue : 'the pad' ; il n’y en a pas",
        ),
        (
            Unreadable(4, Problem.DAMAGED, BadInput("a plug-in's {own} words {")),
            "game 4 cannot be opened: a plug-in's {own} words {",
            "la partie 4 ne s’ouvre pas : a plug-in's {own} words {",
        ),
        (REFUSED, "[Errno 13] Permission denied: 'a.csv'", "[erreur 13] accès refusé : 'a.csv'"),
    ],
)
def test_an_error_is_translated_through_its_parts_but_not_the_users_text(error, english, french):
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert (type(each), vars(each)) == (type(error), vars(error))
        assert str(each) == translate(each, "en") == english
        assert translate(each, "fr").replace("\u00a0", " ") == french


def test_a_value_that_cannot_be_pickled_does_not_stop_its_error():
    error = BadInput("{move} is against the rules", move=(letter for letter in "c3"))
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
