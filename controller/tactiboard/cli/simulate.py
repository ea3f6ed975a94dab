"""`tactiboard simulate`: the same table, on a simulated board, driven by gestures."""

import sys
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import click

from tactiboard.boards.clock import PacedClock, VirtualClock
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.cli import options
from tactiboard.cli.audience import console, printing
from tactiboard.cli.joining import AWAIT, await_distant_move, room, wants_room
from tactiboard.cli.language import warn
from tactiboard.cli.lines import Lines
from tactiboard.cli.screen import Screen
from tactiboard.core.opening import Opening
from tactiboard.games import GAMES
from tactiboard.games.match import Match
from tactiboard.model.errors import BadInput
from tactiboard.model.texts import Text
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Plan
from tactiboard.sim.gestures import FORMS, words_of
from tactiboard.sim.scripts import SETUP, parse_setup
from tactiboard.sim.simulation import Simulation, simulation
from tactiboard.sim.world import Flaws, flaws_from
from tactiboard.storage.folder import home_folder, occupied
from tactiboard.storage.settings import load_settings

_ADVICE = (
    "Type gestures, such as `put c3 PPPP`, `done 1`, `lift c3`, `ask 2` or `menu`. Ctrl-D ends."
)
_GESTURES = "\b\nGestures, one a line:\n" + "\n".join(
    f"  {v} {form}".rstrip() for v, form in (FORMS | {AWAIT: "SECONDS"}).items()
)


@click.command(epilog=_GESTURES)
@options.game
@options.people
@options.simulated_board
@click.option("--resume", is_flag=True, help="Go on with the saved game, its tiles on the board.")
@click.option(
    "--flaw",
    "flaws",
    multiple=True,
    metavar="NAME=LEVEL",
    help="Such as strength=-0.6. May be repeated.",
)
@options.running
@options.room
def simulate(resume: bool, flaws: tuple[str, ...], **typed: Any) -> None:
    """Referees a simulated board, on which you make gestures."""
    given, home = options.Options(**typed), home_folder()
    if sys.stdin is None:
        raise BadInput("standard input is closed, and gestures come from there")
    overrides = given.overrides(for_people=sys.stdin.isatty() or given.web)
    plan = Plan(load_settings(home, given.settings), overrides, home, simulated=True)
    with occupied(home):
        opening = _opening(plan, given, resume=resume)
        levels = dict(flaw.partition("=")[::2] for flaw in flaws)
        script = _Script(plan, given, flaws_from(levels) if levels else None)
        if set_up := script.run(opening, may_set_up=not resume):
            match, shape = set_up
            preferences = match.preferences(opening.preferences)
            own_tiles = {**opening.own_tiles, preferences.game: match.setup.tiles}
            plan.warnings.clear()
            script.run(Opening(shape, match, preferences, own_tiles=own_tiles), may_set_up=False)


def _opening(plan: Plan, given: options.Options, *, resume: bool) -> Opening:
    saved = plan.last_game()
    if not (resume and saved):
        if resume and not plan.warnings:  # Or else a warning says what became of it.
            warn(Text("tactiboard: there is no saved game, so a new one begins"), given)
        return plan.opening(given.shape(GAMES[plan.preferences().game].usual_size))
    shape = given.shape(saved.record.size, saved.board)
    if not (given.board or saved.match().setup.tiles.has_codes):  # Then it had no pad.
        shape = replace(shape, pad=False)
    if objection := plan.objection(saved, shape):
        raise BadInput(
            "these options do not go with --resume: the saved game {objection}", objection=objection
        )
    plan.saved = saved
    return plan.opening(shape)


class _Script:
    """Reads standard input to its end."""

    def __init__(self, plan: Plan, given: options.Options, flaws: Flaws | None) -> None:
        self._plan, self._given, self._flaws = plan, given, flaws
        self._typed = sys.stdin.isatty()
        real_time = self._typed or given.web
        keeps_going = wants_room(given, plan) or real_time  # Even while no line comes.
        self._clock = PacedClock() if keeps_going else VirtualClock()
        self._lines = Lines(threaded=keeps_going)
        speech = self._typed and plan.settings.speech if given.speech is None else given.speech
        self._extras = Extras(real_time, speech, given.record, given.think)

    def run(self, opening: Opening, *, may_set_up: bool) -> tuple[Match, BoardShape] | None:
        """Ends early with the game of a `setup` line, which may call for another board."""
        given, plan = self._given, self._plan
        assert plan.home
        with (
            simulation(plan, opening, self._clock, self._extras, self._flaws) as sim,
            printing(sim.table, Screen(given, answers_privately=True), threaded=False),
            console(given, sim.table, plan.home, sim),
            room(given, plan, sim.table),
        ):
            sim.start()
            if self._typed:
                click.echo(_ADVICE, err=True)
            while (line := self._next_line(sim)) is not None:
                try:
                    if described := parse_setup(line):
                        if not may_set_up:
                            raise BadInput(
                                "{word} must come before any gesture, and only once", word=SETUP
                            )
                        match, kind = described
                        shape = given.shape(match.setup.size, kind or HALL)
                        shape.require_seats(match.setup.players)
                        shape.require_readable(match.setup.tiles)
                        if shape.size != match.setup.size:
                            raise BadInput(
                                "this game needs a board of size {size}", size=match.setup.size
                            )
                        sim.table.announce("prompt")
                        return match, shape
                    self._perform(sim, line)
                    may_set_up = may_set_up and not words_of(line)
                except BadInput as error:
                    mistake = Text("line {number}: {cause}", number=self._lines.number, cause=error)
                    if not self._typed:
                        raise BadInput(mistake) from None
                    warn(mistake, given)
                sim.table.wait_for_disk()
                sim.table.announce("prompt")
        return None

    def _next_line(self, sim: Simulation) -> str | None:
        if not self._extras.real_time:
            sim.opponent.catch_up()
        while not (sim.table.shut_down or self._lines.waiting):
            sim.idle()
        return None if sim.table.shut_down else self._lines.next()

    def _perform(self, sim: Simulation, line: str) -> None:
        if (words := words_of(line))[:1] == [AWAIT]:
            await_distant_move(sim.table, words[1:], sim.idle)
            return
        if self._typed:
            sim.gestures.perform(line)
            return
        with self._clock.hurrying() if isinstance(self._clock, PacedClock) else nullcontext():
            sim.gestures.perform(line)
        sim.opponent.catch_up()
