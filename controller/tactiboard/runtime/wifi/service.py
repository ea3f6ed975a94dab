"""Runs the keeper on a thread of its own, for the installed service only."""

import os
import shutil
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from tactiboard.boards.clock import RealClock
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.output.router import PUBLIC, Delivery
from tactiboard.runtime.table import Table
from tactiboard.runtime.wifi import PERMISSION_VARIABLE, nmcli
from tactiboard.runtime.wifi.keeper import Keeper, Outcome
from tactiboard.storage.own_network import own_network

_FAREWELL_S = 3


@contextmanager
def keeping_wifi(table: Table, home: Path, *, wanted: bool) -> Iterator[Keeper | None]:
    if not (wanted and os.environ.get(PERMISSION_VARIABLE) == "1" and shutil.which("nmcli")):
        yield None
        return
    news: deque[Outcome] = deque()
    keeper, done = Keeper(own_network(home), RealClock(), news.append), Event()

    def tell_news() -> None:
        if news:
            table.interject(_message(news.popleft()))

    def hear(delivery: Delivery) -> None:
        if any(message.kind is Kind.ADDRESS for message in delivery.messages):
            keeper.note_use()

    table.pollers.append(tell_news)
    table.outputs.connect(PUBLIC, hear)
    Thread(target=_keep, args=(keeper, done), name="wifi", daemon=True).start()
    try:
        yield keeper
    finally:
        done.set()
        keeper.has_work.set()
        if keeper.radio:
            with suppress(nmcli.NmcliError):
                nmcli.forget(nmcli.OWN_PROFILE, _FAREWELL_S)


def _keep(keeper: Keeper, done: Event) -> None:
    printed = ""
    while not done.is_set():
        keeper.has_work.clear()
        wait_ms = keeper.look()
        if keeper.trouble not in ("", printed):
            print(f"tactiboard: Wi-Fi: {(printed := keeper.trouble)}", file=sys.stderr)
        keeper.has_work.wait(wait_ms / 1000)


def _message(outcome: Outcome) -> Message:
    """The facilitator's phone has lost the table, so it is said aloud. No motor is disturbed."""
    if outcome is Outcome.ON_TRIAL:
        return Message(Kind.ADDRESS, Cue.RESTORED, (), (Phrase("wifi.joined"),), waits=True)
    return Message(Kind.ADDRESS, Cue.NO, (), (Phrase("wifi.not-joined"),), waits=True)
