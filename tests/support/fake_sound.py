"""ALSA's list of cards on a Raspberry Pi."""

import shutil

from tactiboard.boards.gpio import backends
from tactiboard.output.speech import cards, mixer

# A name, a driver, a product and a stream: p for playback, c for capture.
HDMI = ("vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0", "p")
JACK = ("Headphones", "bcm2835_headpho", "bcm2835 Headphones", "p")
USB = ("Device", "USB-Audio", "USB2.0 Device", "p")
TWIN = ("Device_1", *USB[1:])
WEBCAM = ("Webcam", "USB-Audio", "HD Webcam - C270", "c")
HAT = ("sndrpihifiberry", "RPi-simple", "snd_rpi_hifiberry_dac", "p")


class SoundCards:
    def __init__(self, folder, monkeypatch):
        self._folder, self._count = folder / "asound", 0
        self._sysfs, self._bus = self._folder / "class", 1
        self._folder.mkdir()
        self.alsa_settings = folder / "asound.conf"
        self.model = folder / "model"
        self.model.write_text("Raspberry Pi 4 Model B Rev 1.1\0")
        monkeypatch.setattr(backends, "DEVICE_TREE", folder)
        monkeypatch.setattr(cards, "CARDS", self._folder)
        monkeypatch.setattr(cards, "ALSA_SETTINGS", [str(self.alsa_settings)])
        monkeypatch.setattr(cards, "SYSFS", self._sysfs)
        monkeypatch.setattr(mixer, "PROGRAM", str(folder / "amixer"))  # Never the real one.

    def plug_in(self, *plugged, socket=None, make="0d8c:0014"):
        """Only with a `socket` does the system say where a USB card is."""
        for name, driver, product, stream in plugged:
            (self._folder / f"card{self._count}/pcm0{stream}").mkdir(parents=True)
            if socket:
                self._put_in_socket(socket, make)
            with (self._folder / "cards").open("a") as listed:
                listed.write(f"{self._count:2} [{name:15}]: {driver} - {product}\n")
                listed.write(f"{'':22}{product}\n")
            self._count += 1

    def unplug_all(self):
        self._count, self._bus = 0, self._bus + 1
        for path in self._folder.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def _put_in_socket(self, socket, make):
        device = self._folder / f"xhci-hcd.0/usb{self._bus}/{self._bus}-{socket}"
        (interface := device / f"{device.name}:1.0").mkdir(parents=True)
        vendor, product = make.split(":")
        for name, text in (("idVendor", vendor), ("idProduct", product), ("devpath", socket)):
            (device / name).write_text(f"{text}\n")
        (self._sysfs / f"card{self._count}").mkdir(parents=True)
        (self._sysfs / f"card{self._count}/device").symlink_to(interface)
