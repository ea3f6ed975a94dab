"""Checks a game's rules and its computer player, by playing at random."""

import pickle
from collections.abc import Iterable, Iterator
from dataclasses import fields
from enum import StrEnum
from random import Random

from tactiboard.core.referee.announcer import Announcer
from tactiboard.games import BadInput, Budget, Face, Move, Position, Refusal, State, cells, changed
from tactiboard.games.checks import faults_of_position
from tactiboard.games.match import Match
from tactiboard.games.moves import legal_variations, mistake, tried
from tactiboard.games.trial import TableReason
from tactiboard.model.analysis import FindHint
from tactiboard.model.distant import LONGEST_MOVE, MOST_MOVES
from tactiboard.model.notation import AnyMove
from tactiboard.model.preferences import LEVELS
from tactiboard.opponent.hints import find_hint
from tactiboard.opponent.question import PackedPosition
from tactiboard.opponent.search import choose_move
from tactiboard.testing._game_words import faults_of_phrase

_SEARCH_NODES = 200
_CLOSER_LOOK_EVERY = 8  # Moves. Trying every face in every cell is slow.


def faults_of_rules(match: Match, random: Random) -> Iterator[str]:
    """Plays the match to its end. Take only the first fault, since later checks rely on earlier."""
    game = match.setup.game
    yield from faults_of_position(match.position, made_by="start")
    if (area := match.position.area) > max(game.usual_size, match.setup.size):
        yield f"`area` is {area}, which is more than the game's `usual_size`"
    while not (position := match.position).over:
        if len(match.moves) == MOST_MOVES:
            yield f"a random game has not ended after {MOST_MOVES} moves"
        spare = sorted(position.spare.elements(), key=str)
        drawn = tuple(random.sample(spare, min(position.draws, len(spare))))
        if not (moves := position.plain_moves(drawn)):
            yield "the game is not over and the mover has no move"
        if len(match.moves) % _CLOSER_LOOK_EVERY == 1:
            if isinstance(position, Position):
                yield from _faults_of_refusals(match, position)
            else:
                yield from _faults_of_legal_moves(match)
            yield from _faults_of_the_computer(match, drawn)
        laying = random.choice(moves)
        yield from _faults_of_move(
            match, random.choice([laying, *legal_variations(position, laying)])
        )
    yield from faults_of_phrase(game, position.ending(), made_by="ending")
    if _state(Match.restore(match.record()).position) != _state(position):
        yield "a saved game comes back as another position"


def _faults_of_legal_moves(match: Match) -> Iterator[str]:
    """Each must have a notation of its own, and be recognised when its changes are made."""
    position = match.position
    moves = list(position.legal_moves())
    if len(set(map(str, moves))) < len(moves):
        yield "two legal moves have the same notation"
    for move in moves:
        if not 0 < len(str(move)) <= LONGEST_MOVE:
            yield f"the notation {str(move)!r} must have 1 to {LONGEST_MOVE} characters"
        trial = tried(position, move.changes)
        if not (trial.is_whole and move in trial.moves):
            yield f"`interpret` does not recognise {move}"
        if wrong := mistake(position, move):
            refusals = (laid.refusal for laid in tried(position, wrong.changes).refused)
            yield from _faults_of_reasons(match, filter(None, refusals))
        for said in position.summary(move, "Ana"):
            yield from faults_of_phrase(match.setup.game, said, made_by="summary")


def _faults_of_move(match: Match, move: AnyMove) -> Iterator[str]:
    """Plays the move."""
    position = match.position
    before = _state(position)
    match.play(move)
    if _state(position) != before:
        yield "`after` changes the position that it is called on"
    yield from faults_of_position(match.position, made_by="after")
    if match.position.board.get(move.cell) != move.face:
        yield "`after` does not put the tile on the board"
    elif match.position.board != changed(position.board, position.changes(move)):
        yield f"`after` does not leave the board as the changes of {move} do"
    for item in match.position.news:
        if item.mission not in position.setup.game.cards:
            yield f"`news` has the mission {item.mission}, which is not among the game's `cards`"


def _state(position: State) -> str:
    return repr([getattr(position, each.name) for each in fields(position) if each.name != "setup"])


def _faults_of_refusals(match: Match, position: Position) -> Iterator[str]:
    """Tries every spare tile, each way round, on every free cell of the board."""
    game = match.setup.game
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
    yield from _faults_of_reasons(match, refusals.values())


def _faults_of_reasons(match: Match, refusals: Iterable[Refusal]) -> Iterator[str]:
    position, game = match.position, match.setup.game
    for refusal in refusals:
        if not isinstance(refusal.reason, StrEnum):
            yield f"the reason {refusal.reason!r} is not a member of a StrEnum"
        if refusal.reason not in (*game.reasons, *TableReason):
            yield f"the reason {refusal.reason} is not among the game's `reasons`"
        why = Announcer(match).why(refusal, position.mover)
        yield from faults_of_phrase(game, why, made_by="refusal")


def _faults_of_the_computer(match: Match, drawn: tuple[Face, ...]) -> Iterator[str]:
    """It is given the position as its process would get it: pickled, and without secrets."""
    sent = pickle.loads(pickle.dumps(PackedPosition.of(match.position))).unpacked()
    for level in LEVELS:
        move = choose_move(sent, drawn, level, nodes=_SEARCH_NODES)
        if not isinstance(move, AnyMove) or not match.position.allows(move):
            yield f"the computer at level {level} plays {move}, which is against the rules"
    text = find_hint(sent, FindHint(drawn), lambda: Budget(nodes=_SEARCH_NODES)).move
    try:
        hint = match.position.parse(text)
    except BadInput:
        yield f"the hint is {text}, which is against the rules"
        return
    if merit := match.position.merit(hint):
        yield from faults_of_phrase(match.setup.game, merit, made_by="merit")
