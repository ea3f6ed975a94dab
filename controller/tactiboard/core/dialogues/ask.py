"""ASK answers what matters now, and more with each press."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tactiboard.core.dialogues import finding
from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.referee.waiting import Need
from tactiboard.core.scene import Scene
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat

_MOST_TO_COUNT = 20  # More moves than this are just "plenty", to the ear and on the motor.
# The needs whose prompt is the first answer. Repairs and refusals have answers of their own.
_PROMPTED = (Need.CONSENT, Need.REST_OF_MOVE, Need.SET_UP)


def answers(scene: Scene, seat: Seat, advice: Iterable[Message]) -> Iterator[Message]:
    """The most pressing first. None of the public ones uses a secret."""
    position, waiting = scene.position, scene.waiting
    yield from _what_is_awaited(scene, seat)
    if laid := waiting.refused:
        assert laid.refusal
        side = [scene.announcer.side(clash.side, seat) + 1] if (clash := laid.refusal.clash) else []
        said = scene.announcer.objection(laid, seat)
        yield Answer.REFUSAL.to(seat, (laid.refusal.number, *side), *said)
    has_pieces = bool(position.setup.game.pieces)
    if has_pieces and (cell := scene.layout.focus):
        yield from finding.around(scene, seat, cell)
    if scene.match.moves:
        yield finding.move(scene, seat)
    yield _turn(scene, seat)
    if seat in scene.match.people and position.cards_dealt:
        yield from _missions(scene, seat)
    if has_pieces:
        yield from finding.pieces(scene, seat)
    elif face := scene.tile_in_hand:
        said = Phrase("this-tile"), scene.announcer.tile(face, (seat,))
        yield Answer.TILE.to(seat, scene.announcer.face_numbers(face, seat), *said)
    if seat == position.mover and not (position.over or waiting.is_for_absent):
        yield _moves(scene, seat)
    yield from advice
    setup = position.setup
    yield Answer.RULES.to(seat, (), setup.game.goal(setup.variants), *setup.rules)


def _what_is_awaited(scene: Scene, seat: Seat) -> Iterator[Message]:
    waiting, announcer = scene.waiting, scene.announcer

    def again(message: Message) -> Message:
        facts = {"seat": seat, "topic": message.kind}
        return replace(message, kind=Kind.ANSWER, facts=facts, waits=False, subject=None)

    if waiting.request and waiting.need is not Need.CONSENT:
        yield again(waiting.request)
    if waiting.is_overdue and (step := waiting.step):
        belongs = announcer.face_numbers(step.face, seat, exact=True) if step.face else (0,)
        said = waiting.prompt(announcer, Kind.GUIDE, seat).phrases
        yield Answer.BELONGS.to(seat, announcer.numbers(step.cell) + belongs, *said)
    elif waiting.need in _PROMPTED or waiting.is_for_absent:
        yield again(waiting.prompt(announcer, Kind.GUIDE))


def _turn(scene: Scene, seat: Seat) -> Message:
    position = scene.position
    announcer = scene.announcer
    scores = [Phrase("score", who=announcer.who(s), count=n) for s, n in position.scores.items()]
    whose = (0, position.winner or 0) if position.over else (position.mover,)
    return Answer.TURN.to(
        seat, (*whose, *position.scores.values()), announcer.what_follows(), *scores
    )


def _missions(scene: Scene, seat: Seat) -> Iterator[Message]:
    position = scene.position
    game = scene.position.setup.game
    for holder in [seat] if position.secret else position.setup.clockwise_from(seat):
        hand = position.hands[holder]
        key = "hand" if hand else "hand.empty"
        yield Message(
            Kind.MISSIONS,
            Cue.CARDS,
            (seat,),
            (Phrase(key, who=scene.announcer.who(holder), missions=hand),),
            {"seat": holder, "missions": hand},
            secret_rows=tuple(row for card in hand for row in game.card_code(card)),
            private=position.secret,
            plays_alone=scene.announcer.everybody == (holder,),
        )


def _moves(scene: Scene, seat: Seat) -> Message:
    position = scene.position
    moves = position.plain_moves()
    # A tile that is drawn is not the player's to choose, so then only the free cells count.
    free_cells = {move.cell for move in moves} - position.board.keys()
    count = len(free_cells if position.draws else moves)
    said = Phrase("cells-left" if position.draws else "moves-left", count=count)
    if count > _MOST_TO_COUNT and not position.draws:
        said = Phrase("moves-left.many")
    return Answer.MOVES.to(seat, (min(count, _MOST_TO_COUNT),), said)
