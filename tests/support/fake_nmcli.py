"""Stands in for `nmcli` and `iw`, with NetworkManager's state in a file.

Its answers are those that NetworkManager gives in `tests/booted`.
"""

import fcntl
import json
import os
import re
import sys
from pathlib import Path

PSK = "802-11-wireless-security.psk:"


class Air:
    """A test's side: the networks around the table, and what has been done to its radio."""

    def __init__(self, folder):
        self._path = folder / "networkmanager.json"
        state = {"radio": "on", "cable": False, "guests": 0, "active": None, "refusal": None}
        self._path.write_text(json.dumps(state | {"networks": [], "profiles": [], "calls": []}))

    def install(self, monkeypatch):
        from support.fake_programs import fake_on_path

        for name in ("nmcli", "iw"):
            script = f'exec "{sys.executable}" -IS "{__file__}" "{self._path}" "$@"'
            fake_on_path(monkeypatch, self._path.parent / "bin", name, script)
        return self

    def __getitem__(self, name):
        with _State(self._path) as state:
            return state[name]

    def set(self, **values):
        with _State(self._path) as state:
            state.update(values)

    def add(self, name, password=None, security="WPA2", **more):
        """A network comes on the air. `more` is `signal`, `hidden` or `gives_addresses`."""
        ssid = name if isinstance(name, bytes) else name.encode()
        network = {"ssid": ssid.hex(), "password": password, "security": security, "signal": 50}
        self.set(networks=[*self["networks"], network | more])

    def remember(self, name, password):
        """As Raspberry Pi Imager does."""
        profile = {"uuid": f"uuid-{name}", "con-name": "preconfigured", "autoconnect": "yes"}
        profile |= {"wifi.ssid": name.encode().hex(), "psk": password, "save": "yes"}
        self.set(profiles=[*self["profiles"], profile])

    @property
    def saved(self):
        return [
            (_ssid(each), each.get("psk")) for each in self["profiles"] if each["save"] == "yes"
        ]

    @property
    def active(self):
        """The name and password of the network that the radio offers or is on."""
        profiles = (each for each in self["profiles"] if each["uuid"] == self["active"])
        return next(((_ssid(each), each.get("psk")) for each in profiles), None)


def _ssid(profile):
    return bytes.fromhex(profile["wifi.ssid"]).decode(errors="replace")


class _State:
    def __init__(self, path):
        self._file = Path(path).open("r+")  # noqa: SIM115

    def __enter__(self):
        fcntl.flock(self._file, fcntl.LOCK_EX)
        self._state = json.load(self._file)
        return self._state

    def __exit__(self, *_):
        with self._file as file:
            file.seek(0)
            json.dump(self._state, file)
            file.truncate()


def _fail(status, complaint):
    print(f"Error: {complaint}", file=sys.stderr)
    sys.exit(status)


def _complaint(state, profile):
    """Why that profile cannot come up, if it cannot."""
    if profile.get("wifi.mode") == "ap":
        return None
    network = next((n for n in state["networks"] if n["ssid"] == profile["wifi.ssid"]), None)
    if not network or (network.get("hidden") and profile.get("wifi.hidden") != "yes"):
        return "The Wi-Fi network could not be found"
    needed = {"": None, "WPA3": "sae"}.get(network["security"], "wpa-psk")
    if profile.get("wifi-sec.key-mgmt", needed and "wpa-psk") != needed:
        return "The Wi-Fi network could not be found"
    if profile.get("psk") != network["password"]:
        return "Secrets were required, but not provided"
    if not network.get("gives_addresses", True):
        return "IP configuration could not be reserved (no available address, timeout, etc.)"
    return None


def _active(state):
    """A network that has gone is lost, and an idle radio joins one that it knows."""
    usable = [p for p in state["profiles"] if state["radio"] == "on" and not _complaint(state, p)]
    current = [p for p in usable if p["uuid"] == state["active"]]
    profile = next(iter(current or [p for p in usable if p["autoconnect"] == "yes"]), None)
    state["active"] = profile and profile["uuid"]
    return profile


def _named(state, by, name):
    key = "con-name" if by == "id" else "uuid"
    return [p for p in state["profiles"] if p[key] == name] or _fail(10, f"unknown '{name}'.")


def _bring_up(state, profile, has_password):
    if has_password:
        line = sys.stdin.read().removeprefix(PSK).strip().encode()
        profile["psk"] = re.sub(rb"\\([0-7]{3})", lambda m: bytes([int(m[1], 8)]), line).decode()
    state["active"], complaint = None, _complaint(state, profile)
    if complaint and has_password and "Secrets" in complaint:
        _fail(3, "Timeout expired (15 seconds)")
    if complaint:
        _fail(4, f"Connection activation failed: {complaint}\nHint: use 'journalctl'.")
    state["active"] = profile["uuid"]


def _answer(state, words):
    while words[0].startswith("--"):
        del words[: 1 if words[0] == "--terse" else 2]
    active = _active(state)
    match words:
        case ["dev", "wlan0", "station", "dump"]:
            yield from ["Station 02:00:00:00:01:00 (on wlan0)"] * state["guests"]
        case _ if state["refusal"]:
            _fail(8, state["refusal"])
        case ["device", "status"]:
            yield "loopback:connected (externally):lo:lo"
            yield f"ethernet:{'connected' if state['cable'] else 'unavailable'}:eth0:"
            if active:
                yield f"wifi:connected:wlan0:{active['con-name']}"
            elif state["radio"]:
                yield f"wifi:{'disconnected' if state['radio'] == 'on' else 'unavailable'}:wlan0:"
        case ["device", "wifi", "list", "ifname", "wlan0", "--rescan", _]:
            is_offering = active and active.get("wifi.mode") == "ap"
            if is_offering:
                yield f"yes:0:{active['wifi.ssid']}:WPA2"
            for each in [] if is_offering and not state.get("scans_always") else state["networks"]:
                in_use = "yes" if active and active["wifi.ssid"] == each["ssid"] else "no"
                ssid = "" if each.get("hidden") else each["ssid"].upper()
                yield f"{in_use}:{each['signal']}:{ssid}:{each['security']}"
        case ["radio", "wifi", "on"]:
            state["radio"] = "on"
        case ["connection", "show"]:
            for each in state["profiles"]:
                yield f"802-11-wireless:{each['autoconnect']}:{each['uuid']}:{each['con-name']}"
        case ["connection", "add", *pairs]:
            profile = dict(zip(pairs[::2], pairs[1::2], strict=True))
            profile["wifi.ssid"] = os.fsencode(profile["wifi.ssid"]).hex()
            state["profiles"].append(profile | {"uuid": f"uuid-{len(state['calls'])}"})
        case ["connection", "up", by, name, "ifname", "wlan0", *password_file]:
            _bring_up(state, _named(state, by, name)[0], bool(password_file))
        case ["connection", "modify", by, name, "connection.id", new, "connection.autoconnect", on]:
            _named(state, by, name)[0].update({"con-name": new, "autoconnect": on, "save": "yes"})
        case ["connection", "delete", by, name]:
            gone = _named(state, by, name)
            state["profiles"] = [each for each in state["profiles"] if each not in gone]
        case _:
            _fail(2, f"the stand-in does not know {words}")


if __name__ == "__main__":
    with _State(sys.argv[1]) as state:
        state["calls"].append(sys.argv[2:])
        for line in _answer(state, sys.argv[2:]):
            print(line)
