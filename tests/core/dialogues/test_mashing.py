"""A child at the buttons: whatever is pressed or laid, the table answers in words and rhythms."""

from contextlib import suppress
from random import Random

import pytest

from support.games import malformed
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import PRESENCE, READER, REED, BoardShape
from tactiboard.games import GAMES
from tactiboard.model.errors import BadInput
from tactiboard.model.events import NewGame, TakeBack
from tactiboard.model.notation import cells
from tactiboard.output.router import PROGRAMS
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.scripts import gestures_for
from tactiboard.sim.simulation import simulation
from tactiboard.storage.settings import Settings

SHAPES = [
    BoardShape(),
    BoardShape(size=8),
    BoardShape(REED),
    BoardShape(REED, pad=False),
    BoardShape(READER),
]


def mischief(sim, random):
    """The gestures of one whim. Now and then it is a good move, so that the game gets on."""
    controller, lying = sim.table.controller, list(sim.gestures.hands.lying)
    position, shape = controller.match.position, sim.board.shape
    seat, cell = random.choice(shape.seats), random.choice(cells(shape.size))
    face = random.choice(list(position.setup.tiles.face_of.values()))
    move = controller.waiting.wanted or random.choice(position.plain_moves() or [None])
    return random.choice(
        [
            ["menu"] * random.randrange(1, 7)
            + [f"done {seat}"]
            + ["menu"] * random.randrange(6)
            + [f"ask {seat}"] * random.randrange(3),
            [f"ask {seat}"] * random.randrange(1, 9),
            *[[f"done {seat}"]] * 3,
            [f"put {cell} {face}"],
            [f"put pad {face}", "lift pad"],
            [f"lift {random.choice(lying or [cell])}"],
            [f"lift {place}" for place in lying if place not in position.board],
            [
                random.choice(["wait 2.1", f"break {cell}", f"mend {cell}", "plug", "unplug"]),
                "wait 1.1",
                "plug",
            ],
            *[gestures_for(position, move, shape) if move else []] * 3,
        ]
    )


@pytest.mark.parametrize("seed", range(10))
def test_nothing_that_hands_can_do_upsets_the_table(seed):
    random, notices = Random(seed), []
    game = list(GAMES.values())[seed % len(GAMES)]
    overrides = Overrides({"game": game.name, "level": 1, "coach": seed > 4}, seed=seed)
    plan, shape = Plan(Settings(), overrides, None, simulated=True), SHAPES[seed % len(SHAPES)]
    if shape.size < game.smallest_size:
        shape = BoardShape(PRESENCE, game.usual_size)
    with simulation(plan, plan.opening(shape), VirtualClock(), Extras(think_s=0.01)) as sim:
        sim.table.outputs.connect(PROGRAMS, lambda told: notices.extend(told.notices()))
        sim.start()
        for _ in range(150):
            with suppress(BadInput):
                for line in mischief(sim, random):
                    sim.gestures.perform(line)
                    sim.opponent.catch_up()
            if random.random() < 0.03:
                sim.table.submit(random.choice([TakeBack(), NewGame()]))
            sim.table.shut_down = False
    assert len({notice.notice for notice in notices}) > 10
    assert malformed(notices) == []
