import shutil
from pathlib import Path

import pytest

from support.programs import ROOT
from tactiboard.boards.pins import NO_PINS
from tactiboard.storage.last_good import settings_or_fallback
from tactiboard.storage.settings import Settings

FEW_TILES = Path(__file__).parents[1] / "data" / "format-1" / "few.csv"
GOOD = """\
[board]
kind = "reed"
[tiles]
quads = "few.csv"
[speech]
language = "fr"
volume_percent = 80
"""


@pytest.fixture
def file(home):
    home.mkdir()
    shutil.copy(FEW_TILES, home)
    (path := home / "settings.toml").write_text(GOOD)
    return path


def test_a_cut_at_any_place_within_a_line_loses_nothing(home, file):
    good = settings_or_fallback(home, None).settings
    for length in range(len(GOOD)):
        if "\n" not in GOOD[max(length - 1, 0) : length + 1]:
            file.write_text(GOOD[:length])
            settings, mistake, from_copy = settings_or_fallback(home, None)
            assert (settings, from_copy) == (good, True), GOOD[:length]
            assert "settings.toml" in mistake


def test_a_tile_set_that_goes_bad_is_remembered_too(home, file):
    good = settings_or_fallback(home, None).settings
    (home / "few.csv").write_text("face,nw")
    settings, mistake, _ = settings_or_fallback(home, None)
    assert settings == good
    assert len(settings.own_tiles["quads"].tiles) == 3
    assert "few.csv" in mistake


@pytest.mark.parametrize("edited", [GOOD.replace("80", "8"), GOOD.partition("\n[speech]")[0]])
def test_an_edit_is_not_taken_for_a_cut(home, file, edited):
    good = settings_or_fallback(home, None).settings
    file.write_text(edited)
    settings, mistake, _ = settings_or_fallback(home, None)
    assert (settings != good, mistake) == (True, None)


def test_deleted_settings_do_not_come_back(home, file):
    settings_or_fallback(home, None)
    file.unlink()
    assert settings_or_fallback(home, None) == (Settings(), None, False)
    file.write_text("[spe")
    assert settings_or_fallback(home, None).settings == Settings()


@pytest.mark.parametrize("copy", [None, b"", b'{"last_good":1,"path":"\xff'])
def test_with_no_sound_copy_the_rest_of_the_file_holds(home, file, copy):
    if copy is not None:
        (home / "last-good-settings.json").write_bytes(copy)
    file.write_text(GOOD.replace("few", "gone").removesuffix("= 80\n"))
    settings, mistake, from_copy = settings_or_fallback(home, None)
    assert (str(settings.shape.kind), settings.preferences) == ("reed", {"language": "fr"})
    assert (settings.own_tiles, bool(mistake), from_copy) == ({}, True, False)


@pytest.mark.parametrize("was_good", [False, True])
@pytest.mark.parametrize("slip", [("rows", "rws"), ('"matrix"', "matrix"), ("presence", "present")])
def test_a_bad_description_of_another_makers_board_gets_none_of_our_boards_pins(
    home, file, was_good, slip
):
    if was_good:
        settings_or_fallback(home, None)
    example = (ROOT / "docs" / "boards" / "gpio-matrix.toml").read_text()
    file.write_text(example.replace(*slip) + '[speech]\nlanguage = "fr"\n')
    settings, mistake, _ = settings_or_fallback(home, None)
    assert (settings.shape.kind.name, settings.pins) == ("none", NO_PINS)
    assert (settings.preferences["language"], "settings.toml, line" in mistake) == ("fr", True)
