"""One moment of the table. It never changes, so the console's thread may take its time over it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tactiboard.boards.kinds import BoardShape
from tactiboard.core.controller import Controller
from tactiboard.core.health import Health
from tactiboard.core.modes import Mode
from tactiboard.core.referee.telling import plain_move
from tactiboard.core.referee.verdicts import unseen
from tactiboard.core.referee.waiting import Need
from tactiboard.games.position import State
from tactiboard.games.trial import Laid
from tactiboard.model.messages import Kind, Phrase
from tactiboard.model.notation import AnyMove, Cell, Changes, Face, Mission, Seat, Side
from tactiboard.model.preferences import Preferences
from tactiboard.model.progress import Progress
from tactiboard.model.readings import ASKEW, EMPTY, NoFace, Reading, Report, only_face
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.web.live.logs import LogLine, Viewer, for_page, viewpoint
from tactiboard.web.live.menu import OpenMenu, open_menu

if TYPE_CHECKING:
    from tactiboard.sim.world import Place


@dataclass(frozen=True, eq=False, kw_only=True)
class Snapshot:
    """All that any page may need. Faces and sides are as seat 1 sees them."""

    ready: bool
    shape: BoardShape
    preferences: Preferences
    progress: Progress
    own_tiles: Mapping[str, TileSet]
    logs: Mapping[Viewer, tuple[LogLine, ...]]
    menu: OpenMenu | None
    in_dialogue: bool
    in_activity: bool  # A lesson or a count, in which the tiles on the board are not the game's.
    is_setting_up: bool  # The starting pieces are not all in place.

    game_serial: int  # Goes up with each new game.
    shuffle_seed: int | None
    start: State
    position: State
    moves: tuple[AnyMove, ...]
    last_move: tuple[Phrase, ...]
    names: tuple[str, ...]
    computers: tuple[Seat, ...]
    absent: tuple[Seat, ...]  # The computer's seats, or a distant player's.
    people: tuple[Seat, ...]
    who: Mapping[Seat, Phrase | str]
    viewpoints: Mapping[Viewer, Seat]  # The seat from which each page draws the board.
    quarters: Mapping[Viewer, int]  # How far round the table that is from seat 1.
    hands: tuple[Seat, ...]  # Who lays the next tile: the mover, or anybody for the computer.
    what_follows: Phrase

    seen: Mapping[Cell, Report]
    lying: "Mapping[Place, Face | None]"  # What is really there. Only a simulation knows.
    leftovers: frozenset[Cell]  # Their tiles are to be taken off.
    trial: Laid | None
    fitting: AnyMove | None  # The same, if it may stay.
    refused: Mapping[Cell, Side | None]  # With the edge that clashes, if one does.
    left: Changes  # What the move on trial still needs, such as its flips.
    wanted: AnyMove | None  # By the computer.
    owed_draws: int  # Tiles that the computer has yet to be shown.
    computer_waits: bool

    repair: Cell | None
    remedies: Mapping[Viewer, tuple[Phrase, ...]]
    broken: frozenset[Cell]
    board_is_silent: bool
    faults: tuple[Phrase, ...]
    warnings: Mapping[str, str]

    @property
    def acting(self) -> Seat:
        return self.hands[0]

    @property
    def under_way(self) -> bool:
        return bool(self.moves) and not self.position.over

    @property
    def is_computers_turn(self) -> bool:
        waiting = self.position.over or self.in_dialogue
        return self.position.mover in self.absent and not waiting

    def other_side(self, face: Face | None) -> Face | None:
        return face and self.position.setup.tiles.other_side(face)

    @property
    def to_do(self) -> Changes:
        """As `left`, without what a simulated hand has done where no sensor could see it."""
        is_known = bool(self.lying) and self.shape.senses_cells
        return {c: to for c, to in self.left.items() if not is_known or self.lying.get(c) != to}

    @property
    def still_to_do(self) -> list[Phrase]:
        flips = tuple(cell for cell in self.to_do if self.is_flip(cell, self.to_do[cell]))
        emptied = [cell for cell, face in self.to_do.items() if not face]
        taken = tuple(cell for cell in emptied if not self.is_to_carry(cell))
        steps = {
            "status.to-flip": flips,
            "status.to-take": taken,
            "status.to-carry": tuple(cell for cell in emptied if cell not in taken),
            "status.to-fill": tuple(self._to_fill),
        }
        return [Phrase(key, cells=cells) for key, cells in steps.items() if cells]

    @property
    def _to_fill(self) -> Changes:
        board = self.position.board
        return {c: to for c, to in self.to_do.items() if to and to.is_piece and c not in board}

    def is_to_carry(self, cell: Cell) -> bool:
        """Whether the move on trial has yet to take that piece to another cell."""
        return self.position.board[cell] in self._to_fill.values()

    @property
    def scores_are_pieces(self) -> bool:
        """Whether a seat's score is the number of its pieces on the board."""
        game, scores = self.start.setup.game, self.start.scores
        owners = Counter(
            map(self.start.setup.seat_of, self.start.board.values() if game.pieces else ())
        )
        return bool(owners) and owners == Counter(scores)

    def is_flip(self, cell: Cell, face: Face | None) -> bool:
        """Whether that is the other side of what was played there."""
        return bool(face) and face == self.other_side(self.position.board.get(cell))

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
    lying: "Mapping[Place, Face | None]",
) -> Snapshot:
    """Call it on the table's thread."""
    scene, health = controller.scene, controller.health
    match, announcer, layout, waiting = scene.match, scene.announcer, scene.layout, scene.waiting
    in_activity = controller.mode in (Mode.ACTIVITY, Mode.CALIBRATING)
    in_dialogue = in_activity or controller.mode is Mode.MENU
    menu = (
        open_menu(scene, controller.menu_place, logs[None])
        if controller.mode is Mode.MENU
        else None
    )
    is_on_hold = in_dialogue and not (menu and menu.is_question)
    trial, judging = waiting.trial, not (match.position.over or is_on_hold)

    fitting, refused = None, {}
    left = unseen(trial, layout) if judging and waiting.left else {}
    if judging and (waiting.need is Need.DONE or not waiting.is_for_absent):
        fitting = trial.moves[0] if trial.moves else plain_move(trial)
        fitting = trial.moves[menu.value] if menu else fitting
        clashes = {laid.cell: laid.refusal and laid.refusal.clash for laid in trial.refused}
        refused = {cell: clash.side if clash else None for cell, clash in clashes.items()}
        left = unseen(trial, layout) if trial.moves and not trial.advice else {}
    step = waiting.step if judging and waiting.is_overdue else None
    remedy = waiting.prompt(announcer, Kind.REPAIR, announcer.everybody[0]).phrases if step else ()

    return Snapshot(
        ready=controller.ready,
        shape=controller.shape,
        preferences=controller.preferences,
        progress=dict(scene.progress),
        own_tiles=controller.own_tiles,
        logs=logs,
        menu=menu,
        in_dialogue=in_dialogue,
        in_activity=in_activity,
        is_setting_up=waiting.need is Need.SET_UP,
        game_serial=game_serial,
        shuffle_seed=match.shuffle_seed,
        start=match.positions[0],
        position=match.position,
        moves=tuple(match.moves),
        last_move=announcer.move_made() if match.moves else (),
        names=match.names,
        computers=match.computers,
        absent=match.absent,
        people=match.people,
        who={seat: announcer.who(seat) for seat in controller.shape.seats},
        viewpoints={viewer: viewpoint(announcer, viewer) for viewer in logs},
        quarters={viewer: announcer.quarters(viewpoint(announcer, viewer)) for viewer in logs},
        hands=announcer.hands,
        what_follows=announcer.what_follows(),
        seen={cell: _summary(reading) for cell, reading in layout.readings.items()},
        lying=lying,
        leftovers=frozenset(layout.leftovers - match.position.board.keys()),
        trial=trial.first,
        fitting=fitting,
        refused=refused,
        left=left,
        wanted=waiting.wanted,
        owed_draws=waiting.draws,
        computer_waits=waiting.need is Need.GO_AHEAD,
        repair=step.cell if step else None,
        remedies={viewer: for_page(remedy, announcer, viewer) for viewer in logs},
        broken=frozenset(health.broken_cells),
        board_is_silent=health.silent,
        faults=_faults(health),
        warnings=dict(health.warnings),
    )


def _summary(reading: Reading) -> Report:
    vague = {EMPTY: NoFace.EMPTY, ASKEW: NoFace.UNREADABLE}
    return only_face(reading) or vague.get(reading, NoFace.UNNAMED)


def _faults(health: Health) -> tuple[Phrase, ...]:
    faults = [Phrase("fault.silence")] if health.silent else []
    if broken := tuple(sorted(health.broken_cells)):
        faults.append(Phrase("health.broken", count=len(broken), cells=broken))
    if health.pad_broken:
        faults.append(Phrase("fault.pad"))
    for key, seat in sorted(health.stuck_buttons, key=str):
        faults.append(Phrase("fault.button", button=Phrase(f"button.{key}", seat=seat)))
    return tuple(faults)
