"""Virtual radios in the booted machine. The table has wlan0, and each other its own namespace."""

import json
import shlex
from pathlib import Path
from urllib.parse import urlencode

_BROWSER = Path(__file__).with_name("browser.py").read_text()


def fit_radios(machine):
    """Gives a phone and a router. The radios share one air, and nothing leaves the machine."""
    machine.output(
        "mkdir -p /run/NetworkManager/conf.d && "
        "printf '[keyfile]\\nunmanaged-devices=interface-name:wlan1,interface-name:wlan2\\n' "
        "> /run/NetworkManager/conf.d/radios.conf && "
        "nm-online --quiet --wait-for-startup --timeout 120 && nmcli general reload conf && "
        "modprobe mac80211_hwsim radios=3"
    )
    return Phone(machine, 1), Router(machine, 2)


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

        return self._machine.wait_until(works, what).stdout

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
