"""Greets whoever comes to an empty board, and gets them started within three presses."""

from msgspec.structs import replace

from tactiboard.core.coach.course import course
from tactiboard.core.coach.first_game import easy_game
from tactiboard.core.dialogues.dialogue import (
    Accompany,
    Asking,
    Dialogue,
    ForThisVisit,
    Then,
    next_press,
)
from tactiboard.core.dialogues.menu import menu
from tactiboard.core.modes import Mode
from tactiboard.core.scene import Scene
from tactiboard.model.events import Key, NewGame, Press
from tactiboard.model.messages import Cue, Kind, Message, Phrase

# The numbers that follow the menu cue. No item of the menu begins with a zero.
_INVITATION = ()
_LESSON_OR_GAME = (0, 1)
_ALONE_OR_TOGETHER = (0, 2)


def welcome(scene: Scene, again: bool) -> Dialogue:
    """`again` is for a board that has been cleared after a game."""
    yield Mode.WELCOME
    by_buttons = scene.announcer.by_buttons
    invitation = by_buttons("welcome.again" if again else "welcome")
    first = yield from _ask(scene, _INVITATION, invitation, waits=True)
    that_was = by_buttons(f"welcome.{first.key}", seat=first.seat)
    press = yield from _ask(scene, _LESSON_OR_GAME, that_was, by_buttons("welcome.lesson-or-game"))
    wants_lesson = press.key is Key.DONE
    is_solo = max(scene.match.setup.game.players) == 1
    if press.key is Key.ASK and not is_solo:
        press = yield from _ask(scene, _ALONE_OR_TOGETHER, by_buttons("welcome.alone-or-together"))

    if not press.seat:
        yield Mode.MENU
        yield Then(menu)
    elif wants_lesson:
        yield Then(course, (press.seat,))
    elif press.key is Key.DONE or is_solo:
        yield Then(easy_game, (press.seat,))
    else:
        yield Then(_game_with_a_friend)


def _game_with_a_friend(scene: Scene) -> Dialogue:
    yield ForThisVisit(replace(scene.preferences, computers=()))
    yield Accompany(None)
    yield NewGame(scene.match.names)


def _ask(
    scene: Scene, numbers: tuple[int, ...], *said: Phrase, waits: bool = False
) -> Asking[Press]:
    to = scene.shape.seats
    yield Message(Kind.WELCOME, Cue.MENU, to, said, {}, numbers, waits=waits, subject="trial")
    return (yield from next_press())
