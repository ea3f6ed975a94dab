"""Referees a recording, with no clock and no board."""

from collections.abc import Iterable, Iterator

from tactiboard.core.controller import Controller
from tactiboard.model.events import Event
from tactiboard.model.messages import Message
from tactiboard.model.notice import Notice
from tactiboard.model.preferences import Language
from tactiboard.output.wording import wording

Events = Iterable[tuple[int, Event | None]]


def is_after_silence(controller: Controller, t_ms: int) -> bool:
    """With no sensors, a gap is only a pause of the program, as by Ctrl-Z."""
    return t_ms >= controller.silence_deadline_ms and controller.shape.has_sensors


def with_silences(controller: Controller, events: Events) -> Events:
    """Marks the moment at which a gap between two frames became a fault."""
    for timed in events:
        if is_after_silence(controller, timed[0]):
            yield round(controller.silence_deadline_ms), None
        yield timed


def notices_of(
    controller: Controller, events: Events, language: Language | None = None
) -> Iterator[Notice]:
    """With no `language`, the words are those that the players had chosen at the time."""
    for t_ms, event in with_silences(controller, events):
        for effect in controller.feed(t_ms, event):
            if isinstance(effect, Message):
                game = controller.match.setup.game.name
                yield wording(language or controller.preferences.language, game).notice(
                    t_ms, effect
                )
