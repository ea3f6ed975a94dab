"""The mistakes that an author makes, each in a copy of the example game, and what they are told."""

import shutil
import sys

import pytest

from support.games import last
from support.programs import ROOT
from tactiboard.games import GAMES, BadInput, Cell, Face, Setup, game_named
from tactiboard.games.artwork import relief
from tactiboard.output.wording import wording
from tactiboard.testing import check_game

PACKAGE = "tactiboard_islands"
RULES, ENGLISH, FRENCH = "__init__.py", "words/en.po", "words/fr.po"
AFTER = "        board = {**self.board, move.cell: move.face}\n"
GAME = '    marks="O",\n'
NO_VARIANT = (RULES, '    variants=("wide",),\n', "")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs the example for this test alone, with each `(file, old, new)` replaced."""

    def install(*edits):
        folder = tmp_path / PACKAGE
        example = ROOT / "docs" / "example-game" / PACKAGE
        shutil.copytree(example, folder, ignore=shutil.ignore_patterns("*.pyc"))
        for file, old, new in edits:
            text = (folder / file).read_text()
            assert old in text
            (folder / file).write_text(text.replace(old, new))
        (info := tmp_path / "islands-1.dist-info").mkdir()
        (info / "METADATA").write_text("Name: islands\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[tactiboard.games]\nislands = {PACKAGE}:ISLANDS\n")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
        monkeypatch.setattr(GAMES, "__dict__", vars(type(GAMES)()))
        return folder

    yield install
    sys.modules.pop(PACKAGE, None)
    wording.cache_clear()


def in_after(line):
    return RULES, AFTER, f"{AFTER}        {line}\n"


def in_game(field):
    return RULES, GAME, f"{GAME}    {field},\n"


def with_strategy(best):
    code = f"class Own(Strategy):\n    def best(self, moves, budget):\n        return {best}\n"
    imported = "from tactiboard.games import Strategy\n"
    return (RULES, "ISLANDS =", f"{imported}{code}ISLANDS ="), in_game("strategy=Own")


MISTAKES = {
    "a missing word": (
        [(FRENCH, '"reason.touching"', '"reason.touch"')],
        "fr.po has no words for reason.touching",
    ),
    "an ending with no words": (
        [(RULES, '"over.no-room"', '"full"')],
        "en.po has no words for full",
    ),
    "a phrase within a phrase with no words": (
        [(RULES, "Cell(self.area - 1, self.area - 1)", 'Phrase("corner")')],
        "en.po has no words for corner",
    ),
    "an ending that is text": (
        [(RULES, 'Phrase("over.no-room")', '"No room."')],
        "`ending` returns 'No room.', which is not a Phrase",
    ),
    "a blank with no value": (
        [(RULES, '{"last":', '{"end":')],
        "`refusal` gives reason.outside no value for {last}",
    ),
    "a blank in the goal": (
        [(ENGLISH, "Take turns", "{who}"), (FRENCH, "Chacun son tour", "{who}")],
        "the table gives goal no value for {who}",
    ),
    "half a pair of braces": (
        [(ENGLISH, "{last}", "{last")],
        "en.po: reason.outside has a blank that is badly written",
    ),
    "a reason that is text": (
        [(RULES, "Refusal(Reason.TOUCHING)", 'Refusal("touching")')],
        "the reason 'touching' is not a member of a StrEnum",
    ),
    "a bare reason": (
        [(RULES, "Refusal(Reason.TOUCHING)", "Reason.TOUCHING")],
        "neither a Refusal nor None",
    ),
    "no refusal outside the area": (
        [(RULES, "if not move.cell.within(self.area)", "if False")],
        "it must refuse every cell outside `area`",
    ),
    "no return": ([in_after("return")], "`after` returns None, which is not a Position"),
    "seats counted from 0": (
        [(RULES, "Seat(3 - self.mover)", "1 - self.mover")],
        "`after` makes 0 the mover",
    ),
    "a winner counted from 0": (
        [(RULES, "winner=self.mover", "winner=0")],
        "`after` makes 0 the winner",
    ),
    "a score for one seat only": (
        [(RULES, "board=board,", "board=board, scores={self.mover: 1},")],
        "`scores` is {1: 1}, and must be like {1: 0, 2: 0}",
    ),
    "news of a card that the game lacks": (
        [
            (RULES, "import Cell,", "import Completed, Mission, Cell,"),
            (RULES, "board=board,", 'board=board, news=(Completed(1, Mission("isle"), ()),),'),
        ],
        "`news` has the mission isle",
    ),
    "a changed position": (
        [in_after("self.board.update(board)")],
        "`after` changes the position that it is called on",
    ),
    "no end": ([(RULES, "if any(position.placements())", "if True")], "the mover has no move"),
    "an area beyond the board": ([(RULES, "else 4", "else 7")], "`area` is 7"),
    "a fault with four players only": (
        [NO_VARIANT, in_game("players=range(2, 5)"), in_after("assert self.setup.players < 4")],
        "--players 4",
    ),
    "a fault on the other board only": ([in_after("assert self.setup.size == 6")], "--size 8"),
    "a strategy that breaks the rules": (
        with_strategy("moves[0]._replace(cell=Cell(5, 5))"),
        "the computer at level 3 plays f6 OOOO",
    ),
    "a relief too large": ([(RULES, "disc(15)", "disc(30)")], "goes beyond the tile's top"),
}


@pytest.mark.parametrize(("edits", "told"), MISTAKES.values(), ids=MISTAKES)
def test_the_kit_names_the_mistake(install, edits, told):
    install(*edits)
    with pytest.raises(AssertionError, match="islands has faults") as failure:
        check_game("islands")
    assert told in str(failure.value)


def test_an_exception_is_given_once_with_its_line_and_moves_and_hides_no_other_fault(install):
    folder = install(in_after("1 / (len(board) - 2)"), (FRENCH, '"goal"', '"but"'))
    line = (folder / RULES).read_text().splitlines().index("        1 / (len(board) - 2)") + 1
    with pytest.raises(AssertionError) as failure:
        check_game("islands")
    *_, words, crash = str(failure.value).splitlines()
    assert words == "- fr.po has no words for goal"
    assert crash.startswith(f"- {folder / RULES}, line {line}: ZeroDivisionError")
    assert "(with --size 6 --players 2, after " in crash
    assert isinstance(failure.value.__cause__, ZeroDivisionError)


def test_a_key_may_be_its_own_words_and_a_folder_may_be_text(install):
    install(
        (RULES, '"over.no-room"', '"stop"'),
        (ENGLISH, '"over.no-room"\nmsgstr "There is no room left."', '"stop"\nmsgstr "stop"'),
        (FRENCH, '"over.no-room"', '"stop"'),
        (RULES, "Path(__file__).parent", "str(Path(__file__).parent)"),
    )
    check_game("islands")


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        ((RULES, '("wide",)', '("wide")'), r"must be a tuple, such as \('wide',\)"),
        ((RULES, "setup=setup)", "setup=setup, scores=[0, 0])"), r"must be like \{1: 0, 2: 0\}"),
        ((RULES, "    @property\n", ""), "`area` must be a property"),
        ((RULES, "setup=setup)", "setup=setup.sets)"), r"__init__.py, line \d+: AttributeError"),
    ],
)
def test_a_game_that_would_stop_the_table_is_not_loaded(install, edit, told):
    install(edit)
    with pytest.raises(BadInput, match=told):
        game_named("islands")


def test_a_catalogue_in_an_unknown_encoding_is_named(install):
    (install() / FRENCH).write_text('msgid "name"\nmsgstr "Îles"\n', "latin-1")
    with pytest.raises(BadInput, match=r"fr\.po must be saved as UTF-8"):
        game_named("islands")


def test_on_a_board_smaller_than_its_area_no_move_is_off_the_board(install):
    install((RULES, "else 4", "else 8"), in_game("usual_size=8"))
    game = game_named("islands")
    assert max(move.cell for move in Setup(game, game.tiles, 6).start().placements()) == Cell(5, 5)


def test_the_letters_of_marks_at_corners_are_in_the_corners(install):
    install((RULES, "    relief=", "    marks_at_corners=True,  # "))
    centres = [letter.centre for letter in relief("islands", Face("OOOO")).letters]
    far_left_first = [(False, True), (True, True), (True, False), (False, False)]
    assert [(x > 0, y > 0) for x, y in centres if abs(x) == abs(y)] == far_left_first


def test_an_illegal_choice_is_neither_played_nor_hinted(install, tactile_table):
    install(*with_strategy("moves[0]._replace(cell=Cell(5, 5))"))
    table = tactile_table("islands", computers=[2], level=3, coach=True)
    table.play("b2 OOOO")
    assert "chose f6 OOOO, which is against the rules" in last(table, "warning").fields["detail"]
    table.put(last(table, "computer").cell, "OOOO")
    for _ in range(6):
        table.ask(1)
    topics = {notice.fields.get("topic") for notice in table.notices}
    assert ("hint-none" in topics, "hint-cell" in topics) == (True, False)


def test_a_position_that_cannot_be_pickled_gets_a_warning_and_a_move(install, tactile_table):
    install((RULES, '    """A position of Islands."""\n', "    rule: object = lambda: 0\n"))
    table = tactile_table("islands", computers=[1])
    assert "cannot be pickled" in last(table, "warning").fields["detail"]
    assert last(table, "computer").face == "OOOO"
