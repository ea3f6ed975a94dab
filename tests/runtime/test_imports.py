import subprocess
import sys


def test_a_table_that_plays_alone_loads_nothing_large_that_it_does_not_need():
    listing = "import sys, tactiboard.cli.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    large = {"_hashlib", "_ssl", "asyncio", "charset_normalizer", "jinja2", "numpy", "paho"}
    large |= {"tactiboard.sim", "tactiboard.web"}
    assert large.intersection(loaded) == set()


def test_the_console_of_a_real_table_loads_neither_the_simulator_nor_numpy():
    listing = (
        "import sys, tactiboard.cli.play, tactiboard.web.server.server, tactiboard.web.server.mdns;"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    assert {"numpy", "tactiboard.sim"}.intersection(loaded) == set()
