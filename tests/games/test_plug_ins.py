"""The example games, installed with pip, and plug-ins that are broken or gone."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import fields
from textwrap import indent

import pytest

from support.programs import ROOT
from support.waiting import wait_until
from support.words import player, says, spoken
from tactiboard import games
from tactiboard.model.messages import Phrase
from web.harness import client, tray

EXAMPLE = ROOT / "docs" / "example-game"
PEGS = ROOT / "docs" / "example-pegs"
PAGE = (ROOT / "docs" / "new-game.md").read_text()
TWO_MOVES = "put b1 OOOO\ndone 1\nput a3 OOOO\ndone 2\n"
TACTIBOARD = [sys.executable, "-m", "tactiboard"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", folder]
    subprocess.run([*install, EXAMPLE, PEGS], check=True, capture_output=True)
    return folder


def environment(site):
    folders = [str(site or ""), os.environ.get("PYTHONPATH")]
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, folders))}


def run(site, *arguments, typed=""):
    command = [*TACTIBOARD, *arguments]
    return subprocess.run(
        command, input=typed, env=environment(site), capture_output=True, text=True
    )


def changed(site, tmp_path, file, change):
    copy = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("*.pyc"))
    path = copy / "tactiboard_islands" / file
    path.write_text(change(path.read_text()))
    return copy


@contextmanager
def console(site, *arguments):
    command = [*TACTIBOARD, "simulate", "--json", "--web", "--port", "0", "--no-coach", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(site), text=True, **pipes) as process:
        try:
            url = next(n["url"] for n in map(json.loads, process.stdout) if n["notice"] == "web")
            with client(base_url=url, follow_redirects=True) as http:
                yield http
        finally:
            process.kill()


def test_the_page_names_the_whole_public_api():
    names = {*games.__all__, *(field.name for field in fields(games.Game))}
    assert {name for name in names if not re.search(rf"[`(]{name}\b", PAGE)} == set()


@pytest.mark.parametrize("example", [EXAMPLE, PEGS])
def test_an_example_imports_nothing_but_that(example):
    source = ast.parse(next(example.glob("tactiboard_*/__init__.py")).read_text())
    imports = [node for node in ast.walk(source) if isinstance(node, ast.ImportFrom)]
    [ours] = (node for node in imports if node.module.startswith("tactiboard"))
    assert ours.module == "tactiboard.games"
    assert {alias.name for alias in ours.names} <= set(games.__all__)


def test_the_page_quotes_the_rules_of_the_pegs():
    quoted = re.search(r"```python\n(def legal_moves.*?)```", PAGE, re.S)[1]
    assert indent(quoted, "    ") in (PEGS / "tactiboard_pegs" / "__init__.py").read_text()


@pytest.mark.parametrize("tests", [EXAMPLE / "test_islands.py", PEGS / "test_pegs.py"])
def test_it_passes_its_own_tests_with_the_kit_and_the_fixture(site, tmp_path, tests):
    shutil.copy(tests, tmp_path)
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "tactiboard"]
    done = subprocess.run(
        command, cwd=tmp_path, env=environment(site), capture_output=True, text=True
    )
    assert " 2 passed" in done.stdout, done.stdout


def test_it_is_played_in_the_terminal(site):
    said = run(site, "demo", "--game", "islands", "--lang", "fr").stdout
    assert "partie d’Îles" in said
    assert re.search(r"Il n’y a plus de place\. Joueur . a gagné", said)


def test_it_follows_the_built_in_games_in_the_menu_and_has_a_computer_player(site):
    typed = "menu\ndone 1\nmenu\n" + "ask 1\n" * 9 + "select 1 game islands\nput b1 OOOO\ndone 1\n"
    said = run(site, "simulate", "--computer", "2", "--think", "0.1", typed=typed).stdout
    games = [spoken(f"game.{name}") for name in ("connect4", "four", "othello")]
    chosen = spoken("computer.move", who=Phrase("who.computer"))
    assert re.search(".*".join(map(re.escape, [*games, "Islands", chosen])), said, re.DOTALL)


def test_it_is_played_in_the_console(site):
    with console(site) as http:
        assert "Wide sea: five cells by five" in http.get("new").text
        form = {"game": "islands", "islands-players": 2, "level": 1}
        wait_until(lambda: http.post("new", data=form).is_success)  # Once the board is ready.
        for cell in ("b1", "a3", "c4", "d2"):
            wait_until(lambda: "OOOO" in tray(http.get("").text))
            for press in ({"do": "pick", "face": "OOOO"}, {"do": "touch", "cell": cell}):
                assert http.post("act", data=press).status_code == 200
            http.post("act", data={"do": "done"})
        wait_until(lambda: says(http.get(""), "over.won", who=player(2)))


def test_points_are_announced_as_they_are_made(site, tmp_path):
    scoring = "board=board, scores={1: 2, 2: 0},"
    copy = changed(
        site, tmp_path, "__init__.py", lambda text: text.replace("board=board,", scoring)
    )
    lines = run(copy, "simulate", "--json", "--game", "islands", typed=TWO_MOVES).stdout
    told = [each for each in map(json.loads, lines.splitlines()) if each["notice"] == "score"]
    assert [(each["seat"], each["score"], each["text"]) for each in told] == [
        (1, 2, spoken("score", who=player(1), count=2))
    ]


def test_an_exception_in_its_rules_is_put_down_to_it(site, tmp_path):
    copy = changed(site, tmp_path, "__init__.py", lambda text: text.replace("3 - self", "3 - me"))
    failed = run(copy, "simulate", "--game", "islands", typed=TWO_MOVES)
    assert failed.returncode == 1
    assert re.search(r"game 'islands' .* failed: .*__init__.py, line \d+: NameError", failed.stderr)


def test_its_saved_game_is_listed_and_harms_nothing_while_it_is_gone(site):
    run(site, "simulate", "--game", "islands", "--variant", "wide", typed=TWO_MOVES)
    assert re.search("islands.*its game is not installed", run(None, "games", "list").stdout)
    without = run(None, "simulate", "--resume")
    assert (without.returncode, without.stderr) == (0, "")
    assert says(without.stdout, "warning.saved-game.not-installed")
    with console(None) as http:
        assert "Islands" in http.get("games").text
        assert [http.get(page).status_code for page in ("report", "report.csv")] == [200, 200]
        assert "installed" in http.get("games/1").text
    assert "put a3 OOOO" in run(site, "games", "export", "1").stdout


@pytest.mark.parametrize(
    ("file", "spoil", "cause"),
    [
        ("__init__.py", lambda text: "import nowhere\n" + text, "No module named 'nowhere'"),
        ("__init__.py", lambda text: text.replace('name="islands"', 'name="isles"'), "'isles'"),
        ("tiles.csv", lambda text: text.replace("OOOO", "OOOQ", 1), "line 2"),
    ],
)
def test_a_broken_plug_in_is_named_with_its_cause(site, tmp_path, file, spoil, cause):
    broken = changed(site, tmp_path, file, spoil)
    refused = run(broken, "simulate", "--game", "islands")
    assert (refused.returncode, cause in refused.stderr) == (2, True)
    assert cause in run(broken, "doctor").stdout
    assert says(run(broken, "simulate").stdout, "ready", game=Phrase("game.quads"))
