"""What looks after a table's Wi-Fi, in virtual time and with no thread."""

from tactiboard.boards.clock import VirtualClock
from tactiboard.model.events import OwnNetwork
from tactiboard.runtime.wifi.keeper import Keeper
from tactiboard.runtime.wifi.nmcli import Network, Security

OWN = ("tactiboard-0471", "938207615549")


class Kept(Keeper):
    def __init__(self):
        self.clock, self.told = VirtualClock(), []
        super().__init__(OwnNetwork("0471", OWN[1]), self.clock, self.told.append)

    def settle(self):
        for _ in range(40):
            wait_ms = self.look()
            if self.link != "searching":
                return self
            self.clock.sleep_ms(wait_ms)
        raise AssertionError("it is still searching")

    def after(self, seconds):
        self.clock.sleep_ms(1000 * seconds)
        return self.settle()

    def wish(self, name, password=""):
        security = Security.WPA2 if password else Security.OPEN
        self.join(Network(name.encode(), security), password)
        return self.settle().attempt.outcome

    def visit(self):
        self.note_visit()
        return self.settle().attempt.outcome
