"""Checks a game's rules and its computer player, by playing at random."""

import pickle
from collections.abc import Iterator
from dataclasses import fields
from enum import StrEnum
from random import Random

from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.match import Match
from tactiboard.games import Budget, Face, Move, Position, Refusal, cells
from tactiboard.games.checks import faults_of_position
from tactiboard.games.moves import layings, with_bonus
from tactiboard.model.preferences import LEVELS
from tactiboard.opponent.hints import find_hint
from tactiboard.opponent.question import PackedPosition
from tactiboard.opponent.search import choose_move
from tactiboard.testing._game_words import faults_of_phrase

_MOST_MOVES = 500
_SEARCH_NODES = 200
_CLOSER_LOOK_EVERY = 8  # Moves. Trying every face in every cell is slow.


def faults_of_rules(match: Match, random: Random) -> Iterator[str]:
    """Plays the match to its end. Take only the first fault, since later checks rely on earlier."""
    game = match.setup.game
    yield from faults_of_position(match.position, made_by="start")
    if (area := match.position.area) > max(game.usual_size, match.setup.size):
        yield f"`area` is {area}, which is more than the game's `usual_size`"
    while not (position := match.position).over:
        if len(match.moves) == _MOST_MOVES:
            yield f"a random game has not ended after {_MOST_MOVES} moves"
        spare = sorted(position.spare.elements(), key=str)
        drawn = tuple(random.sample(spare, min(position.draws, len(spare))))
        if not (moves := layings(position, drawn)):
            yield "the game is not over and the mover has no move"
        if len(match.moves) % _CLOSER_LOOK_EVERY == 1:
            yield from _faults_of_refusals(match)
            yield from _faults_of_the_computer(match, drawn)
        laying = random.choice(moves)
        yield from _faults_of_move(match, random.choice([laying, *with_bonus(position, laying)]))
    yield from faults_of_phrase(game, position.ending(), made_by="ending")
    if _state(Match.restore(match.record()).position) != _state(position):
        yield "a saved game comes back as another position"


def _faults_of_move(match: Match, move: Move) -> Iterator[str]:
    """Plays the move."""
    position = match.position
    before = _state(position)
    match.play(move)
    if _state(position) != before:
        yield "`after` changes the position that it is called on"
    yield from faults_of_position(match.position, made_by="after")
    if match.position.board.get(move.cell) != move.face:
        yield "`after` does not put the tile on the board"
    for item in match.position.news:
        if item.mission not in position.setup.game.cards:
            yield f"`news` has the mission {item.mission}, which is not among the game's `cards`"


def _state(position: Position) -> str:
    return repr([getattr(position, each.name) for each in fields(position) if each.name != "setup"])


def _faults_of_refusals(match: Match) -> Iterator[str]:
    """Tries every spare tile, each way round, on every free cell of the board."""
    position, game = match.position, match.setup.game
    listed = {(cell, game.piece(face) or face) for cell, face, _ in position.placements()}
    faces = [face for design in position.spare for face in design.rotations()]
    free = [cell for cell in cells(match.setup.size) if cell not in position.board]
    refusals = {}
    for move in (Move(cell, face) for cell in free for face in faces):
        refusal = position.refusal(move)
        if refusal and not isinstance(refusal, Refusal):
            yield f"`refusal` returns {refusal!r}, which is neither a Refusal nor None"
        if bool(refusal) == ((move.cell, game.piece(move.face) or move.face) in listed):
            yield (
                f"`refusal` and `placements` disagree about {move}; "
                "it must refuse every cell outside `area` and every tile outside `tray`"
            )
        if refusal:
            refusals[refusal.reason, refusal.clash, *(refusal.values or ())] = refusal
    for refusal in refusals.values():
        if not isinstance(refusal.reason, StrEnum):
            yield f"the reason {refusal.reason!r} is not a member of a StrEnum"
        if refusal.reason not in list(game.reasons):
            yield f"the reason {refusal.reason} is not among the game's `reasons`"
        why = Announcer(match).why(refusal, position.mover)
        yield from faults_of_phrase(game, why, made_by="refusal")


def _faults_of_the_computer(match: Match, drawn: tuple[Face, ...]) -> Iterator[str]:
    """It is given the position as its process would get it: pickled, and without secrets."""
    sent = pickle.loads(pickle.dumps(PackedPosition.of(match.position))).unpacked()
    for level in LEVELS:
        move = choose_move(sent, drawn, level, nodes=_SEARCH_NODES)
        if not isinstance(move, Move) or not match.allows(move):
            yield f"the computer at level {level} plays {move}, which is against the rules"
    hint = Move.parse(find_hint(sent, drawn, lambda: Budget(nodes=_SEARCH_NODES)).move)
    if not match.allows(hint):
        yield f"the hint is {hint}, which is against the rules"
    if merit := match.position.merit(hint):
        yield from faults_of_phrase(match.setup.game, merit, made_by="merit")
