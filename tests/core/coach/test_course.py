import json
import shutil

import pytest

from support.games import kinds
from support.programs import ROOT


def begin(table, seat=1):
    """One press answers the welcome, and the next takes its offer of a lesson."""
    table.done(seat)
    table.done(seat)


def learn_the_buttons(table, seat=1):
    begin(table, seat)
    table.ask(seat)
    table.done(seat)


def test_the_wrong_button_is_named(coached):
    begin(table := coached())
    table.done(1)
    assert [each.text for each in table.notices[-2:]] == [
        "That is DONE, the round button of seat 1.",
        "Can you hear me? Then press the other button, the triangle.",
    ]


@pytest.mark.parametrize(
    ("seat", "corner", "way"),
    [
        (1, "near left", "2 cells to the left and one cell towards you"),
        (2, "far right", "2 cells to the right and one cell away from you"),
    ],
)
def test_directions_are_from_the_learners_seat(coached, seat, corner, way):
    learn_the_buttons(table := coached(), seat)
    assert corner in table.notices[-1].text
    table.put("c2", "LPXP")
    assert table.notices[-1].text == f"That is Cesar 2. Move it {way}."


def test_the_course_goes_on_where_it_stopped_after_a_power_cut(coached):
    learn_the_buttons(table := coached())
    with table.switched_off():
        pass
    begin(table)
    table.ask(1)
    assert "go on with the cells" in table.notices[-1].text
    table.done(1)
    assert "corner" in table.notices[-1].text


def test_the_next_child_can_start_again_and_another_seat_always_does(coached):
    learn_the_buttons(table := coached())
    for seat, asks in ((2, 1), (1, 2)):
        table.menu()
        table.select(seat, "course")
        for _ in range(asks):
            table.ask(seat)
        assert table.notices[-1].text.endswith("stops the lesson. Press DONE.")


def test_progress_of_format_1_is_gone_on_from(coached, tmp_path):
    shutil.copy(ROOT / "tests" / "data" / "format-1" / "progress.json", tmp_path)
    begin(table := coached(home=tmp_path, think=0.01), seat=2)
    table.ask(2)
    table.done(2)
    assert "new-game" in kinds(table)


def test_a_damaged_file_of_progress_is_kept_and_stops_nobody(coached, tmp_path):
    (home := tmp_path / "library").mkdir()
    (home / "progress.json").write_text('{"progress": 2')
    learn_the_buttons(coached(home=home))
    assert '{"progress": 2' in [file.read_text() for file in home.glob("progress*")]
    assert json.loads((home / "progress.json").read_text())["learners"] == {"seat:1": ["buttons"]}


def test_a_course_that_is_abandoned_gives_the_table_back(coached):
    learn_the_buttons(table := coached())
    table.wait(320)
    assert kinds(table)[-2:] == ["back", "welcome"]
    table.play("c3 PPPP")


def test_a_recording_of_a_coached_table_replays_alike(coached, tmp_path, command):
    stored = {"progress": 1, "learners": {"seat:1": ["buttons"]}}
    (tmp_path / "progress.json").write_text(json.dumps(stored))
    table = coached(home=tmp_path, record=tmp_path / "course.jsonl")
    begin(table)
    table.ask(1)
    table.wait(25)
    live = [notice.text for notice in table.notices]
    with table.switched_off():
        replayed = command("replay", "--json", tmp_path / "course.jsonl").notices()
    assert [notice["text"] for notice in replayed] == live
    assert "go on with" in live[-1]
