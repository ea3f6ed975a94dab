from support.programs import in_a_new_python
from tactiboard.games import GAMES


def loaded_by(modules):
    ran = in_a_new_python(f"import {modules}", "print(*sys.modules)")
    assert ran.status == 0, ran.err
    return ran.out.split()


def test_a_table_that_plays_alone_loads_nothing_large_that_it_does_not_need():
    loaded = loaded_by("tactiboard.cli.play")
    large = {"_hashlib", "_ssl", "asyncio", "charset_normalizer", "jinja2", "numpy", "paho"}
    large |= {"tactiboard.sim", "tactiboard.web"}
    assert large.intersection(loaded) == set()


def test_the_console_of_a_real_table_loads_neither_the_simulator_nor_numpy():
    loaded = loaded_by(
        "tactiboard.cli.play, tactiboard.web.server.server, tactiboard.web.server.mdns"
    )
    assert {"numpy", "tactiboard.sim"}.intersection(loaded) == set()


def test_no_built_in_game_is_loaded_before_it_is_wanted():
    loaded = loaded_by("tactiboard.cli.play")
    assert {f"tactiboard.games.{name}" for name in GAMES}.intersection(loaded) == set()


def test_a_service_watches_its_table_without_loading_the_server():
    loaded = loaded_by("tactiboard.web.server.late")
    assert {"asyncio", "jinja2", "starlette", "uvicorn"}.intersection(loaded) == set()
