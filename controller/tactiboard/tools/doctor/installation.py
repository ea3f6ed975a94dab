"""Checks the computer: all that a table needs before its board is opened."""

import os
import platform
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from itertools import product
from pathlib import Path
from shlex import quote
from tempfile import TemporaryFile

from tactiboard.boards.gpio import backends
from tactiboard.boards.gpio.converters import spidev_paths
from tactiboard.boards.gpio.spi_clock import spi_clock
from tactiboard.boards.kinds import OWN_KINDS
from tactiboard.boards.serial import brltty
from tactiboard.boards.serial.ports import find_ports
from tactiboard.games import GAMES
from tactiboard.model.channels import CHANNELS
from tactiboard.model.errors import Failure
from tactiboard.model.preferences import Preferences
from tactiboard.model.texts import cause_of
from tactiboard.output.sharing import sharing_trouble
from tactiboard.output.speech import audio, espeak
from tactiboard.output.speech.alsa import AlsaVoice
from tactiboard.output.speech.cards import choose_output
from tactiboard.output.speech.choice import choose_voice
from tactiboard.output.speech.voice import Utterance
from tactiboard.runtime.boards import is_on_pico, needs_pins
from tactiboard.storage.archive import Archive, Damaged
from tactiboard.storage.choices import Choices
from tactiboard.storage.settings import FILE_NAME, Settings, load_settings
from tactiboard.tools.doctor.channels import try_display, try_earphones
from tactiboard.tools.doctor.findings import Transcript, finding
from tactiboard.tools.doctor.wording import phrase, translated

DEVICES = Path("/dev")

_LEAST_FREE_MB = 20
# More silence than the pipe to aplay holds, so that a write fails if aplay finds no device.
_SILENT_CHUNKS = 10


def check_installation(
    transcript: Transcript, home: Path, settings_file: Path | None
) -> Settings | None:
    """Returns the settings, unless they are broken."""
    computer = backends.pi_model() or f"{platform.system()} {platform.machine()}"
    python = platform.python_version()
    transcript.say("versions", version=version("tactiboard"), python=python, computer=computer)
    settings = _check_settings(transcript, home, settings_file)
    _check_home(transcript, home)
    _check_database(transcript, home)
    for problem in GAMES.problems():
        transcript.add(finding("plug-in", "plug-in", cause=translated(problem)))
    usable = settings or Settings()
    chosen = Choices(home, usable.preferences).preferences
    _check_voice(transcript, usable, chosen)
    if settings:
        _check_seats(transcript, settings, chosen)
        _check_connection(transcript, settings)
    return settings


@contextmanager
def _trying(transcript: Transcript, key: str, **values: object) -> Iterator[None]:
    """Turns a driver's error into a finding. Drivers word theirs as `cause; remedy`."""
    try:
        yield
    except (Failure, OSError) as error:
        cause, _, advice = translated(error).rpartition("; ")
        if cause:
            advice = advice[:1].upper() + advice[1:]
            transcript.add(finding(key, key, cause=cause.rstrip(), advice=advice, **values))
        else:
            again = phrase("try-again")
            transcript.add(finding(key, key, "unknown", cause=advice, advice=again, **values))


def _check_settings(transcript: Transcript, home: Path, named: Path | None) -> Settings | None:
    path = named or home / FILE_NAME
    try:
        settings = load_settings(home, named)
    except (Failure, OSError) as error:
        transcript.add(finding("settings", str(path), cause=translated(error)))
        return None
    transcript.say("ok.settings" if path.exists() else "ok.settings.default", path=path)
    return settings


def _check_home(transcript: Transcript, home: Path) -> None:
    try:
        with TemporaryFile(dir=home):
            free_mb = shutil.disk_usage(home).free // 10**6
    except OSError as error:
        cause = translated(cause_of(error))
        transcript.add(finding("home.unwritable", str(home), home=home, cause=cause))
        return
    if free_mb < _LEAST_FREE_MB:
        transcript.add(finding("home.full", str(home), home=home, free_mb=free_mb))
    else:
        transcript.say("ok.home", home=home)


