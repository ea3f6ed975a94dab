"""Adds or drops a press where the rules for naming and confirming have changed."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tactiboard.core.coach.welcome import welcome
from tactiboard.core.controller import Controller
from tactiboard.core.dialogues import choosing, naming
from tactiboard.core.dialogues.dialogue import Dialogue
from tactiboard.core.menu import browsing
from tactiboard.core.modes import Mode
from tactiboard.core.opening import Opening
from tactiboard.core.scene import Scene
from tactiboard.model.events import ChooseCell, Event, Key, Press
from tactiboard.model.notation import Cell
from tactiboard.model.readings import only_face
from tactiboard.storage.recording.format_1 import menu

Events = Iterable[tuple[int, Event | None]]


class Migration:
    """Gives the controller the old questions, and adds or drops a press where the rules changed."""

    def __init__(self, opening: Opening) -> None:
        dialogues: dict[Callable[..., Dialogue], Callable[..., Dialogue]] = {
            browsing.menu: self._menu_or_naming,
            welcome: menu.welcome,
            naming.name_tile: _name_tile,
            choosing.ask_again_for_cell: choosing.ask_for_cell,
        }
        self.opening = replace(opening, dialogues=dialogues)
        self._to_name: Cell | None = None

    def events(self, events: Events, controller: Controller) -> Events:
        if controller.shape.has_switches:
            return self._naming_every_tile(events, controller)
        return events if controller.shape.senses_cells else _confirming(events, controller)

    def _naming_every_tile(self, events: Events, controller: Controller) -> Events:
        """A tile on a switch had to be shown or named, even if the rules left only one kind."""
        cell: Cell | None = None
        for t_ms, event in events:
            mover, is_playing = controller.match.position.mover, controller.mode is Mode.PLAYING
            is_early_done = cell and is_playing and event == Press(Key.DONE, mover)
            if not is_early_done:
                yield t_ms, event
            before, cell = cell, _unnamed_cell(controller)
            is_due = is_early_done or (cell != before and controller.mode is Mode.PLAYING)
            if cell and is_due and not controller.announcer.has_pad:
                self._to_name = cell
                yield t_ms, Press(Key.MENU)

    def _menu_or_naming(self, scene: Scene, *_: object) -> Dialogue:
        cell, self._to_name = self._to_name, None
        return _name_tile(scene, cell) if cell else menu.long_menu(scene)


def _unnamed_cell(controller: Controller) -> Cell | None:
    """Where the mover's tile lies, if only the rules say which it is."""
    scene = controller.scene
    laid = scene.waiting.trial.first
    if scene.waiting.is_for_absent or not laid:
        return None
    return None if only_face(scene.layout.readings[laid.cell]) else laid.cell


def _confirming(events: Events, controller: Controller) -> Events:
    """A board with no sensors was taken to be as the game needed it. Now a DONE must say so."""
    for t_ms, event in events:
        yield t_ms, event
        if controller.match.partnership:
            continue
        is_in_lesson = controller.mode is Mode.ACTIVITY and controller.scene.layout.leftovers
        if is_in_lesson and not _was_asked(controller):
            yield t_ms, ChooseCell(None)
        while (
            controller.mode is Mode.PLAYING and (step := controller.waiting.step) and step.is_unseen
        ):
            yield t_ms, ChooseCell(None)


def _was_asked(controller: Controller) -> bool:
    """Whether the tiles in a lesson's way are its own. The game's were not asked for."""
    layout, board = controller.scene.layout, controller.match.position.board
    return not board or set(layout.taken) != board.keys() or bool(layout.expected)


def _name_tile(scene: Scene, cell: Cell, may_be_empty: bool = False) -> Dialogue:
    return naming.name_tile(scene, cell, may_be_empty, always=range(4))
