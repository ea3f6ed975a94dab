"""The board as the pages draw it: the table's guidance, and what lies in each cell."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tactiboard.boards.kinds import BoardShape
from tactiboard.core.referee.guidance import Guidance
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.steps import Fix, Step
from tactiboard.core.referee.telling import plain_move
from tactiboard.core.referee.verdicts import unseen
from tactiboard.core.referee.waiting import Need, Waiting
from tactiboard.games import Game
from tactiboard.games.position import State
from tactiboard.games.trial import Laid, Trial
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import AnyMove, Board, Cell, Changes, Face, Mission, Seat, Side
from tactiboard.model.readings import ASKEW, EMPTY, NoFace, Reading, Report, only_face

if TYPE_CHECKING:
    from tactiboard.sim.world import Place


@dataclass(frozen=True, eq=False, kw_only=True)
class Picture:
    """A game, a lesson and a puzzle are all drawn from this. Faces are as seat 1 sees them."""

    shape: BoardShape
    start: State
    position: State
    board: Board  # What must lie there before a move is made.
    last: AnyMove | None
    is_practice: bool
    learner: Seat | None  # Whose lesson or puzzle it is.
    judges: bool  # A tile that is laid is taken as a move.
    is_setting_up: bool
    hands: tuple[Seat, ...]  # Who lays the next tile: the mover, or anybody for the computer.

    seen: Mapping[Cell, Report]
    lying: "Mapping[Place, Face | None]"  # What is really there. Only a simulation knows.
    leftovers: frozenset[Cell]  # Their tiles are to be taken off.
    trial: Laid | None
    fitting: AnyMove | None  # The same, if it may stay.
    begun: AnyMove | None  # That, or an absent player's move whose piece is in place.
    rivals: tuple[AnyMove, ...]  # The moves between which DONE would ask.
    refused: Mapping[Cell, Side | None]  # With the edge that clashes, if one does.

    step: Step | None  # What the guide has asked for.
    left: Changes  # What the move on trial or the wanted one still needs, such as its flips.
    wanted: AnyMove | None  # By an absent player.
    spot: Cell | None  # Where a lesson wants any tile.
    given: tuple[Face, ...]
    missions: tuple[Mission, ...]
    owed_draws: int  # Tiles that the computer has yet to be shown.
    computer_waits: bool

    @property
    def game(self) -> Game:
        return self.position.setup.game

    @property
    def acting(self) -> Seat:
        return self.hands[0]

    @property
    def is_over(self) -> bool:
        return self.judges and self.position.over

    @property
    def piece_moves(self) -> list[AnyMove]:
        """Nothing in a game of tiles, which may have thousands of moves."""
        return self.position.plain_moves() if self.judges and self.game.pieces else []

    @property
    def pieces_move(self) -> bool:
        return any(move.origin for move in self.piece_moves)

    def is_movable(self, cell: Cell) -> bool:
        return any(move.origin == cell for move in self.piece_moves)

    @property
    def lifted(self) -> Cell | None:
        """The piece that has been chosen, and has yet to be set down."""
        away = [cell for cell in self.board if self.seen[cell] is NoFace.EMPTY]
        if len(away) != 1 or self.trial or self.wanted:
            return None
        return away[0] if self.is_movable(away[0]) else None

    @property
    def to_lay(self) -> dict[Cell, Face]:
        """The tile that is asked for and must be fetched, by its cell."""
        if (step := self.step) and step.face and step.fix in (Fix.LAY, Fix.SWAP):
            return {step.cell: step.face}
        if (wanted := self.wanted) and not (step or self.begun):
            is_new = not wanted.origin or self.board[wanted.origin] != wanted.face
            return {wanted.cell: wanted.face} if is_new else {}
        return {}

    @property
    def asked_tiles(self) -> list[Face]:
        return list(self.to_lay.values()) or list(self.given if self.judges else ())

    def goal(self, cell: Cell) -> Face | None:
        """What is asked for in that cell."""
        if self.step and self.step.cell == cell:
            return self.step.face
        if self.wanted and self.wanted.cell == cell and not self.begun:
            return self.wanted.face
        return self.to_do.get(cell)

    @property
    def to_do(self) -> Changes:
        """As `left`, without what a simulated hand has done where no sensor could see it."""
        is_known = bool(self.lying) and self.shape.senses_cells
        return {c: to for c, to in self.left.items() if not is_known or self.lying.get(c) != to}

    @property
    def still_to_do(self) -> list[Phrase]:
        to_do = self.to_do if self.begun else {}
        emptied = [cell for cell, face in to_do.items() if not face]
        steps = {
            "status.to-flip": tuple(cell for cell in to_do if self.is_flip(cell, to_do[cell])),
            "status.to-take": tuple(cell for cell in emptied if not self.is_to_carry(cell)),
            "status.to-carry": tuple(cell for cell in emptied if self.is_to_carry(cell)),
            "status.to-fill": tuple(cell for cell in to_do if cell in self._to_fill),
        }
        return [Phrase(key, cells=cells) for key, cells in steps.items() if cells]

    @property
    def _to_fill(self) -> Changes:
        return {c: to for c, to in self.to_do.items() if to and to.is_piece and c not in self.board}

    def is_to_carry(self, cell: Cell) -> bool:
        """Whether the move on trial has yet to take that piece to another cell."""
        return self.board[cell] in self._to_fill.values()

    def is_taken_on_trust(self, cell: Cell) -> bool:
        """Whether the move on trial flips, takes or carries that piece, where no cell senses it."""
        is_unseen = bool(self.begun and self.game.pieces) and not self.shape.senses_cells
        return is_unseen and cell in self.to_do and cell in self.board

    def other_side(self, face: Face | None) -> Face | None:
        return face and self.position.setup.tiles.other_side(face)

    def is_flip(self, cell: Cell, face: Face | None) -> bool:
        """Whether that is the other side of what was played there."""
        return bool(face) and face == self.other_side(self.board.get(cell))


def picture_of(
    guidance: Guidance,
    layout: Layout,
    lying: "Mapping[Place, Face | None]",
    *,
    offered: int | None,
    is_on_hold: bool,
) -> Picture:
    """`offered` is the place of the move that an open question offers."""
    announcer, waiting = guidance.announcer, guidance.waiting
    match, wanted = announcer.match, waiting.wanted
    is_setting_up = waiting.need is Need.SET_UP or not guidance.judges
    if is_on_hold or waiting.need is Need.NEW_GAME:
        waiting = Waiting(waiting.need)
    is_judged = waiting.need is Need.DONE or not waiting.is_for_absent
    trial = waiting.trial if is_judged else Trial()
    step = waiting.step if waiting.is_overdue else None

    fitting = trial.moves[offered or 0] if trial.moves else plain_move(trial)
    if waiting.left or trial.moves:
        left = {} if trial.advice else unseen(waiting.trial, layout)
    else:
        done = (wanted.cell, wanted.origin, *layout.changed) if wanted else ()
        left = {c: to for c, to in wanted.changes.items() if c not in done} if wanted else {}
    clashes = {laid.cell: laid.refusal and laid.refusal.clash for laid in trial.refused}

    return Picture(
        shape=announcer.shape,
        start=match.positions[0],
        position=match.position,
        board=guidance.target,
        last=match.moves[-1] if match.moves and not guidance.is_practice else None,
        is_practice=guidance.is_practice,
        learner=announcer.only,
        judges=guidance.judges,
        is_setting_up=is_setting_up or bool(step and step.is_new),
        hands=announcer.hands,
        seen={cell: _summary(reading) for cell, reading in layout.readings.items()},
        lying=lying,
        leftovers=frozenset(layout.leftovers - guidance.target.keys()),
        trial=guidance.waiting.trial.first,
        fitting=fitting,
        begun=fitting or (wanted if waiting.left else None),
        rivals=trial.moves if waiting.need is Need.DONE and not waiting.is_for_absent else (),
        refused={cell: clash.side if clash else None for cell, clash in clashes.items()},
        step=step,
        left=left,
        wanted=wanted,
        spot=guidance.cell,
        given=guidance.given,
        missions=guidance.missions,
        owed_draws=guidance.waiting.draws,
        computer_waits=waiting.need is Need.GO_AHEAD,
    )


def _summary(reading: Reading) -> Report:
    vague = {EMPTY: NoFace.EMPTY, ASKEW: NoFace.UNREADABLE}
    return only_face(reading) or vague.get(reading, NoFace.UNNAMED)
