"""`python printing.py` slices every part, and writes what each costs to `lists/printing.csv`."""

import configparser
import io
import re
import subprocess
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import dist
from pathlib import Path
from tempfile import TemporaryDirectory

import ezdxf

from circuits.tables import as_csv
from tactiboard.boards.kinds import HALL, REED, BoardShape
from tactiboard.games import GAMES
from tactiboard.games.options import fits_on
from tactiboard.tools.parts import kit
from tactiboard.tools.parts.carrier import Holder
from tactiboard.tools.parts.laser import Cutter

# The slicer's own settings for a common printer whose bed is the smallest that will do.
PROFILES = Path("/usr/share/PrusaSlicer/profiles/PrusaResearch.ini")
PRESETS = (
    "printer:Original Prusa MINI & MINI+",
    "print:0.25mm DRAFT @MINI",
    "filament:Generic PLA",
)
SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


def jobs() -> dict[str, list[kit.Job]]:
    """What makes the files of each build and each set of tiles, by its name."""
    parts = {"reader": kit.reader_parts(), "reed-6x6": kit.board_parts(BoardShape(REED))}
    for size in HALL.sizes:
        board = BoardShape(HALL, size)
        parts[f"hall-{size}x{size}"] = kit.board_parts(board)
        parts[f"hall-{size}x{size}-laser"] = kit.board_parts(board, Cutter(0.15, 3))
    found: dict[str, list[kit.Job]] = {
        # A builder prints the lids of one language.
        build: [part.files for part in each if not part.name.endswith("-fr")]
        for build, each in parts.items()
    }
    for name, game in GAMES.items():
        if game.tile_owner is game and fits_on(game, HALL.sizes[-1]):
            found[f"{name} tiles"] = kit.tile_jobs(name, game.tiles, HALL)
            if kit.has_carriers(game):
                found[f"{name} carriers"] = kit.tile_jobs(name, game.tiles, HALL, holder=Holder())
    return found


@cache
def slicer_settings() -> str:
    """The command line cannot name a preset, so each is written out with all that it inherits."""
    profiles = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
    profiles.read(PROFILES, encoding="utf-8")

    def resolved(preset: str) -> dict[str, str]:
        own, kind = dict(profiles[preset]), preset.split(":")[0]
        settings: dict[str, str] = {}
        for parent in filter(None, own.pop("inherits", "").split(";")):
            settings |= resolved(f"{kind}:{parent.strip()}")
        return settings | own

    settings = {name: value for preset in PRESETS for name, value in resolved(preset).items()}
    settings["first_layer_height"] = settings["layer_height"]
    # Hiding the seam would be most of the slicer's work, and makes no part quicker to print.
    settings["seam_position"] = "rear"
    return "".join(f"{name} = {value}\n" for name, value in settings.items())


@cache
def hours_and_grams(stl: bytes, copies: int = 1) -> tuple[float, float]:
    """The slicer's estimate for this many copies on the bed at once."""
    with TemporaryDirectory() as folder:
        Path(folder, "part.stl").write_bytes(stl)
        Path(folder, "settings.ini").write_text(slicer_settings(), encoding="utf-8")
        command = ["prusa-slicer", "--export-gcode", "--datadir", "data", "--load", "settings.ini"]
        command += ["--duplicate", str(copies), "--output", "part.gcode", "part.stl"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        gcode = Path(folder, "part.gcode").read_text(encoding="utf-8")
    [time] = re.findall(r"estimated printing time \(normal mode\) = (.*)", gcode)
    [grams] = re.findall(r"^; filament used \[g\] = (.*)", gcode, re.MULTILINE)
    return sum(int(each[:-1]) * SECONDS[each[-1]] for each in time.split()) / 3600, float(grams)


def metres_cut(dxf: bytes) -> float:
    lines = ezdxf.read(io.StringIO(dxf.decode())).modelspace()
    paths = (list(line.get_points("xy")) for line in lines)
    return sum(dist(*ends) for path in paths for ends in pairwise([*path, path[0]])) / 1000


def rows() -> Iterator[tuple[object, ...]]:
    for build, build_jobs in jobs().items():
        print(build, flush=True)
        for name, content in (file for job in build_jobs for file in job().items()):
            counted = re.search(r"-x(\d+)\.", name)
            copies = int(counted[1]) if counted else 1
            if name.endswith(".stl"):
                # A cap is so small that, alone, each of its layers would wait to cool.
                together, runs = (copies, 1) if "cap-" in name else (1, copies)
                hours, grams = hours_and_grams(content, together)
                yield build, name, f"{runs * hours:.2f}", f"{runs * grams:.1f}", 0
            elif name.endswith(".dxf"):
                yield build, name, 0, 0, f"{copies * metres_cut(content):.1f}"


if __name__ == "__main__":
    table = as_csv(("for", "file", "hours", "grams", "metres cut"), rows())
    (Path(__file__).parent / "lists" / "printing.csv").write_text(table, encoding="utf-8")
