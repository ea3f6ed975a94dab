"""ALSA's list of cards on a Raspberry Pi."""

from tactiboard.boards.gpio import backends
from tactiboard.output.speech import cards

# A name, a driver, a product and a stream: p for playback, c for capture.
HDMI = ("vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0", "p")
JACK = ("Headphones", "bcm2835_headpho", "bcm2835 Headphones", "p")
USB = ("Device", "USB-Audio", "USB2.0 Device", "p")
WEBCAM = ("Webcam", "USB-Audio", "HD Webcam - C270", "c")
HAT = ("sndrpihifiberry", "RPi-simple", "snd_rpi_hifiberry_dac", "p")


class SoundCards:
    def __init__(self, folder, monkeypatch):
        self._folder, self._count = folder / "asound", 0
        self._folder.mkdir()
        self.alsa_settings = folder / "asound.conf"
        self.model = folder / "model"
        self.model.write_text("Raspberry Pi 4 Model B Rev 1.1\0")
        monkeypatch.setattr(backends, "DEVICE_TREE", folder)
        monkeypatch.setattr(cards, "CARDS", self._folder)
        monkeypatch.setattr(cards, "ALSA_SETTINGS", [str(self.alsa_settings)])

    def plug_in(self, *plugged):
        for name, driver, product, stream in plugged:
            (self._folder / f"card{self._count}/pcm0{stream}").mkdir(parents=True)
            with (self._folder / "cards").open("a") as listed:
                listed.write(f"{self._count:2} [{name:15}]: {driver} - {product}\n")
                listed.write(f"{'':22}{product}\n")
            self._count += 1
