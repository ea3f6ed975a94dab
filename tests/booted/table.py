"""The installed service in a booted machine, as players and its owner meet it."""

import json

from booted.debian import USER
from booted.machine import BOARD_PORT, NOTICES_PORT, PATIENCE_S
from booted.pico import SHAPE, Pico
from tactiboard.games import GAMES
from tactiboard.sim.gestures import Gestures
from tactiboard.sim.hands import Hands

HOME = f"/home/{USER}/.local/share/tactiboard"
NOTICES_OPTION = "/etc/systemd/system/tactiboard.service.d/notices.conf"
_MOST_MENU_ITEMS = 40


def prepare(debian):
    """What an owner would add: the board's port and calibration, and `--json` for a program."""
    unit = debian.path("/etc/systemd/system/tactiboard.service").read_text()
    start = next(line for line in unit.splitlines() if line.startswith("ExecStart="))
    calibration = {"calibration": 2, "gain": [1.0] * SHAPE.hall_sensors}
    debian.write(
        {
            f"{HOME}/settings.toml": f'[board]\nport = "{BOARD_PORT}"\n',
            f"{HOME}/calibration-reed-6.json": json.dumps(calibration),
            NOTICES_OPTION: f"[Service]\nExecStart=\n{start} --json\n"
            f"StandardOutput=file:{NOTICES_PORT}\nStandardError=journal\n"
            # An emulated processor on a busy computer starts far more slowly than any Pi.
            f"WatchdogSec={PATIENCE_S}\n",
        }
    )
    debian.output(f"chown -R {USER}: /home/{USER}")


class Table:
    """Notices are dicts, as `--json` prints them. `heard` has all that `expect` has gone past."""

    def __init__(self, machine):
        self.machine, self.heard = machine, []
        self.pico = Pico(machine.board_socket)
        tiles = GAMES["quads"].tiles
        self._gestures = Gestures(Hands(self.pico.world, lambda: tiles, self.pico.wait_ms))
        self._boot, self._read_bytes = 0, 0

    def switch_on(self, **options):
        """Returns the notice `ready`."""
        self.machine.boot(**options)
        return self.expect("ready")

    def do(self, *gestures):
        """Lines of a script for `simulate`."""
        for gesture in gestures:
            self._gestures.perform(gesture)

    def expect(self, *kinds):
        """Waits for the next notice of any of these kinds."""

        def found():
            return next((notice for notice in self._news() if notice["notice"] in kinds), None)

        try:
            return self.machine.wait_until(found, f"the notice {kinds}")
        except AssertionError as error:
            error.add_note("\n".join(map(str, self.heard[-15:])))
            if self.machine.is_on:
                error.add_note(self.machine.run("journalctl -b -u tactiboard -n 40").stdout)
            raise

    def go_to(self, first_list, item):
        """Opens that list of the menu, and stops at the item."""
        for press, name in (("menu", first_list), ("done 1", item)):
            for _ in range(_MOST_MENU_ITEMS):
                self.do(press)
                if self.expect("menu")["name"] == name:
                    break
                press = "menu"
            else:
                raise AssertionError(f"the menu has no {name}: {self.heard[-_MOST_MENU_ITEMS:]}")

    def alarms(self):
        """Every warning and fault so far."""
        list(self._news())
        return [notice for notice in self.heard if notice["notice"] in ("warning", "fault")]

    def service(self, name):
        return self.machine.output(f"systemctl show tactiboard --value --property {name}")

    def _news(self):
        if self._boot != self.machine.boots:
            self._boot, self._read_bytes = self.machine.boots, 0
        for line in self.machine.notices.read_bytes()[self._read_bytes :].split(b"\n")[:-1]:
            self._read_bytes += len(line) + 1
            self.heard.append(json.loads(line))
            yield self.heard[-1]
