"""Keys, buttons and pieces at random: the table never fails, and plays only what DONE confirms."""

from contextlib import suppress
from random import Random

import pytest

from tactiboard.games import GAMES
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import cells
from tactiboard.sim.scripts import gestures_for

KEYS = "1122334455667890..*/^^>>v<=="


def mash(table, random, steps):
    controller, perform = table._table.controller, table._gestures.perform
    for _ in range(steps):
        position, seat = controller.match.position, random.choice((1, 1, 2, 2, 3))
        cell = random.choice(cells(controller.shape.size))
        put = f"put {cell} {random.choice(position.setup.tiles.faces)}"
        move = None if position.over else random.choice(position.plain_moves())
        lines = random.choice([
            [f"type {seat} {''.join(random.choices(KEYS, k=random.randint(1, 6)))}"],
            [f"type {position.mover} {random.choice(KEYS)}"],
            [f"done {seat}"],
            [f"ask {seat}"] * random.randint(1, 3),
            ["menu"] * random.choice((0, 0, 1, 1, 2, 13, 14, 15, 19)),
            random.choice(([f"lift {cell}", put], [put])),
            ["wait 3"],
            gestures_for(position, move, controller.shape) if move else [],
        ])  # fmt: skip
        for line in lines:
            before = controller.match, len(controller.match.moves)
            with suppress(BadInput):
                perform(line)
            if controller.match is before[0] and len(controller.match.moves) > before[1]:
                assert line.startswith(("done", "confirm")) or before[0].computers, line
            if table._table.shut_down:
                return


@pytest.mark.parametrize("board", ["none", "presence", "polarity"])
@pytest.mark.parametrize("name", GAMES)
def test_mashing(tactile_table, name, board):
    random = Random(f"{name} {board}")
    table = tactile_table(name, board=board, coach=random.random() < 0.5, think=0.01)
    mash(table, random, 40)
    assert not [
        notice.text for notice in table.notices if "{" in notice.text or ".keys" in notice.text
    ]
