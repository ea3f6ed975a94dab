"""Plays a finished game on from its turning point, as a new game that counts in no record."""

from copy import copy

from tactiboard.core.dialogues.dialogue import Dialogue, back_to_game, tell
from tactiboard.core.dialogues.lesson import Left, Lesson
from tactiboard.core.modes import Mode
from tactiboard.core.practice import turning_point
from tactiboard.core.scene import Scene
from tactiboard.games.match import Match
from tactiboard.model.analysis import Turn, TurningPoint
from tactiboard.model.events import ContinueGame
from tactiboard.model.messages import Cue, Kind, Phrase


def may_try_again(match: Match) -> bool:
    return bool(match.position.over and match.moves and not match.partnership)


def try_again(scene: Scene) -> Dialogue:
    """The new game begins only once the board is back, so MENU leaves with nothing changed."""
    yield Mode.ACTIVITY
    try:
        found = yield from turning_point.find(scene)
        again = _rewound(scene.match, found)
        played = len(again.moves)
        said = [] if found else [Phrase("turned.none")]
        said.append(Phrase("try-again", n=again.position.move_number(played)))
        yield tell(scene, Kind.TRY_AGAIN, Cue.UNDONE, *said, move=played + 1)
        lesson = Lesson(scene, scene.presser, Kind.TRY_AGAIN, again)
        yield from lesson.lead_to(again.position.board)
    except Left:
        yield back_to_game(scene)
        return
    missions = [Phrase("try-again.missions")] if again.position.cards_dealt else []
    yield tell(scene, Kind.TRY_AGAIN, Cue.FITS, Phrase("try-again.ready"), *missions)
    yield ContinueGame(None, again.record())


def _rewound(match: Match, found: TurningPoint | None) -> Match:
    """A copy. Before a move that nothing could stop it is too late, so the loser moves again."""
    again = copy(match)
    again.positions, again.moves = list(match.positions), list(match.moves)
    while len(again.moves) >= (found.number if found else len(match.moves)):
        again.take_back()
    if not found or found.turn is Turn.UNSTOPPABLE:
        while again.moves and again.position.mover == match.position.winner:
            again.take_back()
    return again
