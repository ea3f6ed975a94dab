"""The one loop: scan, feed the controller, carry out its effects, and keep the cues going."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from math import inf
from typing import Any, TypeVar

from tactiboard.boards.board import NO_COUNTS, Board, Scan
from tactiboard.boards.clock import Clock
from tactiboard.core.controller import SILENCE_MS, Controller
from tactiboard.core.opening import Opening
from tactiboard.model.effects import Effect, Save, ShutDown
from tactiboard.model.events import (
    ANYBODY,
    NOT_HEARD,
    Command,
    Event,
    Frame,
    Key,
    Part,
    Press,
    Typed,
    Warn,
)
from tactiboard.model.messages import Message
from tactiboard.model.notice import Notice
from tactiboard.model.preferences import Preferences
from tactiboard.model.texts import Text
from tactiboard.output.cue_player import CuePlayer
from tactiboard.output.rhythms import Rhythms
from tactiboard.output.router import Delivery, Router
from tactiboard.output.wording import Wording, wording
from tactiboard.runtime.idle_mode import IdleMode
from tactiboard.runtime.outbox import Outbox
from tactiboard.runtime.replay import is_after_silence, with_silences
from tactiboard.runtime.shared_motor import SharedMotor
from tactiboard.sensing.buttons import Buttons

E = TypeVar("E", bound=Effect)
ChoiceWatcher = Callable[[Preferences, Exception | None], None]
# Has the scans and the keys in place of the controller, until it takes itself away.
Interlude = Callable[[Scan | None, Sequence[Press | Typed]], None]

# With no board, commands and the computer's answer are still looked for this often.
_LONGEST_WAIT_MS = 50
_WAIT_WHILE_SAVING_MS = 1
_LONGEST_FAREWELL_MS = 3000
_OLDEST_FIRST_SCAN_MS = 100
_STALL_MS = 500  # A turn of the loop that takes this long was held up by the computer.


class Table:
    """A controller at work on a board. Only `submit` may be called from another thread.

    Storage, speech and the console attach themselves through `outputs`, `on` and the callbacks
    below. All of those run on the scan thread, so none may block.
    """

    def __init__(self, opening: Opening, board: Board, clock: Clock, rhythms: Rhythms) -> None:
        self.controller = Controller(opening)
        self.board = board
        self.clock = clock
        self.outputs = Router()
        if board.shape.has_one_box:
            self.cues = SharedMotor(self.controller, board, rhythms).cues
        else:
            self.cues = CuePlayer(rhythms, board.shape.seats, board)
        self.cues.preferences = opening.preferences
        self.cues.connect(self.outputs, clock.now_ms)  # First, since touch is the most urgent.
        self.t_ms = round(clock.now_ms())  # Of the latest event. It never goes back.
        self.shut_down = False
        self.interlude: Interlude | None = None

        # Starts writing a match, and returns a function that says whether it is on disk yet.
        self.saver: Callable[[Save], Callable[[], bool]] | None = None
        self.pollers: list[Callable[[], None]] = []  # On each turn of the loop.
        self.observers: list[Callable[[], None]] = []  # After a change has been saved and told.
        self.recorders: list[Callable[[int, Event | None], None]] = []  # After each event.
        self.choice_watchers: list[ChoiceWatcher] = []  # On the disk's thread, after a write.
        self.printers: list[Callable[[Notice], None]] = []  # For `announce`.

        self._handlers: dict[type, list[Callable[[Any], object]]] = defaultdict(list)
        self._outbox = Outbox(
            lambda: self.submit(Warn(Part.STORAGE, Text("the disk does not answer")))
        )
        self._buttons = Buttons()
        self._idle_mode = IdleMode(board)
        self._commands: deque[Command | Press] = deque()
        self._began_ms: float | None = None  # When the loop first turned.
        self._turned_ms = self._listening_ms = -inf

    @property
    def words(self) -> Wording:
        return wording(self.controller.preferences.language, self.controller.match.setup.game.name)

    @property
    def saving(self) -> bool:
        """Whether the controller is ahead of what the players may yet be told."""
        return bool(self._outbox)

    @property
    def touched_ms(self) -> int:
        """When a tile or a button last moved."""
        return self._idle_mode.stirred_ms

    def on(self, kind: type[E], handler: Callable[[E], object]) -> None:
        """Has every effect of that kind handled at once. Messages go through `outputs`."""
        self._handlers[kind].append(handler)

    def submit(self, command: Command | Press) -> None:
        self._commands.append(command)

    def announce(self, kind: str, text: str = "", **fields: object) -> None:
        """Prints a notice that is for no seat, and so has no cue."""
        for printer in self.printers:
            printer(Notice(self.t_ms, kind, "", text, [], False, fields))

    def interject(self, message: Message) -> None:
        """Tells the players something that is no part of the game, and so of no recording."""
        self._carry_out([message])

    def stir(self) -> None:
        """Somebody is at work on the board, though no frame shows it."""
        self._idle_mode.stirred_ms = self.t_ms

    def wait_for_disk(self) -> None:
        self.run_until(lambda: not self.saving)

    def run(self, duration_ms: float = inf) -> None:
        end_ms = self.clock.now_ms() + duration_ms
        while not self.shut_down and self.clock.now_ms() < end_ms:
            self.step(end_ms)

    def run_until(self, condition: Callable[[], bool]) -> None:
        while not (self.shut_down or condition()):
            self.step()

    def run_to_the_end(self) -> None:
        """However it ends, no motor runs on while the rest is put away."""
        with closing(self.board):
            self.run()

    def relive(self, events: Iterable[tuple[int, Event | None]]) -> None:
        """Takes recorded events in place of the board's, and plays their cues to the end."""
        for t_ms, event in with_silences(self.controller, events):
            self._play_cues_until(t_ms)
            self.clock.sleep_ms(t_ms - self.clock.now_ms())
            self._feed(t_ms, event)
        self._play_cues_until(inf)

    def step(self, until_ms: float = inf) -> None:
        """Waits for a scan, or for anything else that is due first, and deals with it."""
        if self.interlude:
            self._lend(self.interlude, until_ms)
            return
        controller, cues = self.controller, self.cues
        if self._began_ms is None:
            # A board that never answers is a fault too. Its second begins only now, since
            # opening the files and the console may have taken longer than that.
            self._began_ms = self.clock.now_ms()
            controller.feed(round(self._began_ms), None)
        due_ms = min(until_ms, cues.next_change_ms, self._give_up_ms)
        longest_ms = _WAIT_WHILE_SAVING_MS if self._outbox else _LONGEST_WAIT_MS
        scan = self.board.scan(max(0, min(due_ms - self.clock.now_ms(), longest_ms)))
        if scan and scan.frame.t_ms < self._began_ms - _OLDEST_FIRST_SCAN_MS:
            # It piled up during a slow start. A Pico then stops, and that gap is no fault.
            return
        now_ms = self.clock.now_ms()
        if scan or now_ms - self._turned_ms > _STALL_MS:
            self._listening_ms = now_ms
        self._turned_ms = now_ms
        if scan:
            was_silent = is_after_silence(controller, scan.frame.t_ms)
        else:
            was_silent = now_ms >= self._give_up_ms
        if was_silent:
            self._buttons.release_all()
            self._feed(round(controller.silence_deadline_ms), None)
        if scan:
            self._feed(scan.frame.t_ms, scan.frame)
            for event in self._buttons.feed(self.t_ms, scan.held):
                if isinstance(event, Press) and event.seat and controller.shape.has_one_box:
                    event = event._replace(seat=controller.box_holder)
                self._feed(self.t_ms, event)
            self._idle_mode.follow(scan)
        if self._outbox:
            self._deliver()
        if now_ms >= cues.next_change_ms:
            cues.advance(self.clock.now_ms())
        for poll in self.pollers:
            poll()
        self.obey()
        if self.shut_down:
            self._finish_cues()

    def obey(self) -> None:
        """Deals with the commands that have been submitted, once the table is ready for them."""
        controller = self.controller
        while (
            self._commands and not self.interlude and (controller.ready or controller.health.silent)
        ):
            t_ms = round(self.clock.now_ms()) if controller.health.silent else self.t_ms
            self._feed(t_ms, self._from_a_seat(self._commands.popleft()))

    def _lend(self, interlude: Interlude, until_ms: float) -> None:
        """A turn of the loop without the controller. Commands other than keys wait for it."""
        wait_ms = min(until_ms, self.cues.next_change_ms) - self.clock.now_ms()
        scan = self.board.scan(max(0, min(wait_ms, _LONGEST_WAIT_MS)))
        self.t_ms = max(self.t_ms, round(self.clock.now_ms()))
        submitted = [self._commands.popleft() for _ in range(len(self._commands))]
        self._commands.extendleft(c for c in submitted[::-1] if not isinstance(c, Press | Typed))
        events = [*(self._buttons.feed(self.t_ms, scan.held) if scan else ()), *submitted]
        interlude(scan, [event for event in events if isinstance(event, Press | Typed)])
        if self._outbox:
            self._deliver()
        if self.clock.now_ms() >= self.cues.next_change_ms:
            self.cues.advance(self.clock.now_ms())
        for poll in self.pollers:
            poll()
        if self.shut_down:
            self._finish_cues()
        elif not self.interlude and self._began_ms is not None:
            # The pause was no silence of the board.
            self._feed(self.t_ms, Frame(self.t_ms, NO_COUNTS, NOT_HEARD))

    def _from_a_seat(self, command: Command | Press) -> Command | Press:
        """A key of a keyboard that all share is taken to come from whoever is to act."""
        match command:
            case Press(key, seat) if seat == ANYBODY:
                return Press(key, None if key is Key.MENU else self.controller.box_holder)
            case Typed(seat, key) if seat == ANYBODY:
                return Typed(self.controller.box_holder, key)
        return command

    @property
    def _give_up_ms(self) -> float:
        """When no scan means a silent board. After a stall its scans may be on their way."""
        return max(self.controller.silence_deadline_ms, self._listening_ms + SILENCE_MS)

    def _finish_cues(self) -> None:
        """It goes on scanning, since a Pico switches its outputs off when it hears nothing."""
        while self._outbox:
            self.board.scan(_WAIT_WHILE_SAVING_MS)
            self.cues.advance(self.clock.now_ms())
            self._deliver()
        end_ms = self.clock.now_ms() + _LONGEST_FAREWELL_MS
        while self.cues.next_change_ms < end_ms:
            self.board.scan(max(self.cues.next_change_ms - self.clock.now_ms(), 0))
            self.cues.advance(self.clock.now_ms())

    def _play_cues_until(self, end_ms: float) -> None:
        while (due_ms := self.cues.next_change_ms) < end_ms:
            self.clock.sleep_ms(due_ms - self.clock.now_ms())
            self.cues.advance(due_ms)

    def _feed(self, t_ms: int, event: Event | None) -> None:
        self.t_ms = t_ms = max(t_ms, self.t_ms)
        event = self.controller.meaning(t_ms, event)
        if effects := self.controller.feed(t_ms, event):
            self._carry_out(effects)
        for record in self.recorders:
            record(t_ms, event)

    def _carry_out(self, effects: list[Effect]) -> None:
        messages, is_saved = [], None
        for effect in effects:
            match effect:
                case Message():
                    messages.append(effect)
                case Save() if self.saver:
                    is_saved = self.saver(effect)
                case ShutDown():
                    self.shut_down = True
        game, preferences = self.controller.match.setup.game.name, self.controller.preferences
        self.cues.preferences = preferences
        self._outbox.add(Delivery(self.t_ms, messages, game, preferences), is_saved)
        self._deliver()
        for effect in effects:
            for handle in self._handlers[type(effect)]:
                handle(effect)

    def _deliver(self) -> None:
        for delivery in self._outbox.due(self.clock.now_ms()):
            self.outputs.deliver(delivery)
        if not self._outbox:
            for observe in self.observers:
                observe()
