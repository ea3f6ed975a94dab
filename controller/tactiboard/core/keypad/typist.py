"""Makes entries of one player's digits, and says each as it is typed."""

from collections.abc import Mapping
from typing import NamedTuple

from tactiboard.core.referee.announcer import Announcer
from tactiboard.games.position import Setup, State
from tactiboard.model.entries import Entry, Form
from tactiboard.model.events import Digits, Stroke
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import SIDES, Cell, Face, Seat, Side, cells

WAYS: dict[int | Stroke, Side] = {
    Stroke.UP: Side.FAR,
    Stroke.RIGHT: Side.RIGHT,
    Stroke.DOWN: Side.NEAR,
    Stroke.LEFT: Side.LEFT,
}


class Typing(NamedTuple):
    """What the digits so far amount to."""

    said: tuple[Phrase, ...] = ()
    cell: Cell | None = None  # The one that the last digit has completed.
    entry: Entry | None = None  # Once it is whole.
    is_wrong: bool = False
    is_over: bool = False  # The next digit begins another entry.


class Typist:
    """An entry keeps its length even after a wrong digit, so that the rest begins no other."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.digits = ""
        self.cursor: Cell | None = None
        self._whole: Entry | None = None  # A further digit may yet belong to it, after four marks.
        self._by_cursor = False  # The last digits are those of a chosen cell.
        self._numbered: Mapping[str, Face] = {}
        self._numbered_for: tuple[Setup, int] | None = None

    @property
    def is_midway(self) -> bool:
        return bool(self.digits) and not self._whole

    def clear(self) -> None:
        self.digits, self._whole = "", None

    def add(self, digit: int | Digits, announcer: Announcer, form: Form) -> Typing:
        self._by_cursor = False
        if isinstance(digit, Digits):
            return self._at_once(digit.text, announcer, form)
        before = self._whole
        typing = self._read(digits := f"{self.digits}{digit}", announcer, form)
        if before and not typing.entry:
            before, typing = None, self._read(digits := str(digit), announcer, form)
        self.digits, self._whole = ("", None) if typing.is_over else (digits, typing.entry)
        return Typing() if before and before == typing.entry else typing

    def _at_once(self, digits: str, announcer: Announcer, form: Form) -> Typing:
        self.clear()
        typing = self._read(digits, announcer, form)
        if typing.entry or typing.is_wrong:
            return typing
        return Typing((Phrase("typed.unfinished"), Phrase("typed.again")), is_wrong=True)

    def choose(self, announcer: Announcer, form: Form) -> Typing | None:
        """The cursor's cell counts as typed. None if a tile must be named, for want of digits."""
        if form is Form.TILE:
            return None
        position = announcer.match.position
        if not (self.cursor and self.cursor.within(position.area_in_use)):
            self.steer(Side.FAR, announcer)
        cell, game = self.cursor, position.setup.game
        assert cell
        if len(self.digits) != 2:
            self.clear()
        if game.squares and cell not in game.squares:  # No piece ever stands there.
            return Typing((Phrase("typed", what=cell),), is_wrong=True)
        *_, typing = (self.add(int(digit), announcer, form) for digit in game.digits(cell))
        if self.is_midway and not moves_a_piece(position, cell):
            self.clear()
            return None
        self._by_cursor = True
        return typing

    def take_back(self) -> Message:
        if self._by_cursor:
            self.clear()
            return self.echo(Typing((Phrase("typed.withdrawn"),)))
        self.digits, digit = self.digits[:-1], self.digits[-1]
        return self.echo(Typing((Phrase("typed.erased", digit=digit),)))

    def echo(self, typing: Typing) -> Message:
        """A key is felt under the finger, so only a mistake has a cue."""
        cue, facts = Cue.NO if typing.is_wrong else Cue.TAKEN, {"seat": self.seat}
        return Message(Kind.TYPED, cue, (self.seat,), typing.said, facts, is_quiet=cue is Cue.TAKEN)

    def steer(self, side: Side, announcer: Announcer) -> bool:
        """Moves the cursor, by the typist's own left and right. False at the rim."""
        area, quarters = announcer.match.position.area_in_use, announcer.quarters(self.seat)
        if not (self.cursor and self.cursor.within(area)):
            near_left = (0, 0), (0, area - 1), (area - 1, area - 1), (area - 1, 0)
            self.cursor = Cell(*near_left[quarters])
            return True
        if (beside := self.cursor.beside(SIDES[(side + quarters) % 4])).within(area):
            self.cursor = beside
        return self.cursor == beside

    def _read(self, digits: str, announcer: Announcer, form: Form) -> Typing:
        position = announcer.match.position
        if form is Form.TILE:
            return self._tile(digits, announcer)
        first, rest = _cell(digits[:2], announcer), digits[2:]
        if not digits[1:]:
            return first
        if form is Form.MOVE and moves_a_piece(position, first.cell):
            last = _cell(rest, announcer) if rest else first
            entry = Entry(last.cell, origin=first.cell) if rest[1:] else None
            last = last._replace(entry=entry, is_over=bool(entry))
        elif form is Form.MOVE and not only_tile(position):
            last = self._tile(rest, announcer) if rest else first
            last = last._replace(entry=last.entry and last.entry._replace(cell=first.cell))
        else:
            face = only_tile(position) if form is Form.MOVE else None
            last = first._replace(entry=Entry(first.cell, face), is_over=True)
        wrong = first if first.is_wrong else last
        if wrong.is_wrong and (last.is_over or last.entry):
            return Typing((*wrong.said, Phrase("typed.again")), is_wrong=True, is_over=True)
        return last

    def _tile(self, digits: str, announcer: Announcer) -> Typing:
        game = announcer.match.setup.game
        faces = self._faces(announcer)
        possible = {code: face for code, face in faces.items() if code.startswith(digits)}
        if len(digits) < min(map(len, faces)):
            is_mark = 0 < int(digits[-1]) <= len(game.marks)
            mark = Phrase(f"mark.{game.marks[int(digits[-1]) - 1]}") if is_mark else digits[-1]
            return Typing((Phrase("typed", what=mark),))
        if not possible:
            return Typing((Phrase("typed.no-tile"),), is_wrong=True, is_over=True)
        face = faces.get(digits) or (next(iter(possible.values())) if len(possible) == 1 else None)
        if not face:
            return Typing((Phrase("typed.go-on"),))
        return Typing(entry=Entry(face=face), is_over=list(possible) == [digits])

    def _faces(self, announcer: Announcer) -> Mapping[str, Face]:
        """By their numbers, as the motor gives them at this seat."""
        setup, quarters = announcer.match.setup, announcer.quarters(self.seat)
        if self._numbered_for != (setup, quarters):
            self._numbered_for, digits = (setup, quarters), setup.game.digits
            self._numbered = {digits(face=f.turned(-quarters)): f for f in setup.tiles.faces}
        return self._numbered


def moves_a_piece(position: State, cell: Cell | None) -> bool:
    """Whether an entry that begins with this cell goes on with another."""
    if not position.tray():
        return True
    return cell in position.board and any(move.origin for move in position.plain_moves())


def only_tile(position: State) -> Face | None:
    """What the mover lays, if the game gives them no choice of tile, or of its way round."""
    tray, piece = position.tray(), position.setup.game.piece
    kinds = set(map(piece, tray))
    return tray[0] if len(kinds) == 1 and None not in kinds else None


def _cell(digits: str, announcer: Announcer) -> Typing:
    if not digits[1:]:
        return Typing((Phrase("typed", what=digits),))
    setup = announcer.match.setup
    for cell in setup.game.squares or cells(setup.size):
        if setup.game.digits(cell) == digits and cell.within(setup.size):
            return Typing((Phrase("typed", what=cell),), cell)
    return Typing((Phrase("typed.no-cell", digits=" ".join(digits)),), is_wrong=True)
