"""`tactiboard play`: the real table."""

import os
import shlex
import subprocess
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click

from tactiboard.boards.board import Board
from tactiboard.boards.clock import Clock, RealClock
from tactiboard.boards.kinds import KINDS, OWN_KINDS
from tactiboard.cli import options
from tactiboard.cli.audience import console, late_console, printing
from tactiboard.cli.joining import room, wants_room
from tactiboard.cli.screen import Screen, write
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import Part, Warn
from tactiboard.model.notice import Notice
from tactiboard.model.texts import Text, cause_of
from tactiboard.runtime import boards
from tactiboard.runtime.chosen_board import with_board
from tactiboard.runtime.controls.keyboard import keyboard
from tactiboard.runtime.controls.keypads import Keypads
from tactiboard.runtime.launch import Extras, launch_real
from tactiboard.runtime.plan import Plan
from tactiboard.runtime.speaking import sounding_cues
from tactiboard.runtime.unattended import (
    PicoFound,
    StandbyVoice,
    forgiving_plan,
    looking_for_a_pico,
)
from tactiboard.runtime.wifi.service import keeping_wifi
from tactiboard.storage.folder import home_folder, occupied
from tactiboard.storage.last_good import remember_settings
from tactiboard.storage.settings import load_settings

_OTHER_KINDS = [kind for name, kind in KINDS.items() if name not in OWN_KINDS]


@click.command()
@options.game
@options.people
@click.option(
    "--board",
    type=click.Choice(_OTHER_KINDS, case_sensitive=False),
    help="none is a boxed game, with moves typed. Default: the board of the settings.",
)
@click.option("--size", type=int, metavar="3…10", help="With --board none. Default: the game's.")
@click.option("--new", is_flag=True, help="Begin a new game, even if one is unfinished.")
@click.option(
    "--continue", "number", type=int, metavar="N", help="Go on with game N of `tactiboard games`."
)
@click.option(
    "--unattended", is_flag=True, help="Wait for a missing board, outlive bad files, and say so."
)
@options.running
@options.room
def play(new: bool, number: int | None, unattended: bool, **typed: Any) -> None:
    """Referees on the real board, or with --board none from the keyboard."""
    if new and number is not None:
        raise BadInput("--new does not go with --continue")
    run = _Run(options.Options(**typed), home_folder(), RealClock(), new, number)
    if unattended:
        run.unattended()
    else:
        run.attended()
    _power_off()


@dataclass
class _Run:
    """One run of the command, from its options to the table's shutdown."""

    given: options.Options
    home: Path
    clock: Clock
    new: bool
    number: int | None

    def attended(self) -> None:
        settings = load_settings(self.home, self.given.settings)
        plan = Plan(settings, self.given.overrides(for_people=True), self.home, simulated=False)
        self._choose_board(plan).check_overrides()
        wants_room(self.given, plan)
        if not self.given.settings:  # A file named for one run is not the service's.
            remember_settings(self.home, None, settings)
        with occupied(self.home):
            self._referee(plan, boards.open_board(plan.settings, self.clock), self.given.record)

    def unattended(self) -> None:
        overrides = self.given.overrides(for_people=True)
        make_plan = partial(forgiving_plan, self.home, self.given.settings, overrides)
        plan = make_plan()
        voice = StandbyVoice(plan, self.clock, self._show, speech=self._speaks(plan))
        with voice.announcing_failure(), ExitStack() as held:
            self._choose_board(plan).check_overrides()
            voice.wait_for("home", lambda: held.enter_context(occupied(self.home)))
            while True:
                plan = self._choose_board(make_plan())  # The files may have changed meanwhile.
                board = voice.wait_for(
                    "board", partial(boards.open_board, plan.settings, self.clock)
                )
                with suppress(PicoFound):
                    return self._referee(plan, board, self._recording_if_possible(plan))

    def _choose_board(self, plan: Plan) -> Plan:
        plan.settings = with_board(plan.settings, self.given.board, self.given.size)
        return plan

    def _referee(self, plan: Plan, board: Board, record: Path | None) -> None:
        given, chosen = self.given, self.number is not None
        extras = Extras(
            True,
            speech=self._speaks(plan),
            record=record,
            think_s=given.think,
            offers_calibration=True,
        )
        with closing(board), ExitStack() as parts:
            if self.number is not None:
                plan.choose_game(self.number, board.shape)
            keypads = parts.enter_context(closing(Keypads(plan, board)))
            launched = launch_real(plan, board, self.clock, extras, new=self.new or chosen)
            table = parts.enter_context(launched).table
            parts.enter_context(printing(table, Screen(given), threaded=True))
            if not extras.speech:
                parts.enter_context(sounding_cues(table, plan.settings.speech_device))
            keeps_wifi = given.web and plan.settings.own_network
            wifi = parts.enter_context(keeping_wifi(table, self.home, wanted=keeps_wifi))
            with_console = late_console if plan.unattended else console
            parts.enter_context(with_console(given, table, self.home, wifi=wifi))
            parts.enter_context(room(given, plan, table))
            if plan.unattended and boards.may_move_to_usb(plan.settings.wiring, board):
                parts.enter_context(looking_for_a_pico(table))
            parts.enter_context(keypads.serving(table))
            parts.enter_context(keyboard(table))
            table.run_to_the_end()

    def _recording_if_possible(self, plan: Plan) -> Path | None:
        if path := self.given.record:
            try:
                path.open("ab").close()
            except OSError as error:
                plan.warnings.append(
                    Warn(Part.RECORDING, Text("{path}: {cause}", path=path, cause=cause_of(error)))
                )
                return None
        return path

    def _speaks(self, plan: Plan) -> bool:
        return plan.settings.speech if self.given.speech is None else self.given.speech

    def _show(self, notice: Notice) -> None:
        with suppress(OSError):
            write(Screen(self.given).text([notice]))


def _power_off() -> None:
    """MENU has shut the table down. On an appliance, that goes for the computer too."""
    command = os.environ.get("TACTIBOARD_POWER_OFF")
    if command and (status := subprocess.run(shlex.split(command)).returncode):
        raise Failure("`{command}` failed with status {status}", command=command, status=status)
