import json
import shutil

import pytest

from support.games import kinds
from support.programs import ROOT
from support.words import says, spoken
from tactiboard.model.messages import Phrase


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
        spoken("welcome.done", seat=1),
        spoken("course.press.ask.again"),
    ]


@pytest.mark.parametrize(
    ("seat", "corner", "across", "along"), [(1, 3, "left", "near"), (2, 1, "right", "far")]
)
def test_directions_are_from_the_learners_seat(coached, seat, corner, across, along):
    learn_the_buttons(table := coached(), seat)
    assert says(table.notices[-1], "course.cells.corner", corner=Phrase(f"corner.{corner}"))
    table.put("c2", "LPXP")
    way = tuple(
        Phrase("steps", count=count, towards=Phrase(f"towards.{towards}"))
        for count, towards in [(2, across), (1, along)]
    )
    assert table.notices[-1].text == spoken("guide.other-cell", cell="c2", way=way)


def test_the_course_goes_on_where_it_stopped_after_a_power_cut(coached):
    learn_the_buttons(table := coached())
    with table.switched_off():
        pass
    begin(table)
    table.ask(1)
    assert says(table.notices[-1], "course.go-on", step=Phrase("course.step.cells"))
    table.done(1)
    assert "corner" in table.notices[-1].text


def test_the_next_child_can_start_again_and_another_seat_always_does(coached):
    learn_the_buttons(table := coached())
    for seat, asks in ((2, 1), (1, 2)):
        table.menu()
        table.select(seat, "course")
        for _ in range(asks):
            table.ask(seat)
        assert table.notices[-1].text.endswith(
            f"{spoken('course.buttons.ask')} {spoken('course.press.done')}"
        )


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
    assert says(live[-1], "course.go-on")
