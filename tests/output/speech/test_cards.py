import pytest

from support.fake_sound import HAT, HDMI, JACK, USB, WEBCAM, SoundCards
from tactiboard.output.speech.cards import choose_output


@pytest.fixture
def cards(tmp_path, monkeypatch):
    return SoundCards(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("plugged", "device", "named"),
    [
        ([HDMI, USB], "plughw:CARD=Device", "USB sound card USB2.0 Device"),
        ([JACK, HDMI, USB], "plughw:CARD=Device", "USB"),
        ([HDMI, WEBCAM, JACK], "plughw:CARD=Headphones", "headphone socket"),
        ([HDMI, HAT], "plughw:CARD=sndrpihifiberry", "hifiberry"),
        ([HDMI, WEBCAM], "default", "HDMI"),
        ([], "default", "no sound card"),
    ],
)
def test_a_pi_prefers_usb_then_the_jack_and_doubts_hdmi(cards, plugged, device, named):
    cards.plug_in(*plugged)
    chosen = choose_output()
    assert (chosen.device, chosen.doubtful) == (device, device == "default")
    assert named in chosen.description


@pytest.mark.parametrize("earphones", ["plughw:CARD=Device", "hw:1,0"])
def test_the_loudspeaker_passes_over_a_seats_earphones(cards, earphones):
    cards.plug_in(JACK, USB)
    assert choose_output(earphones=[earphones]).device == "plughw:CARD=Headphones"


def test_the_setting_overrules_the_choice(cards):
    cards.plug_in(JACK, USB)
    assert choose_output("plughw:CARD=Headphones").device == "plughw:CARD=Headphones"


@pytest.mark.parametrize(
    ("text", "device"),
    [
        ('pcm.!default "plughw:CARD=Headphones"', "default"),
        ("defaults.pcm.card 0", "default"),
        ('# pcm.!default "plughw:CARD=Headphones"', "plughw:CARD=Device"),
    ],
)
def test_a_default_in_alsas_own_settings_is_kept(cards, text, device):
    cards.plug_in(JACK, USB)
    cards.alsa_settings.write_text(text)
    assert choose_output().device == device


def test_a_desktops_sound_server_keeps_its_cards(cards, tmp_path, monkeypatch):
    cards.plug_in(USB)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    assert choose_output().device != "default"
    (tmp_path / "pipewire-0").touch()
    assert choose_output().device == "default"


def test_another_computer_keeps_its_default(cards):
    cards.plug_in(USB)
    cards.model.unlink()
    assert choose_output() == ("default", "the system's default output", False)
