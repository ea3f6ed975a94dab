"""Offers a game with no secrets, where a seat has no way to be told one."""

from dataclasses import replace

import msgspec

from tactiboard.core.dialogues.dialogue import Dialogue, ForThisVisit, back_to_game, next_key, tell
from tactiboard.core.modes import Mode
from tactiboard.core.scene import Scene
from tactiboard.model.events import Key, NewGame
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.questions import Question


def open_variant(scene: Scene) -> str | None:
    """The variant to offer, if one is called for. It is never offered once a move is made."""
    match = scene.match
    if match.moves or not match.position.secret or len(match.people) < 2:
        return None
    if all(map(scene.can_be_told_secrets, match.people)):
        return None
    setup = match.setup
    starts = {v: replace(setup, variants=setup.variants | {v}).start() for v in setup.game.variants}
    return next((v for v, start in starts.items() if start.cards_dealt and not start.secret), None)


def offer_open_missions(scene: Scene, variant: str) -> Dialogue:
    """Its answer is a new deal, so nothing that was dealt as a secret is ever spoken."""
    yield Mode.WELCOME
    match, announcer = scene.match, scene.announcer
    who = tuple(announcer.who(s) for s in match.people if not scene.can_be_told_secrets(s))
    said = Phrase("open.no-channel", who=who), announcer.by_buttons("open.offer")
    yield replace(
        tell(scene, Kind.MENU, Cue.MENU, *said, numbers=Question.OPEN_MISSIONS, item="open"),
        waits=True,
    )
    if (yield from next_key()) is not Key.DONE:
        yield back_to_game(scene)
        return
    now = match.preferences(scene.preferences)
    yield ForThisVisit(msgspec.structs.replace(now, variants=(*now.variants, variant)))
    yield NewGame(match.names)
