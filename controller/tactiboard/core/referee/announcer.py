"""The referee's messages: who is told what, with which cue and which numbers."""

from enum import StrEnum

from tactiboard.core.referee.match import Match
from tactiboard.games.game import Completed, Dealt, Refusal
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Bonus, Cell, Change, Face, Mission, Move, Seat, Side

# The quarter turns clockwise from seat 1 to each seat. Two players sit face to face.
_SEATING = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


class TableReason(StrEnum):
    """Reasons for refusal that belong to no game."""

    ONE_AT_A_TIME = "one-at-a-time"


class Decline(StrEnum):
    """Why a DONE played nothing."""

    NOT_YOUR_TURN = "not-your-turn"
    NO_TILE = "no-tile"
    REFUSED = "refused"
    UNSEATED = "unseated"
    REPAIR = "repair"


def cell_numbers(cell: Cell) -> tuple[int, ...]:
    return cell.column + 1, cell.row + 1


def change_facts(change: Change | None) -> dict[str, object]:
    if change and change.face:
        return {"turned": change.cell, "turned_face": change.face}
    return {"removed": change.cell} if change else {}


def reason_number(reason: StrEnum) -> int:
    return list(type(reason)).index(reason) + (10 if isinstance(reason, TableReason) else 1)


class Announcer:
    """Makes the messages of one match."""

    def __init__(self, match: Match) -> None:
        self.match = match

    @property
    def everybody(self) -> tuple[Seat, ...]:
        return self.match.people

    @property
    def hands(self) -> tuple[Seat, ...]:
        """Who lays the next tile: the mover, or anybody on behalf of a computer."""
        mover = self.match.position.mover
        return self.everybody if mover in self.match.absent else (mover,)

    # Parts of messages.

    def who(self, seat: Seat) -> Phrase | str:
        computers = self.match.computers
        if seat in computers:
            return Phrase("who.computers" if computers[1:] else "who.computer", seat=seat)
        return self.match.name(seat) or Phrase("who.player", seat=seat)

    def quarters(self, seat: Seat) -> int:
        """Somebody at a seat that is not in the game is taken to stand beside seat 1."""
        seating = _SEATING.get(self.match.setup.players, ())
        return seating[seat - 1] if seat <= len(seating) else 0

    def as_seen(self, face: Face, to: tuple[Seat, ...]) -> Face:
        return face.turned(-self.quarters(to[0]))

    def piece(self, face: Face) -> Phrase | None:
        """What the game calls this face, if there are others that it does not tell from it."""
        piece = self.match.setup.game.piece(face)
        return Phrase(f"piece.{piece}") if piece else None

    def described(self, face: Face) -> Phrase | Face:
        """For the blank of a phrase, as the first of the players feels it."""
        return self.piece(face) or self.as_seen(face, self.everybody)

    @property
    def facing(self) -> int:
        """The side from which `described` and `towards` speak."""
        return self.quarters(self.everybody[0])

    def towards(self, side: Side) -> Phrase:
        return Phrase(f"towards.{self.side(side, self.everybody[0]).name.lower()}")

    def tile(self, face: Face, to: tuple[Seat, ...], *, exact: bool = False) -> Phrase:
        """A face as it lies before the first listener, who is named if there are several.

        Unless that very tile is needed, the name of its piece is enough.
        """
        if not exact and (piece := self.piece(face)):
            return Phrase("tile", face=piece)
        seen, facing = self.as_seen(face, to), self.quarters(to[0])
        if to[1:]:
            return Phrase("tile.seen-by", face=seen, who=self.who(to[0]), facing=facing)
        return Phrase("tile", face=seen, facing=facing)

    def face_numbers(
        self, face: Face, to: tuple[Seat, ...], *, exact: bool = False
    ) -> tuple[int, ...]:
        if not exact and (piece := self.match.setup.game.piece(face)):
            return (list(type(piece)).index(piece) + 1,)
        marks = self.as_seen(face, to).marks
        numbers = tuple(self.match.setup.game.marks.index(mark) + 1 for mark in marks)
        return (*numbers, list(Bonus).index(face.bonus) + 1) if face.bonus else numbers

    def mission_numbers(self, mission: Mission) -> tuple[int, ...]:
        return tuple(place + 1 for _, place in self.match.setup.game.card_code(mission))

    def side(self, side: Side, seat: Seat) -> Side:
        return Side((side - self.quarters(seat)) % 4)

    def why(self, refusal: Refusal, seat: Seat) -> Phrase:
        key, values = f"reason.{refusal.reason}", refusal.values or {}
        if not (clash := refusal.clash):
            return Phrase(key, **values)
        marks = {"mark": Phrase(f"mark.{clash.mark}"), "against": Phrase(f"mark.{clash.against}")}
        side, facing = self.side(clash.side, seat), self.quarters(seat)
        return Phrase(key, side=side, facing=facing, **marks, **values)

    def move_made(self, seat: Seat, move: Move) -> tuple[Phrase, ...]:
        played = Phrase("played", who=self.who(seat), cell=move.cell)
        if not move.change:
            return (played,)
        key = "played.turned" if move.change.face else "played.removed"
        return played, Phrase(key, cell=move.change.cell)

    def completion(self, done: Completed) -> Phrase:
        key = "mission" if self.match.position.cards_dealt else "point"
        return Phrase(key, who=self.who(done.seat), mission=done.mission, cells=done.cells)

    def ending(self) -> Phrase:
        if (partnership := self.match.partnership) and partnership.given_up_by:
            return Phrase("distant.given-up", who=self.who(Seat(partnership.given_up_by)))
        return self.match.position.ending()

    def what_follows(self) -> Phrase:
        position = self.match.position
        if not position.over:
            return Phrase("to-move", who=self.who(position.mover))
        if position.winner is None:
            return Phrase("over.draw")
        return Phrase("over.won", who=self.who(position.winner))

    # Verdicts.

    def shown(self, face: Face) -> Message:
        return Message(Kind.SHOWN, Cue.TAKEN, self.hands, (Phrase("shown"),), {"face": face})

    def fits(self, move: Move, *then: Phrase) -> Message:
        facts = {"cell": move.cell, "face": move.face}
        covers = move.cell in self.match.position.board
        said = Phrase("fits.cover" if covers else "fits", cell=move.cell)
        return Message(Kind.FITS, Cue.FITS, self.hands, (said, *then), facts, topic="trial")

    def refused(self, cell: Cell, face: Face, refusal: Refusal) -> Message:
        facts = {"cell": cell, "face": face, "reason": refusal.reason}
        to, said = self.hands, [Phrase("refused", cell=cell), self.why(refusal, self.hands[0])]
        owner = self.match.owner(face)
        if owner and owner in self.everybody and owner not in to:
            # It may well be its owner who has laid it, out of turn.
            to, said = (*to, owner), [*said, self.what_follows()]
        return Message(Kind.REFUSED, Cue.NO, to, tuple(said), facts, topic="trial")

    def removed(self, cell: Cell) -> Message:
        """For somebody who had only lifted a tile to read it, and now puts it back."""
        bonus_cell = self.match.moves[-1].cell
        said = Phrase("removed", cell=cell), Phrase("removed.undo", cell=bonus_cell)
        numbers = cell_numbers(cell)
        return self.public(
            Kind.REMOVED, Cue.BONUS, *said, numbers=numbers, waits=False, topic="trial", cell=cell
        )

    def unnamed(self, cell: Cell) -> Message:
        return Message(Kind.UNNAMED, Cue.NO, self.hands, (Phrase("unnamed"),), {"cell": cell})

    def bonus_offered(self, bonus: Bonus) -> Message:
        said, number = Phrase(f"bonus.{bonus}.offered"), list(Bonus).index(bonus) + 1
        facts = {"bonus": bonus}
        return Message(Kind.BONUS, Cue.BONUS, self.hands, (said,), facts, (number,), waits=True)

    def bonus_used(self, change: Change | None, *, waits: bool) -> Message:
        """Names the tile that a bonus takes, or says that it now takes none."""
        cell, face = change or (None, None)
        key = "bonus.turned" if face else "bonus.removed" if cell else "bonus.unused"
        return Message(
            Kind.TARGET,
            Cue.BONUS,
            self.hands,
            (Phrase(key, cell=cell),),
            {"cell": cell, "face": face},
            cell_numbers(cell) if cell else (0,),
            waits=waits,
            topic="trial",
        )

    def declined(self, seat: Seat, reason: Decline, *why: Phrase) -> Message:
        return Message(Kind.DECLINED, Cue.NO, (seat,), why, {"seat": seat, "reason": reason})

    # News of the game.

    def ready(self) -> Message:
        said = Phrase("ready", game=Phrase(f"game.{self.match.setup.game.name}"))
        # Its topic lets a verdict replace it: whoever has laid a tile knows that the table is on.
        return self.public(Kind.READY, Cue.READY, said, topic="trial")

    def played(self, seat: Seat, move: Move) -> Message:
        facts: dict[str, object] = {"seat": seat, "cell": move.cell, "face": move.face}
        facts |= change_facts(move.change)
        # The others' motors stay free, so that "your turn" comes at once.
        felt = dict.fromkeys(self.everybody if seat in self.match.absent else [seat], Cue.TAKEN)
        said = self.move_made(seat, move)
        return Message(
            Kind.PLAYED, Cue.TAKEN, self.everybody, said, facts, topic="trial", felt=felt
        )

    def news(self, item: Completed | Dealt) -> Message:
        seat = item.seat
        facts: dict[str, object] = {"seat": seat, "mission": item.mission}
        if isinstance(item, Completed):
            return Message(
                Kind.MISSION,
                Cue.MISSION,
                self.everybody,
                (self.completion(item),),
                facts | {"cells": item.cells},
                cell_numbers(item.cells[0]) + self.mission_numbers(item.mission),
                waits=True,
                felt=dict.fromkeys(self.everybody, Cue.SCORED) | {seat: Cue.MISSION},
            )
        secret = self.match.position.secret
        return Message(
            Kind.DEALT,
            Cue.CARDS,
            (seat,) if secret else self.everybody,
            (Phrase("dealt", who=self.who(seat), mission=item.mission),),
            facts,
            private=secret,
            plays_alone=self.everybody == (seat,),
            waits=True,
            topic=f"dealt {seat}",
            felt={seat: Cue.CARDS},
        )

    def scores_changed(self) -> list[Message]:
        """For the seats whose points the last move changed, unless a mission has told it."""
        before, now = self.match.positions[-2:]
        told = {item.seat for item in now.completed}
        return [
            Message(
                Kind.SCORE,
                Cue.SCORED,
                self.everybody,
                (Phrase("score", who=self.who(seat), count=score),),
                {"seat": seat, "score": score},
                waits=True,
                felt=dict.fromkeys(self.everybody, Cue.SCORED) | {seat: Cue.MISSION},
            )
            for seat, score in now.scores.items()
            if score != before.scores.get(seat, 0) and seat not in told
        ]

    def turn_or_result(self) -> Message:
        position = self.match.position
        if not position.over:
            mover = position.mover
            key = "turn" if position.board else "turn.first"
            if mover in self.match.absent:
                key = "to-move"
            elif position.draws > 1:
                key = "turn.double-draw"
            said = (Phrase(key, who=self.who(mover)),)
            return Message(
                Kind.TURN, Cue.TURN, (mover,), said, {"seat": mover}, waits=True, topic="turn"
            )
        winner = position.winner
        felt = dict.fromkeys(self.everybody, Cue.LOST if winner else Cue.DRAW)
        if winner:
            felt[winner] = Cue.WON
        return Message(
            Kind.OVER,
            Cue.DRAW if not winner else Cue.WON if winner in self.everybody else Cue.LOST,
            self.everybody,
            (self.ending(), self.what_follows()),
            {"winner": winner},
            waits=True,
            topic="turn",
            felt=felt,
        )

    def take_back_asked(self, seat: Seat) -> Message:
        key = "take-back.asked" if self.everybody[1:] else "take-back.sure"
        said = Phrase(key, who=self.who(seat))
        return self.public(
            Kind.TAKE_BACK, Cue.TAKE_BACK, said, waits=False, topic="repair", seat=seat
        )

    def public(
        self,
        kind: Kind,
        cue: Cue,
        *said: Phrase,
        numbers: tuple[int, ...] = (),
        waits: bool = True,
        topic: str | None = None,
        **facts: object,
    ) -> Message:
        """Anything that everybody is told alike."""
        return Message(kind, cue, self.everybody, said, facts, numbers, waits=waits, topic=topic)
