"""Puts a table together, and takes it apart again whatever happens."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tactiboard.boards.board import Board
from tactiboard.boards.clock import Clock
from tactiboard.boards.grid.board import GridBoard
from tactiboard.core.opening import Opening
from tactiboard.runtime.calibrating import keep_calibration, stored_calibration
from tactiboard.runtime.channels import seat_channels
from tactiboard.runtime.driver_trouble import warn_of_trouble
from tactiboard.runtime.idle import IdleSwitch
from tactiboard.runtime.learning import keep_wiring
from tactiboard.runtime.opponent import Opponent
from tactiboard.runtime.plan import Plan
from tactiboard.runtime.preparing import load_ahead, preparing
from tactiboard.runtime.progress import remember_progress
from tactiboard.runtime.saving import Disk, keep_zero, recording, remember_choices, storing
from tactiboard.runtime.speaking import speaking
from tactiboard.runtime.standing import looking_up
from tactiboard.runtime.table import Table
from tactiboard.runtime.watchdog import watching
from tactiboard.sensing.calibration import Sign
from tactiboard.storage.calibration import calibration_path
from tactiboard.storage.store import Store
from tactiboard.storage.wiring import wiring_path


class Extras(NamedTuple):
    """How a table runs, beyond its game and its board."""

    real_time: bool = False
    speech: bool = False
    record: Path | None = None
    think_s: float = 1.0
    offers_calibration: bool = False  # A board with no gains is then one of unknown sign.


class Launched(NamedTuple):
    """A running table, and its computer player."""

    table: Table
    opponent: Opponent


@contextmanager
def launch(
    plan: Plan,
    opening: Opening,
    board: Board,
    clock: Clock,
    extras: Extras,
    calibration: Path | None = None,
    wiring: Path | None = None,
) -> Iterator[Launched]:
    opening = replace(opening, gamepads=plan.gamepads)
    if board.motors != board.shape.seats:
        opening = replace(opening, motors=board.motors)
    table = Table(opening, board, clock, plan.settings.rhythms)
    if extras.real_time:
        load_ahead(table)
    for warning in plan.warnings:
        table.submit(warning)
    if isinstance(board, GridBoard) and board.feed:
        warn_of_trouble(table, board.feed)
    with ExitStack() as parts:
        disk = parts.enter_context(closing(Disk(table, threaded=extras.real_time)))
        remember_choices(table, disk, plan.choices)
        if plan.home:
            remember_progress(table, disk, plan.home)
        if calibration:
            keep_zero(table, disk, calibration)
            keep_calibration(table, disk, calibration)
        keep_wiring(table, plan.settings, disk, wiring)
        if extras.record:
            parts.enter_context(
                recording(table, opening, extras.record, real_time=extras.real_time)
            )
        if extras.speech:
            parts.enter_context(speaking(table, plan.settings.speech_device))
        parts.enter_context(
            seat_channels(table, plan.settings.speech_device, real_time=extras.real_time)
        )
        if plan.home and plan.may_store:
            store = Store(plan.home, board.shape.kind, simulated=plan.simulated)
            if plan.saved:
                store.resume(plan.saved)
            parts.enter_context(storing(table, disk, store))
        games_home = plan.home if plan.may_store else None
        parts.enter_context(
            looking_up(table, disk, games_home, simulated=plan.simulated, threaded=extras.real_time)
        )
        if plan.settings.idle_minutes and not plan.simulated:
            IdleSwitch(table, plan.settings.idle_minutes, disk.is_up_to_date).attach()
        parts.enter_context(preparing(table, threaded=extras.real_time))
        opponent = Opponent(table, extras.think_s, opening.seed, real_time=extras.real_time)
        parts.callback(opponent.close)
        parts.enter_context(watching(table.pollers))
        yield Launched(table, opponent)


@contextmanager
def launch_real(
    plan: Plan, board: Board, clock: Clock, extras: Extras, *, new: bool = False
) -> Iterator[Launched]:
    """Goes on with an unfinished game unless another is asked for, with the stored calibration.

    On a board whose wiring is unknown, the table learns that before it plays.
    """
    assert plan.home
    saved = plan.last_game()
    if saved and saved.has_begun and not (saved.over or new or plan.objection(saved, board.shape)):
        plan.saved = saved
    calibration = calibration_path(plan.home, board.shape)
    stored = stored_calibration(calibration, board.shape, plan.warnings)
    offers = extras.offers_calibration and board.shape.hall_sensors > 0 and not stored.gain
    if offers:
        stored = replace(stored, without_gain=Sign.UNKNOWN)
    opening = replace(plan.opening(board.shape, stored), offers_calibration=offers)
    if not (opening.match.moves or opening.match.partnership):
        # It opens as a new game does: missions are dealt, and stray tiles are to be taken off.
        opening = replace(opening, resumed=False)
    with launch(
        plan, opening, board, clock, extras, calibration, wiring_path(plan.home)
    ) as launched:
        yield launched
