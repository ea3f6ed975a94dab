"""A puzzle: the player sets a position up as told, and then looks for the move."""

from dataclasses import replace
from itertools import cycle

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.dialogues.dialogue import Dialogue
from tactiboard.core.dialogues.lesson import Lesson
from tactiboard.core.referee.pieces import pieces_of
from tactiboard.core.referee.referee import on_trial
from tactiboard.core.referee.steps import another_tile, directions, further_steps
from tactiboard.core.referee.verdicts import left_to_do
from tactiboard.core.scene import Scene
from tactiboard.games.match import Match
from tactiboard.games.moves import puzzle_start
from tactiboard.games.trial import Trial
from tactiboard.model.analysis import Aim, Puzzle
from tactiboard.model.entries import Form
from tactiboard.model.events import ChooseCell, Key, Press
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Face, Seat
from tactiboard.model.readings import AWAY, Settled, only_face


class Puzzler(Lesson):
    """One player at one puzzle."""

    def __init__(self, scene: Scene, seat: Seat, puzzle: Puzzle) -> None:
        """Raises BadInput for a puzzle that is not of this game, as in an edited recording."""
        start = puzzle_start(scene.match.setup, puzzle.seed)
        match = Match(start.setup)
        match.positions = [start]
        for text in puzzle.moves:
            match.play(match.position.parse(text))
        super().__init__(scene, seat, Kind.PUZZLE, match)
        self._aim = puzzle.aim
        self._drawn = Face.parse(puzzle.drawn) if puzzle.drawn else None
        self._solutions = [self.position.parse(text) for text in puzzle.solutions]

    def run(self) -> Dialogue:
        """Ends when the player asks for another."""
        if not self.scene.shape.senses_cells:  # There one DONE clears the whole board.
            yield from self.lead_to({})
        yield from self.lead_to(self.position.board, "puzzle.to-lay")
        self.layout.trust(self.position.board)
        yield self.verdict(Cue.FITS, Phrase("puzzle.laid"))
        yield from self._solve()
        yield from self.key(self.task(Phrase("puzzle.another"), cue=Cue.MENU))

    def _solve(self) -> Dialogue:
        """As in a game, a tile is a trial until DONE. ASK repeats, then helps more and more."""
        problem, layout = self._problem(), self.layout
        helps = cycle([problem, *self._helps()])
        was_whole = False
        yield from problem
        while True:
            action = yield from self.laying(problem[-1], ask_repeats=False, form=Form.MOVE)
            trial, was_mending = self._trial(), self.guide.step
            stray = [cell for cell in layout.changed if cell not in trial.explained]
            yield from self.guide.review(self.position.board, stray)
            is_laid = isinstance(action, ChooseCell)
            if isinstance(action, Settled) and layout.readings[action.cell] not in AWAY:
                is_laid = action.cell in layout.changed.keys() - self.position.board.keys()
            if isinstance(action, Press) and self.guide.step:
                yield replace(self.guide.instruction(self.guide.step), waits=False)
            elif isinstance(action, Press) and action.key is Key.ASK:
                first, *others = next(helps)
                yield from (replace(first, waits=False), *others)
            elif isinstance(action, Press):
                yield (verdict := self._on_answer(trial))
                if verdict.facts["solved"]:
                    return
            elif was_mending and not self.guide.step:
                yield from (self.verdict(Cue.RESTORED, Phrase("restored")), problem[-1])
            elif (is_laid and not self.guide.step) or trial.is_whole > was_whole:
                yield from self._on_trial(trial)
            was_whole = trial.is_whole

    def _trial(self) -> Trial:
        """A tile that the board cannot read is taken for the best that could lie in its cell."""
        trial = on_trial(self.announcer.match, self.layout)
        if trial.unnamed:
            likely = {m.cell: m.face for m in (*self.position.plain_moves(), *self._solutions)}
            self.layout.tell({c: likely.get(c, self._solutions[0].face) for c in trial.unnamed})
        return on_trial(self.announcer.match, self.layout) if trial.unnamed else trial

    def _problem(self) -> list[Message]:
        """What the player has to play with, and last what to find."""
        position = self.position
        announcer = self.announcer
        game = self.position.setup.game
        own, told = self._solutions[0].face, []
        if self._solutions[0].origin:
            told.append(
                self.task(
                    *pieces_of(announcer, position.mover, "puzzle.your-pieces"), cue=Cue.ANSWER
                )
            )
        elif piece := announcer.piece(own):
            told.append(self._tile("puzzle.yours", piece, own))
        elif self._drawn:
            told.append(self._tile("puzzle.take", announcer.described(self._drawn), self._drawn))
        elif position.setup.tiles != self.scene.match.setup.tiles:  # Each player has only a few.
            theirs = replace(position, mover=Seat(3 - position.mover)).tray()
            for key, tray in (("puzzle.take", position.tray()), ("puzzle.theirs", theirs)):
                told += [self._tile(key, announcer.described(face), face) for face in tray]
        if cards := position.hands.get(position.mover):
            rows = tuple(row for card in cards for row in game.card_code(card))
            missions = self.task(Phrase("puzzle.missions", missions=cards), cue=Cue.CARDS)
            told.append(replace(missions, secret_rows=rows))
        said = (
            Phrase(f"puzzle.{self._aim}"),
            Phrase("puzzle.keys"),
            *announcer.if_unsensed("pad.how"),
        )
        number = list(Aim).index(self._aim) + 1
        return [*told, self.task(*said, cue=Cue.TURN, numbers=(number,), aim=self._aim)]

    def _tile(self, key: str, described: Phrase | Face, face: Face) -> Message:
        whose = 2 if key == "puzzle.theirs" else 1
        numbers = (Answer.TILE.value, whose, *self.announcer.face_numbers(face, self.seat))
        said = Phrase(key, face=described, facing=self.announcer.facing)
        return self.task(said, cue=Cue.ANSWER, numbers=numbers, face=face)

    def _helps(self) -> list[list[Message]]:
        move = self._solutions[0]
        numbers = (Answer.HINT_CELL.value, *self.announcer.numbers(move.origin or move.cell))
        where = self.task(
            Phrase("puzzle.look", cell=move.origin or move.cell), cue=Cue.ANSWER, numbers=numbers
        )
        return [[where], [directions(self.announcer, move, Kind.PUZZLE)]]

    def _on_trial(self, trial: Trial) -> list[Message]:
        if not trial.laid and self.layout.changed.keys() & self.position.board.keys():
            return []  # It is one of the puzzle's own tiles, which the guide sees to.
        if objection := self._objection(trial):
            return [self.verdict(Cue.FITS if trial.to_do or trial.advice else Cue.NO, *objection)]
        return [self.verdict(Cue.FITS, self.announcer.about("puzzle.trial", trial.moves[0]))]

    def _on_answer(self, trial: Trial) -> Message:
        if objection := self._objection(trial):
            return self.verdict(Cue.NO, *objection, solved=False)
        alike = self.position.alike
        if not (
            right := [m for m in trial.moves if any(alike(m, each) for each in self._solutions)]
        ):
            return self.verdict(Cue.NO, Phrase(f"puzzle.{self._aim}.wrong"), solved=False)
        after = self.position.after(right[0])
        made = [Phrase("why.scores.shape", mission=done.mission) for done in after.completed[:1]]
        why = made or [after.ending() if after.over else Phrase(f"puzzle.{self._aim}.right")]
        return self.verdict(Cue.WON, Phrase("puzzle.solved"), *why, solved=True)

    def _objection(self, trial: Trial) -> tuple[Phrase, ...]:
        """Why what lies on the board is no answer at all."""
        position = self.position
        announcer = self.announcer
        changed = self.layout.changed
        loose = [f for c in changed if c not in position.board and (f := only_face(changed[c]))]
        if loose[1:] and not trial.is_whole:
            return (Phrase("puzzle.one-tile"),)
        in_hand = [self._drawn] if self._drawn else position.tray()
        if loose and not announcer.piece(loose[0]) and loose[0].design not in in_hand:
            return (another_tile(announcer, loose[0]),)
        no_move = Phrase("declined.no-move")
        if not announcer.shape.has_sensors:
            no_move = announcer.how_to_type()
        elif position.tray():
            no_move = announcer.by_board("declined.no-tile")
        if trial.refused:
            return announcer.objection(trial.refused[0], self.seat)
        if trial.advice:
            return (trial.advice,)
        if trial.to_do:
            return tuple(further_steps(announcer, left_to_do(trial, self.layout))[0])
        return () if trial.moves else (no_move,)
