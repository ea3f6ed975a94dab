"""Referees one match. Events and the time go in, and messages come out."""

from math import inf
from typing import NamedTuple

from tactiboard.core.referee import takeback
from tactiboard.core.referee.announcer import Announcer, cell_numbers
from tactiboard.core.referee.computer import ComputerTurn
from tactiboard.core.referee.declines import declining
from tactiboard.core.referee.distant_turn import DistantTurn
from tactiboard.core.referee.layout import Comparison, Layout, compare
from tactiboard.core.referee.match import Match
from tactiboard.core.referee.repairs import GRACE_MS, Repairs
from tactiboard.core.referee.verdicts import Verdicts
from tactiboard.games.game import Dealt
from tactiboard.model.effects import Effect, Save
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Bonus, Cell, Face, Move, Seat
from tactiboard.model.readings import Doubt, NoFace, Reading, Trouble


class Patience(NamedTuple):
    """How the referee allows for the people at the table."""

    reading_ms: int = GRACE_MS  # A played tile may be in a hand for so long.
    confirms_take_back: bool = False  # Somebody who plays alone is asked before a move is undone.


class Referee:
    """Compares the board with the position, judges trials, and plays a move on its DONE."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.announcer = Announcer(match)
        self.layout = Layout(match.setup.size)
        self.repairs = Repairs(self.announcer, self.layout)
        self.comparison = Comparison()
        self.computer: ComputerTurn | None = None
        self.take_back_asked_by: Seat | None = None
        self.question: Message | None = None  # What hangs on a distant table. ASK says it first.
        self.patience = Patience()
        self.deadline_ms = inf  # When `review` has something to say even if nothing moves.
        self._moves_asked_back = 0
        self._verdicts = Verdicts(self.announcer, self.layout)

    def open(self, t_ms: int, *, resumed: bool = False) -> tuple[Save, list[Effect]]:
        """Starts refereeing, once `see` has been told what lies on the board."""
        effects: list[Effect] = []
        if resumed:
            moves = len(self.match.moves)
            said = Phrase("resumed", count=moves)
            effects.append(self.announcer.public(Kind.RESUMED, Cue.RESTORED, said, moves=moves))
        else:
            self.disown_unplayed_tiles()
            effects += map(self.announcer.news, self.match.position.news)
        return self.save(is_new=not resumed), effects + self._next_turn(t_ms)

    def see(self, cell: Cell, reading: Reading, t_ms: int) -> None:
        """Notes what a cell's sensors say. `review` draws the conclusions."""
        played = self.match.position.board.get(cell)
        self.layout.broken.discard(cell)
        if reading is NoFace.BROKEN:
            self.layout.broken.add(cell)
            reading = played or NoFace.EMPTY
        elif reading is NoFace.UNNAMED and played:
            reading = played
        elif isinstance(reading, Face) and not played:
            # No sensor will ever report that a tile declared on a broken cell has been lifted.
            self._trust_broken_cells(t_ms)
        elif isinstance(reading, Face) and played and reading.design == played.design:
            # In some games a played tile may be turned in its cell.
            reading = played if self.match.setup.game.alike(reading, played) else reading
        self.layout.set(cell, reading, t_ms)

    def doubt(self, doubt: Doubt, t_ms: int) -> None:
        """The board is to blame for an unreadable cell, so a tile played there is trusted."""
        if (cell := doubt.cell) and self.layout.seen[cell] is NoFace.UNREADABLE:
            self.layout.doubted.add(cell)
            played = self.match.position.board.get(cell)
            if played and doubt.trouble is not Trouble.UPSIDE_DOWN:  # That may be a strange tile.
                self.layout.set(cell, played, t_ms)

    def declare(self, cell: Cell, reading: Reading, t_ms: int) -> None:
        """Takes a player's word for what lies in a cell, until its sensors say something new."""
        self.layout.set(cell, NoFace.EMPTY, t_ms)
        self.layout.set(cell, reading, t_ms)

    def disown_unplayed_tiles(self) -> None:
        """Makes the tiles on free cells leftovers, to be taken off and not judged."""
        position = self.match.position
        self.layout.leftovers = set(self.layout.differing(position)) - set(position.board)

    def restart_clocks(self) -> None:
        """Gives tiles that are away their time again, after a spell in which nobody was told."""
        self.repairs.restart_clocks()

    def unnamed_cells(self) -> list[Cell]:
        return compare(self.match.position, self.layout).unnamed

    def review(self, t_ms: int, *, naming: bool = False) -> list[Effect]:
        """With `naming`, a player is about to be asked for a tile's name, and needs no reproach."""
        position = self.match.position
        self.comparison = now = compare(position, self.layout)
        self.deadline_ms = inf
        effects: list[Effect] = []
        if self.take_back_asked_by:
            if not takeback.is_called_off(self.match, self.layout, self._moves_asked_back):
                return []
            self.take_back_asked_by = None
            effects.append(self.announcer.public(Kind.KEPT, Cue.RESTORED, Phrase("take-back.kept")))
        if position.over:
            return effects

        if now.trial and position.bonus(now.trial.face) is Bonus.COVER:
            self.repairs.cover_shown = True
        if self.computer:
            if self.computer.is_laid(now) and now.trial and not position.draws:
                return effects + self._play(now.trial, t_ms)
            effects += self.computer.review(now, naming=naming)
        # Putting a removed tile back is part of taking a move back, and no new trial.
        elif not (now.wrong and self.moves_put_back(t_ms)):
            effects += self._verdicts.review(now, naming=naming)
        awaited = self.computer.wanted.cell if self.computer and self.computer.wanted else None
        wrong = [c for c in now.wrong if c != awaited or self.layout.seen[c] is not NoFace.EMPTY]
        effects += self.repairs.review(wrong, t_ms, self.patience.reading_ms)
        self.deadline_ms = self.repairs.deadline_ms
        return effects

    def done(self, seat: Seat, t_ms: int) -> list[Effect]:
        if moves := self.moves_put_back(t_ms):
            asker, alone = self.take_back_asked_by, len(self.match.people) == 1
            if asker and (alone or seat != asker) and seat in self.match.people:
                return self.take_back(t_ms, moves if alone else 1)
            if takeback.may_ask(self.match, seat):
                if alone and not self.patience.confirms_take_back:
                    return self.take_back(t_ms)
                self.await_take_back(seat, moves)
                return [self.announcer.take_back_asked(seat)]
        if self.computer and self.computer.waits and not self.repairs.named:
            return [*self.computer.begin(), *self.review(t_ms)]
        if declined := declining(
            seat, self.announcer, self.layout, self.comparison, self.repairs, self.computer
        ):
            return [*declined]
        assert self.comparison.trial
        return self._play(self.comparison.trial, t_ms)

    def decided(self, move: Move) -> None:
        """Keeps the computer's answer, unless the game has moved on since it was asked."""
        if self.computer and self.computer.thinking and self.match.allows(move):
            self.computer.chosen = move

    def tell_computers_move(self, t_ms: int) -> list[Effect]:
        """Nothing, unless the computer has chosen a move that nobody has been told yet."""
        if not (self.computer and self.computer.chosen and not self.computer.wanted):
            return []
        return [self.computer.ask_for(self.computer.chosen, self.comparison), *self.review(t_ms)]

    def await_take_back(self, asker: Seat, moves: int) -> None:
        self.take_back_asked_by, self._moves_asked_back, self.deadline_ms = asker, moves, inf

    def give_up(self, seat: Seat) -> list[Effect]:
        self.match.give_up(seat)
        self.computer = self.take_back_asked_by = None
        return [self.save(), self.announcer.turn_or_result()]

    def take_back(self, t_ms: int, moves: int = 1) -> list[Effect]:
        for _ in range(moves):
            self.match.take_back()
        self.take_back_asked_by = None
        self.repairs = Repairs(self.announcer, self.layout)
        self._trust_broken_cells(t_ms)
        self.disown_unplayed_tiles()
        undone = self.announcer.public(
            Kind.UNDONE, Cue.UNDONE, Phrase("undone"), waits=False, topic="repair"
        )
        return [self.save(), undone, *self._next_turn(t_ms, taken_back=True)]

    def moves_put_back(self, t_ms: int) -> int:
        return takeback.moves_put_back(self.match, self.layout, t_ms, self.patience.reading_ms)

    def _play(self, move: Move, t_ms: int) -> list[Effect]:
        seat = self.match.position.mover
        self.match.play(move)
        self._trust_broken_cells(t_ms)
        effects: list[Effect] = [self.save(), self.announcer.played(seat, move)]
        position = self.match.position
        effects += map(self.announcer.news, position.completed)
        effects += self.announcer.scores_changed()
        if move.change and not move.change.face and move.change.cell in position.board:
            effects += self._uncovered(move.change.cell)
        dealt = [item for item in position.news if isinstance(item, Dealt)]
        return [*effects, *map(self.announcer.news, dealt), *self._next_turn(t_ms)]

    def _uncovered(self, cell: Cell) -> list[Message]:
        face = self.match.position.board[cell]
        if self.layout.seen[cell] == face:
            return []
        said = (
            Phrase("uncovered", cell=cell),
            self.announcer.tile(face, self.announcer.everybody, exact=True),
        )
        numbers = cell_numbers(cell)
        return [
            self.announcer.public(
                Kind.UNCOVERED, Cue.REPAIR, *said, numbers=numbers, cell=cell, face=face
            )
        ]

    def _next_turn(self, t_ms: int, *, taken_back: bool = False) -> list[Effect]:
        position = self.match.position
        self._verdicts = Verdicts(self.announcer, self.layout)
        self.repairs.cover_shown = False
        effects: list[Effect] = [self.announcer.turn_or_result()]
        self.computer = None
        if self.match.partnership and position.mover in self.match.absent and not position.over:
            self.computer = DistantTurn(self.announcer, self.layout)
        elif position.mover in self.match.computers and not position.over:
            self.computer = ComputerTurn(self.announcer, self.layout, waits=taken_back)
            effects += [self.computer.reminder()] if taken_back else self.computer.begin()
        return effects + self.review(t_ms)

    def save(self, *, is_new: bool = False) -> Save:
        position = self.match.position
        return Save(self.match.record(), position.mover, position.over, position.winner, is_new)

    def _trust_broken_cells(self, t_ms: int) -> None:
        for cell in self.layout.broken:
            self.layout.set(cell, self.match.position.board.get(cell, NoFace.EMPTY), t_ms)
