import shutil
from dataclasses import replace

import msgspec
import pytest

from support.programs import ROOT
from tactiboard.games import GAMES
from tactiboard.model.errors import BadInput
from tactiboard.model.preferences import Preferences
from tactiboard.runtime.saving import prefer
from tactiboard.storage.choices import Choices
from tactiboard.storage.settings import Settings, read_settings

TIDY = """\
# Réglages de la ludothèque
[board]
kind = "reed"
pad = false
[pins]
buzzer = 14
[game]
name = "connect4"
variants = ["young"]
[speech]
language = "fr"
[patterns.take-back]
pulses_ms = [900, 900, 900, 900, 900, 900]
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "settings.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_settings(path)

    return read


def test_a_file_changes_only_what_it_names(read):
    settings = read(TIDY)
    assert str(settings.shape) == "6×6 reed board without a pad"
    assert (settings.pins.buzzer, settings.pins.motors) == (14, (12, 13))
    assert settings.preferences == {"game": "connect4", "variants": ("young",), "language": "fr"}
    assert settings.rhythms.patterns["take-back"] == ((900,) * 6, (587,) * 6)
    assert read("") == Settings()
    assert read("speech.device = 'plughw:CARD=Device'") == Settings(
        speech_device="plughw:CARD=Device"
    )


@pytest.mark.parametrize(
    "untidy",
    [
        TIDY.encode("utf-8-sig"),
        TIDY.replace("\n", "\r\n").encode("utf-16"),
        TIDY.encode("utf-16-le"),
        TIDY.replace("\n", "\r").encode("cp1252"),
        TIDY.upper(),
        TIDY.title().replace("14", '"14"'),
        TIDY.replace("\n", "  # l’explication\n\n\t "),
        TIDY.replace(" = ", "\u00a0=\u00a0").replace("14", "14.0"),
        TIDY.replace('"reed"', "“ reed ”").replace('"young"', "« young »"),
    ],
)
def test_it_reads_the_same_however_it_was_saved(read, untidy):
    assert read(untidy) == read(TIDY)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[board]\n\nsise = 8", "line 3: unknown setting 'sise'; did you mean 'size'"),
        ("[baord]\nsize = 8", "line 1: unknown section 'baord'; did you mean 'board'"),
        ("size = 8", r"line 1: size belongs under a line that says \[board\]"),
        ("[board]\nsize = 7", "line 2: a hall board has size 6 or 8, not 7"),
        ("[board]\nsize = 'big'", "line 2: size needs a whole number"),
        ("[board]\nsize = 6\nSize = 8", "line 2: Size is given twice"),
        ("[board]\nkind = hall", "line 2: text needs quotes"),
        ("[board]\nkind = 'hal'", "line 2: unknown kind 'hal'; did you mean 'hall'"),
        ("[board\n", "line 1: expected"),
        ("[game]\ncomputers = [2\nlevel = 2", "line 3: unclosed array"),
        ("[seats.1]\nbraille = :1", "line 2: text needs quotes"),
        ("[game]\nvariants = [border]", "line 2: text needs quotes"),
        ("[seats.1]\ncontracted = yes  # Ana", "line 2: contracted needs true or false, not yes$"),
        ("[speech]\nvolume_percent = 80%", "line 2: volume_percent needs a whole number, not 80%"),
        ("[board]\nsize = 6\nsize = 8", "line 3: this is given twice"),
        ('[tiles]\nquads = "sets\\tiles.csv"', "line 2: text with a backslash needs single quotes"),
        ('[tiles]\nquads = "C:\\Users"', "line 2: text with a backslash needs single quotes"),
        ("[tiles]\nquads = '~deck.csv'", "line 2: cannot read .*~deck.csv"),
        ("[tiles]\nquad = 'deck.csv'", "line 2: unknown game 'quad'; did you mean 'quads'"),
        (
            "[game]\nhints = true\nvolume_percent = 9",
            r"line 3: .* belongs under .* \[speech\] or \[seats",
        ),
        ("[speech]\nearphones = 'hw:1'", r"line 2: earphones belongs under .* \[seats.…\]"),
        ("buzzer = false", r"line 1: buzzer belongs under .* \[pins\] or \[cues\]"),
        ("\n[[seats]]\ntalk = 'brief'", "line 2: seats needs a section"),
        ("[speech]\nvolume_percent = 101", "line 2: volume_percent runs from 0 to 100"),
        ("[cues]\nbuzzer = 18", "line 2: buzzer needs true or false"),
        ("[seats.2]\nvolume_percent = 101", "line 2: volume_percent runs from 0 to 100"),
        ("[seats.2]\nreading_s = 31", "line 2: reading_s runs from 2 to 30"),
        ("[seats.1]\n[seats.2]\ntalk = 'breif'", "line 3: unknown talk .* did you mean 'brief'"),
        ("[seats.2]\nreading = 3", "line 2: unknown setting 'reading'; did you mean 'reading_s'"),
        ("[seats.1]\n[seats.5]", "line 2: no seat '5'"),
        ("[seat.1]", "line 1: unknown section 'seat'; did you mean 'seats'"),
        ("[seats]\nreading_s = 3", "line 2: reading_s needs a section"),
        ("[room]\nbroker = 'hall.local'", "line 2: a broker's address has the form"),
        ("[room]\nname = 'a'\ntable = 'by the door'", "line 3: 'by the door' cannot name"),
        ("[room]\npartner = 'paris'", "line 2: a partner needs a broker"),
        ("[pins]\nbuzzer = 12", "line 1: GPIO 12 is given more than one job"),
        ("[pins]\nmotors = 12", "line 2: motors needs a list"),
        ("[game]\nplayers = 3", "line 1: quads is for 2 players"),
        ("[tiles]\nquads = 'gone.csv'", "line 2: cannot read .*gone.csv"),
        ("\n[patterns.fits]\ntones_hz = [5000]", "line 2: .* 5000 Hz; the buzzer spans 55 to 3520"),
        ("[patterns.fits]\npulses_ms = [50]", "line 1: .* a motor needs from 120"),
        ("[patterns.fits]\npulses_ms = [600]", "line 1: the cues fits and no are too alike"),
        ("[patterns.fit]\n", "line 1: unknown cue 'fit'; did you mean 'fits'"),
        ("a = " + "[" * 5000, "brackets nested too deep"),
        ("a." * 5000 + "a = 1", "line 1: nested more than 20 deep"),
        ("a = " + "9" * 5000, "line 1"),
        ("#" * 70_000, "line 1: longer than 65,536 characters"),
        ("\n" * 1_000_001, "larger than 1,000,000 bytes"),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_a_mistake_is_refused_with_its_file_line_and_cause(read, text, message):
    with pytest.raises(BadInput, match=rf"settings\.toml[,:] .*{message}"):
        read(text)


def test_a_braille_display_is_found_however_auto_is_written(read):
    assert read("[seats.2]\nbraille = 'Auto'").preferences["seats"][1] == {"braille": "auto"}


def test_a_game_with_a_hyphen_in_its_name_can_have_its_own_tiles(read, tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES._loaded, "big-quads", replace(GAMES["quads"], name="big-quads"))
    shutil.copy(ROOT / "tests" / "data" / "format-1" / "few.csv", tmp_path)
    assert len(read("[tiles]\nbig-quads = 'few.csv'").own_tiles["big-quads"].tiles) == 3


def test_a_workshops_own_cue_reaches_the_motor(tactile_table, tmp_path):
    (path := tmp_path / "own.toml").write_text("[patterns.fits]\npulses_ms = [300]")
    table = tactile_table(settings=path)
    table.put("c3", "PPPP")
    table.wait(1)
    assert table.vibrations(1)[-1] == 300


def test_the_language_follows_the_option_then_the_settings_then_the_locale(
    command, home, monkeypatch
):
    def greeting(*options):
        return command("simulate", *options).out.split()[0]

    monkeypatch.setenv("LC_ALL", "fr_BE.UTF-8")
    assert greeting() == "Prêt"
    (home / "settings.toml").write_text("speech.language = 'en'")
    assert [greeting(), greeting("--lang", "fr"), greeting()] == ["Ready", "Prêt", "Ready"]


def test_a_choice_holds_until_its_setting_is_edited(tmp_path):
    before = Choices(tmp_path, {"level": 1}).preferences
    Choices(tmp_path, {"level": 1}).remember(before, type(before)(level=3))
    levels = [Choices(tmp_path, {"level": level}).preferences.level for level in (1, 2)]
    assert levels == [3, 2]


def test_each_choice_of_each_seat_holds_until_that_very_setting_is_edited(read, home):
    def choices(text):
        return Choices(home, read(f"cues.buzzer = false\n[seats.2]\n{text}").preferences)

    home.mkdir()
    before = choices("reading_s = 8").preferences
    assert (before.buzzer, before.at(1).reading_s, before.at(2).reading_s) == (False, 2, 8)
    after = before.with_seat(2, reading_s=2, talk="brief").with_seat(4, cue_speed_percent=60)
    choices("reading_s = 8").remember(before, after)
    assert choices("reading_s = 8").preferences == after
    assert choices("reading_s = 9").preferences == after.with_seat(2, reading_s=9)
    usual = choices("reading_s = 8\ntalk = 'usual'").preferences
    assert usual == after.with_seat(2, talk="usual")


def test_removing_the_chosen_games_plug_in_keeps_the_other_choices(tmp_path):
    needs = Preferences(language="fr").with_seat(1, braille="auto")
    shogi = msgspec.structs.replace(needs, game="shogi", variants=("blitz",))
    Choices(tmp_path, {}).remember(Preferences(), shogi)
    assert Choices(tmp_path, {}).preferences == needs


@pytest.mark.parametrize("name", ["choices.json", "calibration-hall-6.json", "progress.json"])
@pytest.mark.parametrize("damage", [b'{"\0', b'{"a":' + b"[" * 50_000], ids=["cut", "nested"])
def test_a_damaged_file_of_the_tables_own_does_not_keep_it_from_starting(
    tactile_table, tmp_path, name, damage
):
    (tmp_path / name).write_bytes(damage)
    assert tactile_table(home=tmp_path).notices[0].notice == "ready"


def test_choices_that_cannot_be_written_fail_for_the_caller_and_warn_once(tactile_table, home):
    table = tactile_table(home=home)

    def choose(level):
        written = prefer(table._table, Preferences(level=level))
        table.wait(0.1)
        return written.exception(timeout=0)

    (home / "choices.json").mkdir()
    assert all("cannot write" in str(choose(level)) for level in (1, 3))
    (warning,) = (each for each in table.notices if each.notice == "warning")
    assert warning.fields["part"] == "choices"
    (home / "choices.json").rmdir()
    assert choose(3) is None
    assert Choices(home, {}).preferences.level == 3
