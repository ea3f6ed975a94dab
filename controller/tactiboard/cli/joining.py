"""How `play` and `simulate` join a room, and the gesture `await`."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from tactiboard.cli.options import Options
from tactiboard.model.addresses import Broker, parse_name
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import Part, Warn
from tactiboard.model.texts import Text, text_of
from tactiboard.room.membership import Membership
from tactiboard.room.payloads import FACILITATOR
from tactiboard.runtime.plan import Plan
from tactiboard.runtime.table import Table

AWAIT = "await"
# A service may well start before the network does.
_UNATTENDED_PATIENCE_S = 60


@contextmanager
def needing_extras() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        advice = Text('in the project\'s folder, run: pip install ".[{extra}]"', extra="room")
        raise Failure(
            "a room needs an extra ({error}); {advice}", error=error, advice=advice
        ) from error


def wants_room(given: Options, plan: Plan) -> bool:
    """Raises BadInput for options and settings that make no sense together."""
    return bool(_address(given, plan))


@contextmanager
def room(given: Options, plan: Plan, table: Table) -> Iterator[None]:
    with ExitStack() as parts:
        try:
            if address := _address(given, plan):
                assert plan.home
                me = Membership.with_keys_in(plan.home, *address)
                with needing_extras():
                    from tactiboard.room.member import joining
                patience_s = _UNATTENDED_PATIENCE_S if plan.unattended else 0
                parts.enter_context(joining(table, me, plan.home, plan.partner, patience_s))
        except (Failure, OSError) as error:
            if not plan.unattended:
                raise
            table.submit(Warn(Part.ROOM, text_of(error)))
        yield


def _address(given: Options, plan: Plan) -> tuple[Broker, str, str] | None:
    usual = plan.settings.room
    url = usual.broker if given.broker is None else given.broker
    name = usual.table if given.table is None else given.table
    if url is None:
        if (given.room, given.table, given.remote) != (None, None, None):
            raise BadInput("--room, --table and --remote go with --broker")
        return None
    broker = Broker.parse(url)
    if name is None:
        raise BadInput("a table in a room needs a name of its own: use --table or [room] table")
    if (name := parse_name(name)) == plan.partner:
        raise BadInput(
            "the distant table needs another name than this one, which is {name}", name=name
        )
    if FACILITATOR in (name, plan.partner):
        raise BadInput("no table may be called {name}: that is the room's page", name=FACILITATOR)
    return broker, parse_name(usual.name if given.room is None else given.room), name


def await_distant_move(table: Table, words: list[str], idle: Callable[[], None]) -> None:
    """Ends early once the distant player's move has been told, or they have ended the game."""
    from tactiboard.sim.gestures import duration_ms_of  # `play` has no need of the simulator.

    if len(words) != 1:
        raise BadInput("the form of this gesture is: {form}", form=f"{AWAIT} SECONDS")
    controller, end_s = table.controller, time.monotonic() + duration_ms_of(words[0]) / 1000
    table.obey()
    if not controller.distant.partner:
        raise BadInput("{word} waits for a distant table, and goes with --remote", word=AWAIT)
    was_over = controller.match.position.over
    while time.monotonic() < end_s and not table.shut_down:
        match = controller.match
        if (match.partnership and controller.waiting.wanted) or match.position.over > was_over:
            return
        idle()
