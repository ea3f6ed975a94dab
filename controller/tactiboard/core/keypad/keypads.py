"""What the keys of keypads and gamepads do during a game."""

from collections.abc import Iterator
from dataclasses import replace

from tactiboard.core.dialogues import finding
from tactiboard.core.dialogues.choosing import ask_to_take_back
from tactiboard.core.dialogues.dialogue import Request, Then
from tactiboard.core.dialogues.naming import name_by_buttons
from tactiboard.core.keypad.typist import WAYS, Typing, Typist, moves_a_piece
from tactiboard.core.referee.announcer import Decline
from tactiboard.core.referee.waiting import Need
from tactiboard.core.scene import Scene
from tactiboard.model.effects import Effect
from tactiboard.model.entries import Entry, Form
from tactiboard.model.events import Digits, Stroke, Typed
from tactiboard.model.messages import Cue, Message, Phrase
from tactiboard.model.notation import Seat, seats

Steps = Iterator[Effect | Request]


class Keypads:
    """Each seat has its own digits, cursor and place in a list, whatever the others do."""

    def __init__(self) -> None:
        self._typists = {seat: Typist(seat) for seat in seats(4)}
        self._lists: dict[Typed, Iterator[Message]] = {}  # What each key has still to say.
        self._position: object = None

    def on_key(self, scene: Scene, typed: Typed) -> Steps:
        if scene.position is not self._position:  # Digits from before a move mean nothing now.
            self._position = scene.position
            self._lists.clear()
            for each in self._typists.values():
                each.clear()
        typist, key = self._typists[typed.seat], typed.key
        self._lists = {
            k: rest for k, rest in self._lists.items() if k.seat != typed.seat or k == typed
        }
        match key:
            case int() | Digits():
                yield from self._on_typing(
                    scene, typist, typist.add(key, scene.announcer, _form(scene))
                )
            case Stroke.BACK:
                yield from self._on_back(scene, typist)
            case Stroke.WHAT_IS_LEFT if len(typist.digits) == 1:
                yield finding.row(
                    scene, typist.seat, (int(typist.digits) or 10) - 1, scene.position
                )
                typist.clear()
            case Stroke.WHAT_IS_LEFT | Stroke.LAST_MOVE:
                yield self._next_in_list(scene, typed)
            case Stroke.CHOOSE:
                yield from self._on_choice(scene, typist)
            case _:
                has_moved = typist.steer(WAYS[key], scene.announcer)
                assert typist.cursor
                scene.layout.focus = typist.cursor
                told = finding.cell(scene, typist.seat, typist.cursor)
                yield told if has_moved else replace(told, cue=Cue.NO)

    def interrupt(self, scene: Scene, seat: Seat) -> Message | None:
        """A button ends that seat's entry. If it was half a move, this says so to a DONE."""
        typist = self._typists[seat]
        was_midway = typist.is_midway and scene.position is self._position
        typist.clear()
        if not was_midway or _form(scene) is Form.CELL:
            return None
        said = map(scene.announcer.by_keys, ("typed.unfinished", "typed.again"))
        return scene.announcer.declined(seat, Decline.NO_TILE, *said)

    def _on_typing(self, scene: Scene, typist: Typist, typing: Typing) -> Steps:
        scene.layout.focus = typing.cell or scene.layout.focus
        is_only_a_cell = scene.shape.senses_cells and typing.entry == Entry(typing.cell)
        if typing.entry and not is_only_a_cell:
            yield typing.entry
        elif typing.cell and (is_only_a_cell or moves_a_piece(scene.position, typing.cell)):
            yield replace(
                finding.cell(scene, typist.seat, typing.cell), is_quiet=not is_only_a_cell
            )
        elif typing.said:
            yield typist.echo(typing)

    def _on_back(self, scene: Scene, typist: Typist) -> Steps:
        """Takes back a digit, or else the move on trial, or else asks about the last move."""
        if typist.is_midway:
            yield typist.take_back()
            return
        typist.clear()
        if scene.shape.senses_cells or not (scene.waiting.trial.laid or scene.match.moves):
            yield typist.echo(Typing((Phrase("typed.nothing"),), is_wrong=True))
        elif scene.waiting.trial.laid:
            yield Entry()
        else:
            yield Then(ask_to_take_back)

    def _on_choice(self, scene: Scene, typist: Typist) -> Steps:
        form = _form(scene)
        if not (typing := typist.choose(scene.announcer, form)):
            cell = None if form is Form.TILE else typist.cursor
            scene.layout.focus = cell or scene.layout.focus
            yield Then(name_by_buttons, (cell,))
        elif typing.is_wrong and typist.cursor:
            yield replace(finding.cell(scene, typist.seat, typist.cursor), cue=Cue.NO)
        else:
            yield from self._on_typing(scene, typist, typing)

    def _next_in_list(self, scene: Scene, typed: Typed) -> Message:
        if not (told := next(self._lists.get(typed, iter(())), None)):
            listing = finding.moves if typed.key is Stroke.LAST_MOVE else finding.what_is_left
            self._lists[typed] = listing(scene, typed.seat)
            told = next(self._lists[typed])
        return told


def _form(scene: Scene) -> Form:
    shape, waiting = scene.shape, scene.waiting
    if shape.senses_cells:
        game, tiles = scene.match.setup.game, scene.match.setup.tiles
        reads_them = scene.announcer.has_pad or not shape.has_switches or game.piece(tiles.faces[0])
        return Form.CELL if reads_them and not waiting.trial.unnamed else Form.TILE
    if waiting.need is Need.DRAW:
        return Form.TILE
    return Form.CELL if scene.announcer.has_pad and scene.layout.carried else Form.MOVE
