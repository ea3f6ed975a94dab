"""Referees one match. The layout and the presses go in, and effects come out."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import inf

from tactiboard.core.referee import news, setting_up, undo
from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.guide import Guide
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.steps import further_steps
from tactiboard.core.referee.turns import AbsentTurn
from tactiboard.core.referee.verdicts import Verdicts, left_to_do
from tactiboard.core.referee.waiting import Need, Waiting
from tactiboard.games.match import Match
from tactiboard.games.trial import Handiwork, Trial
from tactiboard.model.effects import Effect, Save
from tactiboard.model.ending import Ending
from tactiboard.model.errors import BadInput
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import AnyMove, Board, Cell, Changes, Face, Seat
from tactiboard.model.readings import ASKEW, AWAY


def on_trial(match: Match, layout: Layout) -> Trial:
    """What the game makes of the layout. Nothing, while the board serves another purpose."""
    if not layout.changed or match.position.over or layout.expected != match.position.board:
        return Trial()
    fresh = {cell: now for cell, now in layout.changed.items() if cell not in layout.leftovers}
    last, before = (match.moves[-1], match.positions[-2].board) if match.moves else (None, {})
    return match.position.interpret(Handiwork(fresh, layout.possible(), last, before))


class Referee:
    """Has the game interpret the layout, answers that, and plays a move on its DONE."""

    def __init__(self, announcer: Announcer, layout: Layout) -> None:
        self.match = announcer.match
        self.announcer = announcer
        self.layout = layout
        self.turn: AbsentTurn | None = None
        self.take_back_request: undo.TakeBackRequest | None = None
        self._guide = Guide(announcer, layout)
        self._set_up: setting_up.SettingUp | None = None
        self._verdicts = Verdicts(announcer, layout)
        self._trial, self._trial_of = Trial(), (-1, -1)
        self._needed_no_done = False  # The last move was played as soon as it was laid.

    @property
    def deadline_ms(self) -> float:
        """When `review` has something to say even if nothing moves."""
        if self._set_up:
            return self._set_up.deadline_ms
        is_on_hold = self.take_back_request or self.match.position.over
        return inf if is_on_hold else self._guide.deadline_ms

    @property
    def is_setting_up(self) -> bool:
        return bool(self._set_up)

    @property
    def trial(self) -> Trial:
        if (moment := (self.layout.serial, id(self.match.position))) != self._trial_of:
            self._trial = on_trial(self.match, self.layout)
            self._trial_of = moment
        return self._trial

    @property
    def waiting(self) -> Waiting:
        if self._set_up:
            step = self._set_up.guide.repair
            return (
                Waiting(Need.REPAIR, step=step, is_overdue=True) if step else Waiting(Need.SET_UP)
            )
        trial, step = self.trial, self._guide.repair
        usual = self.turn.waiting(trial) if self.turn else Waiting(Need.MOVE, trial)
        if self.take_back_request:
            return replace(usual, need=Need.CONSENT, take_back=self.take_back_request)
        if self.match.position.over:
            return Waiting(Need.NEW_GAME)
        if step:
            return replace(usual, need=Need.REPAIR, step=step, is_overdue=True)
        if usual.need not in (Need.MOVE, Need.DONE):
            return usual
        if trial.refused or trial.unnamed:
            return replace(usual, need=Need.CORRECTION if trial.refused else Need.NAME)
        if cell := self._in_the_way(trial):
            return replace(usual, need=Need.REPAIR, step=self._guide.step_for(cell))
        if trial.to_do or trial.advice:
            left = left_to_do(trial, self.layout) if trial.moves else {}
            return replace(usual, need=Need.REST_OF_MOVE, left=left)
        return replace(usual, need=Need.DONE if trial.moves else Need.MOVE)

    def _in_the_way(self, trial: Trial) -> Cell | None:
        """A cell that holds up DONE, though it is not overdue. A tile in a hand does not."""
        for cell in self._stray(trial):
            reading = self.layout.readings[cell]
            is_meant = cell in trial.to_do or not (trial.laid or cell in self.match.position.board)
            if reading not in AWAY or (reading == ASKEW and is_meant):
                return cell
        return None

    def _stray(self, trial: Trial) -> list[Cell]:
        """A tile that stays askew is pointed out, even if it is part of the move."""
        changes = self.layout.changed.items()
        return [cell for cell, now in changes if cell not in trial.explained or now == ASKEW]

    # The course of the game.

    def open(self, *, resumed: bool) -> tuple[Save, list[Effect]]:
        """Starts refereeing, once the layout knows what lies on the board."""
        layout = self.layout
        board = self.match.position.board
        if not resumed:
            layout.demand(board)
        first = [news.resumed(self.announcer)] if resumed else news.dealt(self.announcer)
        first += news.unusual_sides(self.announcer)
        layout.focus = None
        if self._needs_setting_up(more_than=setting_up.FEW_CELLS if resumed else 0):
            return self.save(is_new=not resumed), [*first, *self._begin_setting_up()]
        shape, setup = self.announcer.shape, self.match.setup
        if not resumed and (not shape.senses_cells or (setup.fen and shape.has_switches)):
            # No sensor will tell whether the right pieces stand there.
            has_words = setup.game.set_up or setup.fen
            first += (
                [setting_up.directions(self.announcer, may_go_by_cell=False)]
                if has_words
                else self._unseen(board, {})
            )
        return self.save(is_new=not resumed), [*first, *self._next_turn()]

    def _needs_setting_up(self, more_than: int = setting_up.FEW_CELLS) -> bool:
        setup = self.match.setup
        if self.match.moves or not (setup.game.set_up and self.announcer.shape.senses_cells):
            return False
        return len(self._stray(self.trial)) > more_than

    def _begin_setting_up(self) -> list[Effect]:
        self.turn = None
        self._set_up = setting_up.SettingUp(self.announcer, self.layout)
        said = [] if self._set_up.goes_by_cell else [setting_up.directions(self.announcer)]
        return [*said, *self._set_up.review()]

    def resume(self, *, board_was_used: bool) -> None:
        """Comes after a dialogue, during which nobody was told about the board."""
        if board_was_used:
            self.layout.demand(self.match.position.board)
        self._guide.restart_clocks()

    def review(self) -> list[Effect]:
        """Answers whatever has changed on the board, or has been wrong for too long."""
        if self._set_up:
            told = self._set_up.review()
            if self.layout.changed:
                return [*told]
            self._set_up, self._guide = None, Guide(self.announcer, self.layout)
            self.layout.trust(self.match.position.board)
            return [*told, *self._next_turn()]
        if self._needs_setting_up():
            return self._begin_setting_up()
        position = self.match.position
        trial = self.trial
        turn = self.turn
        effects: list[Effect] = []
        if request := self.take_back_request:
            if not request.is_called_off(self.match, self.layout):
                return []
            self.take_back_request = None
            effects.append(undo.kept(self.announcer))
        if position.over:
            return effects
        if turn and (made := turn.made(trial)) and self._is_beyond_doubt(trial):
            effects += self.play(made)
            self._needed_no_done = True
            return effects
        if turn:
            return effects + turn.review(trial)
        # Putting a removed tile back is part of taking a move back, and no new trial.
        if not self.moves_put_back():
            effects += self._verdicts.review(trial)
        self._guide.tried = trial.first.face if trial.first else self._guide.tried
        return [*effects, *self._guide.review(position.board, self._stray(trial))]

    def _is_beyond_doubt(self, trial: Trial) -> bool:
        """An absent player's move needs no DONE if the sensors have seen all of it."""
        is_seen = self.announcer.shape.senses_cells and not left_to_do(trial, self.layout)
        return is_seen and not self.match.position.draws

    def tell_absent_move(self) -> list[Effect]:
        told = self.turn.tell() if self.turn else []
        return [*told, *self.review()] if told else []

    def decided(self, text: str) -> None:
        """Keeps the computer's answer, unless the game has moved on since it was asked."""
        if self.turn and self.turn.is_thinking:
            with suppress(BadInput):
                self.turn.expect(self.match.position.parse_alike(text))

    def done(self, seat: Seat, chosen: AnyMove | None = None) -> list[Effect]:
        """`chosen` is the mover's answer, where the trial may be several moves."""
        if self._set_up and not self._set_up.goes_by_cell:
            self._set_up.goes_by_cell = True
            return self.review()
        needed_no_done = self._needed_no_done
        self._needed_no_done = False
        if (moves := self.moves_put_back()) and (answer := self._ask_or_agree(seat, moves)):
            return answer
        if (
            not self.match.position.over
            and (self._set_up.guide if self._set_up else self._guide).confirm()
        ):
            return self.review()
        waiting = self.waiting
        if self.turn and waiting.need is Need.GO_AHEAD:
            self.turn.is_paused = False
            return [*self.turn.begin(), *self.review()]
        if needed_no_done and not waiting.trial.laid and not waiting.step:
            # Where tiles are drawn this DONE is needed, so players press it here too.
            said = *self.announcer.move_made(), self.announcer.what_follows()
            facts = {"seat": seat, "topic": "played"}
            return [Message(Kind.ANSWER, Cue.TAKEN, (seat,), said, facts)]
        if declined := waiting.declined(self.announcer, seat):
            return [*declined]
        made = self.turn.made(waiting.trial) if self.turn else chosen
        return self.play(made if made and made in waiting.trial.moves else waiting.trial.moves[0])

    def play(self, move: AnyMove) -> list[Effect]:
        announcer = self.announcer
        layout = self.layout
        changes = self.match.position.changes(move)
        had_offer = self.match.draw_offer
        self.match.play(move)
        position = self.match.position
        effects: list[Effect] = [self.save(), news.played(announcer)]
        effects += (news.completed(announcer, done) for done in position.completed)
        effects += news.scores_changed(announcer)
        for cell, face in changes.items():
            was_emptied = cell in move.changes and not move.changes[cell]
            if face and was_emptied and not layout.holds(cell, face):
                effects.append(self._uncovered(cell, face))
        layout.trust(position.board)
        layout.carried, self._needed_no_done = None, False
        if further := {cell: face for cell, face in changes.items() if cell not in move.changes}:
            layout.leftovers |= further.keys() & layout.changed.keys()
            effects += self._unseen(further, self.match.positions[-2].board)
        if had_offer and not position.over:
            effects.append(news.draw_lapsed(announcer))
        return [*effects, *news.dealt(announcer), *news.skipped(announcer), *self._next_turn()]

    def catch_up(self, moves: Iterable[AnyMove]) -> list[Effect]:
        """Restores moves that were played here, and that a failed save has lost."""
        for move in moves:
            self.match.play(move)
        self.layout.trust(self.match.position.board)
        self.layout.leftovers = self.layout.changed.keys() & self.match.position.board.keys()
        return [self.save(), news.resumed(self.announcer), *self._next_turn()]

    def end(self, ending: Ending) -> list[Effect]:
        self.match.end(ending)
        self.turn = self.take_back_request = None
        return [self.save(), news.turn_or_result(self.announcer)]

    def change_sides(self) -> list[Effect]:
        self.match.change_sides()
        self.take_back_request, self._needed_no_done = None, False
        told = replace(news.sides(self.announcer, Phrase("sides.changed")), waits=False)
        return [self.save(), told, *([] if self._set_up else self._next_turn())]

    def save(self, *, is_new: bool = False) -> Save:
        position = self.match.position
        return Save(self.match.record(), position.mover, position.over, position.winner, is_new)

    def _next_turn(self, *, taken_back: bool = False) -> list[Effect]:
        position = self.match.position
        is_paused = taken_back and not self.match.partnership
        self._verdicts = Verdicts(self.announcer, self.layout)
        self.turn = None
        self._guide.tried = None
        self._guide.want(None)
        effects: list[Effect] = [news.turn_or_result(self.announcer)]
        effects += news.draw_to_claim(self.announcer)
        if position.mover in self.match.absent and not position.over:
            self.turn = AbsentTurn(self.announcer, self.layout, self._guide, is_paused=is_paused)
            effects += self.turn.begin()
        return effects + self.review()

    def _uncovered(self, cell: Cell, face: Face) -> Message:
        announcer = self.announcer
        tile = announcer.tile(face, announcer.everybody, exact=True)
        said = Phrase("uncovered", cell=cell), tile, Phrase("repair.put-back")
        return announcer.public(
            Kind.UNCOVERED, Cue.REPAIR, *said, numbers=announcer.numbers(cell), cell=cell, face=face
        )

    def _unseen(self, changes: Changes, before: Board) -> list[Message]:
        """Asks for those of the changes that no sensor will check, and that are taken on trust."""
        possible = self.layout.possible()
        unseen = {cell: face for cell, face in changes.items() if len(possible[cell]) > 1}
        said, numbers = further_steps(self.announcer, unseen, before)
        return [self.announcer.public(Kind.GUIDE, Cue.LAY, *said, numbers=numbers)] if said else []

    # Taking moves back.

    def moves_put_back(self) -> int:
        is_a_move = self.trial.moves and not self._stray(self.trial)
        if is_a_move or not self.announcer.shape.senses_cells:
            return 0
        moved = self.trial.first.origin if self.trial.first else None
        return undo.moves_put_back(self.match, self.layout, self.announcer.manner.reading_ms, moved)

    @property
    def taker_back(self) -> Seat | None:
        """Whose DONE a take-back needs next."""
        people = self.match.people
        if request := self.take_back_request:
            return next((seat for seat in people if seat != request.asker), people[0])
        movers = undo.movers_of(self.match, self.moves_put_back())
        return next((seat for seat in movers if seat in people), None)

    def _ask_or_agree(self, seat: Seat, moves: int) -> list[Effect]:
        """Whoever made one of the moves may ask, and anybody may for a computer."""
        people = self.match.people
        request = self.take_back_request
        movers = undo.movers_of(self.match, moves)
        is_alone = len(people) == 1
        may_agree = request and seat in people and (is_alone or seat != request.asker)
        if request and may_agree and request.moves == moves:
            return self.take_back(moves, is_put_back=True)
        if seat not in self.match.setup.seats or not {seat, *self.match.computers} & set(movers):
            return []
        is_one_turn = not set(people) & set(movers[1:])
        if is_alone and is_one_turn and not self.announcer.manner.preferences.coach:
            return self.take_back(moves, is_put_back=True)
        self.take_back_request = undo.TakeBackRequest(seat, moves)
        return [self.take_back_request.message(self.announcer)]

    def take_back(self, moves: int = 1, *, is_put_back: bool = False) -> list[Effect]:
        """Unless the board is put back already, the guide then has that done."""
        for _ in range(moves):
            self.match.take_back()
        board = self.match.position.board
        layout = self.layout
        self.take_back_request = None
        self._needed_no_done = False
        layout.carried = None
        self._guide = Guide(self.announcer, layout)
        if is_put_back:
            layout.trust(board)
            layout.leftovers = layout.changed.keys() - board.keys()
        else:
            layout.demand(board)
        said = Phrase("undone.several" if moves > 1 else "undone", n=moves)
        undone = self.announcer.public(
            Kind.UNDONE, Cue.UNDONE, said, waits=False, subject="repair", moves=moves
        )
        return [self.save(), undone, *self._next_turn(taken_back=True)]
