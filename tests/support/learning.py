"""Has a home-made board learned, and checks what has been stored."""

from random import Random

from support.wired import run_until, table_on
from tactiboard.boards.grid.cell_map import Occupancy
from tactiboard.model.events import Key
from tactiboard.storage.wiring import read_wiring, wiring_path

ENDS = ("learned", "failed", "left")


def learn(wires, home, **manner):
    """The builder, once the table has reported."""
    with table_on(wires, home, **manner) as (table, builder):
        run_until(table, lambda: builder.steps(*ENDS))
    return builder


def stored(wires, home):
    return read_wiring(wiring_path(home), wires.settings())


def assert_reads_right(wires, home, dead=()):
    """On crowded boards too, with magnets of uneven strength."""
    cell_map, random = stored(wires, home), Random(1)
    live = [name for name in wires.names if name not in dead]
    assert [n for n, s in zip(wires.names, cell_map.sensors, strict=True) if s] == live
    wires.sends_changes, wires.bounce_ms = False, 0
    poles = (1, -1) if wires.kind == "polarity" else (1,)
    for turn in range(1, 40):
        wires.lying.clear()
        for name in random.sample(live, random.randint(0, len(live))):
            wires.lying[name] = random.choice(poles) * random.uniform(0.85, 1.15)
        taken, dark = cell_map.occupancy(wires.read(turn * 10**8), Occupancy())
        read = {n: bool(dark >> i & 1) for i, n in enumerate(wires.names) if taken >> i & 1}
        assert read == {name: strength < 0 for name, strength in wires.lying.items()}


def play(table, builder, wires, cell):
    wires.lying[cell] = 1
    table.run(1000)
    builder.press(Key.DONE)
    table.run(500)
    return [each.fields["cell"] for each in builder.notices if each.notice == "played"]
