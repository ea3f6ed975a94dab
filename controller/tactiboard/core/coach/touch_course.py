"""The course by touch, for a learner who gets no words: it teaches by doing, and ends in a game.

Each task is a cue that the game will use, and whatever the learner tries is answered by yes or no.
The words only let a helper follow.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import get_args

import msgspec

from tactiboard.core.coach.exercises import Attempt
from tactiboard.core.coach.first_game import easy_game
from tactiboard.core.dialogues.dialogue import (
    Asking,
    Dialogue,
    ForThisVisit,
    InNewGame,
    Learned,
    Then,
    next_key,
    tell,
)
from tactiboard.core.dialogues.lesson import Left, Lesson
from tactiboard.core.modes import Mode
from tactiboard.core.scene import Scene
from tactiboard.games import GAMES
from tactiboard.games.match import Match
from tactiboard.games.position import State
from tactiboard.model.events import Key, NewGame, Prefer, Press
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Cell, Seat
from tactiboard.model.preferences import OF_THE_GAME, Preferences, Vibration
from tactiboard.model.progress import Step
from tactiboard.model.questions import Question
from tactiboard.model.readings import AWAY, Settled

# Its move is only a cell, and its tiles are of only two kinds.
_GAME = "four"
_HIGHEST_NUMBER = 6
_CELLS_TO_EXPLORE = 4
# None is found by counting from a wrong corner, and all but the first have a long pulse.
_CELLS_TO_FIND = tuple(map(Cell.parse, ("b1", "a5", "f2", "e3", "c6", "d5")))
_FINDS_WITHOUT_A_MISS = 3


def obstacle(scene: Scene, seat: Seat) -> Phrase | None:
    """Why that seat cannot take the course by touch now."""
    game = GAMES[_GAME]
    if not (scene.shape.senses_cells and scene.shape.size >= game.usual_size):
        return Phrase("touch.needs-board", n=game.usual_size)
    if seat > max(game.players) or seat not in scene.around.motors:
        return Phrase("touch.needs-seat")
    if scene.match.under_way or scene.match.partnership:
        return Phrase("touch.needs-table")
    return None


def touch_course(scene: Scene, seat: Seat) -> Dialogue:
    """The table changes its game first, or its sensors would look for another game's tiles."""
    if why := obstacle(scene, seat):
        yield tell(scene, Kind.COURSE, Cue.NO, why)
        return
    now = scene.preferences
    for_two = {"game": _GAME, "variants": (), "players": 2, "computers": (), "first": 1}
    yield ForThisVisit(msgspec.structs.replace(now, coach=True, **for_two))
    yield InNewGame(NewGame(scene.match.names), Then(_lessons, (seat, now)))


def _lessons(scene: Scene, seat: Seat, before: Preferences) -> Dialogue:
    yield Mode.ACTIVITY
    lesson = Lesson(scene, seat, Kind.COURSE, Match(scene.match.setup))
    with suppress(Left):
        yield from _counting(lesson, Phrase("touch.begin"))
        yield from _asking_again(lesson)
        yield from _exploring(lesson)
        yield from _finding(lesson, _CELLS_TO_FIND, _FINDS_WITHOUT_A_MISS)
        yield from _taking_turns(lesson)
        yield from _lines(lesson)
        yield Learned(seat, Step.TOUCH)
        yield Then(_style_and_game, (seat, before))
    yield Then(_give_back, (before,))


def _style_and_game(scene: Scene, seat: Seat, before: Preferences) -> Dialogue:
    lesson = Lesson(scene, seat, Kind.COURSE, Match(scene.match.setup))
    with suppress(Left):
        if (yield from _changes_style(lesson)):  # A long pulse is now worth another number.
            yield from _counting(lesson)
            yield from _finding(lesson, reversed(_CELLS_TO_FIND), 1)
        yield Then(easy_game, (seat, True))
    yield Then(_give_back, (before,))


def _give_back(scene: Scene, before: Preferences) -> Dialogue:
    """Whoever leaves gets the game that was set."""
    game = {name: getattr(before, name) for name in OF_THE_GAME}
    yield ForThisVisit(msgspec.structs.replace(scene.preferences, **game))
    yield NewGame(scene.match.names)


def _yes_or_no(lesson: Lesson, is_right: bool) -> Message:
    cue, key = (Cue.FITS, "course.right") if is_right else (Cue.NO, "course.wrong")
    return lesson.verdict(cue, Phrase(key))


# Buttons and numbers.


def _counting(lesson: Lesson, *lead: Phrase) -> Dialogue:
    """Each DONE gives the next number, which shows what a long pulse is worth."""
    for number in range(1, _HIGHEST_NUMBER + 1):
        task = _number(lesson, number, *lead, Phrase("touch.count", n=number))
        yield from _have_pressed(lesson, Key.DONE, task)
        lead = ()


def _asking_again(lesson: Lesson) -> Dialogue:
    """Only ASK leads on from here, and what it does is to repeat."""
    number = _HIGHEST_NUMBER + 1
    yield from _have_pressed(lesson, Key.ASK, _number(lesson, number, Phrase("course.press.ask")))
    yield from _have_pressed(lesson, Key.DONE, _number(lesson, number, Phrase("touch.repeated")))


