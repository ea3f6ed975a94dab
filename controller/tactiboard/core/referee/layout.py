"""What each cell may hold, going by its sensors, by the players' word, and by the game."""

from collections.abc import Iterable

from tactiboard.boards.kinds import BoardShape
from tactiboard.games.position import Setup
from tactiboard.model.notation import Board, Cell, Changes, Face, Shade, cells
from tactiboard.model.readings import (
    ASKEW,
    EMPTY,
    Doubt,
    NoFace,
    Reading,
    Report,
    Trouble,
    only_face,
)


class Layout:
    """A cell is taken to hold what is expected of it, for as long as nothing says otherwise.

    So a switch, a broken sensor and a cell with no sensor need no rules of their own. They only
    say otherwise less often.
    """

    def __init__(self, setup: Setup, now_ms: int, shape: BoardShape) -> None:
        self.now_ms = now_ms  # The controller keeps it up to date.
        self.expected: Board = {}
        self.readings = dict.fromkeys(cells(setup.size), EMPTY)  # The latest change comes last.
        self.changed: dict[Cell, Reading] = {}  # Those that are not as expected, in that order.
        self.since_ms = dict.fromkeys(self.readings, now_ms)
        self.serial = 0  # Goes up with every change.
        self.serials = dict.fromkeys(self.readings, 0)  # Of each cell's last change.
        self.leftovers: set[Cell] = set()  # Wrong from before, and so no part of any move.
        self.broken: set[Cell] = set()
        self.doubted: set[Cell] = set()  # Unreadable through the board's fault.
        self.carried: Face | None = (
            None  # Last shown on the pad or typed, and not yet in its place.
        )
        self.touched: dict[Cell, None] = {}  # Since the last move, the latest last.
        self.focus: Cell | None = None  # Last touched, typed or pointed at, which ASK tells of.
        self._takes_carried = (
            shape.has_switches and not shape.has_pad
        )  # A pad's senses see to that.
        self.any_face: Reading = frozenset(setup.tiles.faces)
        self._anything = self.any_face | EMPTY
        shade = setup.game.shade
        self._vague = {
            NoFace.EMPTY: EMPTY,
            NoFace.UNREADABLE: ASKEW,
            NoFace.UNNAMED: self.any_face,
            NoFace.LIGHT: frozenset(f for f in setup.tiles.faces if shade(f) is not Shade.DARK),
            NoFace.DARK: frozenset(f for f in setup.tiles.faces if shade(f) is not Shade.LIGHT),
            NoFace.BROKEN: self._anything,
            NoFace.NOT_HEARD: self._anything,
        }
        self._tiles = setup.tiles
        self._alike = setup.game.alike
        self._sensed = dict.fromkeys(self.readings, EMPTY if shape.senses_cells else self._anything)
        self._told: dict[Cell, Reading] = {}
        self._never_read: set[Cell] = set()  # Any tile that is as good may be the expected one.

    @property
    def taken(self) -> list[Cell]:
        return [cell for cell, reading in self.readings.items() if reading != EMPTY]

    def possible(self) -> dict[Cell, Reading]:
        """All that each cell could hold without the table noticing."""
        return {cell: self._told.get(cell, self._sensed[cell]) for cell in self.readings}

    def holds(self, cell: Cell, face: Face | None) -> bool:
        return self.may_be(self.readings[cell], face)

    def may_be(self, reading: Reading, face: Face | None) -> bool:
        """Whether the reading allows for that face, or for one that is as good."""
        read = only_face(reading)
        return face in reading or bool(face and read and self._alike(read, face))

    def spare_like(self, face: Face) -> Face:
        """That face, or one as good if its own tile stands in for another elsewhere."""
        spare = self._tiles.without(filter(None, map(only_face, self._sensed.values())))
        as_good = (other for other in spare.elements() if self._alike(other, face))
        return face if spare[face.design] else next(as_good, face)

    def goes_unseen(self, cell: Cell, face: Face | None) -> bool:
        """Whether only a player could say that the cell has come to hold this."""
        return cell in self._told and face in self._sensed[cell]

    # What the sensors and the players say.

    def see(self, cell: Cell, report: Report) -> None:
        is_face = isinstance(report, Face)
        self._sensed[cell] = (
            frozenset([report]) if isinstance(report, Face) else self._vague[report]
        )
        (self.broken.add if report is NoFace.BROKEN else self.broken.discard)(cell)
        if is_face and cell not in self.expected:
            # No sensor will ever report that a tile named on a broken cell has been lifted.
            self.forget(*self.broken - self.leftovers)
        self.touched.pop(cell, None)
        self.touched[cell], self.focus = None, cell
        self.forget(cell)
        if report is not NoFace.EMPTY:
            if self._takes_carried and self.carried and self.carried in self._sensed[cell]:
                self.tell({cell: self.carried})
            self.carried = None

    def doubt(self, doubt: Doubt) -> None:
        """The board is to blame for an unreadable cell, so a tile played there is trusted."""
        if (cell := doubt.cell) and self.readings[cell] == ASKEW:
            self.doubted.add(cell)
            played = self.expected.get(cell)
            if played and doubt.trouble is not Trouble.UPSIDE_DOWN:  # That may be a strange tile.
                self.tell({cell: played})

    def tell(self, changes: Changes) -> None:
        """Takes a player's word for these cells, until their sensors say something new."""
        for cell, face in changes.items():
            self.narrow(cell, frozenset([face]))

    def narrow(self, cell: Cell, reading: Reading) -> None:
        self._told[cell] = reading
        self._update(cell)

    def forget(self, *told: Cell) -> None:
        for cell in told:
            self._told.pop(cell, None)
            self._update(cell)

    def withdraw(self, but: Iterable[Cell] = ()) -> None:
        """Forgets what has been told of the move in hand, apart from those cells."""
        self.forget(*self.changed.keys() - self.leftovers - set(but))

    # What the game expects.

    def trust(self, board: Board) -> None:
        """Expects that board, and takes it to be so wherever no sensor can tell."""
        self.touched, self.focus = {}, None
        self._expect(board, [cell for cell in self._told if self._sensed[cell] == self._anything])

    def demand(self, board: Board) -> None:
        """Expects that board, though nobody has made it yet. Every difference is a leftover."""
        for cell, reading in self.readings.items():
            if len(self._sensed[cell]) > 1 and board.get(cell) not in reading:
                self._told[cell] = reading
        self._expect(board, [])
        self.leftovers = set(self.changed)

    def take_over(self, other: "Layout") -> None:
        """Another game's tiles still lie on the board, and are leftovers in this one.

        A switch that no hand has touched since still has the same piece on it.
        """
        self._told = {
            cell: now
            for cell, now in other.readings.items()
            if self._sensed[cell] == self._anything
            or (self._takes_carried and now != EMPTY and cell not in other.touched)
        }
        self.forget(*self.broken)
        for cell in self._told:
            self._update(cell)
        self.leftovers = set(self.changed)

    def _expect(self, board: Board, trusted: list[Cell]) -> None:
        anew = {cell for cell, _ in self.expected.items() ^ board.items()}
        self.expected, self._never_read = board, self._never_read - anew
        for cell in anew & board.keys():
            if only_face(self._told.get(cell, self._sensed[cell])) != board[cell]:
                self._never_read.add(cell)
        self.forget(*trusted)
        for cell in sorted(anew):
            self._update(cell)
        self.changed = {cell: now for cell, now in self.readings.items() if cell in self.changed}

    def _update(self, cell: Cell) -> None:
        reading = self._told.get(cell, self._sensed[cell])
        expected = self.expected.get(cell)
        is_right = self.may_be(reading, expected)
        if is_right and expected and (read := only_face(reading)) and cell not in self._never_read:
            is_right = read.design == expected.design
        reading = frozenset([expected]) if is_right else reading
        self.serial += 1
        if reading != self.readings[cell]:
            del self.readings[cell]
            self.changed.pop(cell, None)
            self.readings[cell] = reading
            self.since_ms[cell], self.serials[cell] = self.now_ms, self.serial
            self.doubted.discard(cell)
        if is_right:
            self.changed.pop(cell, None)
            self.leftovers.discard(cell)
        else:
            self.changed[cell] = reading
