"""Decides which of two tables with one name keeps it, as after a memory card has been copied.

A broker gives a name one connection, so the two would push each other off for ever. Not every
broker says why it hangs up. So each table reads its own presence, where it finds the other's.
"""

import secrets
from math import inf

from tactiboard.room.payloads import Presence

# A table that was pushed off is back within this time.
TRIAL_S = 1.5
# The table that gave way tries again this often, in case the other has gone.
STAY_OUT_S = 60


class NameClaim:
    """One table's claim to its name. The one that had it first keeps it."""

    def __init__(self) -> None:
        self.run = secrets.token_hex(8)
        self.state = "new"
        self.is_in_doubt = False  # Another table may have had the name until a moment ago.
        self._other: Presence | None = None
        self._kept_from_other_s = -inf

    def presence(self, *, online: bool) -> Presence:
        return Presence(online=online, run=self.run, claim=self.state)

    def hear(self, other: Presence, now_s: float) -> None:
        """`other` is from another run: a second table, or this one before its restart."""
        before, self._other = self._other, other
        self.is_in_doubt = other.online or other.is_will or other.claim == "given-up"
        if not (before and before.run == other.run):
            return
        if other.claim == "given-up":
            self._kept_from_other_s = now_s
        elif other.serial[0] > before.serial[0]:  # It has connected again, so it is running.
            # Both tables compare the same two pairs, so only one gives way.
            if (self.state != "held", self.run) > (other.claim != "held", other.run):
                self.state = "given-up"
            else:
                self._kept_from_other_s = now_s

    def is_shared(self, now_s: float) -> bool:
        """Whether another table is being kept out."""
        return now_s - self._kept_from_other_s < 1.5 * STAY_OUT_S

    def begin_again(self) -> None:
        self.state, self._other = "new", None
