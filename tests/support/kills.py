"""Kills a simulated table in mid-game, and then has it finish the game."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from tactiboard.games import GAMES
from tactiboard.games.position import Setup
from tactiboard.opponent.search import choose_move
from tactiboard.sim.scripts import making

# A press of DONE and its save take about this long, so some kills land inside the transaction.
_LONGEST_DELAY_S = 0.004


class Aftermath(NamedTuple):
    confirmed: int  # Moves that were announced before the kill.
    kept: int
    finished: bool


def _turns(name: str, seed: int) -> list[str]:
    game, random, turns = GAMES[name], Random(seed), []
    position = Setup(game, game.tiles, 6, pile=game.shuffled_cards(seed)).start()
    while not position.over:
        drawn = tuple(random.sample(list(position.spare.elements()), position.draws))
        move = choose_move(position, drawn, 2, seed=seed)
        turns.append("\n".join(making(position, move)) + "\n")
        position = position.after(move)
    return turns


def kill_and_finish(game: str, seed: int, home: Path) -> Aftermath:
    turns, random = _turns(game, seed), Random(seed)
    simulate = [sys.executable, "-m", "tactiboard", "simulate", "--json", "--game", game]
    simulate += ["--size", "6", "--seed", str(seed)]
    environment = os.environ | {"TACTIBOARD_HOME": str(home)}

    pipe = subprocess.PIPE
    with subprocess.Popen(simulate, stdin=pipe, stdout=pipe, text=True, env=environment) as table:
        assert table.stdin
        assert table.stdout
        table.stdin.write(script := "".join(turns))
        table.stdin.flush()
        heard: list[str] = []
        last_line = random.randrange(script.count("\n"))
        while heard.count("prompt") < last_line:
            heard.append(json.loads(table.stdout.readline())["notice"])
        time.sleep(random.uniform(0, _LONGEST_DELAY_S))
        table.kill()
        heard += [json.loads(line)["notice"] for line in table.stdout]

    def resumed(gestures: str) -> list[dict[str, object]]:
        command = [*simulate, "--resume"]
        run = subprocess.run(
            command, input=gestures, capture_output=True, text=True, env=environment
        )
        return [json.loads(line) for line in run.stdout.splitlines()]

    kept = next((each["moves"] for each in resumed("") if each["notice"] == "resumed"), 0)
    assert isinstance(kept, int)
    rest = [each["notice"] for each in resumed("".join(turns[kept:]))]
    finished = "over" in rest and kept + rest.count("played") == len(turns)
    return Aftermath(heard.count("played"), kept, finished)
