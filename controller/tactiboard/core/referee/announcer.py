"""The referee's messages: who is told what, with which cue and which numbers."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tactiboard.boards.kinds import BoardShape
from tactiboard.games.match import Match
from tactiboard.games.position import Completed, State
from tactiboard.games.trial import Laid, Refusal
from tactiboard.model.ending import CLAIMED
from tactiboard.model.messages import Cue, Kind, Message, Phrase, as_you
from tactiboard.model.names import PlayerName
from tactiboard.model.notation import AnyMove, Cell, Face, Seat, Side, quarters_at
from tactiboard.model.preferences import Preferences, Talk

GRACE_MS = 2000
PRESS_DONE = Phrase("press-done")


class Decline(StrEnum):
    """Why a DONE played nothing."""

    NOT_YOUR_TURN = "not-your-turn"
    NO_TILE = "no-tile"
    REFUSED = "refused"
    UNSEATED = "unseated"
    REPAIR = "repair"


class Manner(NamedTuple):
    """How the table allows for the people who are at it."""

    preferences: Preferences = Preferences()
    reading_ms: int = GRACE_MS  # A played tile may be in a hand for so long.
    practised: frozenset[Seat] = frozenset()  # The coach need not tell these to press DONE.


@dataclass
class Announcer:
    """Makes the messages of one match."""

    match: Match
    shape: BoardShape = field(default_factory=BoardShape)
    manner: Manner = field(default_factory=Manner)
    has_pad: bool = False  # One that works.
    gamepads: tuple[Seat, ...] = ()  # The seats that have one, and no digits.
    only: Seat | None = None  # The one listener, as in a lesson.
    kind: Kind | None = None  # What every message of a lesson is given as.
    seated: int | None = None  # The number of players at the table, if the match has another.

    @property
    def everybody(self) -> tuple[Seat, ...]:
        return (self.only,) if self.only else self.match.people

    @property
    def hands(self) -> tuple[Seat, ...]:
        """Who makes the next move: the mover, or anybody on behalf of an absent player."""
        mover = self.match.position.mover
        return self.everybody if self.only or mover in self.match.absent else (mover,)

    @property
    def can_type(self) -> bool:
        return not self.shape.has_boxes and not set(self.hands) <= set(self.gamepads)

    @property
    def all_have_gamepads(self) -> bool:
        return set(self.everybody) <= set(self.gamepads)

    def public(
        self,
        kind: Kind,
        cue: Cue,
        *said: Phrase,
        numbers: tuple[int, ...] = (),
        waits: bool = True,
        subject: str | None = None,
        **facts: object,
    ) -> Message:
        """Anything that everybody is told alike."""
        kind, to = self.kind or kind, self.everybody
        return Message(kind, cue, to, said, facts, numbers, waits=waits, subject=subject)

    # Parts of messages.

    def by_board(self, key: str, /, **values: object) -> Phrase:
        """A phrase that has other words where the cells sense nothing: for a pad, or for keys."""
        if self.shape.senses_cells:
            return Phrase(key, **values)
        if self.shape.has_pad:
            return Phrase(f"{key}.pad", **values)
        return self.by_keys(f"{key}.keys", **values)

    def by_buttons(self, key: str, /, **values: object) -> Phrase:
        """A phrase that names our buttons by their shapes, and has other words for keys."""
        if self.shape.has_boxes:
            return Phrase(key, **values)
        return Phrase(f"{key}.keys.gamepad" if self.all_have_gamepads else f"{key}.keys", **values)

    def by_keys(self, key: str, /, **values: object) -> Phrase:
        """A phrase about typing a move, which has other words for a gamepad."""
        return Phrase(key if self.can_type else f"{key}.gamepad", **values)

    def if_unsensed(self, key: str, typed: Phrase | None = None) -> tuple[Phrase, ...]:
        """How to tell the table what no cell senses: by the pad, or else by typing."""
        if self.shape.senses_cells:
            return ()
        return (Phrase(key) if self.shape.has_pad else typed or self.how_to_type(),)

    def how_to_type(self) -> Phrase:
        position = self.match.position
        if not position.tray():
            return self.by_keys("type.squares" if position.setup.game.squares else "type.piece")
        return self.by_keys("type.cell" if self.piece(position.tray()[0]) else "type.tile")

    def typing(self, move: AnyMove) -> Phrase:
        if not self.can_type:
            return self.how_to_type()
        seen = move.face.turned(-self.quarters(self.only or self.match.position.mover))
        face = None if self.piece(move.face) else seen
        digits = self.match.setup.game.digits(move.origin, move.cell, face=face)
        return Phrase("type.this", digits=", ".join(digits))

    def talk(self, to: tuple[Seat, ...]) -> Talk:
        """One loudspeaker serves them all, so the listener who wants most decides."""
        wanted = {self.manner.preferences.at(seat).talk for seat in to}
        return "full" if "full" in wanted else "brief" if wanted == {"brief"} else "usual"

    def unless_brief(self, to: tuple[Seat, ...], *said: Phrase) -> tuple[Phrase, ...]:
        return () if self.talk(to) == "brief" else said

    def who(self, seat: Seat) -> Phrase | str:
        computers = self.match.computers
        if seat in computers:
            return Phrase("who.computers" if computers[1:] else "who.computer", seat=seat)
        names = {s: self.match.name(s) for s in self.match.setup.seats if s not in computers}
        name = PlayerName.at(seat, names) or Phrase("who.player", seat=seat)
        return as_you(name) if self.match.people == (seat,) else name

    def quarters(self, seat: Seat) -> int:
        return quarters_at(seat, self.seated or self.match.setup.players)

    @property
    def facing(self) -> int:
        """The side from which `described` and `towards` speak."""
        return self.quarters(self.everybody[0])

    def side(self, side: Side, seat: Seat) -> Side:
        return Side((side - self.quarters(seat)) % 4)

    def towards(self, side: Side) -> Phrase:
        return Phrase(f"towards.{self.side(side, self.everybody[0]).name.lower()}")

    def piece(self, face: Face) -> Phrase | None:
        """What the game calls this face, if there are others that it does not tell from it."""
        piece = self.match.setup.game.piece(face)
        return Phrase(f"piece.{piece}") if piece else None

    def described(self, face: Face) -> Phrase | Face:
        """For the blank of a phrase, as the first of the players feels it."""
        return self.piece(face) or face.turned(-self.facing)

    def tile(self, face: Face, to: tuple[Seat, ...], *, exact: bool = False) -> Phrase:
        """A face as it lies before the first listener, who is named if there are several.

        Unless that very tile is needed, the name of its piece is enough.
        """
        if (face.is_piece or not exact) and (piece := self.piece(face)):
            return Phrase("tile", face=piece)
        facing = self.quarters(to[0])
        if to[1:]:
            return Phrase(
                "tile.seen-by", face=face.turned(-facing), who=self.who(to[0]), facing=facing
            )
        return Phrase("tile", face=face.turned(-facing), facing=facing)

    def needed(self, face: Face, to: tuple[Seat, ...], *, exact: bool = False) -> list[Phrase]:
        """Describes a tile that is about to be asked for."""
        return [Phrase("tile.needed"), self.tile(face, to, exact=exact)]

    def numbers(self, *cells: Cell) -> tuple[int, ...]:
        return tuple(number for cell in cells for number in self.match.setup.game.numbers(cell))

    def move_numbers(self, move: AnyMove, before: State) -> tuple[int, ...]:
        """Its cells, beginning where its piece stood, and then what that piece has become."""
        cells = self.numbers(*filter(None, [move.origin]), move.cell)
        others = self.numbers(
            *(cell for cell in move.changes if cell not in (move.origin, move.cell))
        )
        is_promoted = move.origin and before.board[move.origin] != move.face
        return cells + others + (self.face_numbers(move.face, before.mover) if is_promoted else ())

    @property
    def moves_tell_their_steps(self) -> bool:
        """A move between numbered squares is said just as its steps are, so once is enough."""
        return bool(self.match.setup.game.squares)

    def about(self, key: str, move: AnyMove, /, **values: object) -> Phrase:
        """A phrase on a move: by its cell, or under `KEY.move` as its players say it."""
        if described := self.match.position.describe(move):
            return Phrase(f"{key}.move", move=described, **values)
        return Phrase(key, cell=move.cell, **values)

    def face_numbers(self, face: Face, seat: Seat, *, exact: bool = False) -> tuple[int, ...]:
        game = self.match.setup.game
        if not exact and (piece := game.piece(face)):
            return (list(type(piece)).index(piece) + 1,)
        features = game.features(face.turned(-self.quarters(seat)))
        return tuple(feature.number for feature in features if feature.number)

    def why(self, refusal: Refusal, seat: Seat) -> Phrase:
        key = f"reason.{refusal.reason}"
        values = refusal.values or {}
        if not (clash := refusal.clash):
            return Phrase(key, **values)
        mark, against = (Phrase(f"mark.{each}.some") for each in (clash.mark, clash.against))
        side = self.side(clash.side, seat)
        facing = self.quarters(seat)
        return Phrase(key, side=side, facing=facing, mark=mark, against=against, **values)

    def objection(self, laid: Laid, seat: Seat) -> tuple[Phrase, ...]:
        assert laid.refusal
        return Phrase("refused", cell=laid.cell), self.why(laid.refusal, seat)

    def move_made(self, number: int = -1) -> tuple[Phrase, ...]:
        """The move of that index, and by default the last."""
        before = self.match.positions[:-1][number]
        return before.summary(self.match.moves[number], self.who(before.mover))

    def completion(self, done: Completed) -> Phrase:
        key = "mission" if self.match.position.cards_dealt else "point"
        return Phrase(key, who=self.who(done.seat), mission=done.mission, cells=done.cells)

    def ending(self) -> Phrase:
        if not (ending := self.match.ending):
            return self.match.position.ending()
        if not ending.by:
            return Phrase("claim.made" if ending == CLAIMED else "ending.agreed")
        if ending.by[1:]:
            return Phrase("ending.both-resigned")
        return Phrase("ending.resigned", who=self.who(ending.by[0]))

    def what_follows(self) -> Phrase:
        position = self.match.position
        if not position.over:
            return Phrase("to-move", who=self.who(position.mover))
        if position.winner is None and position.setup.players > 2 and self.match.resigners:
            return Phrase("ending.others-level")
        if position.winner is None:
            return Phrase("over.draw" if position.setup.players > 1 else "over.unsolved")
        return Phrase("over.won", who=self.who(position.winner))

    # Verdicts.

    def fits(self, move: AnyMove, *rest: Phrase, numbers: tuple[int, ...] = ()) -> Message:
        """`rest` is what the move needs that no sensor will see."""
        position, to = self.match.position, self.hands
        replaces = move.cell in position.board and not move.origin
        said = [self.about("fits.cover" if replaces else "fits", move)]
        said += () if self.moves_tell_their_steps and position.describe(move) else rest
        is_on_the_pad = self.shape.has_pad and not self.shape.senses_cells
        if is_for_absent := position.mover in self.match.absent:
            said[0] = Phrase("fits.pad", cell=move.cell) if is_on_the_pad else said[0]
        is_new = self.manner.preferences.coach and position.mover not in self.manner.practised
        if self.talk(to) == "full" or is_new or is_for_absent:
            said += self.unless_brief(to, PRESS_DONE)
        facts = position.facts(move)
        return Message(Kind.FITS, Cue.FITS, to, tuple(said), facts, numbers, subject="trial")

    def refused(self, laid: Laid) -> Message:
        assert laid.refusal
        facts = {"cell": laid.cell, "face": laid.face, "reason": laid.refusal.reason}
        to = self.hands
        (no, *why) = self.objection(laid, self.hands[0])
        owner = None if laid.origin else self.match.owner(laid.face)
        if owner and owner in self.everybody and owner not in to:
            # It may well be its owner who has laid it, out of turn.
            to, why = (*to, owner), [*why, self.what_follows()]
        said = no, *self.unless_brief(to, *why)
        return Message(Kind.REFUSED, Cue.NO, to, said, facts, subject="trial")

    def unnamed(self, cell: Cell) -> Message:
        return Message(Kind.UNNAMED, Cue.NO, self.hands, (Phrase("unnamed"),), {"cell": cell})

    def declined(self, seat: Seat, reason: Decline, *why: Phrase) -> Message:
        return Message(Kind.DECLINED, Cue.NO, (seat,), why, {"seat": seat, "reason": reason})
