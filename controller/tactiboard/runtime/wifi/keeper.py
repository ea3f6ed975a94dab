"""Decides which network the table is on. One radio can offer a network or join one, never both."""

from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from math import inf
from threading import Event
from typing import NamedTuple

from tactiboard.boards.clock import Clock
from tactiboard.model.events import OwnNetwork
from tactiboard.runtime.wifi import nmcli
from tactiboard.runtime.wifi.nmcli import Device, Network, NmcliError, Security

TRIAL_MS = 300_000  # For a phone to reach the console over a network that has just been joined.
_UNUSED_MS = 180_000  # After which the table's own network makes way for a known one.
_SEARCH_MS = 30_000  # For a known network to come, or to come back.
_GLANCE_MS = 4000  # For NetworkManager to act on a scan.
_CONNECTING_MS = 60_000  # For a known network that is there, and slow to let the table in.
_FRESH_SCAN_MS = 90_000
_LAST_PAGE_MS = 3000  # For the phone to load the page that says what comes next.
_SOON_MS, _LATER_MS, _AFTER_TROUBLE_MS = 2000, 15_000, 30_000  # Until the next look.


class Link(StrEnum):
    """How a phone can reach the table."""

    SEARCHING = "searching"
    OWN = "own"
    JOINED = "joined"
    CABLE = "cable"
    NONE = "none"


class Outcome(StrEnum):
    """How far a wish to join a network has got."""

    JOINING = "joining"
    ON_TRIAL = "on-trial"
    JOINED = "joined"
    WRONG_PASSWORD = "wrong-password"
    NOT_FOUND = "not-found"
    NO_ADDRESS = "no-address"
    UNSUPPORTED = "unsupported"
    UNREACHED = "unreached"
    FAILED = "failed"


_BY_COMPLAINT = {
    "Secrets were required": Outcome.WRONG_PASSWORD,
    "could not be found": Outcome.NOT_FOUND,
    "IP configuration": Outcome.NO_ADDRESS,
}


class Attempt(NamedTuple):
    """The facilitator's latest wish to join a network."""

    network: Network
    outcome: Outcome
    detail: str = ""


