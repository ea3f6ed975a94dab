"""Finds a good move for a person, and the reason for it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from tactiboard.games.budget import Budget
from tactiboard.games.moves import has_luck, nearest, without_secrets
from tactiboard.games.position import State
from tactiboard.games.strategy import strategy_for
from tactiboard.model.analysis import FindHint, Hint, Why
from tactiboard.model.notation import AnyMove
from tactiboard.opponent.solver import Solver


def find_hint(position: State, wanted: FindHint, budget: Callable[[], Budget]) -> Hint:
    """The strategy's move, unless the solver proves more. Each of the two gets a new `budget`.

    A hint is said aloud, so it depends on no secret card, unless the mover plays alone.
    """
    position = without_secrets(position, keep_own=wanted.plays_alone)
    is_guessing = position.secret and not wanted.plays_alone
    if is_guessing:
        position = _with_every_card(position)
    # The first of equally good moves is taken: the one on trial, and then the most central.
    trial = [position.parse(wanted.trial)] if wanted.trial else []
    moves = list(dict.fromkeys(trial + nearest(position.plain_moves(wanted.drawn), position)))
    move = strategy_for(position).best(moves, budget())
    if has_luck(position):
        move = _scoring_most(position, [*trial, move, *moves]) or move
        return _guess(position, move) if is_guessing else _with_reason(position, move)
    hint = _with_reason(position, move)
    with suppress(TimeoutError):
        proved = _proved(position, [move, *moves], trial, Solver(budget()))
        if proved.why is not Why.BEST or proved.move != hint.move:
            return proved
    return hint


def _with_every_card(position: State) -> State:
    """Gives the mover one of each card, so that a move is worth the cards it would complete.

    The scores go back to 0, or those made-up points could seem to win the game.
    """
    cards = tuple(dict.fromkeys(position.setup.game.cards))
    hands = {**position.hands, position.mover: cards}
    return replace(position, hands=hands, scores=dict.fromkeys(position.scores, 0))


def _scoring_most(position: State, moves: list[AnyMove]) -> AnyMove | None:
    """The first that gains the most. A learner is better served by a point than by a chance."""
    strategy = strategy_for(position)
    gains = {move: strategy.standing(position.after(move)) for move in moves}
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > strategy.standing(position) else None


def _mission_made(position: State, after: State) -> str:
    return next((str(done.mission) for done in after.completed if done.seat == position.mover), "")


def _guess(position: State, move: AnyMove) -> Hint:
    made = _mission_made(position, position.after(move))
    return Hint(str(move), Why.MAY_SCORE if made else Why.BEST, made)


def _with_reason(position: State, move: AnyMove) -> Hint:
    after, seat = position.after(move), position.mover
    if after.winner == seat:
        return Hint(str(move), Why.WINS, _mission_made(position, after))
    if position.tells_scores and after.scores.get(seat, 0) > position.scores.get(seat, 0):
        return Hint(str(move), Why.SCORES, _mission_made(position, after))
    prepared = strategy_for(position).prepares(move) if position.hands.get(seat) else None
    return Hint(str(move), Why.BEST, str(prepared or ""))


def _proved(position: State, moves: list[AnyMove], trial: list[AnyMove], solver: Solver) -> Hint:
    """The first of the moves that wins, or else the first that does not lose at once.

    The move on trial is taken instead wherever it is proved to do as much.
    """
    if win := next(solver.winning(position, trial + moves), None):
        return Hint(str(win), Why.WINS)
    safe = next((move for move in moves if solver.is_safe(position, move)), None)
    if not safe:
        return Hint(str((trial + moves)[0]), Why.LAST_HOPE)
    if win := next(solver.winning(position, [*trial, safe], within=2), None):
        return Hint(str(win), Why.WINS_NEXT)
    return Hint(str(safe), Why.BLOCKS if solver.is_threatened(position) else Why.BEST)