def _have_pressed(lesson: Lesson, key: Key, task: Message) -> Dialogue:
    yield task
    while True:
        match (yield from lesson.action(task if key is Key.DONE else None)):
            case Press(pressed) if pressed is key:
                yield _yes_or_no(lesson, True)
                return
            case Press():
                yield from (_yes_or_no(lesson, False), task)
            case Settled(cell) if lesson.layout.readings[cell] not in AWAY:
                yield from (_yes_or_no(lesson, False), task)


def _number(lesson: Lesson, number: int, *said: Phrase) -> Message:
    return lesson.task(*said, cue=Cue.ANSWER, numbers=(number,))


# Cells.


def _exploring(lesson: Lesson) -> Dialogue:
    """The learner lays tiles where they like, and feels the numbers of each cell."""
    task = lesson.task(Phrase("touch.anywhere"))
    explored = set[Cell]()
    while len(explored) < _CELLS_TO_EXPLORE:
        cell = yield from _laid(lesson, task)
        yield from _answer(lesson, cell, is_right=cell not in explored)
        explored.add(cell)
    yield from _clearing(lesson)


def _finding(lesson: Lesson, cells: Iterable[Cell], finds: int) -> Dialogue:
    """Asks for cells until so many were found at the first try, or each has been asked for."""
    for cell in (each for each in cells if each not in lesson.layout.broken):
        numbers = lesson.announcer.numbers(cell)
        task = lesson.task(Phrase("touch.find", cell=cell), numbers=numbers, cell=cell)
        is_first_try = True
        while (laid := (yield from _laid(lesson, task))) != cell:
            is_first_try = False
            yield from _answer(lesson, laid, is_right=False)
        yield _yes_or_no(lesson, True)
        yield from _clearing(lesson)
        if not (finds := finds - is_first_try):
            return


def _laid(lesson: Lesson, task: Message) -> Asking[Cell]:
    yield task
    while True:
        match (yield from lesson.action(task)):
            case Press():
                yield from (_yes_or_no(lesson, False), task)
            case Settled(cell) if lesson.layout.readings[cell] not in AWAY:
                return cell


def _answer(lesson: Lesson, cell: Cell, *, is_right: bool) -> Dialogue:
    yield _yes_or_no(lesson, is_right)
    numbers = lesson.announcer.numbers(cell)
    yield lesson.task(Phrase("touch.cell", cell=cell), cue=Cue.ANSWER, numbers=numbers)


def _clearing(lesson: Lesson) -> Dialogue:
    """As `lead_to` an empty board, but with the yes or no from which its cue is learned."""
    layout = lesson.layout
    layout.demand({})
    while taken := layout.taken:
        said = Phrase("clear", cell=(cell := taken[0]), count=1)
        yield (task := lesson.task(said, cue=Cue.REPAIR, numbers=lesson.announcer.numbers(cell)))
        while cell in layout.taken:
            count, action = len(layout.taken), (yield from lesson.action(task))
            if isinstance(action, Press) or len(layout.taken) > count:
                yield from (_yes_or_no(lesson, False), task)
        yield _yes_or_no(lesson, True)


# The game.


def _taking_turns(lesson: Lesson) -> Dialogue:
    """The learner's tile needs DONE, and the computer's is laid where it asks."""
    position = replace(lesson.position, mover=lesson.seat)
    for _ in range(2):
        attempt = Attempt(lesson, position, lambda position, move: True)
        position = yield from attempt.run(Phrase("touch.turn"))
        if reply := Attempt(lesson, position, lambda position, move: True).solution:
            position = position.after(reply)
            yield from lesson.lead_to(position.board, "touch.computer")
            yield lesson.verdict(Cue.TAKEN, Phrase("course.played"))
    yield from _clearing(lesson)


def _lines(lesson: Lesson) -> Dialogue:
    """The learner wins with a line. They lose to one, and then get the chance to block it."""
    position: State = lesson.position
    for exercise in position.setup.game.exercises:
        position = exercise.position(position, lesson.seat)
        attempt = Attempt(lesson, position, exercise.is_right)
        theirs = replace(position, mover=Seat(3 - lesson.seat))
        if threat := Attempt(lesson, theirs, _wins).solution:
            yield from attempt.set_up()
            yield from lesson.lead_to(theirs.after(threat).board, "touch.computer")
            yield lesson.verdict(Cue.LOST, Phrase("touch.lost"))
        if attempt.solution:
            yield from attempt.run(Phrase(exercise.task))
    yield from _clearing(lesson)


def _wins(position: State, move: object) -> bool:
    return position.after(move).winner == position.mover


def _changes_style(lesson: Lesson) -> Asking[bool]:
    """The question comes in the style that it offers. ASK gives the other, and DONE takes it."""
    styles, held = get_args(Vibration), lesson.scene.preferences
    index = styles.index(held.at(lesson.seat).vibration)
    while True:
        yield ForThisVisit(offered := held.with_seat(lesson.seat, vibration=styles[index]))
        said = Phrase(f"touch.style.{styles[index]}"), Phrase("touch.style")
        numbers = (*Question.STYLE_OF_VIBRATION.value, index + 1)
        yield lesson.task(*said, cue=Cue.MENU, numbers=numbers)
        if (key := (yield from next_key())) is not Key.ASK:
            break
        index = (index + 1) % len(styles)
    yield ForThisVisit(held)
    if key is Key.MENU:
        raise Left
    yield Prefer(offered)
    yield _yes_or_no(lesson, True)
    return offered != held
