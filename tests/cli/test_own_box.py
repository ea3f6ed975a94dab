"""The tiles of a boxed game, which have no magnet codes: entering them, and playing with them."""

import io
import json
import sys
from itertools import product

import pytest

from support.games import random_game
from support.internals import match_of
from tactiboard.cli import run
from tactiboard.games import GAMES
from tactiboard.model.notation import Face
from tactiboard.runtime.plan import Overrides
from tactiboard.runtime.unattended import forgiving_plan
from tactiboard.storage.archive import Archive

SMALL_QUADS = ["PPPP", "XXXX", "LPPP", "LPPP", "LXXX", "DPPP", "DXXX"]
FOUR = "put a1 LPPP\ndone 1\nput b1 DPPP\ndone 2\n"
NO_CODES_READ = [["presence"], ["polarity"], ["reed", "--no-pad"]]


@pytest.fixture
def enter(command):
    return lambda game, *lines, options=(): command(
        "tiles", "enter", "--game", game, *options, typed="".join(f"{line}\n" for line in lines)
    )


@pytest.fixture
def at_a_terminal(monkeypatch, capsys):
    """Types lines, and then either Ctrl-D or the exception of another key."""

    def type_lines(*lines, then=None, options=("--no-speech",)):
        class Keyboard(io.RawIOBase):
            waiting = [f"{line}\n".encode() for line in lines]  # noqa: RUF012
            readable = isatty = staticmethod(lambda: True)

            def readinto(self, buffer):
                if not self.waiting and then:
                    raise then
                line = self.waiting.pop(0) if self.waiting else b""
                buffer[: len(line)] = line
                return len(line)

        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Keyboard())))
        assert run(["tiles", "enter", "--game", "quads", *options]) == 0
        return capsys.readouterr().out

    return type_lines


@pytest.fixture
def faces(tmp_path):
    (path := tmp_path / "faces.csv").write_text("\n".join(["face", *SMALL_QUADS]))
    return path


def kept(home, game="quads"):
    path = home / "tiles" / f"{game}.csv"
    return path.read_text().split()[1:] if path.exists() else None


def last_tiles(home):
    return [face for face, _ in Archive(home).latest(simulated=True).record.tiles]


@pytest.mark.parametrize("game", ["quads", "connect4", "othello"])
def test_a_whole_box_typed_as_the_motor_gives_it_is_that_box(enter, home, game):
    box = [tile.face for tile in GAMES[game].tiles.tiles]
    numbers = ["".join(str(each.number) for each in GAMES[game].features(face)) for face in box]
    outcome = enter(game, *numbers)
    assert f"Tiles: {len(box)}.\nThe set is ready for play." in outcome.out
    assert kept(home, game) == list(map(str, box))


def test_it_says_the_numbers_and_says_each_tile_back(enter, home):
    said = enter("connect4", "1112", "1 2 3 6 2", "rygv / Turn", "２１１１ # a twin", "").out
    assert "1 is red square. 2 is yellow triangle." in said
    assert "1 is turn bonus. 2 is cover bonus. 3 is remove bonus." in said
    assert "Tile 1: yellow triangle near left; red square elsewhere.\n" in said
    assert "That makes 2 like it." in said
    assert kept(home, "connect4") == ["RRRY", "RYGW/cover", "RYGV/turn", "YRRR"]


def test_it_speaks_french(enter):
    outcome = enter("quads", "1333", "1335", options=["--lang", "fr"])
    said = outcome.out.replace("\u00a0", " ")
    assert "1 pour lisse. 2 pour rugueux." in said
    assert "Tuile 1 : lisse au fond ; stries le long du bord ailleurs." in said
    assert "n’est pas une tuile" in outcome.refusal()


def test_the_last_tile_or_any_other_is_taken_back(enter, home):
    said = enter("quads", "3333", "1333", "4444", "2333", "2444", ".", "-3133", "/").out
    assert "Taken back: rough on the far side; ridges towards the centre elsewhere." in said
    assert "Tile 2: ridges towards the centre all round." in said
    assert kept(home) == ["PPPP", "XXXX", "DPPP"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("133", "'133' is not a tile"),
        ("1335", "4 is ridges towards the centre"),
        ("1333/", "four numbers"),
        ("1303", "is not a tile"),
        ("13331", "is not a tile"),
        ("RRRY", "no face of quads"),
        ("1233", "LDPP"),
        ("-2333", "no tile DPPP"),
    ],
)
def test_a_bad_line_is_named_and_loses_nothing(enter, home, line, cause):
    message = enter("quads", "3333", line).refusal()
    assert "line 2: " in message
    assert cause in message
    assert kept(home) is None
    enter("quads", "4444")
    assert kept(home) == ["PPPP", "XXXX"]


