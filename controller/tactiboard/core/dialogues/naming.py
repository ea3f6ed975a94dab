"""Naming a tile with the buttons, where no sensor can: side by side, as a finger goes round it."""

from collections.abc import Iterable
from typing import Literal

from tactiboard.core.dialogues.dialogue import (
    Asking,
    Dialogue,
    Option,
    Then,
    back_to_game,
    choose,
    tell,
)
from tactiboard.core.scene import Scene
from tactiboard.model.entries import Entry
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Cell, Face
from tactiboard.model.questions import Question
from tactiboard.model.readings import ASKEW, EMPTY


def cells_to_name(scene: Scene) -> list[Cell]:
    """Where the sensors may be wrong about a tile, the latest first."""
    layout, has_switches = scene.layout, scene.shape.has_switches
    latest_first = [
        cell
        for cell, reading in reversed(layout.readings.items())
        if cell in layout.broken or reading == ASKEW or (has_switches and reading != EMPTY)
    ]
    if has_switches:  # A dead switch looks just like an empty cell.
        latest_first += [cell for cell in layout.serials if cell not in latest_first]
    return latest_first


def name_some_tile(scene: Scene) -> Dialogue:
    if not (cells := cells_to_name(scene)):
        yield tell(scene, Kind.NAME, Cue.NO, scene.announcer.by_board("name.no-need"))
        return
    options = [Option(c, Phrase("name.cell", cell=c), c.numbers) for c in cells]
    lead = Question.CELL_TO_NAME
    if chosen := (yield from choose(scene, Phrase("name.which"), options, lead=lead)):
        yield Then(name_tile, (chosen.value, True))
    else:
        yield back_to_game(scene)


def name_tile(
    scene: Scene, cell: Cell, may_be_empty: bool = False, always: Iterable[int] = ()
) -> Dialogue:
    """For a tile that lies on a sensor."""
    face = yield from ask_for_face(scene, cell, may_be_empty, always)
    scene.layout.tell({} if face is None else {cell: face or None})
    if not face:
        yield back_to_game(scene)


def name_by_buttons(scene: Scene, cell: Cell | None) -> Dialogue:
    """In place of a tile's digits."""
    face = yield from ask_for_face(scene, cell)
    yield Entry(cell, face) if face else back_to_game(scene)


def ask_for_face(
    scene: Scene, cell: Cell | None, may_be_empty: bool = False, always: Iterable[int] = ()
) -> Asking[Face | Literal[False] | None]:
    """False is no tile at all, and None is no answer.

    It leaves out each question that has only one answer, unless its place is among `always`.
    """
    game = scene.match.setup.game
    tiles = scene.match.setup.tiles
    facing = scene.announcer.quarters(scene.announcer.hands[0])
    faces: list[Face] = sorted(tiles.faces, key=str)
    is_news = len(scene.match.moves) < 2 * scene.match.setup.players
    tips = [Phrase("type.or-name")] if is_news and scene.announcer.can_type else []
    for place in range(len(game.features(faces[0]))):
        features = {face: game.features(face)[place] for face in faces}
        answers = {feature.number: feature.answer for feature in features.values()}
        options: list[Option[int | None]] = [
            Option(number, Phrase("name.mark", mark=answers[number]), (number,))
            for number in sorted(answers)
        ]
        if may_be_empty and place == 0:
            options.append(Option(None, Phrase("name.empty"), (0,)))
        if len(options) == 1 and place not in always:
            continue
        key = features[faces[0]].question
        where = Phrase(f"place.{place}")
        question = Phrase(key, cell=cell or Phrase("tile-noun"), place=where, facing=facing)
        lead = (Question.CELL_TO_NAME[0] + 1 + place,)
        chosen = yield from choose(scene, question, options, *tips, lead=lead)
        tips = []
        if not chosen or chosen.value is None:
            return False if chosen else None
        faces = [face for face in faces if features[face].number == chosen.value]
    return faces[0].turned(facing)
