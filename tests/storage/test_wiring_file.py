"""The file in which a learned wiring is kept."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from support.learning import assert_reads_right, learn, stored
from support.wired import HomeMade, table_on
from support.words import says
from tactiboard.storage.wiring import read_wiring, wiring_path

SAMPLE = Path(__file__).parents[1] / "data" / "format-1" / "wiring.json"


def test_the_sample_of_format_1_opens(home):
    home.mkdir()
    wiring_path(home).write_bytes(b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n"))
    assert_reads_right(HomeMade(3, "polarity", analogue=True), home)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: "", "is empty"),
        (lambda file: json.dumps(file)[:-9], "is damaged"),
        (lambda file: json.dumps(file | {"wiring": 2}), "has format 2"),
        (
            lambda file: json.dumps(file | {"sensors": [[0, 0.0, 0.5, []]] * 9}),
            "a sensor of its own",
        ),
        (lambda file: json.dumps(file | {"board": {"size": 8}}), "a change to size"),
        (lambda file: json.dumps(file | {"board": {"driver": "x"}}), "a change to driver"),
        (lambda file: json.dumps(file | {"board": {"chip": 2}}), "a change to chip"),
    ],
)
def test_a_file_that_cannot_be_used_is_explained_and_kept(home, damage, cause):
    learn(wires := HomeMade(3), home)
    path = wiring_path(home)
    path.write_text(text := damage(json.loads(path.read_text())))
    assert cause in learn(wires, home).notices[0].text
    assert_reads_right(wires, home)
    kept = ["".join(each.read_text().split()) for each in home.glob("wiring.*.json")]
    assert kept == ["".join(text.split())] * bool(text)


def test_another_port_is_the_same_board_and_another_size_is_not(home):
    learn(wires := HomeMade(3), home)
    settings = wires.settings()
    moved = replace(settings, driver=msgspec.structs.replace(settings.driver, port="second"))
    assert read_wiring(wiring_path(home), moved) == stored(wires, home)
    with table_on(HomeMade(4, is_in_order=True), home) as (table, builder):
        table.run(2000)
    assert any(says(each, "warning.calibration.other-board") for each in builder.notices)


def test_a_map_with_more_inputs_than_the_driver_gives_is_learned_again(home):
    learn(HomeMade(3, spare=40), home)
    learn(wires := HomeMade(3), home)
    assert_reads_right(wires, home)
