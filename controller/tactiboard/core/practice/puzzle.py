"""A puzzle: the player sets a position up as told, and then looks for the move."""

from dataclasses import replace

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.dialogues.dialogue import Dialogue
from tactiboard.core.dialogues.move_lesson import MoveLesson
from tactiboard.core.referee.pieces import pieces_of
from tactiboard.core.scene import Scene
from tactiboard.games.match import Match
from tactiboard.games.moves import puzzle_start
from tactiboard.games.trial import Trial
from tactiboard.model.analysis import Aim, Puzzle
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Face, Seat
from tactiboard.model.questions import Question


class Puzzler(MoveLesson):
    """One player at one puzzle."""

    def __init__(self, scene: Scene, seat: Seat, puzzle: Puzzle) -> None:
        """Raises BadInput for a puzzle that is not of this game, as in an edited recording."""
        start = puzzle_start(scene.match.setup, puzzle.seed, puzzle.aim)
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
        numbers = Question.ANOTHER_PUZZLE
        yield from self.key(self.task(Phrase("puzzle.another"), cue=Cue.MENU, numbers=numbers))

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
