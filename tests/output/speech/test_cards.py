import pytest

from support.fake_sound import HAT, HDMI, JACK, TWIN, USB, WEBCAM, SoundCards
from tactiboard.output.speech.cards import choose_output, lasting_name, playing_cards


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


def test_another_computer_keeps_its_built_in_default(cards):
    cards.plug_in(HAT, USB)
    cards.model.unlink()
    assert choose_output() == ("default", "the system's default output", False)


def test_another_computer_keeps_off_a_first_card_that_is_a_seats_earphones(cards):
    cards.plug_in(USB, TWIN)
    cards.model.unlink()
    assert choose_output(earphones=["hw:0"]).device == "plughw:CARD=Device_1"


def test_the_loudspeaker_is_in_the_same_socket_whichever_twin_comes_first(cards):
    chosen = []
    for sockets in ("12", "21"):
        cards.unplug_all()
        for card, socket in zip((USB, TWIN), sockets, strict=True):
            cards.plug_in(card, socket=socket)
        named = choose_output("plughw:CARD=0d8c:0014@xhci-hcd.0-2")
        chosen.append((choose_output().device[12:], named.device[12:]))
    assert chosen == [("Device", "Device_1"), ("Device_1", "Device")]


@pytest.mark.parametrize(
    ("device", "lasting"),
    [
        ("plughw:CARD=Device", "plughw:CARD=0d8c:0014@xhci-hcd.0-1.1"),
        ('dmix:CARD="Device_1",DEV=0', "dmix:CARD=1b3f:2008@xhci-hcd.0-1.2,DEV=0"),
        ("hw:3,0", "hw:0d8c:0014@xhci-hcd.0-2,0"),
        ("plughw:CARD=Headset", "plughw:CARD=Headset"),  # It may move to another socket.
        ("plughw:CARD=Absent", "plughw:CARD=Absent"),
        ("hw:0", "hw:0"),
        ("", ""),
    ],
)
def test_a_name_that_could_pass_to_another_card_is_tied_to_its_socket(cards, device, lasting):
    cards.plug_in(JACK)
    cards.plug_in(USB, socket="1.1")
    cards.plug_in(TWIN, socket="1.2", make="1b3f:2008")
    cards.plug_in(("Headset", *USB[1:]), socket="2")
    assert lasting_name(device, playing_cards()) == lasting
