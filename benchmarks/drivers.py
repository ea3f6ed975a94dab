"""What reading another maker's 8×8 board costs, on the faked Pi: `python -m benchmarks.drivers`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from kernel.memory import build_library
from kernel.other_boards import DirectPins, ExpandersLeftInBanks, LowMatrix
from kernel.test_drivers import SETTINGS

_LEFT_OUT = (DirectPins, ExpandersLeftInBanks, LowMatrix)  # Smaller, or the same driver again.
_MEASURE = """
import sys, time
from pathlib import Path
from tactiboard.boards.clock import RealClock
from tactiboard.runtime.boards import open_board
from tactiboard.storage.settings import read_settings

settings = read_settings(Path(sys.argv[1]))
feed = open_board(settings, RealClock()).feed
began_s = time.process_time()
look_s, seconds, readings = float(sys.argv[2]), 0, 0
while not readings:
    time.sleep(look_s)
    seconds, readings = seconds + look_s, len(feed.take())
work_s = time.process_time() - began_s
name = settings.wiring.driver.lower()
print(f"| `{name}` | {1000 * work_s / readings:.2f} ms | {work_s / seconds:.1%} |")
"""


@click.command()
@click.option("--seconds", default=5.0, show_default=True, help="For each driver.")
def main(seconds: float) -> None:
    """A driver reads 100 times a second, or as often as an I2C bus at 100 kHz allows."""
    print("| Driver | CPU a reading | Share of a core |\n|---|---|---|")
    with TemporaryDirectory() as name:
        library = build_library(folder := Path(name))
        for make, settings in SETTINGS.items():
            if make not in _LEFT_OUT:
                pi = make(library, folder / make.__name__, virtual_time=False).pi
                (path := pi.folder / "settings.toml").write_text(settings)
                pi.start(sys.executable, "-c", _MEASURE, path, str(seconds))
                if pi.finish():
                    raise click.ClickException(pi.output)
                print(pi.output, end="")


if __name__ == "__main__":
    main()