def _check_database(transcript: Transcript, home: Path) -> None:
    archive = Archive(home)
    with _trying(transcript, "database"):
        try:
            archive.check()
            if saved := archive.latest(simulated=False):
                saved.match()
        except Damaged as damage:
            transcript.add(finding("database.damaged", str(archive.path), cause=translated(damage)))
            return
        if archive.path.exists() and not os.access(archive.path, os.W_OK):
            raise Failure(phrase("error.read-only", path=archive.path))
        transcript.say("ok.database" if archive.path.exists() else "ok.database.empty")


def _check_voice(transcript: Transcript, settings: Settings, chosen: Preferences) -> None:
    if not settings.speech:
        transcript.say("note.no-speech")
        return
    with closing(choose_voice(settings.speech_device)) as voice:
        if not isinstance(voice, AlsaVoice):  # A system's voice chooses its own loudspeaker.
            with _trying(transcript, "speech"):
                voice.open()
                transcript.say("ok.speech.system", name=voice.name)
            return
    with _trying(transcript, "speech"):
        espeak.synthesize(Utterance("1", chosen.language, chosen.words_per_minute, 100))
        transcript.say("ok.speech", language=chosen.language)
    earphones = [seat.earphones for seat in chosen.seats if seat.earphones]
    card = choose_output(settings.speech_device, earphones)
    if card.doubtful:
        transcript.add(finding("audio.no-loudspeaker", "audio", card=translated(card.description)))
        return
    with _trying(transcript, "audio"):
        with closing(audio.AudioOutput(card.device)) as output:
            for _ in range(_SILENT_CHUNKS):
                output.write(bytes(audio.CHUNK_BYTES))
        transcript.say("ok.audio", card=translated(card.description), device=quote(card.device))


def _check_seats(transcript: Transcript, settings: Settings, chosen: Preferences) -> None:
    for seat, channel in product(settings.shape.seats, CHANNELS):
        if not (name := getattr(chosen.at(seat), channel)):
            continue
        with _trying(transcript, channel, seat=seat):
            if trouble := sharing_trouble(chosen, channel, name):
                raise Failure(trouble)
            if channel == "braille":
                driver, cells = try_display(chosen, seat)
                transcript.say("ok.braille", seat=seat, driver=driver, cells=cells)
            else:
                try_earphones(chosen, seat, settings.speech_device)
                transcript.say("ok.earphones", seat=seat, device=name)


def _check_connection(transcript: Transcript, settings: Settings) -> None:
    if driver := settings.wiring.driver if settings.shape.kind.has_grid else None:
        transcript.say("ok.driver.installed", name=driver)
    if is_on_pico(settings):
        transcript.say("ok.back-end.pico")
        for port in find_ports():
            if brltty.opens(port.name):
                transcript.add(finding("brltty", port.name, port=port.name, file=brltty.SETTINGS))
        return
    if settings.shape.kind.name not in OWN_KINDS and not needs_pins(settings):
        return
    with _trying(transcript, "back-end"):
        transcript.say("ok.back-end", name=backends.choose_backend(settings.wiring.backend))
    if not backends.pi_model():
        return
    if settings.shape.converters:
        _check_spi(transcript, settings)
    devices = [*DEVICES.glob("gpiochip*"), *DEVICES.glob("gpiomem*")]
    if any(os.access(device, os.R_OK | os.W_OK) for device in devices):
        transcript.say("ok.permissions")
    elif devices:
        transcript.add(finding("permissions", "gpio"))


def _check_spi(transcript: Transcript, settings: Settings) -> None:
    paths = spidev_paths(settings.pins, settings.shape.converters)
    if paths is None:
        transcript.say("note.spi-moved")
        return
    with _trying(transcript, "spi"):
        backends.check_spi([str(DEVICES / Path(path).name) for path in paths])
        transcript.say("ok.spi")
    if (clock := spi_clock()) and clock.remedy:
        cause, advice = map(translated, clock)
        transcript.add(finding("spi.slow", "spi", cause=cause, advice=advice))
    elif clock:
        transcript.say("ok.spi.clock", clock=translated(clock.description))
