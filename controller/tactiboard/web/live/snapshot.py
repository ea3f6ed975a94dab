"""One moment of the table. It never changes, so the console's thread may take its time over it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tactiboard.boards.kinds import BoardShape
from tactiboard.core.controller import Controller
from tactiboard.core.health import Health
from tactiboard.core.menu.place import Place
from tactiboard.core.modes import Mode
from tactiboard.games.position import State
from tactiboard.model.messages import Kind, Phrase
from tactiboard.model.notation import AnyMove, Cell, Face, Mission, Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.progress import Progress
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.web.live.logs import LogLine, Viewer, for_page, viewpoint
from tactiboard.web.live.menu import Question, open_question
from tactiboard.web.live.picture import Picture, picture_of

if TYPE_CHECKING:
    from tactiboard.sim import world


@dataclass(frozen=True, eq=False, kw_only=True)
class Snapshot:
    """All that any page may need. Faces and sides are as seat 1 sees them."""

    ready: bool
    shape: BoardShape
    preferences: Preferences
    progress: Progress
    own_tiles: Mapping[str, TileSet]
    logs: Mapping[Viewer, tuple[LogLine, ...]]
    menu: Place | None
    question: Question | None
    in_dialogue: bool
    picture: Picture  # Of the board. All that follows is of the game, even while that waits.

    game_serial: int  # Goes up with each new game.
    shuffle_seed: int | None
    positions: tuple[State, ...]
    moves: tuple[AnyMove, ...]
    last_move: tuple[Phrase, ...]
    names: tuple[str, ...]
    computers: tuple[Seat, ...]
    absent: tuple[Seat, ...]  # The computer's seats, or a distant player's.
    people: tuple[Seat, ...]
    who: Mapping[Seat, Phrase | str]
    viewpoints: Mapping[Viewer, Seat]  # The seat from which each page draws the board.
    quarters: Mapping[Viewer, int]  # How far round the table that is from seat 1.
    what_follows: Phrase

    remedies: Mapping[Viewer, tuple[Phrase, ...]]
    broken: frozenset[Cell]
    board_is_silent: bool
    faults: tuple[Phrase, ...]
    warnings: Mapping[str, str]

    @property
    def position(self) -> State:
        return self.positions[-1]

    @property
    def moment(self) -> object:
        """A value that changes when a turn, a game or an exercise begins."""
        return self.game_serial, self.moves, id(self.picture.position), self.picture.judges

    @property
    def under_way(self) -> bool:
        return bool(self.moves) and not self.position.over

    @property
    def is_computers_turn(self) -> bool:
        waiting = self.position.over or self.in_dialogue
        return self.position.mover in self.absent and not waiting

    @property
    def scores_are_pieces(self) -> bool:
        """Whether a seat's score is the number of its pieces on the board."""
        start = self.positions[0]
        game, scores = start.setup.game, start.scores
        owners = Counter(map(start.setup.seat_of, start.board.values() if game.pieces else ()))
        return bool(owners) and owners == Counter(scores)

    def name(self, seat: Seat) -> str:
        return self.names[seat - 1] if seat <= len(self.names) else ""

    def missions(self, holder: Seat, viewer: Viewer) -> tuple[Mission, ...] | None:
        """None if the viewer may not know them. No page shows an absent player's secrets."""
        is_own = viewer == holder or (not viewer and self.people == (holder,))
        if self.position.secret and (not is_own or holder in self.absent):
            return None
        return self.position.hands.get(holder, ())


def take(
    controller: Controller,
    game_serial: int,
    logs: Mapping[Viewer, tuple[LogLine, ...]],
    lying: "Mapping[world.Place, Face | None]",
) -> Snapshot:
    """Call it on the table's thread."""
    scene, health = controller.scene, controller.health
    match, announcer, guidance = scene.match, scene.announcer, controller.guidance
    is_in_menu = controller.mode is Mode.MENU
    menu = controller.menu_place if is_in_menu else None
    question = open_question(scene, logs[None]) if is_in_menu and not menu else None
    offered = question.offered if question else None
    picture = picture_of(
        guidance, scene.layout, lying, offered=offered, is_on_hold=is_in_menu and offered is None
    )
    guide = guidance.announcer
    asked = (
        guidance.waiting.prompt(guide, Kind.REPAIR, guide.everybody[0]) if picture.step else None
    )
    remedy = asked.phrases if asked else ()

    return Snapshot(
        ready=controller.ready,
        shape=controller.shape,
        preferences=controller.preferences,
        progress=dict(scene.progress),
        own_tiles=controller.own_tiles,
        logs=logs,
        menu=menu,
        question=question,
        in_dialogue=is_in_menu or guidance.is_practice,
        picture=picture,
        game_serial=game_serial,
        shuffle_seed=match.shuffle_seed,
        positions=tuple(match.positions),
        moves=tuple(match.moves),
        last_move=announcer.move_made() if match.moves else (),
        names=match.names,
        computers=match.computers,
        absent=match.absent,
        people=match.people,
        who={seat: announcer.who(seat) for seat in controller.shape.seats},
        viewpoints={viewer: viewpoint(announcer, viewer) for viewer in logs},
        quarters={viewer: announcer.quarters(viewpoint(announcer, viewer)) for viewer in logs},
        what_follows=announcer.what_follows(),
        remedies={viewer: for_page(remedy, announcer, viewer) for viewer in logs},
        broken=frozenset(health.broken_cells),
        board_is_silent=health.silent,
        faults=_faults(health),
        warnings=dict(health.warnings),
    )


def _faults(health: Health) -> tuple[Phrase, ...]:
    faults = [Phrase("fault.silence")] if health.silent else []
    if broken := tuple(sorted(health.broken_cells)):
        faults.append(Phrase("health.broken", count=len(broken), cells=broken))
    if health.pad_broken:
        faults.append(Phrase("fault.pad"))
    for key, seat in sorted(health.stuck_buttons, key=str):
        faults.append(Phrase("fault.button", button=Phrase(f"button.{key}", seat=seat)))
    return tuple(faults)
