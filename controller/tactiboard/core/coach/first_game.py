"""Begins an easy game against the computer, with the coach at the player's side."""

from msgspec.structs import replace

from tactiboard.core.dialogues.dialogue import (
    Accompany,
    Dialogue,
    ForThisVisit,
    next_press,
    tell,
)
from tactiboard.core.scene import Scene
from tactiboard.model.events import NewGame
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Seat, seats
from tactiboard.model.preferences import LEVELS, Preferences


def easy_game(scene: Scene, seat: Seat, ends_course: bool = False) -> Dialogue:
    match = scene.match
    possible = [count for count in match.setup.game.players if count <= len(scene.shape.seats)]
    while seat > possible[-1]:
        said = Phrase("welcome.other-seat", seats=seats(possible[-1]))
        yield tell(scene, Kind.WELCOME, Cue.NO, said)
        press = yield from next_press()
        if not press.seat:
            return
        seat = press.seat
    players = max(seat, min(2, possible[-1]))
    computers = tuple(other for other in seats(players) if other != seat)
    same_game = match.preferences(scene.preferences)
    # A level that somebody has chosen holds, but not for a learner's first game.
    was_chosen = match.computers or match.level != Preferences().level
    level = match.level if was_chosen and not ends_course else LEVELS[0]
    yield ForThisVisit(replace(same_game, players=players, computers=computers, level=level))
    yield Accompany(seat, ends_course)
    yield NewGame(match.names)
