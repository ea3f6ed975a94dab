"""The unchanged commands on other people's boards, played from the terminal's keyboard."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from kernel import other_boards as made
from support.programs import ROOT
from tactiboard import drivers
from tactiboard.boards.grid.registry import driver_named, driver_names

EXAMPLES = ROOT / "docs" / "boards"
DRIVER = ROOT / "docs" / "example-driver"
A_WIN = ["c3", "f6", "d3", "a6", "e3", "a1", "f3"]


class Owner:
    """Runs commands on a board, and does as the table says."""

    def __init__(self, board, home, **variables):
        self.board, self.pi, self.lying = board, board.pi, set()
        self.variables = {"TACTIBOARD_HOME": str(home), "PYTHONUNBUFFERED": "1", **variables}
        self.keyboard, self.terminal = os.openpty()

    def run(self, *arguments):
        command = sys.executable, "-m", "tactiboard", *arguments, "--json", "--no-speech"
        self.pi.start(*command, terminal=self.terminal, **self.variables)

    def notices(self, *kinds):
        lines = self.pi.output.split("\n")[:-1]
        found = (json.loads(line) for line in lines if line.startswith("{"))
        return [notice for notice in found if notice["notice"] in kinds]

    def hear(self, kind, count=1):
        self.pi.wait_until(lambda: len(self.notices(kind)) >= count, step_ms=200)
        return self.notices(kind)[-1]

    def lay_only(self, *names):
        for name in self.lying ^ set(names):
            self.board.show(made.CELLS.index(name), name in names)
        self.lying = set(names)

    def calibrate(self):
        self.run("calibrate")
        assert self.hear("calibrate")["step"] == "tap"
        for names in (["b2"], [], ["g5"], []):
            self.pi.wait(1500)
            self.lay_only(*names)
        heard = 1
        while (prompt := self.hear("calibrate", heard + 1))["step"] != "learned":
            assert prompt["step"] in ("walk", "check", "clear"), prompt["text"]
            heard = len(self.notices("calibrate"))
            self.lay_only(*(self.lying & set(prompt["pieces"])))
            self.lay_only(*prompt["pieces"])
        self.lay_only()
        assert (prompt["dead"], self.pi.finish()) == ([], 0)

    def play(self, *, pulls_the_cable):
        self.run("play", "--game", "four", "--no-coach")
        self.hear("ready")
        for number, name in enumerate(A_WIN, 1):
            if is_out := pulls_the_cable and number == 4:
                self.board.unplug()
                self.hear("fault")
            self.board.show(made.CELLS.index(name), 1 if number % 2 else -1)
            if is_out:
                self.pi.wait(3000)
                self.board.plug_in()
            assert self.hear("fits", number)["cell"] == name
            self.pi.wait(1200)  # Enter would otherwise seem held.
            os.write(self.keyboard, b"\r")
            self.hear("played", number)
        self.hear("over")
        assert [each["cell"] for each in self.notices("played")] == A_WIN
        trouble = self.notices("fault", "recovered", "warning", "repair", "refused", "choice")
        assert [each["notice"] for each in trouble] == ["fault", "recovered"] * pulls_the_cable
        assert self.pi.stop() == 0


@pytest.fixture
def owner_of(other_board, home):
    owners = []

    def owner_of(make, settings, **variables):
        board = other_board(make)
        home.mkdir()
        port = str(getattr(board, "port", ""))
        (home / "settings.toml").write_text(settings.replace("/dev/ttyACM0", port))
        owners.append(Owner(board, home, **variables))
        return owners[-1]

    yield owner_of
    for owner in owners:
        os.close(owner.keyboard)
        os.close(owner.terminal)


def example(name):
    return (EXAMPLES / f"{name}.toml").read_text()


@pytest.mark.timeout(900)  # Some minutes of virtual time, which are slow under load.
@pytest.mark.parametrize(
    ("make", "settings"),
    [
        (made.HighMatrix, example("gpio-matrix")),
        (made.Expanders, example("mcp23017")),
        (made.HallOnAds1015, example("ads1015")),
        (made.LiBoard, example("liboard")),
        (made.PrintedRows, example("liboard").replace('"liboard"', '"lines"')),
    ],
    ids=["matrix", "mcp23017", "ads1015", "liboard", "lines"],
)
def test_a_board_is_learned_and_plays_a_whole_game(owner_of, make, settings):
    owner = owner_of(make, settings)
    owner.calibrate()
    owner.play(pulls_the_cable=make is not made.HighMatrix)


def test_an_unattended_table_waits_for_its_board(owner_of):
    owner = owner_of(made.LiBoard, example("liboard"))
    owner.board.unplug()
    owner.run("play", "--unattended")
    assert "ttyACM0: there is no such port" in owner.hear("fault")["detail"]
    owner.board.plug_in()
    owner.hear("ready")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", folder, DRIVER]
    subprocess.run(install, check=True, capture_output=True)
    return folder


def with_plug_in(owner_of, site):
    settings = example("liboard").replace('"liboard"', '"named-cells"') + 'separator = ","\n'
    folders = filter(None, [str(site), os.environ.get("PYTHONPATH")])
    return owner_of(made.NamedCells, settings, PYTHONPATH=os.pathsep.join(folders))


def test_the_example_driver_is_installed_and_plays_a_whole_game(owner_of, site):
    with_plug_in(owner_of, site).play(pulls_the_cable=True)


@pytest.mark.parametrize(
    ("old", "new", "status", "message"),
    [
        ("from tactiboard.", "from gone.", 2, "does not load: .*line 3: ModuleNotFoundError"),
        ("(Driver)", "", 2, "does not load: .*NamedCells is not a Driver"),
        ("def read", "def scan", 2, "does not load: .* with __init__, read"),
        ("hardware.size", "hardware.width", 1, r"has failed: .*py, line \d+: AttributeError"),
    ],
)
def test_a_broken_plug_in_is_named_in_one_line(owner_of, site, tmp_path, old, new, status, message):
    copy = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("*.pyc"))
    source = copy / "tactiboard_named_cells" / "__init__.py"
    source.write_text(source.read_text().replace(old, new))
    owner = with_plug_in(owner_of, copy)
    owner.run("play")
    assert owner.pi.finish() == status
    assert re.fullmatch(f".*{message}.*\n", owner.pi.output)


def test_the_page_has_the_example_and_every_driver_key_and_public_name():
    page = (ROOT / "docs" / "other-boards.md").read_text()
    assert (DRIVER / "tactiboard_named_cells" / "__init__.py").read_text() in page
    keys = [key for name in driver_names() for key in driver_named(name).Settings.__struct_fields__]
    names = {*drivers.__all__, *driver_names(), *keys}
    assert {name for name in names if not re.search(rf"`{name}\b", page)} == set()
