import gzip
import json

import pytest

from support.games import OPENING, OPENING_SCRIPT


def without_prompts(outcome):
    return [notice for notice in outcome.notices() if notice["notice"] != "prompt"]


@pytest.fixture
def recorded(command, tmp_path):
    command("simulate", "--record", tmp_path / "tidy.jsonl", typed=OPENING_SCRIPT)
    return (tmp_path / "tidy.jsonl").read_text()


@pytest.fixture
def replay(command, tmp_path):
    def replay(content, *options):
        path = tmp_path / "given.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return command("replay", "--json", path, *options)

    return replay


@pytest.mark.parametrize(
    ("options", "script"),
    [
        ("--computer 2 --think 0.01", "put c3 PPPP\ndone 1\nask 1\n"),
        ("--board reed", "put pad PPPP\nput c3 PPPP\ndone 1\nlift c3\nwait 3\n"),
        ("--board reed --no-pad", "put c3 PPPP\nask 1\ndone 1\n"),
        (
            "--resume",
            "put c4 LPPP\ndone 1\nunplug\nwait 2\nplug\nbreak a1\nwait 2\nunplug\nwait 2\n",
        ),
        (
            "--lang fr",
            "menu\ndone 1\nmenu\nask 1\ndone 1\nmenu\nput c3 RRRY\ndone 1\nask 2\nask 2\nask 2\n",
        ),
    ],
)
@pytest.mark.parametrize("name", ["game.jsonl", "game.jsonl.gz"])
def test_a_recording_replays_to_the_very_same_notices(
    command, home, tmp_path, options, script, name
):
    command("simulate", typed=OPENING_SCRIPT)
    live = command(
        "simulate", "--json", "--record", tmp_path / name, *options.split(), typed=script
    )
    saved = {path: path.read_bytes() for path in home.iterdir()}
    assert without_prompts(command("replay", "--json", tmp_path / name)) == without_prompts(live)
    assert {path: path.read_bytes() for path in home.iterdir()} == saved
    assert (tmp_path / name).stat().st_mode & 0o777 == 0o600


def test_a_stuck_button_is_recorded_and_a_replay_moves_the_pins(tactile_table, tmp_path):
    table = tactile_table(record=tmp_path / "stuck.jsonl")
    with table.holding("menu"):
        table.wait(11)
    table.wait_for_cues()
    again = tactile_table.replay(tmp_path / "stuck.jsonl")
    assert again.notices == table.notices
    assert again.vibrations(2) == table.vibrations(2)
    assert [notice.notice for notice in again.notices[-2:]] == ["fault", "recovered"]


def test_the_header_and_the_lines_have_the_documented_form(recorded):
    header, *lines = map(json.loads, recorded.splitlines())
    wanted = {
        "recording": 2,
        "board": "hall",
        "size": 6,
        "game": "quads",
        "variants": [],
        "players": 2,
    }
    assert wanted.items() <= header.items()
    assert {tuple(line) for line in lines} == {("t", "hall"), ("t", "press", "seat")}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: gzip.compress(f"# à l’école\n{text}".encode("cp1252")),
        lambda text: text.upper().replace("TRUE", "true").replace("FALSE", "false"),
        lambda text: text.replace("\n", " # noted\n\n\t").replace(",", " , "),
        lambda text: text.replace('{"t"', '{"remark":{"a":[1]},"t"').replace(
            '"seat":1', '"seat":1.0'
        ),
    ],
)
def test_a_recording_gives_the_same_however_it_was_saved(replay, recorded, spoil):
    assert replay(spoil(recorded)) == replay(recorded)


@pytest.mark.parametrize(
    "cut",
    [
        lambda data: data[: data.rindex(b'"press"')],
        lambda data: data[: data.rindex(b'"press"')] + bytes(4096),
        lambda data: gzip.compress(data)[:-2000],
    ],
)
def test_a_recording_that_is_cut_short_replays_as_far_as_it_goes(replay, recorded, cut):
    outcome = replay(cut(recorded.encode()))
    assert outcome.moves() == list(OPENING[:1])
    assert "warning" in outcome.err
    assert "cut short" in outcome.err


@pytest.mark.parametrize(
    ("number", "line", "cause"),
    [
        (1, "face,nw,ne,se,sw", "not JSON"),
        (1, '{"t":1}', "not a recording"),
        (1, '{"recording":4}', "format 4"),
        (1, '{"recording":1,"board":"hall","size":6}', "missing required field game"),
        (1, '{"recording":1,"board":"hall","size":9,"game":"quads"}', "size 6 or 8, not 9"),
        (
            1,
            '{"recording":1,"board":"hall","size":6,"game":"quads","zero":[1]}',
            "zero has 1 counts",
        ),
        (5, '{"t":50,"hall":[1,2', "not JSON"),
        (5, '{"t":50,"hall":[1,2]}', "hall has 2 counts, not 144"),
        (5, '{"t":50,"hall":[4096]}', "hall[0]: expected int <= 4095"),
        (5, '{"t":50,"reed":"0"}', "neither a frame of a hall board"),
        (5, '{"t":3,"press":"menu"}', "the time goes from 30 to 3"),
        (5, '{"t":NaN,"press":"menu"}', "the time goes from 30 to nan"),
        (5, '{"t":50,"press":"dome","seat":1}', "did you mean 'done'"),
        (5, '{"t":50,"press":"done"}', "done needs a seat"),
        (5, '{"t":50,"command":{"do":"computer","move":5}}', "expected str"),
        (5, "[]", "one JSON object"),
        (5, '{"t":50,"x":' + "[" * 60_000, "brackets nested too deep"),
        (5, "1" * 70_000, "longer than 65,536 characters"),
    ],
    ids=lambda each: str(each)[:25],
)
def test_a_broken_recording_is_refused_with_its_line_and_cause(
    replay, recorded, number, line, cause
):
    lines = recorded.splitlines()
    lines[number - 1] = line
    message = replay("\n".join(lines)).refusal()
    assert f"given.jsonl, line {number}: " in message
    assert cause in message


@pytest.mark.parametrize(
    "content", [b"", b"\x1f\x8b", b"\x1f\x8bnot gzip at all", bytes(range(256))]
)
def test_a_file_that_is_no_recording_is_named(replay, content):
    assert "given.jsonl" in replay(content).refusal()


def test_another_language_and_tile_set_can_be_asked_for(replay, recorded, command, tmp_path):
    shipped = command("tiles", "show", "--game", "quads").out
    swapped = shipped.replace("PPPP", "?").replace("XXXX", "PPPP").replace("?", "XXXX")
    (tmp_path / "swapped.csv").write_text(swapped)
    outcome = replay(recorded, "--lang", "fr", "--tiles", tmp_path / "swapped.csv")
    assert outcome.moves() == ["c3 XXXX", "e5 PPPP"]
    assert outcome.notices("fits")[0]["text"] == "César 3, c’est bon."


def test_a_restart_keeps_the_earlier_recording(command, recorded, tmp_path):
    command("simulate", "--record", tmp_path / "tidy.jsonl")
    assert (tmp_path / "tidy.1.jsonl").read_text() == recorded
