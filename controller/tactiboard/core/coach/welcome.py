"""Greets whoever comes to an empty board, and gets them started within three presses.

Each answer is an unlisted item of the menu, so that recordings keep it by its name.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from tactiboard.core.coach.first_game import easy_game
from tactiboard.core.dialogues.dialogue import Accompany, Dialogue, ForThisVisit, Keys, listen
from tactiboard.core.menu.items import TOP, activity, for_one_seat
from tactiboard.core.modes import Mode
from tactiboard.core.scene import Scene
from tactiboard.model.events import Browse, Key, NewGame, Press, Select, Typed
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.questions import Question

# What each button leads to: an item to take, or one to offer. Any other opens the menu.
_Answers = Mapping[Key, tuple[type[Browse | Select], str]]


def welcome(scene: Scene, again: bool) -> Dialogue:
    """`again` is for a board that has been cleared after a game."""
    answers: _Answers = dict.fromkeys(Key, (Select, "lesson-or-game"))
    if again:
        answers = {Key.DONE: (Select, "lesson-or-game"), Key.ASK: (Select, "game-or-level")}
    said = scene.announcer.by_buttons("welcome.again" if again else "welcome")
    return _ask(scene, Question.WELCOME, answers, said)


def game_with_a_friend(scene: Scene) -> Dialogue:
    yield ForThisVisit(replace(scene.preferences, computers=()))
    yield Accompany(None)
    yield NewGame(scene.match.names)


def _lesson_or_game(scene: Scene) -> Dialogue:
    by_buttons, (key, seat) = scene.announcer.by_buttons, scene.last_press
    is_solo = max(scene.match.setup.game.players) == 1
    to_play = "easy-game" if is_solo else "alone-or-together"
    answers = {Key.DONE: (Select, "course"), Key.ASK: (Select, to_play)}
    said = by_buttons(f"welcome.{key}", seat=seat), by_buttons("welcome.lesson-or-game")
    return _ask(scene, Question.LESSON_OR_GAME, answers, *said)


def _alone_or_together(scene: Scene) -> Dialogue:
    answers = {Key.DONE: (Select, "easy-game"), Key.ASK: (Select, "with-a-friend")}
    said = scene.announcer.by_buttons("welcome.alone-or-together")
    return _ask(scene, Question.ALONE_OR_TOGETHER, answers, said)


def _game_or_level(scene: Scene) -> Dialogue:
    opponent = "level" if scene.match.computers else "computers"
    answers = {Key.DONE: (Browse, "game"), Key.ASK: (Browse, opponent)}
    said = scene.announcer.by_buttons(f"welcome.game-or-{opponent}")
    return _ask(scene, Question.GAME_OR_LEVEL, answers, said)


def _ask(scene: Scene, question: Question, answers: _Answers, *said: Phrase) -> Dialogue:
    def lead(event: Press | Typed) -> Browse | Select | None:
        if isinstance(event, Typed):  # A move ends the welcome.
            return None
        seat = event.seat or Seat(1)
        step, item = answers.get(event.key, (None, ""))
        return step(seat, item, key=event.key) if step else Browse(seat, TOP, key=event.key)

    yield Mode.WELCOME
    yield Keys(lead)
    waits, to = question is Question.WELCOME, scene.shape.seats
    yield Message(Kind.WELCOME, Cue.MENU, to, said, {}, question, waits=waits, subject="trial")
    while True:
        yield from listen()


ANSWERS = [
    item.only_if(False)
    for item in (
        activity("lesson-or-game", 0, _lesson_or_game),
        activity("alone-or-together", 0, _alone_or_together),
        activity("game-or-level", 0, _game_or_level),
        activity("with-a-friend", 0, game_with_a_friend),
        for_one_seat("easy-game", 0, easy_game),
    )
]
