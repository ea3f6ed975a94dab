import re
import shlex
import subprocess
import sys
from dataclasses import replace

import click
import msgspec
import pytest

from support.internals import running
from support.programs import ROOT
from tactiboard import cli, testing
from tactiboard.core.menu.lists import whole_menu
from tactiboard.model.messages import Kind
from tactiboard.model.preferences import Preferences
from tactiboard.output.rhythms import PATTERNS
from tactiboard.storage.settings import Settings, read_settings

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def section(page, heading):
    return (DOCS / page).read_text().partition(f"# {heading}\n")[2].partition("\n#")[0]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_every_command_that_is_shown_is_one_that_the_program_takes():
    scripts = "".join(block for page in PAGES for block in blocks(page, "sh")).replace("\\\n", "")
    shown = re.findall(r"(?:^|\| |bin/)tactiboard ([^|>#\n]*)", scripts, re.MULTILINE)
    assert len(shown) > 10
    for line in shown:
        command, words = cli.tactiboard, shlex.split(line)
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.get_command(None, words.pop(0))
            assert command, line
        command.make_context("tactiboard", words)


def test_the_readmes_game_goes_as_it_is_shown(command):
    (shown,) = blocks(ROOT / "README.md", "text")
    started, *lines = shown.splitlines()
    typed = [line for line in lines if line[0].islower()]
    outcome = command(*started.split()[2:], typed="\n".join(typed))
    assert outcome.out.splitlines() == [line for line in lines if line not in typed]


def test_every_option_of_a_referee_and_every_kind_of_notice_is_documented():
    page = (DOCS / "commands.md").read_text()
    referees = [cli.tactiboard.get_command(None, name) for name in ("play", "simulate", "replay")]
    options = {flag for each in referees for option in each.params for flag in option.opts}
    names = {*Kind, *(flag for flag in options if flag.startswith("--"))}
    assert {name for name in names if not re.search(f"`{name}[` ]", page)} == set()


def test_the_settings_page_gives_the_true_defaults(tmp_path):
    (path := tmp_path / "settings.toml").write_text(blocks(DOCS / "settings.md", "toml")[0])
    settings = read_settings(path)
    assert msgspec.convert(settings.preferences, Preferences) == Preferences()
    assert replace(settings, preferences={}) == Settings()


@pytest.mark.parametrize("name", ["vibrations.md", "vibrations.fr.md"])
def test_the_rhythms_are_those_that_are_played_in_the_order_of_the_tour(name):
    rows = re.findall(r"^\| `(.*?)` \| (.*?) \|", (DOCS / name).read_text(), re.MULTILINE)
    assert rows == [(cue, ", ".join(map(str, each.pulses_ms))) for cue, each in PATTERNS.items()]


def test_the_menus_lists_have_the_names_and_numbers_that_the_manual_gives(tactile_table):
    rows = re.findall(
        r"^\| `([\w-]+)` \| (`.*`) \|$", section("commands.md", "Names in the menu"), re.M
    )
    names = {name: re.findall("`(.*?)`", items) for name, items in rows}
    described = re.split(r"^\*\*\d\. ", section("vibrations.md", "The menu"), flags=re.M)[1:]
    assert [len(re.findall(r"^\d\. ", each, re.M)) for each in described] == [
        *map(len, names.values())
    ]

    table = tactile_table("four", computers=[2])
    table.play("c3 LLLP")
    lists = [
        each
        for each in whole_menu(running(table).controller.scene, 1).and_within()
        if each.list_number
    ]
    assert [each.name for each in sorted(lists, key=lambda each: each.list_number)] == list(names)
    for each in lists:
        assert [names[each.name][item.number - 1] for item in each.items] == [
            item.name for item in each.items
        ]


def test_the_whole_public_api_is_documented():
    page = (DOCS / "testing.md").read_text()
    members = [
        name
        for kind in (testing.Tables, testing.TactileTable, testing.Pin, testing.Notice)
        for name in dir(kind)
    ]
    public = {*testing.__all__, *(name for name in members if not name.startswith("_"))}
    assert {name for name in public if not re.search(rf"[` .]{name}[`(]", page)} == set()


def test_the_recipes_pass_in_an_empty_project_and_the_plugin_loads_nothing_heavy(tmp_path):
    light = "import sys\nassert not {'numpy', 'gpiozero'} & set(sys.modules)\n"
    (tmp_path / "test_recipes.py").write_text(
        "\n".join([light, *blocks(DOCS / "testing.md", "python")])
    )
    plugins = ["--disable-plugin-autoload", "-p", "tactiboard"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *plugins], cwd=tmp_path, capture_output=True, text=True
    )
    assert " 8 passed" in done.stdout, done.stdout


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
