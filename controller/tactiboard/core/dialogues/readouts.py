"""Dialogues that go through a list: the cues, the board, the moves, the tiles left or missing."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

from tactiboard.core.dialogues import finding
from tactiboard.core.dialogues.dialogue import (
    Asking,
    Dialogue,
    back_to_game,
    listen,
    next_key,
    tell,
)
from tactiboard.core.modes import Mode
from tactiboard.core.scene import Scene
from tactiboard.model.events import Key, Press
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.readings import Settled, Shown
from tactiboard.model.tiles.codes import Code


class _Entry(NamedTuple):
    said: tuple[Phrase, ...]
    numbers: tuple[int, ...]
    cue: Cue = Cue.ANSWER


def _go_through(
    scene: Scene, kind: Kind, opening: _Entry, entries: Iterable[_Entry]
) -> Asking[None]:
    """ASK gives the next entry and DONE the same again. MENU, or the end, leaves."""
    later = iter(entries)  # Each is made only when it is asked for.
    if second := list(islice(later, 1)):
        opening = opening._replace(said=(*opening.said, Phrase("list.keys")))
    for said, numbers, cue in chain([opening], second, later):
        key = Key.DONE
        while key is Key.DONE:
            yield tell(scene, kind, cue, *said, numbers=numbers)
            if not second:
                return
            key = yield from next_key()
        if key is Key.MENU:
            break
    yield back_to_game(scene)


def tour(scene: Scene) -> Dialogue:
    entries = [_Entry((Phrase(f"tour.{cue}"),), (), cue) for cue in Cue]
    entries.append(_Entry((Phrase("tour.numbers"),), (3, 7)))
    yield from _go_through(scene, Kind.TOUR, _Entry((Phrase("tour"),), (), Cue.TAKEN), entries)


def read_rules(scene: Scene) -> Dialogue:
    setup = scene.match.setup
    goal = setup.game.goal(setup.variants)
    rules = setup.rules
    entries = [_Entry((rule,), (number,)) for number, rule in enumerate(rules, 1)]
    yield from _go_through(scene, Kind.RULES, _Entry((goal,), ()), entries)


def read_board(scene: Scene) -> Dialogue:
    announcer = scene.announcer
    board = scene.position.board
    to = announcer.everybody
    facing = announcer.facing
    entries = [
        _Entry(
            (Phrase("read.cell", cell=cell, face=announcer.described(face), facing=facing),),
            announcer.numbers(cell) + announcer.face_numbers(face, to[0]),
        )
        for cell, face in sorted(board.items())
    ]
    said = (
        Phrase("read", count=len(board), who=announcer.who(to[0]), facing=facing)
        if board
        else Phrase("read.empty")
    )
    yield from _go_through(scene, Kind.READ, _Entry((said,), (len(board),)), entries)


def read_moves(scene: Scene) -> Dialogue:
    return _read_out(scene, finding.moves(scene, scene.presser))


def read_what_is_left(owner: Seat, scene: Scene) -> Dialogue:
    return _read_out(scene, finding.left_to(scene, scene.presser, owner))


def _read_out(scene: Scene, answers: Iterable[Message]) -> Dialogue:
    entries = (_Entry(answer.phrases, answer.numbers) for answer in answers)
    return _go_through(scene, Kind.READ, next(entries), entries)


def count_tiles(scene: Scene) -> Dialogue:
    if not scene.shape.reads_tiles:
        yield tell(scene, Kind.COUNT, Cue.NO, Phrase("count.no-pad"))
        return
    yield Mode.ACTIVITY
    missing = list(scene.senses.tiles.tiles)

    def count(code: Code | None) -> None:
        """One tile only, since equal tiles may share their code."""
        if tile := next((t for t in missing if code in scene.senses.tiles.codes_of(t)), None):
            missing.remove(tile)

    for _, _, code in scene.senses.snapshot():
        count(code)
    yield tell(scene, Kind.COUNT, Cue.TAKEN, Phrase("count", count=len(missing)))
    while missing:
        action = yield from listen()
        if isinstance(action, Press):
            break
        if isinstance(action, Settled | Shown) and (code := action.code):
            count(code)
            yield tell(scene, Kind.COUNT, Cue.FITS, Phrase("count.to-go", count=len(missing)))

    announcer = scene.announcer
    to = announcer.everybody[:1]
    entries = [
        _Entry(
            (announcer.tile(face, to, exact=True),), announcer.face_numbers(face, to[0], exact=True)
        )
        for face, _ in missing
    ]
    said = Phrase("count.missing", count=len(missing)) if missing else Phrase("count.complete")
    yield from _go_through(scene, Kind.COUNT, _Entry((said,), (len(missing),)), entries)
