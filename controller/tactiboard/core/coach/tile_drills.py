"""The course's step on tiles. Each question takes a tile that has answered none before."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from tactiboard.core.coach import sides
from tactiboard.core.coach.drills import usable
from tactiboard.core.dialogues.dialogue import Asking, Dialogue
from tactiboard.core.dialogues.lesson import Lesson
from tactiboard.core.referee.announcer import PRESS_DONE
from tactiboard.core.referee.steps import another_tile
from tactiboard.model.entries import Entry, Form
from tactiboard.model.events import Press
from tactiboard.model.messages import Cue, Message, Phrase
from tactiboard.model.notation import Cell, Face
from tactiboard.model.readings import NoFace, Settled, Shown

# Not by turns, or a learner could sort the tiles without feeling them.
_PILES_ASKED_FOR = ("own", "other", "other", "own")


def tiles(lesson: Lesson) -> Dialogue:
    if not lesson.scene.shape.reads_tiles:
        yield from typed_tile(lesson)
        return
    yield from lesson.lead_to({})
    setup = lesson.position.setup
    designs = list(dict.fromkeys(face.design for face in setup.tiles.faces))
    own, other = (set(), set()) if setup.game.pieces else sides.piles(setup, lesson.seat)
    finder = _Finder(lesson, designs)
    has_marks = not any(map(setup.game.piece, designs))
    if has_marks:
        of_the_piles = sides.telling_mark(setup, own), sides.telling_mark(setup, other)
        for mark in setup.game.marks:
            yield from finder.mark(mark) if mark not in of_the_piles else ()
    elif not own:
        yield from finder.pieces()
    if own:
        yield from finder.piles({"own": own, "other": other})
    yield from lesson.lead_to({})
    if has_marks:
        whole = easy_to_describe(finder.unused(designs))
        yield from lesson.lead_to({usable(lesson, Cell(0, 0)): whole}, "course.whole")
        yield lesson.verdict(Cue.FITS, Phrase("course.right"))


class _Finder:
    """Has tiles found, and remembers which have been."""

    def __init__(self, lesson: Lesson, designs: list[Face]) -> None:
        self._lesson, self._designs = lesson, designs
        self._game = lesson.position.setup.game
        self._used: set[Face] = set()
        self._where = "pad" if lesson.scene.shape.has_pad else "board"

    def unused(self, designs: Collection[Face]) -> Collection[Face]:
        """All of them, in a set that is too small to have another."""
        return [design for design in designs if design not in self._used] or designs

    def mark(self, mark: str) -> Dialogue:
        """It must lie in a given place, or a tile with several marks would pass unfelt."""
        lesson, facing = self._lesson, self._lesson.announcer.facing
        having = [design for design in self._designs if mark in design.marks]
        place, some = Phrase("place.0"), Phrase(f"mark.{mark}.some")
        ask = (
            Phrase("course.find.mark", mark=some),
            Phrase(f"course.show.turned.{self._where}", place=place, facing=facing),
        )

        def objection(face: Face) -> Phrase | None:
            found = face.turned(-facing).marks[0]
            felt = Phrase(f"mark.{found}.some")
            said = Phrase("course.other-mark", mark=felt, place=place, facing=facing)
            return None if found == mark else said

        if having:
            rules = map(self._game.phrase, self._game.mark_rules.get(mark, ()))
            numbers = (self._game.marks.index(mark) + 1,)
            yield (task := lesson.task(*rules, *ask, numbers=numbers))
            task = replace(task, phrases=ask)
            if not (yield from self._find(task, having, objection)):
                yield replace(task, phrases=(Phrase("course.once-more"), *ask))
                yield from self._find(task, having, objection)

    def pieces(self) -> Dialogue:
        lesson, game = self._lesson, self._game
        for design in {game.piece(design): design for design in self._designs}.values():
            said = Phrase("course.find.piece", piece=lesson.announcer.piece(design))
            numbers = lesson.announcer.face_numbers(design, lesson.seat)
            yield (task := lesson.task(said, Phrase(f"course.show.{self._where}"), numbers=numbers))
            yield from self._find(task, [d for d in self._designs if game.alike(d, design)])

    def piles(self, piles: dict[str, set[Face]]) -> Dialogue:
        lesson = self._lesson
        told = {whose: sides.described(lesson.announcer, piles[whose], whose) for whose in piles}
        sort = *told.values(), Phrase("course.sort"), PRESS_DONE
        yield from lesson.key(lesson.task(*sort, cue=Cue.ANSWER, numbers=(len(piles),)))
        for whose in _PILES_ASKED_FOR:
            pile, reminder = piles[whose], told[whose]
            said = Phrase(f"course.pile.{whose}"), Phrase(f"course.show.{self._where}")
            yield (task := lesson.task(*said, numbers=(list(piles).index(whose) + 1,)))
            yield from self._find(task, pile, reminder=reminder)

    def _find(
        self,
        task: Message,
        right: Collection[Face],
        objection: Callable[[Face], Phrase | None] = lambda face: None,
        reminder: Phrase | None = None,
    ) -> Asking[bool]:
        """Returns whether no wrong tile came first. One that is only used already is not wrong."""
        lesson, is_first_try = self._lesson, True
        while True:
            face = yield from self._shown(task)
            why = objection(face)
            if not why and face.design not in right:
                why = reminder or another_tile(lesson.announcer, face)
            if why:
                is_first_try = False
                yield from (lesson.verdict(Cue.NO, Phrase("course.wrong"), why), task)
            elif face.design not in self.unused(right):
                yield from (lesson.verdict(Cue.NO, Phrase("course.used")), task)
            else:
                self._used.add(face.design)
                yield lesson.verdict(Cue.FITS, Phrase("course.right"))
                return is_first_try

    def _shown(self, task: Message) -> Asking[Face]:
        """A tile from the pad is not judged again when it reaches a cell."""
        lesson = self._lesson
        while True:
            match (yield from lesson.action(task)):
                case Shown(face):
                    return face
                case Settled(_, Face() as face) if not lesson.scene.shape.has_pad:
                    return face
                case Settled(cell, NoFace.UNNAMED):
                    yield lesson.verdict(Cue.NO, Phrase("unnamed"), cell=cell)
                case Press():
                    yield replace(task, waits=False)


def easy_to_describe(designs: Iterable[Face]) -> Face:
    return min(designs, key=lambda face: (len(set(face.marks)) != 2, str(face)))


def typed_tile(lesson: Lesson) -> Dialogue:
    """Where no sensor reads a tile, its marks are typed. DONE goes on without."""
    announcer, game = lesson.announcer, lesson.position.setup.game
    design = easy_to_describe(lesson.position.spare)
    if game.piece(design) or not announcer.can_type:
        return
    keys = tuple(
        Phrase("course.key", n=n, mark=Phrase(f"mark.{m}")) for n, m in enumerate(game.marks, 1)
    )
    how = (
        Phrase("course.typing", first=Phrase("place.0"), facing=announcer.facing),
        Phrase("course.keys", keys=keys),
    )
    what = Phrase("course.typing.task"), announcer.tile(design, (lesson.seat,))
    yield (task := lesson.task(*how, *what, numbers=announcer.face_numbers(design, lesson.seat)))
    while not isinstance(action := (yield from lesson.action(task, Form.TILE)), Press):
        if isinstance(action, Entry) and action.face == design:
            yield lesson.verdict(Cue.FITS, Phrase("course.right"))
            return
        if isinstance(action, Entry) and action.face:
            yield from (lesson.verdict(Cue.NO, another_tile(announcer, action.face)), task)