def test_a_set_that_the_game_refuses_is_not_used_and_can_be_finished_later(enter, command, home):
    assert "needs two neutral tiles" in enter("quads", "3333", "1333").refusal()
    assert command("simulate", "--game", "four", "--board", "presence", typed=FOUR).status == 0
    assert len(last_tiles(home)) == 36
    assert "Tiles: 2. The usual set has 36." in enter("four", "4444").out
    assert kept(home) == ["PPPP", "LPPP", "XXXX"]


@pytest.mark.parametrize("then", [KeyboardInterrupt, None])
def test_a_break_at_a_terminal_loses_nothing(at_a_terminal, home, then):
    said = at_a_terminal("3333", "77", "", "0", "4444", "1333", then=then)
    assert "'77' is not a tile" in said
    assert "Type a tile, or 0 to finish." in said
    assert "Quads needs two neutral tiles" in said
    assert said.endswith("Run the same command to go on.\n")
    assert kept(home) is None
    at_a_terminal("2333", "0", "never read")
    assert kept(home) == ["PPPP", "XXXX", "LPPP", "DPPP"]


def test_at_a_terminal_everything_is_said_aloud(at_a_terminal, monkeypatch):
    spoken = []
    monkeypatch.setattr("tactiboard.output.speech.choice.choose_voice", lambda device: None)

    class Listener:
        trouble = None
        __init__ = hush = close = lambda *arguments, **keywords: None

        def say(self, text, **how):
            spoken.append(text)

    monkeypatch.setattr("tactiboard.output.speech.speaker.Speaker", Listener)
    printed = at_a_terminal("3333", "5", "4444", "0", options=())
    assert "Tile 1: ridges along the edge all round." in spoken
    assert spoken == printed.splitlines()[:-1]  # All but the path.


def test_a_whole_list_piped_twice_does_not_double_the_set(enter, home):
    box = [str(tile.face) for tile in GAMES["connect4"].tiles.tiles]
    enter("connect4", *box)
    assert "--new begins another set" in enter("connect4", *box).refusal()
    assert enter("connect4", ".", "RRRR").status == 0
    assert kept(home, "connect4") == [*box[:-1], "RRRR"]
    enter("connect4", *box[:20], options=["--new"])
    assert kept(home, "connect4") == box[:20]


@pytest.mark.parametrize("board", NO_CODES_READ)
def test_an_entered_set_is_used_with_no_setting_where_no_codes_are_read(
    enter, command, home, board
):
    enter("quads", *SMALL_QUADS)
    outcome = command("simulate", "--game", "four", "--json", "--board", *board, typed=FOUR)
    assert len(outcome.moves()) == 2
    assert last_tiles(home) == SMALL_QUADS


def test_a_hall_board_keeps_to_its_printed_set(enter, command, home):
    enter("quads", *SMALL_QUADS)
    assert len(command("simulate", "--game", "four", "--json", typed=FOUR).moves()) == 2
    assert len(last_tiles(home)) == 36


def test_a_game_that_was_only_set_up_takes_the_tiles_entered_since(enter, tactile_table, home):
    table = tactile_table("four", board="presence", home=home)
    table.play("a1 LPPP")
    table.lift("a1")
    table.done(1)
    table.done(2)
    assert "undone" in [notice.notice for notice in table.notices]
    with table.switched_off():
        enter("quads", *SMALL_QUADS)
    table.play("a1 LPPP")
    assert len(Archive(home).latest(simulated=False).record.tiles) == len(SMALL_QUADS)


@pytest.mark.parametrize(
    "text",
    [
        "face\nRRRY\nRYYB/turn\n",
        "RRRY\nRYYB/turn",
        '\ufeff# My box\r\n\r\n rrry \r\n"ryyb/TURN" # worn\r\n',
        "RRRY;;\nRYYB/turn;;\n;;\n",
        "My box\nnote;Face\nworn;RRRY\n;RYYB/turn\n",
    ],
)
def test_faces_alone_make_a_set_with_or_without_a_heading(tmp_path, command, text):
    (path := tmp_path / "box.csv").write_text(text)
    tiles = GAMES["connect4"].read_tiles(path).tiles
    assert [(str(face), code) for face, code in tiles] == [("RRRY", ()), ("RYYB/turn", ())]
    assert "New codes: 2" in command("tiles", "assign", path, "--game", "connect4").out
    assert len(GAMES["connect4"].read_tiles(path).face_of) == 2 * 4


@pytest.mark.parametrize("board", NO_CODES_READ)
def test_a_game_with_no_codes_is_saved_resumed_and_recorded(command, faces, tmp_path, board):
    recording = tmp_path / "game.jsonl"
    options = "--game", "four", "--tiles", faces, "--record", recording, "--json"
    moves = command("simulate", *options, "--board", *board, typed=FOUR).moves()
    assert len(moves) == 2
    assert command("replay", recording, "--json").moves() == moves
    faces.unlink()
    resumed = command("simulate", "--resume", "--json", typed="put c1 LXXX\ndone 1\n")
    assert resumed.notices("resumed")[0]["moves"] == 2
    assert len(resumed.moves()) == 1