class Keeper:
    """`look` blocks, and is for one thread. Any other may read, and call the other methods."""

    def __init__(self, own: OwnNetwork, clock: Clock, tell: Callable[[Outcome], None]) -> None:
        self.own = own
        self.link = Link.SEARCHING
        self.radio: str | None = None
        self.in_sight: list[Network] = []
        self.attempt: Attempt | None = None
        self.trouble = ""
        self.has_work = Event()  # The next look should not wait.
        self._clock, self._tell = clock, tell
        self._wish: tuple[Network, str] | None = None  # With its password, until the next look.
        self._has_looked = False
        self._used_ms = self._visited_ms = self._joined_ms = self._scanned_ms = -inf
        self._search_ends_ms: float | None = None

    @property
    def offered(self) -> OwnNetwork | None:
        return self.own if self.link is Link.OWN else None

    @property
    def is_joining(self) -> bool:
        return self._is(Outcome.JOINING)

    def join(self, network: Network, password: str) -> None:
        self.attempt = Attempt(network, Outcome.JOINING)
        self._wish = network, password
        self.has_work.set()

    def note_use(self) -> None:
        """Somebody may be typing the password, so the table's own network must stay."""
        self._used_ms = self._clock.now_ms()

    def note_visit(self) -> None:
        """Another device has reached the console."""
        self._visited_ms = self._used_ms = self._clock.now_ms()
        if self._is(Outcome.ON_TRIAL):
            self.has_work.set()

    def look_around(self, *, asked: bool) -> None:
        """Renews `in_sight`. On the table's own network, which a scan holds up, only if need be."""
        is_due = self.link is not Link.OWN or asked or not self.in_sight
        if self.radio and is_due and self.link is not Link.SEARCHING and not self.is_joining:
            self._scan(self.radio, afresh=asked)

    def look(self) -> float:
        """Does what is due, and returns the milliseconds until the next look."""
        try:
            if not self._has_looked:  # A table that was killed leaves its profiles behind.
                nmcli.forget(nmcli.OWN_PROFILE)
                nmcli.forget(nmcli.TRIAL_PROFILE)
                self._has_looked = True
            if wish := self._wish:
                self._wish = None
                self._try(*wish)
            self._follow(nmcli.devices())
        except NmcliError as error:
            self.trouble = str(error)
            if self.link is Link.SEARCHING:
                self.link = Link.NONE
            return _AFTER_TROUBLE_MS
        self.trouble = ""
        return _SOON_MS if self.link is Link.SEARCHING else _LATER_MS

    def _follow(self, devices: list[Device]) -> None:
        has_cable = any(d.kind == "ethernet" and d.state == "connected" for d in devices)
        radios = [d for d in devices if d.kind == "wifi" and d.state != "unmanaged"]
        radio = min(radios, key=lambda each: each.state != "connected", default=None)
        self.radio = radio.name if radio and radio.state != "unavailable" else None
        if radio and self._is(Outcome.ON_TRIAL) and not self._survives_trial(radio, has_cable):
            return
        if radio and radio.state == "connected":
            self._search_ends_ms = None
            self.link = Link.OWN if radio.profile == nmcli.OWN_PROFILE else Link.JOINED
            if self.link is Link.OWN:
                self._make_way_if_unused(radio.name, has_cable)
        elif has_cable:
            self._search_ends_ms, self.link = None, Link.CABLE
        elif radio and self.radio:
            self._search(radio)
        else:
            self.link = Link.NONE
            if radio:  # Raspberry Pi OS keeps it off until somebody chooses a country.
                nmcli.switch_radio_on()

    def _search(self, radio: Device) -> None:
        """Leaves known networks to NetworkManager for a while, and then offers the table's own."""
        self.link, now_ms = Link.SEARCHING, self._clock.now_ms()
        if self._search_ends_ms is None:
            self._search_ends_ms = now_ms + (_SEARCH_MS if nmcli.known_networks() else 0)
        if now_ms < self._search_ends_ms + (_CONNECTING_MS if radio.state == "connecting" else 0):
            return
        if now_ms - self._scanned_ms >= _FRESH_SCAN_MS:
            self._scan(radio.name)  # For the page. Not every radio can scan while it offers.
            if radio not in nmcli.devices():
                return  # The scan has found a known network.
        nmcli.offer(radio.name, self.own)
        self.link, self._used_ms, self._search_ends_ms = Link.OWN, self._clock.now_ms(), None

    def _make_way_if_unused(self, radio: str, has_cable: bool) -> None:
        if not (has_cable or nmcli.known_networks()):
            return
        if self._may_have_guests(radio):
            self.note_use()
        elif self._clock.now_ms() - self._used_ms >= _UNUSED_MS:
            self._withdraw(nmcli.OWN_PROFILE)
            self._scan(radio)
            self._search_briefly()

    def _may_have_guests(self, radio: str) -> bool:
        try:
            return nmcli.has_guests(radio)
        except NmcliError:
            return True

    def _try(self, wished: Network, password: str) -> None:
        self.attempt, radio = Attempt(wished, Outcome.JOINING), self.radio or ""
        self._clock.sleep_ms(_LAST_PAGE_MS)
        try:
            self._withdraw(nmcli.OWN_PROFILE)
            self._scan(radio)
            seen = next((each for each in self.in_sight if each.ssid == wished.ssid), None)
            if seen and seen.security is Security.OTHER:
                return self._give_up(Outcome.UNSUPPORTED)
            if seen and seen.security.needs_password and not password:
                return self._give_up(Outcome.WRONG_PASSWORD)
            nmcli.try_to_join(radio, seen or wished, password, hidden=not seen)
        except NmcliError as error:
            why = (outcome for words, outcome in _BY_COMPLAINT.items() if words in str(error))
            return self._give_up(next(why, Outcome.FAILED), str(error))
        # The link comes first, since the page reloads as soon as the attempt has an outcome.
        self.link, self._joined_ms = Link.JOINED, self._clock.now_ms()
        return self._conclude(Outcome.ON_TRIAL)

    def _survives_trial(self, radio: Device, has_cable: bool) -> bool:
        """A network for guests may keep devices apart. Saved, it would lock everybody out."""
        assert self.attempt
        is_up = radio.profile == nmcli.TRIAL_PROFILE
        if is_up and (has_cable or self._visited_ms >= self._joined_ms):
            nmcli.keep(self.attempt.network)
            self.attempt = self.attempt._replace(outcome=Outcome.JOINED)
        elif not is_up or self._clock.now_ms() - self._joined_ms >= TRIAL_MS:
            self._give_up(Outcome.UNREACHED)
            return False
        return True

    def _give_up(self, outcome: Outcome, detail: str = "") -> None:
        self._conclude(outcome, detail)
        self._withdraw(nmcli.TRIAL_PROFILE)
        self._search_briefly()

    def _conclude(self, outcome: Outcome, detail: str = "") -> None:
        assert self.attempt
        self.attempt = Attempt(self.attempt.network, outcome, detail)
        self._tell(outcome)

    def _withdraw(self, profile: str) -> None:
        self.link = Link.SEARCHING
        nmcli.forget(profile)

    def _search_briefly(self) -> None:
        self._search_ends_ms = self._clock.now_ms() + _GLANCE_MS

    def _scan(self, radio: str, *, afresh: bool = True) -> None:
        with suppress(NmcliError):  # The list is a help, and a name can be typed without it.
            found = nmcli.networks_in_sight(radio, afresh=afresh)
            others = [each for each in found if each.name != self.own.name]
            if others or self.link is not Link.OWN:
                self.in_sight = others
        self._scanned_ms = self._clock.now_ms()

    def _is(self, outcome: Outcome) -> bool:
        attempt = self.attempt
        return attempt is not None and attempt.outcome is outcome
