"""One moment of the table. It never changes, so the console's thread may take its time over it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tactiboard.boards.kinds import BoardShape
from tactiboard.core.controller import Controller
from tactiboard.core.health import Health
from tactiboard.core.modes import Mode
from tactiboard.core.referee.verdicts import objection
from tactiboard.games.game import Position
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell, Face, Mission, Move, Seat, Side
from tactiboard.model.preferences import Preferences
from tactiboard.model.progress import Progress
from tactiboard.model.readings import Reading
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
    logs: Mapping[Viewer, tuple[LogLine, ...]]
    menu: OpenMenu | None
    in_dialogue: bool
    in_activity: bool  # A lesson or a count, in which the tiles on the board are not the game's.

    game_serial: int  # Goes up with each new game.
    shuffle_seed: int | None
    start: Position
    position: Position
    moves: tuple[Move, ...]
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

    seen: Mapping[Cell, Reading]
    lying: "Mapping[Place, Face | None]"  # What is really there. Only a simulation knows.
    leftovers: frozenset[Cell]  # Their tiles are to be taken off.
    trial: Move | None
    fitting: Move | None  # The same, if it may stay.
    refused: Mapping[Cell, Side | None]  # With the edge that clashes, if one does.
    wanted: Move | None  # By the computer.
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
    match, health, referee = controller.match, controller.health, controller.referee
    announcer, now, computer = referee.announcer, referee.comparison, referee.computer
    in_activity = controller.mode in (Mode.ACTIVITY, Mode.CALIBRATING)
    in_dialogue = in_activity or controller.mode is Mode.MENU
    judging = not (match.position.over or in_dialogue)

    fitting = None
    refused: dict[Cell, Side | None] = {}
    if judging and computer:
        fitting = now.trial if computer.is_laid(now) else None
    elif judging:
        refused = dict.fromkeys(extra.cell for extra in now.extras)
        if objected := objection(announcer, now):
            cell, refusal = objected
            refused[cell] = refusal.clash.side if refusal.clash else None
        fitting = None if now.refusal else now.trial
    repair = referee.repairs.named if judging else None
    remedy = referee.repairs.remedy(repair, announcer.everybody[:1]) if repair else ()
    last_move: tuple[Phrase, ...] = ()
    if match.moves:
        last_move = announcer.move_made(match.positions[-2].mover, match.moves[-1])

    return Snapshot(
        ready=controller.ready,
        shape=controller.shape,
        preferences=controller.preferences,
        progress=dict(controller.progress),
        logs=logs,
        menu=open_menu(controller, logs[None]),
        in_dialogue=in_dialogue,
        in_activity=in_activity,
        game_serial=game_serial,
        shuffle_seed=match.shuffle_seed,
        start=match.positions[0],
        position=match.position,
        moves=tuple(match.moves),
        last_move=last_move,
        names=match.names,
        computers=match.computers,
        absent=match.absent,
        people=match.people,
        who={seat: announcer.who(seat) for seat in controller.shape.seats},
        viewpoints={viewer: viewpoint(announcer, viewer) for viewer in logs},
        quarters={viewer: announcer.quarters(viewpoint(announcer, viewer)) for viewer in logs},
        hands=announcer.hands,
        what_follows=announcer.what_follows(),
        seen=dict(referee.layout.seen),
        lying=lying,
        leftovers=frozenset(referee.layout.leftovers),
        trial=now.trial,
        fitting=fitting,
        refused=refused,
        wanted=computer.wanted if computer else None,
        owed_draws=computer.owed_draws if computer and not computer.wanted else 0,
        computer_waits=bool(computer and computer.waits),
        repair=repair,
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
