"""The text of the systemd unit, and of the settings of udev, polkit, the journal and Wi-Fi."""

import re
from dataclasses import dataclass
from pathlib import Path

from tactiboard.boards.gpio import quiet
from tactiboard.model.errors import BadInput
from tactiboard.runtime.wifi import PERMISSION_VARIABLE

UNIT = "tactiboard.service"
UNIT_PATH = f"etc/systemd/system/{UNIT}"
UDEV_PATH = "etc/udev/rules.d/70-tactiboard.rules"
POLKIT_PATH = "etc/polkit-1/rules.d/50-tactiboard.rules"
# After Raspberry Pi OS's own file, which is 40, and before that of raspi-config, which is 80.
JOURNAL_PATH = "etc/systemd/journald.conf.d/70-tactiboard.conf"
WIFI_PATH = "etc/NetworkManager/conf.d/70-tactiboard.conf"

_BANNER = "Written by `tactiboard install`, which overwrites any change."

_UDEV_RULE = f"""\
# {_BANNER}
# A Pico with MicroPython is not a modem, so ModemManager must send it no commands. A braille
# display may take the name ttyACM0 before it, so it gets a name of its own.
SUBSYSTEMS=="usb", ATTRS{{idVendor}}=="2e8a", ATTRS{{idProduct}}=="0005|101f", \
ENV{{ID_MM_DEVICE_IGNORE}}="1", ENV{{ID_MM_PORT_IGNORE}}="1"
SUBSYSTEM=="tty", ATTRS{{idVendor}}=="2e8a", ATTRS{{idProduct}}=="0005|101f", \
SYMLINK+="tactiboard-pico"
"""

SYSTEM_SETTINGS = {
    JOURNAL_PATH: f"""\
# {_BANNER}
# Raspberry Pi OS forgets its journal at power-off, and with it why a table failed.
[Journal]
Storage=persistent
SystemMaxUse=64M
""",
    WIFI_PATH: f"""\
# {_BANNER}
# A radio that dozes misses a phone's question for tactiboard.local. 2 is off.
[connection-tactiboard]
match-device=type:wifi
wifi.powersave=2
""",
}


@dataclass(frozen=True)
class Appliance:
    """The choices that go into the service's files."""

    user: str
    groups: tuple[str, ...]
    python: Path
    home: Path | None = None  # TACTIBOARD_HOME, if it is not the user's usual one.
    web: bool = False
    port: int | None = None

    def __post_init__(self) -> None:
        # The name goes into a unit and into JavaScript.
        if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_.-]*", self.user):
            raise BadInput(
                "systemd cannot run a service as {user!r}; choose another --user", user=self.user
            )
        if self.port and not self.web:
            raise BadInput("--port is the console's, and goes with --web")

    def files(self) -> dict[str, str]:
        """The text for each path below the system's root."""
        rules = self._polkit_rule() + (self._wifi_rule() if self.web else "")
        return {UNIT_PATH: self._unit(), UDEV_PATH: _UDEV_RULE, POLKIT_PATH: rules}

    def _unit(self) -> str:
        home = f"Environment={_quoted(self.home, 'TACTIBOARD_HOME=')}\n" if self.home else ""
        python = f"{_quoted(self.python)} -P -m"
        console = " --web --host 0.0.0.0" if self.web else ""
        console += f" --port {self.port}" if self.port else ""
        is_low_port = self.port and self.port < 1024
        low_port = "AmbientCapabilities=CAP_NET_BIND_SERVICE\n" if is_low_port else ""
        wifi = f"Environment={PERMISSION_VARIABLE}=1\n" if self.web else ""
        return f"""\
# {_BANNER}
# Add options with `sudo systemctl edit tactiboard`.
[Unit]
Description=Referee for tactile board games
After=sound.target
# Never give up: the board may be plugged in long after the computer is switched on.
StartLimitIntervalSec=0

[Service]
ExecStart={python} tactiboard play --unattended{console}
# A pin keeps its level when its program dies, so this runs after every stop, even a kill.
ExecStopPost=-{python} {quiet.__name__}
RuntimeDirectory=tactiboard
Environment={quiet.NOTE_VARIABLE}=%t/tactiboard/outputs
# Long enough to start. Once it is scanning, the table shortens this to a few seconds.
WatchdogSec=90
# Shows in the journal where a table hung.
Environment=PYTHONFAULTHANDLER=1
{low_port}User={self.user}
SupplementaryGroups={" ".join(self.groups)}
WorkingDirectory=-~
Environment=PYTHONUNBUFFERED=1
Environment="TACTIBOARD_POWER_OFF=systemctl poweroff"
{wifi}{home}Restart=always
RestartSec=3
# The referee gets the signal alone, so that it can switch off its outputs and stop its children.
KillMode=mixed
TimeoutStopSec=10

[Install]
WantedBy=multi-user.target
"""

    def _polkit_rule(self) -> str:
        return f"""\
// {_BANNER}
// Lets the table's MENU shut the computer down, even while somebody is logged in.
polkit.addRule(function (action, subject) {{
    if (subject.user == "{self.user}" &&
        (action.id == "org.freedesktop.login1.power-off" ||
         action.id == "org.freedesktop.login1.power-off-multiple-sessions")) {{
        return polkit.Result.YES;
    }}
}});
"""

    def _wifi_rule(self) -> str:
        return f"""\
// Lets the table offer a Wi-Fi network of its own, and join the one that its console is given.
polkit.addRule(function (action, subject) {{
    if (subject.user == "{self.user}" &&
        (action.id == "org.freedesktop.NetworkManager.network-control" ||
         action.id == "org.freedesktop.NetworkManager.settings.modify.system" ||
         action.id == "org.freedesktop.NetworkManager.wifi.scan" ||
         action.id == "org.freedesktop.NetworkManager.wifi.share.protected" ||
         action.id == "org.freedesktop.NetworkManager.enable-disable-wifi")) {{
        return polkit.Result.YES;
    }}
}});
"""


def _quoted(path: Path, prefix: str = "") -> str:
    text = str(path)
    if not text.isprintable() or set(text) & set("\"'\\$"):
        raise BadInput(
            "a systemd unit cannot name the path {path!r}: it has a quote, a backslash, a dollar "
            "or a control character",
            path=text,
        )
    return f'"{prefix}{text.replace("%", "%%")}"'
