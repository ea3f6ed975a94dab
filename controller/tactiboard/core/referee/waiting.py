"""What the table waits for. DONE, ASK, reminders, the room and the console all read it here."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from tactiboard.core.referee import setting_up
from tactiboard.core.referee.announcer import Announcer, Decline
from tactiboard.core.referee.steps import Fix, Step, directions, further_steps, remedy
from tactiboard.core.referee.undo import TakeBackRequest
from tactiboard.games.trial import Laid, Trial
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import AnyMove, Changes, Seat
from tactiboard.model.questions import Question


class Need(Enum):
    """The kinds of thing that the table waits for."""

    SET_UP = auto()
    MOVE = auto()
    REST_OF_MOVE = auto()
    NAME = auto()  # Of a tile that the sensors and the rules leave open.
    CORRECTION = auto()  # Of a refused move.
    DONE = auto()
    REPAIR = auto()
    CONSENT = auto()  # To taking moves back.
    NEW_GAME = auto()
    # In the turn of an absent player.
    DRAW = auto()
    THEIR_CHOICE = auto()
    LAYING = auto()
    GO_AHEAD = auto()  # For a computer whose move has been taken back.


@dataclass(frozen=True)
class Waiting:
    """One need, with what it takes to ask for it or to draw it."""

    need: Need
    trial: Trial = field(default_factory=Trial)
    is_for_absent: bool = False
    step: Step | None = None  # Of a repair.
    is_overdue: bool = False  # The step has been asked for. Until then it only holds up DONE.
    left: Changes = field(default_factory=dict)  # Of the move on trial.
    wanted: AnyMove | None = None  # An absent player's move.
    draws: int = 0  # Tiles that are still to be drawn for them.
    take_back: TakeBackRequest | None = None
    request: Message | None = None  # An open one from the distant table, or else its state.

    @property
    def refused(self) -> Laid | None:
        """What stands in the way of the mover's DONE. An absent player's tile is only corrected."""
        is_judged = not self.is_for_absent and self.need is not Need.NEW_GAME
        return next(iter(self.trial.refused), None) if is_judged else None

    def prompt(self, announcer: Announcer, kind: Kind, seat: Seat | None = None) -> Message:
        """Asks for what is needed: whoever can give it, or else that seat."""
        position = announcer.match.position
        to = (seat,) if seat else announcer.everybody
        who = announcer.who(position.mover)
        source = _source(announcer)

        def told(cue: Cue, *said: Phrase, numbers: tuple[int, ...] = ()) -> Message:
            listeners = to if self.need in (Need.REPAIR, Need.NEW_GAME) else announcer.hands
            return Message(kind, cue, listeners, said, {}, numbers, waits=True, subject="trial")

        match self.need:
            case Need.CONSENT if self.take_back:
                return self.request or self.take_back.message(announcer)
            case Need.SET_UP:
                return replace(setting_up.directions(announcer), kind=kind)
            case Need.NEW_GAME:
                return told(Cue.MENU, announcer.by_board("remind.over"), numbers=Question.GAME_OVER)
            case Need.REPAIR if step := self.step:
                cue = Cue.UNSEATED if step.fix is Fix.PRESS_IN else Cue.REPAIR
                return told(cue, *remedy(announcer, step, to), numbers=announcer.numbers(step.cell))
            case Need.DRAW:
                said = announcer.by_board("computer.draw", count=self.draws)
                return told(Cue.LAY, said, numbers=(self.draws,))
            case Need.THEIR_CHOICE | Need.GO_AHEAD:
                state = "waits" if self.need is Need.GO_AHEAD else "thinking"
                return told(Cue.LAY, Phrase(f"{source}.{state}", who=who), numbers=(0,))
            case Need.LAYING | Need.REST_OF_MOVE if self.left and not self.trial.advice:
                steps, numbers = further_steps(announcer, self.left)
                return told(Cue.LAY, *steps, numbers=numbers)
            case Need.LAYING if self.wanted:
                return directions(announcer, self.wanted, kind)
            case Need.REST_OF_MOVE if self.trial.advice:
                return told(Cue.NO, self.trial.advice)
            case Need.CORRECTION if laid := self.refused:
                advice = () if seat else _advice(announcer, laid, is_first=laid is self.trial.first)
                return told(Cue.NO, *announcer.objection(laid, seat or position.mover), *advice)
            case Need.NAME:
                return told(
                    Cue.NO,
                    Phrase("unnamed")
                    if announcer.has_pad
                    else announcer.by_buttons("unnamed.buttons"),
                )
            case Need.DONE if self.is_for_absent:
                return told(Cue.FITS, Phrase(f"{source}.in-place", who=who))
            case Need.DONE:
                key = "remind.done" if announcer.shape.has_boxes else "remind.confirm"
                return told(Cue.TURN, announcer.about(key, self.trial.moves[0], who=who))
        if not announcer.shape.has_sensors:
            return told(Cue.TURN, Phrase("turn", who=who), announcer.how_to_type())
        if not position.tray():
            return told(Cue.TURN, Phrase("remind.move", who=who))
        key = ("remind.lay", "remind.draw", "remind.double-draw")[min(position.draws, 2)]
        return told(Cue.TURN, announcer.by_board(key, who=who))

    def declined(self, announcer: Announcer, seat: Seat) -> list[Message]:
        """Why that seat's DONE plays nothing, or nothing if it does play."""
        position = announcer.match.position

        def because(reason: Decline, *why: Phrase) -> list[Message]:
            said = why or self.prompt(announcer, Kind.GUIDE, seat).phrases
            return [announcer.declined(seat, reason, *said)]

        if position.over:
            return because(Decline.NOT_YOUR_TURN, Phrase("declined.over"))
        if seat != position.mover and not self.is_for_absent:
            said = Phrase("declined.not-your-turn"), announcer.what_follows()
            return because(Decline.NOT_YOUR_TURN, *said)
        match self.need:
            case Need.DONE:
                return []
            case Need.MOVE if laid := self.trial.suspected:
                return because(
                    Decline.REFUSED, *announcer.objection(laid, seat), Phrase("move.put-both-back")
                )
            case Need.MOVE if not announcer.shape.has_sensors:
                return because(Decline.NO_TILE, announcer.how_to_type())
            case Need.MOVE if position.tray():
                return because(Decline.NO_TILE, announcer.by_board("declined.no-tile"))
            case Need.MOVE:
                return because(Decline.NO_TILE, Phrase("declined.no-move"))
            case Need.REST_OF_MOVE if not self.trial.advice:
                rest = self.prompt(announcer, Kind.GUIDE, seat).phrases
                return because(Decline.REPAIR, Phrase("declined.unfinished"), *rest)
            case Need.CORRECTION | Need.NAME:
                return because(Decline.REFUSED)
            case Need.THEIR_CHOICE if announcer.match.partnership:
                return because(Decline.NOT_YOUR_TURN)
            case Need.DRAW | Need.THEIR_CHOICE | Need.LAYING:
                reason = Decline.REFUSED if self.wanted and self.trial.laid else Decline.NO_TILE
                why = Phrase(f"declined.{_source(announcer)}", who=announcer.who(position.mover))
                return [*because(reason, why), self.prompt(announcer, Kind.GUIDE)]
        is_askew = self.step and self.step.fix is Fix.PRESS_IN
        return because(Decline.UNSEATED if is_askew else Decline.REPAIR)


def _source(announcer: Announcer) -> str:
    return "distant" if announcer.match.partnership else "computer"


def _advice(announcer: Announcer, laid: Laid, *, is_first: bool) -> tuple[Phrase, ...]:
    """The smallest change that would make a refused piece legal."""
    position = announcer.match.position
    if not announcer.shape.has_sensors:
        return (announcer.by_keys("type.another"),)
    if laid.origin:
        return (Phrase("remind.put-back", cell=laid.origin),)
    if not is_first:  # Its refusal says what to do.
        return ()
    if not announcer.shape.senses_cells:
        return (Phrase("remind.refused.pad"),)
    moves = position.plain_moves((laid.face,))
    cells = {move.cell for move in moves}
    if not cells or laid.cell in cells:
        return (Phrase("remind.refused" if cells else "remind.other-tile", cell=laid.cell),)
    touches = [any(position.neighbours(cell)) for cell in (laid.cell, *cells)]
    return (
        Phrase("remind.next-to" if all(touches[1:]) and not touches[0] else "remind.other-cell"),
    )
