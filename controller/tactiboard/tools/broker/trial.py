"""A room to try: a local broker, and simulated tables whose players play by themselves."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event, Thread

from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import BoardShape, kind_for
from tactiboard.games import GAMES
from tactiboard.model.events import NewGame, SendSignal
from tactiboard.model.notation import AnyMove
from tactiboard.model.signals import Sign
from tactiboard.room.member import joining
from tactiboard.room.membership import Membership
from tactiboard.room.payloads import FACILITATOR
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.scripts import making
from tactiboard.sim.simulation import Simulation, simulation
from tactiboard.storage.settings import Settings
from tactiboard.tools.broker.local import LocalBroker

ROOM = "trial"
_TABLES = ("door", "garden", "piano", "window")
_SECONDS_A_MOVE, _SECONDS_A_CALL = 6, 180
_TICK_S = 0.1


@contextmanager
def simulated_table(me: Membership, home: Path, game: str) -> Iterator[Simulation]:
    """A table that has joined the room. Its time is virtual, and passes only while it is run."""
    size = GAMES[game].usual_size
    shape = BoardShape(kind_for(size), kind_for(size).size_for(size))
    plan = Plan(Settings(), Overrides({"game": game}), home, simulated=True)
    with (
        simulation(plan, plan.opening(shape), VirtualClock(), Extras()) as sim,
        joining(sim.table, me, home),
    ):
        sim.start()
        yield sim


def play_a_move(sim: Simulation, random: Random) -> AnyMove | None:
    """Plays at random. Between games it clears the board instead, and returns None."""
    position, hands = sim.table.controller.match.position, sim.gestures.hands
    if position.over:
        sim.table.submit(NewGame())
    elif hands.lying != position.board:
        hands.sweep(list(hands.lying))
        hands.set_up(position.board)
    else:
        drawn = random.sample(list(position.spare.elements()), min(position.draws, 1))
        move = random.choice(position.plain_moves(tuple(drawn)))
        for line in making(position, move):
            sim.gestures.perform(line)
        return move
    return None


@contextmanager
def trial_room() -> Iterator[tuple[Membership, Path]]:
    """Gives the facilitator's membership and home. Nothing is kept afterwards."""
    with ExitStack() as parts:
        broker = LocalBroker(Path(parts.enter_context(TemporaryDirectory())), ROOM, _TABLES)
        broker.start()
        parts.callback(broker.kill)
        stop = Event()
        players = Thread(target=_play, args=(broker, stop), name="players")
        players.start()
        parts.callback(players.join)
        parts.callback(stop.set)
        yield broker.member(ROOM, FACILITATOR), broker.home(FACILITATOR)


def _play(broker: LocalBroker, stop: Event) -> None:
    with ExitStack() as running:
        tables = [
            running.enter_context(
                simulated_table(broker.member(ROOM, name), broker.home(name), game)
            )
            for name, game in zip(_TABLES, cycle(GAMES))
        ]
        random, last_s = Random(), time.monotonic()
        while not stop.wait(_TICK_S):
            passed_s, last_s = time.monotonic() - last_s, time.monotonic()
            for sim in tables:
                sim.table.run(1000 * passed_s)
                if random.random() < passed_s / _SECONDS_A_MOVE:
                    play_a_move(sim, random)
                if random.random() < passed_s / _SECONDS_A_CALL:
                    mover = sim.table.controller.match.position.mover
                    sim.table.submit(SendSignal(mover, Sign.HELP))
