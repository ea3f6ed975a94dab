"""A table's status, from what the router lets the public know."""

from tactiboard.core.referee.waiting import Need, Waiting
from tactiboard.games.match import Match
from tactiboard.model.messages import Cue, Kind, Message
from tactiboard.model.records import MatchRecord
from tactiboard.model.signals import Sign
from tactiboard.output.router import Delivery
from tactiboard.room.payloads import LONGEST_NAME, MOST_TROUBLES, Lineup, Status, Trouble

_NEW_TURN = (Kind.TURN, Kind.OVER)
_URGENCY = ("call", "fault", "name", "distant", "repair", "order", "board", "wait", "warning")
# The room's page notices a lost table by itself, and a seat's page concerns only its player.
_UNREPORTED_PARTS = ("room", "seat-page")


def urgency(trouble: Trouble) -> int:
    """Lower comes first."""
    return _URGENCY.index(trouble.kind) if trouble.kind in _URGENCY else len(_URGENCY)


def lineup_of(record: MatchRecord, *, over: bool, winner: int | None) -> Lineup:
    """Copies only the public fields, since a record also holds the secret pile of missions."""
    return Lineup(
        game=record.game,
        variants=record.variants,
        players=record.players,
        names=tuple(name[:LONGEST_NAME] for name in record.names[: record.players]),
        computers=record.computers,
        over=over,
        winner=winner,
    )


def board_work(waiting: Waiting) -> str | None:
    """What the board needs before a game can go on: to be cleared, or set up."""
    step = waiting.step if waiting.need is Need.REPAIR and waiting.is_overdue else None
    if step and step.is_new:
        return "set-up" if step.face else "clear"
    return "set-up" if waiting.need is Need.SET_UP else None


class StatusTracker:
    """Builds a table's status from its public messages alone, so that no secret can reach it."""

    def __init__(self) -> None:
        self.has_changed = False  # It has changed since the last call of `status`.
        self._troubles: dict[Trouble, None] = {}
        self._held: dict[str, str | None] = {}
        self._turn_began_ms = 0
        self._last_signal: tuple[int, str] | None = None

    def hear(self, delivery: Delivery, absent: tuple[int, ...]) -> None:
        before = (dict(self._troubles), self._last_signal)
        for message in delivery.messages:
            if message.kind in _NEW_TURN:
                self._turn_began_ms, self._last_signal = delivery.t_ms, None
                self.has_changed = True
            self._note(message, absent)
        self.has_changed |= before != (self._troubles, self._last_signal)

    def add(self, kind: str, what: object = None) -> None:
        self._troubles[Trouble(kind, None if what is None else str(what))] = None
        self.has_changed = True

    def drop(self, *kinds: str) -> None:
        kept = dict.fromkeys(each for each in self._troubles if each.kind not in kinds)
        self.has_changed |= kept != self._troubles
        self._troubles = kept

    def hold(self, kind: str, what: str | None) -> None:
        """For a trouble that is a state, which lasts until it is given as None."""
        if what != self._held.get(kind):
            self._held[kind] = what
            self.drop(kind)
            if what:
                self.add(kind, what)

    def status(self, match: Match, t_ms: int) -> Status:
        self.has_changed, position, record = False, match.position, match.record()
        return Status(
            lineup=lineup_of(record, over=position.over, winner=position.winner),
            moves=record.moves,
            mover=position.mover,
            waited_s=max(0, t_ms - self._turn_began_ms) // 1000,
            troubles=tuple(sorted(self._troubles, key=urgency)[:MOST_TROUBLES]),
            last_signal=self._last_signal,
        )

    def _note(self, message: Message, absent: tuple[int, ...]) -> None:
        facts = message.facts
        match message.kind:
            case Kind.FAULT:
                self.add("fault", _what_is_broken(message))
            case Kind.RECOVERED:
                self._troubles.pop(Trouble("fault", _what_is_broken(message)), None)
            case Kind.WARNING if facts["part"] not in _UNREPORTED_PARTS:
                self.add("warning", facts["part"])  # Its detail may name a file, or hold a key.
            case Kind.REPAIR if message.cue is not Cue.LAY:  # That is a step of setting up.
                self.drop("repair")
                self.add("repair", facts["cell"])
            case Kind.RESTORED | Kind.UNDONE | Kind.PLAYED:
                self.drop("repair")
            case Kind.NEW_GAME | Kind.RESUMED:
                self.drop("repair", "distant", "order")
            case Kind.DISTANT if facts["state"] != "invited":
                self.drop("distant")
                if facts["state"] in ("lost", "disputed"):
                    self.add("distant", facts["state"])
            case Kind.SIGNAL if isinstance(seat := facts["seat"], int):
                self._last_signal = (seat, str(facts["sign"]))
                if facts["sign"] == Sign.HELP and seat not in absent:
                    self.add("call", seat)


def _what_is_broken(message: Message) -> str:
    facts = message.facts
    if button := facts.get("button"):
        return f"{button} {facts.get('seat') or ''}".strip()
    return str(facts.get("cell") or "board")
