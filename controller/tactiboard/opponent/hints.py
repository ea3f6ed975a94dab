"""Finds a good move for a person, and the reason for it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from tactiboard.games.budget import Budget
from tactiboard.games.moves import has_luck, nearest, without_secrets
from tactiboard.games.position import State
from tactiboard.games.strategy import strategy_for
from tactiboard.model.analysis import Hint, Why
from tactiboard.model.notation import AnyMove, Face
from tactiboard.opponent.solver import Solver


def find_hint(position: State, drawn: tuple[Face, ...], budget: Callable[[], Budget]) -> Hint:
    """The strategy's move, unless the solver proves more. Each of the two gets a new `budget`.

    A hint is said aloud, so it is the same whatever secret cards anybody holds.
    """
    position, seat = without_secrets(position, keep_own=False), position.mover
    if position.secret:
        position = _with_every_card(position)
    # The first of equally good moves is taken, so those nearest the centre come first.
    moves = nearest(position.plain_moves(drawn), position)
    move = strategy_for(position).best(moves, budget())
    after = position.after(move)
    made = next((str(done.mission) for done in after.completed if done.seat == seat), "")
    if position.secret:
        return Hint(str(move), Why.MAY_SCORE if made else Why.BEST, made)
    if after.winner == seat:
        return Hint(str(move), Why.WINS, made)
    scores = position.tells_scores and after.scores.get(seat, 0) > position.scores.get(seat, 0)
    hint = Hint(str(move), Why.SCORES if scores else Why.BEST, made)
    if not has_luck(position):
        with suppress(TimeoutError):
            proved = _proved(position, [move, *moves], Solver(budget()))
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


def _proved(position: State, moves: list[AnyMove], solver: Solver) -> Hint:
    """The first of the moves that wins, or else the first that does not lose at once."""
    if win := next(solver.winning(position, moves), None):
        return Hint(str(win), Why.WINS)
    safe = next((move for move in moves if solver.is_safe(position, move)), None)
    if not safe:
        return Hint(str(moves[0]), Why.LAST_HOPE)
    after = position.after(safe)
    if solver.wins(after, position.mover, 1):
        return Hint(str(safe), Why.WINS_NEXT)
    return Hint(str(safe), Why.BLOCKS if solver.is_threatened(position) else Why.BEST)
