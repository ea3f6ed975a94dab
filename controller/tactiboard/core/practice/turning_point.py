"""Tells the move on which a finished game turned."""

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.dialogues.dialogue import Asking, finding_of, tell
from tactiboard.core.dialogues.lesson import Left
from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.scene import Scene
from tactiboard.games.match import Match
from tactiboard.games.moves import has_luck
from tactiboard.games.position import State
from tactiboard.model.analysis import Finding, FindTurningPoint, Turn, TurningPoint
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import AnyMove, Seat


def lasting_lead(match: Match) -> TurningPoint | None:
    """With luck in a game, the move since which the winner has been ahead. It needs no search."""
    winner, found = match.position.winner, None
    for number, position in reversed(list(enumerate(match.positions))):
        others = [score for seat, score in position.scores.items() if seat != winner]
        if not (winner and number and others and position.scores[winner] > max(others)):
            break
        found = TurningPoint(number, Turn.LEAD)
    return found


def find(scene: Scene) -> Asking[TurningPoint | None]:
    """For a dialogue. Raises Left on MENU."""
    match = scene.match
    if has_luck(match.positions[0]):
        return lasting_lead(match)
    yield (thinking := tell(scene, Kind.CHOSEN, Cue.TAKEN, Phrase("hint.thinking")))
    wanted = FindTurningPoint(match.position.by_sides.winner)
    if not (answer := (yield from finding_of(wanted, thinking))):
        raise Left
    return _of_this_game(match, answer.finding)


def messages(
    announcer: Announcer, finding: Finding | None, listener: Seat | None = None
) -> list[Message]:
    """One message, or none if no single move decided the game.

    With no `listener` it is for everybody, and a tile is described as its player would feel it.
    """
    match = announcer.match
    if not (found := _of_this_game(match, finding)):
        return []
    move, before = match.moves[found.number - 1], match.positions[found.number - 1]
    mover, cell = before.mover, move.cell
    to = (listener,) if listener else announcer.everybody
    # Against a move that nothing could stop, the better one had to come a move earlier.
    chance = match.positions[found.number - 2] if found.turn is Turn.UNSTOPPABLE else before
    better = chance.parse(found.better) if found.better else None
    said = [
        Phrase("turned", n=before.move_number(found.number - 1)),
        before.summary(move, announcer.who(mover))[0],
    ]
    numbers: tuple[int, ...] = (Answer.TURNING_POINT.value, list(Turn).index(found.turn) + 1)
    numbers += announcer.numbers(*filter(None, (move.origin, cell)))
    facts = {"move": found.number, "seat": mover, "cell": cell, "turn": found.turn}
    facts |= {"better": better and better.cell, "better_face": better and better.face}
    if found.turn is Turn.UNSTOPPABLE or not better:
        winner = announcer.who(match.position.winner or mover)
        said.append(Phrase(f"turned.{found.turn}", who=winner))
    if better:
        key = "turned.earlier" if found.turn is Turn.UNSTOPPABLE else f"turned.{found.turn}"
        its_player_first = tuple(sorted(to, key=lambda seat: seat != chance.mover))
        words, felt = _better_move(announcer, key, chance, better, its_player_first)
        said, numbers = said + words, numbers + felt
    if match.partnership is None and announcer.manner.preferences.coach:
        said.append(Phrase("turned.try-again"))
    phrases = tuple(said)
    return [
        Message(
            Kind.TURNING_POINT, Cue.ANSWER, to, phrases, facts, numbers, waits=True, subject="trial"
        )
    ]


def _of_this_game(match: Match, finding: Finding | None) -> TurningPoint | None:
    if isinstance(finding, TurningPoint) and 1 <= finding.number <= len(match.moves):
        return finding
    return None


def _better_move(
    announcer: Announcer, key: str, before: State, move: AnyMove, to: tuple[Seat, ...]
) -> tuple[list[Phrase], tuple[int, ...]]:
    """In words and in numbers. The tile is named wherever its player had a choice of tiles."""
    numbers = announcer.numbers(*filter(None, (move.origin, move.cell)))
    if move.origin:
        is_chosen = before.board[move.origin] != move.face  # As in a promotion.
    else:
        is_chosen = (
            len({announcer.match.setup.game.piece(m.face) for m in before.plain_moves()}) > 1
        )
        is_chosen |= not announcer.piece(move.face)
    numbers += announcer.face_numbers(move.face, to[0]) if is_chosen else ()
    if described := before.describe(move):
        return [Phrase(f"{key}.move", better=described)], numbers
    if is_chosen:
        return [Phrase(f"{key}.tile", better=move.cell), announcer.tile(move.face, to)], numbers
    return [Phrase(key, better=move.cell)], numbers
