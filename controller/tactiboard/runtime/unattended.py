"""For a table with no screen and nobody to restart it: what goes wrong is said aloud."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from threading import Event, Thread
from typing import TypeVar

import msgspec

from tactiboard.boards.clock import Clock
from tactiboard.model.channels import earphones_of
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import Part, Warn
from tactiboard.model.messages import Kind, Phrase
from tactiboard.model.notice import Notice
from tactiboard.model.texts import text_of
from tactiboard.output.router import PUBLIC, Delivery
from tactiboard.output.wording import wording
from tactiboard.runtime import boards, watchdog
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.runtime.table import Table
from tactiboard.storage.last_good import settings_or_fallback

T = TypeVar("T")

RETRY_EVERY_S = 1.0
# Each later reminder waits twice as long, so that a table left on does not talk all night.
_FIRST_REMINDER_MS = 30_000


class PicoFound(Exception):
    """Ends a table on the GPIO pins, so that it can start again on the Pico."""


def forgiving_plan(home: Path, settings_file: Path | None, overrides: Overrides) -> Plan:
    """A bad file becomes a warning, which the table gives once it is ready."""
    settings, mistake, from_copy = settings_or_fallback(home, settings_file)
    warnings = []
    if mistake:
        warnings.append(Warn(Part.SETTINGS, mistake, "last-good" if from_copy else "skipped"))
    try:
        if overrides.tiles:
            Plan(settings, overrides, home, simulated=False).check_overrides()
    except BadInput as error:
        overrides = replace(overrides, tiles=None)
        warnings.append(Warn(Part.SETTINGS, text_of(error), "tiles"))
    plan = Plan(settings, overrides, home, simulated=False, unattended=True)
    plan.warnings += warnings
    return plan


class StandbyVoice:
    """Speaks for a table that is not running: while it waits to start, or after it has failed."""

    def __init__(
        self, plan: Plan, clock: Clock, show: Callable[[Notice], None], *, speech: bool
    ) -> None:
        self._clock, self._show, self._speech = clock, show, speech
        self._device = plan.settings.speech_device
        self._chosen = msgspec.structs.replace(plan.choices.preferences, language=plan.language)

    def wait_for(self, what: str, attempt: Callable[[], T]) -> T:
        """Tries until the attempt succeeds. `what` names the phrase that says what is awaited."""
        with ExitStack() as parts:
            say, due_ms, shown = None, 0.0, None
            gaps_ms = (_FIRST_REMINDER_MS * 2**times for times in count())
            while True:
                watchdog.feed()
                try:
                    return attempt()
                except (Failure, OSError) as error:
                    cause = text_of(error)
                if cause != shown:
                    self._tell(f"waiting.{what}", shown := cause)
                if self._clock.now_ms() >= due_ms:
                    say = say or parts.enter_context(self._voice(finish=False))
                    say(f"waiting.{what}")
                    due_ms = self._clock.now_ms() + next(gaps_ms)
                self._clock.sleep_ms(1000 * RETRY_EVERY_S)

    @contextmanager
    def announcing_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            with self._voice(finish=True) as say:
                say("unattended.failed")
            raise

    def _tell(self, key: str, cause: str) -> None:
        t_ms, fields = round(self._clock.now_ms()), {"cell": None, "detail": cause}
        language = self._chosen.language
        self._show(Notice(t_ms, "fault", "", self._words(key), [], False, fields, language))

    def _words(self, key: str) -> str:
        return wording(self._chosen.language, self._chosen.game).sentence(Phrase(key))

    @contextmanager
    def _voice(self, *, finish: bool) -> Iterator[Callable[[str], None]]:
        """It lets go of the loudspeaker afterwards, since the table opens it for itself."""
        if not self._speech:
            yield lambda key: None
            return
        from tactiboard.output.speech.choice import choose_voice
        from tactiboard.output.speech.speaker import Speaker

        chosen = self._chosen
        voice = choose_voice(self._device, partial(earphones_of, chosen))
        speaker = Speaker(partial(self._tell, "waiting.mute"), voice)
        try:
            yield lambda key: speaker.say(
                self._words(key),
                language=chosen.language,
                words_per_minute=chosen.words_per_minute,
                volume_percent=chosen.volume_percent,
                urgent=True,
            )
        finally:
            speaker.close(finish=finish)


@contextmanager
def looking_for_a_pico(table: Table) -> Iterator[None]:
    """Makes the table raise PicoFound when one is plugged in, until a tile is read on the pins.

    A Pi's pins open with nothing wired to them, so a Pico that is missing looks like a dead board.
    """
    done, found = Event(), Event()

    def look() -> None:
        while not (found.is_set() or done.wait(RETRY_EVERY_S)):
            with suppress(Failure, OSError):
                boards.require_pico()
                found.set()

    def hear(delivery: Delivery) -> None:
        if any(message.kind in (Kind.FITS, Kind.PLAYED) for message in delivery.messages):
            done.set()

    def switch() -> None:
        if found.is_set() and not done.is_set():
            raise PicoFound

    table.outputs.connect(PUBLIC, hear)
    table.pollers.append(switch)
    Thread(target=look, name="pico-search", daemon=True).start()
    try:
        yield
    finally:
        done.set()
