"""NetworkManager, through its command. Every call blocks, and no password is an argument."""

import os
import re
import subprocess
from enum import StrEnum
from typing import NamedTuple

from tactiboard.model.errors import Failure
from tactiboard.model.events import OwnNetwork
from tactiboard.model.texts import Text, cause_of

# These two profiles are in memory only, so a restart of the computer forgets them.
OWN_PROFILE = "tactiboard-own"
TRIAL_PROFILE = "tactiboard-trial"

_PATIENCE_S = 30
_FIRST_TRY_S = 15
_SECOND_TRY_S = 60  # NetworkManager waits 45 s for an address.
_TIMED_OUT, _NO_SUCH_PROFILE = 3, 10  # Exit statuses.
_CHANNELS = (1, 6, 11)  # Allowed in every country.


class NmcliError(Failure):
    """Its text is the first line of nmcli's complaint, in English."""

    def __init__(self, text: str, status: int | None = None) -> None:
        super().__init__(text)
        self.status = status


class Device(NamedTuple):
    """A network interface."""

    kind: str  # Such as "wifi" or "ethernet".
    state: str  # Such as "connected", "connecting", "disconnected" or "unavailable".
    name: str
    profile: str


class Profile(NamedTuple):
    """A Wi-Fi network that NetworkManager joins by itself."""

    uuid: str
    name: str


class Security(StrEnum):
    """How a network lets a device in, by NetworkManager's name for it."""

    OPEN = "open"
    ENHANCED_OPEN = "owe"
    WPA2 = "wpa-psk"
    WPA3 = "sae"
    OTHER = "other"  # WEP, or a name and password for each person.

    @property
    def needs_password(self) -> bool:
        return self in (Security.WPA2, Security.WPA3)


class Network(NamedTuple):
    """A Wi-Fi network. Its name is any 32 bytes, which need not be text."""

    ssid: bytes
    security: Security
    in_use: bool = False

    @property
    def name(self) -> str:
        return "".join(
            c if c.isprintable() else "\ufffd" for c in self.ssid.decode(errors="replace")
        )


def devices() -> list[Device]:
    rows = _rows("TYPE,STATE,DEVICE,CONNECTION", "device", "status")
    return [Device(kind, state.partition(" ")[0], *rest) for kind, state, *rest in rows]


def known_networks() -> list[Profile]:
    rows = _rows("TYPE,AUTOCONNECT,UUID,NAME", "connection", "show")
    return [Profile(*row[2:]) for row in rows if row[:2] == ["802-11-wireless", "yes"]]


def networks_in_sight(radio: str, *, afresh: bool) -> list[Network]:
    """The strongest first, and each name once. Unless `afresh`, a recent scan will do."""
    scan = ("device", "wifi", "list", "ifname", radio, "--rescan", "yes" if afresh else "auto")
    rows = _rows("ACTIVE,SIGNAL,SSID-HEX,SECURITY", *scan)
    rows.sort(key=lambda row: (row[0] != "yes", -int(row[1])))
    found: dict[bytes, Network] = {}
    for active, _, hexadecimal, security in rows:
        # A hidden network has no name, or one of zeros. No argument can hold a zero.
        if (ssid := bytes.fromhex(hexadecimal)) and 0 not in ssid:
            found.setdefault(ssid, Network(ssid, _security(security), active == "yes"))
    return list(found.values())


def _security(listed: str) -> Security:
    if "802.1X" in listed or "WEP" in listed:
        return Security.OTHER
    if "WPA1" in listed or "WPA2" in listed:
        return Security.WPA2
    if "WPA3" in listed:
        return Security.WPA3
    return Security.ENHANCED_OPEN if "OWE" in listed.split() else Security.OPEN


def switch_radio_on() -> None:
    _run("radio", "wifi", "on")


def offer(radio: str, own: OwnNetwork) -> None:
    access_point = {
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi.channel": str(_CHANNELS[int(own.number) % len(_CHANNELS)]),
        "ipv4.method": "shared",
        "ipv6.method": "disabled",
        # Plain WPA2, which every phone has. A Pi's radio cannot protect management frames here.
        "wifi-sec.proto": "rsn",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        "wifi-sec.pmf": "disable",
    }
    _add(OWN_PROFILE, Network(own.name.encode(), Security.WPA2), access_point)
    _activate(OWN_PROFILE, radio, own.password, _PATIENCE_S)


