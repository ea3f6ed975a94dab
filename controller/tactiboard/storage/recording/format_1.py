"""Replays a recording of format 1 to the same moves.

It holds raw presses, which answered the questions of its day. So it gets those questions again.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from tactiboard.core.controller import Controller
from tactiboard.core.dialogues import choosing, menu, naming
from tactiboard.core.dialogues.dialogue import Dialogue, back_to_game, listen, next_key
from tactiboard.core.modes import Mode
from tactiboard.core.opening import Opening
from tactiboard.core.scene import Scene
from tactiboard.games import GAMES
from tactiboard.model.events import ChooseCell, Event, Key, Press
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell
from tactiboard.model.readings import NoFace, Settled, Shown

Events = Iterable[tuple[int, Event | None]]

_MENU = (
    *("new-game", "game", "variants", "players", "computers", "level", "hints", "language"),
    *("words_per_minute", "volume_percent", "cue_speed_percent", "tour", "lesson", "read", "name"),
    *("count", "shut-down", "rules", "course", "seat", "buzzer", "coach", "calibrate", "signal"),
    *("practice", "address"),
)
_LATER_GAMES = ("othello",)
_LESSON_MOVES = 3


def opening_of(opening: Opening) -> Opening:
    dialogues: dict[Callable[..., Dialogue], Callable[..., Dialogue]] = {
        menu.menu: _menu,
        naming.name_tile: _name_tile,
        choosing.ask_again_for_cell: choosing.ask_for_cell,
    }
    return replace(opening, dialogues=dialogues)


def events_of(events: Events, controller: Controller) -> Iterator[tuple[int, Event | None]]:
    """A board with no sensors was taken to be as the game needed it. Now a DONE must say so."""
    for t_ms, event in events:
        yield t_ms, event
        if controller.shape.senses_cells or controller.match.partnership:
            continue
        if (
            controller.mode is Mode.ACTIVITY
            and controller.scene.layout.leftovers
            and not _was_asked(controller)
        ):
            yield t_ms, ChooseCell(None)
        while (
            controller.mode is Mode.PLAYING and (step := controller.waiting.step) and step.is_unseen
        ):
            yield t_ms, ChooseCell(None)


def _was_asked(controller: Controller) -> bool:
    """Whether the tiles in a lesson's way are its own. The game's were not asked for."""
    layout, board = controller.scene.layout, controller.match.position.board
    return not board or set(layout.taken) != board.keys() or bool(layout.expected)


def _menu(scene: Scene) -> Dialogue:
    games = [name for name in GAMES if name not in _LATER_GAMES]
    items = {item.name: item for item in menu.items(scene, games)}
    items["lesson"] = menu.Item("course", [(Phrase("menu.start"), _lesson)])
    yield from menu.go_through(scene, [items[name] for name in _MENU if name in items])


def _name_tile(scene: Scene, cell: Cell, may_be_empty: bool = False) -> Dialogue:
    return naming.name_tile(scene, cell, may_be_empty, always=range(4))


def _lesson(scene: Scene) -> Dialogue:
    """Lets a lesson go by in silence. It ended with MENU, or with the DONE of its third move."""
    yield Mode.ACTIVITY
    while (key := (yield from next_key())) is Key.ASK:
        pass
    moves, has_laid = 0, False
    while key is not Key.MENU and moves < _LESSON_MOVES:
        match (yield from listen()):
            case Shown() | Settled(_, NoFace.UNNAMED) | Settled(_, _, tuple()):
                has_laid = True
            case Press(key):
                moves, has_laid = (
                    moves + (has_laid and key is Key.DONE),
                    has_laid and key is Key.ASK,
                )
    yield back_to_game(scene)
