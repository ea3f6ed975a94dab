"""Virtual radios in the booted machine. The table has wlan0, and each other its own namespace."""

import json
import shlex
from pathlib import Path
from urllib.parse import urlencode

_HANDS_OFF = Path("/run/NetworkManager/conf.d/radios.conf")
_BROWSER = Path(__file__).with_name("browser.py").read_text()


def fit_radios(machine):
    """Gives a phone and a router. The radios share one air, and nothing leaves the machine."""
    # wpa_supplicant can misread what a radio is able to do while others are being moved, and
    # never asks again. So NetworkManager gets the table's radio only once they have all settled.
    machine.output(
        f"mkdir -p {_HANDS_OFF.parent} && "
        f"printf '[keyfile]\\nunmanaged-devices=type:wifi\\n' > {_HANDS_OFF} && "
        "nm-online --quiet --wait-for-startup --timeout 120 && nmcli general reload conf && "
        "modprobe mac80211_hwsim radios=3 && udevadm settle"
    )
    others = Phone(machine, 1), Router(machine, 2)
    machine.output(f"udevadm settle && rm {_HANDS_OFF} && nmcli general reload conf")
    state = "nmcli --get-values GENERAL.STATE device show wlan0"
    machine.wait_until(lambda: "connect" in machine.output(state), "the table's radio")
    return others


class _Radio:
    def __init__(self, machine, number):
        self._machine, self._name = machine, f"wlan{number}"
        machine.output(f"ip netns add {self._name} && iw phy{number} set netns name {self._name}")

    def open(self, host, path, **form):
        """Tries until the console answers. Gives the page's `text`, or its new `location`."""
        words = ["python3", "-IS", "-c", _BROWSER, host, path, *([urlencode(form)] if form else [])]
        return json.loads(self._until_it_works(shlex.join(words), f"the page {host}{path}"))

    def _until_it_works(self, line, what):
        def works():
            done = self._machine.run(self._inside(line))
            return done.returncode == 0 and done

        try:
            return self._machine.wait_until(works, what).stdout
        except AssertionError as error:
            journal = "journalctl -b -u tactiboard -u NetworkManager -u wpa_supplicant -n 60"
            story = f"{self._inside(line)}; nmcli device; {journal}; tail /run/{self._name}.log"
            error.add_note(self._machine.run(story).stdout)
            raise

    def _inside(self, line):
        return f"ip netns exec {self._name} sh -c {shlex.quote(line)}"

    def _output(self, line):
        return self._machine.output(self._inside(line))

    def _start_supplicant(self, name, password, more):
        network = f'network={{\nssid={name.encode().hex()}\npsk="{password}"\n{more}\n}}\n'
        file = f"/run/{self._name}"
        self._output(
            f"printf %s {shlex.quote(network)} > {file}.conf && "
            f"wpa_supplicant -B -i {self._name} -c {file}.conf -f {file}.log"
        )


class Phone(_Radio):
    def join(self, name, password):
        """It goes back to that network by itself, whenever that is there."""
        self._start_supplicant(name, password, "")
        # This DHCP client comes with the tools that make the initrd.
        self._until_it_works(f"/usr/lib/klibc/bin/ipconfig -t 10 {self._name}", "an address")


class Router(_Radio):
    def offer(self, name, password):
        self._start_supplicant(name, password, "mode=2\nfrequency=2437\nproto=RSN\npairwise=CCMP")
        self._output(
            f"ip address add 192.168.50.1/24 dev {self._name} && "
            f"ip route add 224.0.0.0/4 dev {self._name} && "
            "dnsmasq --conf-file=/dev/null --port=0 --no-ping --leasefile-ro --pid-file= "
            "--dhcp-range=192.168.50.10,192.168.50.20"
        )