def try_to_join(radio: str, network: Network, password: str, *, hidden: bool) -> None:
    """Uses a new profile, so that one that has worked is never touched."""
    _add(TRIAL_PROFILE, network, {"wifi.hidden": "yes" if hidden else "no"})
    if network.security.needs_password:
        try:
            return _activate(TRIAL_PROFILE, radio, password, _FIRST_TRY_S)
        except NmcliError as error:
            if error.status != _TIMED_OUT:
                raise
    # While nmcli holds a wrong password it offers it again and again. By now the profile has the
    # password, so a try without it either succeeds or ends with the reason.
    return _activate(TRIAL_PROFILE, radio, None, _SECOND_TRY_S)


def keep(network: Network) -> None:
    """Saves the trial profile. It replaces one that was saved here for the same network."""
    name = f"{network.name} (tactiboard)"
    earlier = [profile.uuid for profile in known_networks() if profile.name == name]
    changes = ("connection.id", name, "connection.autoconnect", "yes")
    _run("connection", "modify", "id", TRIAL_PROFILE, *changes)
    for uuid in earlier:
        _run("connection", "delete", "uuid", uuid)


def forget(profile: str, patience_s: float = _PATIENCE_S) -> None:
    """Also takes it off the air."""
    try:
        _run("connection", "delete", "id", profile, patience_s=patience_s)
    except NmcliError as error:
        if error.status != _NO_SUCH_PROFILE:
            raise


def has_guests(radio: str) -> bool:
    """Whether a phone is on the table's own network. NetworkManager cannot tell, but iw can."""
    return "Station" in _output(["iw", "dev", radio, "station", "dump"], b"", _PATIENCE_S)


def _add(profile: str, network: Network, settings: dict[str, str]) -> None:
    forget(profile)
    if network.security is not Security.OPEN:
        settings = settings | {"wifi-sec.key-mgmt": network.security, "wifi-sec.wps-method": "1"}
    given = {"type": "wifi", "con-name": profile, "autoconnect": "no", **settings}
    pairs = (word for pair in given.items() for word in pair)
    _run("connection", "add", "save", "no", *pairs, "wifi.ssid", os.fsdecode(network.ssid))


def _activate(profile: str, radio: str, password: str | None, wait_s: int) -> None:
    up = ["--wait", str(wait_s), "connection", "up", "id", profile, "ifname", radio]
    typed = b""
    if password is not None:
        up += ["passwd-file", "/dev/stdin"]
        # nmcli would trim spaces and read backslashes, so all but letters and digits go in octal.
        escaped = re.sub(rb"\W", lambda found: b"\\%03o" % ord(found[0]), password.encode())
        typed = b"802-11-wireless-security.psk:" + escaped + b"\n"
    _run(*up, typed=typed, patience_s=wait_s + _PATIENCE_S)


def _rows(fields: str, *command: str) -> list[list[str]]:
    """Only the last field may hold a colon."""
    colons = fields.count(",")
    lines = _run("--terse", "--escape", "no", "--fields", fields, *command).split("\n")
    return [line.split(":", colons) for line in lines if line.count(":") >= colons]


def _run(*arguments: str, typed: bytes = b"", patience_s: float = _PATIENCE_S) -> str:
    return _output(["nmcli", *arguments], typed, patience_s)


def _output(command: list[str], typed: bytes, patience_s: float) -> str:
    english = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    try:
        done = subprocess.run(
            command, input=typed, capture_output=True, env=english, timeout=patience_s
        )
    except subprocess.TimeoutExpired:
        raise NmcliError(Text("{program} does not answer", program=command[0])) from None
    except OSError as error:
        raise NmcliError(
            Text("{program} cannot be run: {cause}", program=command[0], cause=cause_of(error))
        ) from None
    if done.returncode:
        said = done.stderr.decode(errors="replace")
        complaint = said.partition("Error: ")[2] or said or f"{command[0]} has failed"
        raise NmcliError(complaint.partition("\n")[0], done.returncode)
    return done.stdout.decode(errors="replace")
