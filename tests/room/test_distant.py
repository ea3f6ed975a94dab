"""Whole programs that play each other through a real Mosquitto."""

import time
from random import Random

import pytest

from support.games import OPENING, position, random_game
from support.waiting import PATIENCE_S, wait_until
from support.words import spoken
from tactiboard.storage.archive import Archive

REMOTE = {"lyon": "--remote=2=paris", "paris": "--remote=1=lyon"}


def confirmed(table):
    """How many moves its players have been told are played."""
    return sum(each["moves"] for each in table.told("resumed")) + len(table.told("played"))


@pytest.mark.parametrize(("game", "seed"), [("quads", 1), ("four", 2)])
def test_no_move_is_lost_or_doubled_whoever_is_killed(broker, simulated, game, seed):
    moves, random = random_game(position(game), seed), Random(seed)
    victims = ["lyon", "paris", "broker"] * 2
    kills = dict(zip(random.sample(range(2 * len(moves)), len(victims)), victims, strict=True))

    def start(name):
        table = simulated(name, "--resume", f"--game={game}", REMOTE[name])
        table.do("wait 0")
        return table

    tables, steps = {name: start(name) for name in REMOTE}, 0
    while min(map(confirmed, tables.values())) < len(moves):
        number = min(map(confirmed, tables.values()))
        mover, other = list(REMOTE)[:: -1 if number % 2 else 1]
        if confirmed(tables[mover]) == number:
            table, last_line = tables[mover], f"done {number % 2 + 1}"
            table.do(f"put {moves[number]}")
        else:
            table, last_line = tables[other], f"put {moves[number]}"
            table.do(f"await {PATIENCE_S}")
            assert "{cell} {face}".format_map(table.told("remote")[-1]) == moves[number]
        victim, steps = kills.get(steps), steps + 1
        if not victim:
            table.do(last_line)
            continue
        table.send(last_line)
        time.sleep(random.uniform(0, 0.04))  # Before, during or after the save and the sending.
        if victim == "broker":
            broker.kill()
            broker.start()
        else:
            (dead := tables[victim]).kill()
            tables[victim] = start(victim)
            assert confirmed(tables[victim]) - confirmed(dead) in (0, 1)
        if table in tables.values():
            table.read_to_the_prompt()

    for name, table in tables.items():
        (saved,) = Archive(broker.home(name)).games()
        assert (list(saved.record.moves), saved.over) == (moves, True)
        assert not table.told("distant", state="disputed")


def test_two_plain_scripts_play_and_a_second_pair_is_not_misled_by_the_first(broker, simulated):
    for first, second in (OPENING, ("a1 XXXX", "f6 PPPP")):
        lyon, paris = (simulated(name, REMOTE[name]) for name in REMOTE)
        scripts = {
            lyon: f"put {first}\ndone 1\nawait {PATIENCE_S}\nput {second}",
            paris: f"await {PATIENCE_S}\nput {first}\nput {second}\ndone 2",
        }
        for table, script in scripts.items():
            table.send(script)
            table.process.stdin.close()
        assert (lyon.process.wait(), paris.process.wait()) == (0, 0)
        for name in REMOTE:
            assert Archive(broker.home(name)).newest(1)[0].record.moves == (first, second)


def test_the_table_says_when_the_other_is_lost_and_back_and_signals_cross(broker, simulated):
    lyon, paris = (simulated(name, REMOTE[name]) for name in REMOTE)
    lyon.do("put c3 PPPP", "done 1")
    paris.do(f"await {PATIENCE_S}", "put c3 PPPP")
    lyon.hears("distant", state="joined")
    lost, back = (len(lyon.told("distant", state=state)) for state in ("lost", "joined"))
    paris.kill()
    lyon.hears("distant", lost + 1, state="lost")
    (broker.home("paris") / "settings.toml").write_text("[seats.2]\nsignals = true")
    paris = simulated("paris", "--resume", REMOTE["paris"])
    assert lyon.hears("distant", back + 1, state="joined")["text"] == spoken(
        "distant.back", who="paris"
    )
    paris.hears("distant", state="joined")
    paris.do("done 2", "done 2")
    assert lyon.hears("signal", sign="wait")["seat"] == 2
    paris.do("wait 1")
    assert len(paris.told("signal")) == 1


def test_the_last_move_arrives_after_its_table_and_the_broker_have_restarted(broker, simulated):
    moves = ["a1 LLLP", "a2 DDDP", "b1 LLPP", "b2 DDPP", "c1 LPPP"]
    lyon, paris = (simulated(n, "--game=four", "--variant=three", REMOTE[n]) for n in REMOTE)
    for number, move in enumerate(moves[:-1]):
        mover, other = (paris, lyon) if number % 2 else (lyon, paris)
        mover.do(f"put {move}", f"done {number % 2 + 1}")
        other.do(f"await {PATIENCE_S}", f"put {move}")
    broker.kill()
    lyon.do(f"put {moves[-1]}", "done 1")
    assert lyon.told("over")
    lyon.kill()
    broker.start()
    simulated("lyon", REMOTE["lyon"])
    paris.do(f"await {PATIENCE_S}", f"put {moves[-1]}")
    assert paris.told("over", winner=1)
    paris.hears("distant", state="invited")


def test_a_partners_garbage_and_flood_change_nothing(simulated, client):
    paris, lyon = client("paris"), simulated("lyon", REMOTE["lyon"])
    mine = paris.sees("lyon/play")["sharing"]["current"]
    for garbage in (b"", b"\xff", b"[" * 50_000, b'{"sharing":{"current":7}}'):
        paris.publish("paris/play", garbage)
    side = {"table": "lyon", "seat": 1, "token": "t"}
    game = {"terms": mine["terms"], "partnership": side, "moves": []}
    paris.publish("paris/play", {"serial": [1, 1], "sharing": {"current": game}})
    paris.publish("paris/presence", {"serial": [1, 1], "online": True})
    lyon.hears("distant", state="joined")
    for serial in range(200):
        paris.publish("paris/signal", {"serial": [1, serial], "token": "t", "sign": "wait"})
    paris.publish("paris/presence", {"serial": [1, 2], "online": False})
    wait_until(lambda: lyon.do("wait 0") or lyon.told("distant")[-1]["state"] == "lost")
    assert 0 < len(lyon.told("signal")) < 40
    lyon.do("put c3 PPPP", "done 1")
    assert lyon.told("played")


def test_two_who_resign_while_the_broker_is_down_both_store_a_draw(broker, simulated):
    lyon, paris = tables = [simulated(name, REMOTE[name]) for name in REMOTE]
    lyon.do(f"put {OPENING[0]}", "done 1")
    paris.do(f"await {PATIENCE_S}", f"put {OPENING[0]}")
    broker.kill()
    lyon.do("select 1 resign")
    paris.do("select 2 resign")
    broker.start()

    def winners():
        for table in tables:
            table.do("wait 0.1")
        return [[over["winner"] for over in table.told("over")] for table in tables]

    wait_until(lambda: winners() == [[2, None], [1, None]])
    for name in REMOTE:
        (saved,) = Archive(broker.home(name)).games()
        assert (saved.over, saved.winner) == (True, None)
