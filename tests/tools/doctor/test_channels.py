import pytest

from support.fake_programs import fake_on_path
from support.programs import require
from support.words import doctor_says, spoken
from tactiboard.output.speech.espeak import synthesize
from tactiboard.output.speech.voice import Utterance
from tactiboard.tools.doctor import channels
from tactiboard.tools.doctor.findings import Transcript
from tactiboard.tools.doctor.installation import check_installation

DEVICES = ("braille", "earphones")


@pytest.fixture
def examine(home, monkeypatch):
    """Returns the doctor's lines about the seats' devices, and its remedies for those."""
    monkeypatch.setattr(channels, "PATIENCE_S", 60)

    def run(settings):
        home.mkdir()
        (home / "settings.toml").write_text(f"speech.enabled = false\n{settings}")
        transcript = Transcript((lines := []).append)
        check_installation(transcript, home, None)
        remedies = [each.remedy for each in transcript.findings if each.kind in DEVICES]
        keys = [*DEVICES, *(f"ok.{device}" for device in DEVICES)]
        return [line for line in lines if any(doctor_says(line, key) for key in keys)], remedies

    return run


def test_it_names_a_working_display_and_an_unplugged_one(examine, display):
    working, gone = display(40), display()
    gone.stop_brltty()
    said, remedies = examine(f'seats.1.braille="{working.host}"\nseats.2.braille="{gone.host}"')
    assert doctor_says(said[0], "ok.braille", seat=1, driver="Virtual", cells=40)
    assert doctor_says(said[1], "braille", seat=2)
    assert f"BRLTTY does not answer at {gone.host}" in said[1]
    assert [remedy[:34] for remedy in remedies] == ["Check that the brltty service runs"]


def test_it_does_not_hang_on_a_stalled_brltty(examine, display, monkeypatch):
    (stalled := display()).stall()
    monkeypatch.setattr(channels, "PATIENCE_S", 0.1)
    assert examine(f'seats.1.braille="{stalled.host}"')[1] == ["Restart the brltty service."]


def test_it_finds_one_display_at_two_seats(examine):
    _, remedies = examine('seats.1.braille="auto"\nseats.3.braille=":0"')
    assert remedies == ["Give each seat a device of its own."] * 2


def test_earphones_say_whose_they_are(examine, tmp_path, monkeypatch):
    require("espeak-ng")
    script = f'[ "$3" = hw:Gone ] && echo No such device >&2 && exit 1; cat > {tmp_path}/heard'
    fake_on_path(monkeypatch, tmp_path / "bin", "aplay", script)
    said, remedies = examine('seats.1.earphones="hw:Gone"\nseats.2.earphones="hw:Device"')
    assert "No such device" in said[0]
    assert remedies[0].startswith("Plug the earphones' sound card in")
    assert doctor_says(said[1], "ok.earphones", seat=2, device="hw:Device")
    hello = synthesize(Utterance(spoken("earphones.hello", seat=2), "en", 170, 80))
    # The stand-in may be stopped before it has written the silence at the end.
    assert hello[:-8192] in (tmp_path / "heard").read_bytes()