@pytest.mark.parametrize("board", ["hall", "reed", "reader"])
def test_a_board_that_reads_codes_says_what_to_do(command, faces, home, board):
    message = command("simulate", "--board", board, "--tiles", faces).refusal()
    assert "faces.csv, line 2: PPPP has no magnets; `tactiboard tiles assign`" in message
    (home / "settings.toml").write_text(f"tiles.quads = {json.dumps(str(faces))}")
    assert command("simulate", "--board", board, "--game", "connect4").refusal() == message
    assert command("simulate", "--board", "none").status == 0


@pytest.mark.parametrize("arguments", [["parts", "--out", "parts"], ["doctor", "--simulate"]])
def test_tiles_with_no_codes_are_neither_printed_nor_examined(command, faces, arguments):
    assert "PPPP has no magnets" in command(*arguments, "--tiles", faces).refusal()


def test_a_stored_game_with_no_codes_is_never_judged_by_magnets(command, faces, tmp_path):
    recording = tmp_path / "game.jsonl"
    options = "--game", "four", "--board", "presence", "--tiles", faces, "--record", recording
    command("simulate", *options, typed=FOUR)
    assert "no magnet codes" in command("simulate", "--resume", "--board", "hall").refusal()
    script = command("games", "export", "1").out
    assert "has no magnets" in command("simulate", "--board", "hall", typed=script).refusal()
    recording.write_text(recording.read_text().replace('"presence"', '"hall"'))
    assert "has no magnets" in command("replay", recording).refusal()


def test_a_hall_table_leaves_such_a_game_unfinished_and_begins_another(tactile_table, faces, home):
    first = tactile_table("four", board="presence", tiles=faces, home=home)
    first.play("a1 LPPP")
    with first.switched_off():
        hall = tactile_table("four", home=home)
        assert "resumed" not in [notice.notice for notice in hall.notices]
    assert Archive(home).game(1).can_continue


def test_a_set_may_have_far_more_designs_than_there_are_codes(command, home, tmp_path):
    designs = sorted({Face("".join(marks)).design for marks in product("RYGVBW", repeat=4)})
    (path := tmp_path / "all.csv").write_text("\n".join(map(str, designs)))
    outcome = command("simulate", "--game", "connect4", "--board", "none", "--tiles", path)
    assert outcome.status == 0, outcome.err
    assert len(last_tiles(home)) == len(designs) == 336


@pytest.mark.parametrize("text", ["RRRY,turn\n", "RRRY,GGGV\n", "My box\nRRRY\n"])
def test_with_no_heading_other_words_are_not_guessed_at(command, tmp_path, text):
    (path := tmp_path / "box.csv").write_text(text)
    outcome = command("simulate", "--game", "connect4", "--board", "none", "--tiles", path)
    assert "no header line with a column 'face'" in outcome.refusal()


@pytest.mark.parametrize("board", ["presence", "polarity", "none"])
def test_a_whole_game_with_more_designs_than_codes_is_played_and_exported(
    enter, tactile_table, command, home, board
):
    marks = ["".join(each) for each in product("RYGV", repeat=4)]
    designs = sorted({Face(each).design for each in marks})
    bonuses = [f"{face}/{bonus}" for face in designs[:4] for bonus in ("turn", "cover", "remove")]
    enter("connect4", *designs, *bonuses)
    table = tactile_table("connect4", variants=["young"], board=board, home=home)
    assert len(match_of(table).setup.tiles.copies) == 82
    moves = random_game(match_of(table).position, seed=1)
    table.play(*moves)
    with table.switched_off():
        script = command("games", "export", "1").out
        again = command("simulate", "--json", typed=script)
    assert [each["move"] for each in again.notices("played")] == moves
    assert len(again.notices("over")) == 1


@pytest.mark.parametrize(("kind", "spoiled"), [("hall", "own.csv"), ("none", "tiles/quads.csv")])
def test_an_unattended_table_outlives_tiles_that_it_cannot_use(enter, home, kind, spoiled):
    enter("quads", *SMALL_QUADS)
    (home / spoiled).write_text("\n".join(SMALL_QUADS if kind == "hall" else ["PPPP"]))
    own = 'tiles.quads = "own.csv"' if kind == "hall" else ""
    (home / "settings.toml").write_text(f'board.kind = "{kind}"\n{own}')
    plan = forgiving_plan(home, None, Overrides())
    assert plan.opening(plan.settings.shape).match.setup.tiles == GAMES["quads"].tiles
    [warning] = plan.warnings
    assert spoiled in warning.detail
