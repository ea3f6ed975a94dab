"""The pure middle: a frame, a press or a command goes in with its time, and effects come out.

It has no clock, thread, pin or file, so a real board, the simulator and a recording all run it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import inf

from tactiboard.boards.kinds import BoardShape
from tactiboard.core.coach.coach import Coach
from tactiboard.core.coach.greeter import Greeter
from tactiboard.core.coach.talk import as_wanted
from tactiboard.core.coach.welcome import welcome
from tactiboard.core.dialogues import dialogue as requests
from tactiboard.core.dialogues.ask import Questions
from tactiboard.core.dialogues.calibrating import calibrate, learn_sign
from tactiboard.core.dialogues.conversation import Conversation
from tactiboard.core.dialogues.dialogue import Action, Dialogue, back_to_game, tell
from tactiboard.core.dialogues.menu import menu
from tactiboard.core.dialogues.naming import name_tile
from tactiboard.core.dialogues.pairing import Pairing
from tactiboard.core.distant.play import DistantPlay
from tactiboard.core.health import Health
from tactiboard.core.modes import Mode
from tactiboard.core.next_game import NextGame
from tactiboard.core.passive.board import PassiveBoard
from tactiboard.core.passive.box import holder
from tactiboard.core.practice.practice import Practice
from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.match import Match
from tactiboard.core.referee.referee import Referee
from tactiboard.core.seat_buttons import SeatButtons
from tactiboard.core.sensed import SensedBoard
from tactiboard.core.signals import signal
from tactiboard.model import events
from tactiboard.model.effects import Calibrated, Effect, Save, SaveChoices
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Command, Event, Frame, Key, Press, Stuck
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Cell, Face, Move, Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.progress import Progress
from tactiboard.model.readings import Doubt, NoFace, Reading, Settled, Shown, Trouble
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.calibration import UNCALIBRATED, Calibration
from tactiboard.sensing.senses import Sensed, senses_for

SILENCE_MS = 1000
_MENU_PATIENCE_MS = 120_000

Effects = Iterator[Effect]


@dataclass(frozen=True)
class Opening:
    """Everything that the controller starts from. With the events, it decides every notice."""

    shape: BoardShape
    match: Match
    preferences: Preferences = field(default_factory=Preferences)
    resumed: bool = False
    calibration: Calibration = UNCALIBRATED
    own_tiles: Mapping[str, TileSet] = field(default_factory=dict)  # By the name of their game.
    seed: int = 0  # Shuffles the cards of later games.
    offers_calibration: bool = False


class Controller:
    """Hands each event to the referee or to a dialogue, as the mode says, and returns the effects.

    for effect in Controller(opening).feed(t_ms, frame): ...
    """

    def __init__(self, opening: Opening) -> None:
        self.shape = opening.shape
        tiles, played = opening.match.setup.tiles, opening.match.position.board
        self.senses = senses_for(opening.shape, tiles, opening.calibration, played)
        self.referee = Referee(opening.match)
        self.health = Health()
        self.distant = DistantPlay()
        self.own_tiles = opening.own_tiles
        self.preferences = opening.preferences
        self.console_address: events.ConsoleAddress | None = None  # None while there is no console.
        self.last_press = Press(Key.MENU)
        self.sound_cards: tuple[str, ...] = ()
        self._opening = opening
        self._practice = Practice(self)
        self._coach = Coach(self, self._practice)
        is_fresh = not (opening.resumed or opening.match.partnership)
        self._greeter = Greeter(self, owes_welcome=is_fresh)
        self._pairing = Pairing(self)
        self._next_game = NextGame(self, opening.seed)
        self._buttons = SeatButtons(self, self._practice)
        board = SensedBoard if self.shape.senses_cells else PassiveBoard
        self._board = board(self, self._buttons)
        self._conversation = Conversation()
        self._lying: dict[Cell, Reading] = {}  # The last clear reading of each cell.
        self._t_ms = self._last_press_ms = 0
        self._last_frame_ms: int | None = None
        self.referee.patience = self._coach.patience

    @property
    def mode(self) -> Mode:
        return self._conversation.mode

    @property
    def match(self) -> Match:
        return self.referee.match

    @property
    def announcer(self) -> Announcer:
        return self.referee.announcer

    @property
    def progress(self) -> Progress:
        return self._coach.progress

    @property
    def ready(self) -> bool:
        return self.mode is not Mode.STARTING

    @property
    def box_holder(self) -> Seat:
        """For whom a box that all the players share presses and vibrates."""
        is_free = self.mode in (Mode.PLAYING, Mode.WELCOME) and self.box_keeps_secrets
        return (is_free and self._pairing.asking_seat) or holder(self.match)

    @property
    def box_keeps_secrets(self) -> bool:
        return self._board.keeps_secrets

    @property
    def silence_deadline_ms(self) -> float:
        """When a board that sends nothing more is a fault. Feed `None` then."""
        if self._last_frame_ms is None or self.health.silent:
            return inf
        return self._last_frame_ms + SILENCE_MS

    def feed(self, t_ms: int, event: Event | None) -> list[Effect]:
        self._t_ms = t_ms
        effects = self._on_event(event)
        if self.distant.partner and (effects or not isinstance(event, Frame)):
            effects += self._follow_partner()
        if not effects:
            if t_ms < self._coach.due_ms or self.health.silent:
                return effects
            effects = list(self._on_long_wait())
        if self.preferences.coach:
            acted = isinstance(event, Press) or any(isinstance(e, Settled) for e in effects)
            effects = self._coach.follow(t_ms, effects, acted=acted) if effects else []
        return [
            as_wanted(each, self.announcer, self.preferences) if isinstance(each, Message) else each
            for each in self._board.reworded(effects)
        ]

    def _on_event(self, event: Event | None) -> list[Effect]:
        match event:
            case Frame():
                return list(self._on_frame(event))
            case None:
                return list(self._on_no_frame())
            case Press():
                answer = self._pairing.answer(event, self._t_ms)
                return [answer] if answer else list(self._on_press(event))
            case Stuck():
                return [self.health.note_button(event, self.announcer)]
            case _:
                return list(self._on_command(event))

    def _follow_partner(self) -> Effects:
        """The distant table waits for a dialogue to end, except that it cuts the welcome short."""
        if self.mode in (Mode.PLAYING, Mode.WELCOME):
            news = list(self.distant.review(self.referee, self._t_ms))
            if news and self.mode is Mode.WELCOME:
                yield from self._end_dialogue()
            yield from self._buttons.news(news)

    # The board.

    def _on_frame(self, frame: Frame) -> Effects:
        self._last_frame_ms = t_ms = self._t_ms
        changes, is_back = self.senses.feed(frame), self.health.silent
        if is_back:
            yield self.health.note_silence(False, self.announcer)
            self.referee.restart_clocks()
        for change in changes:
            yield from self._on_change(change)
        if changes:
            broken = self.referee.layout.broken
            yield from self.health.note_cells(broken, self.senses.flickering, self.announcer)
        if self.senses.pad_broken != self.health.pad_broken:
            yield self.health.note_pad(self.senses.pad_broken, self.announcer)
        if t_ms >= self._pairing.deadline_ms:
            yield self._pairing.expire()

        match self.mode:
            case Mode.PLAYING if changes or is_back or t_ms >= self.referee.deadline_ms:
                cell = self._board.cell_to_name(changes)
                yield from self._buttons.news(self.referee.review(t_ms, naming=bool(cell)))
                if cell:
                    yield from self._start(name_tile(self, cell))
                elif changes:
                    yield from self._welcome_at_an_empty_board()
            case Mode.STARTING if self.senses.ready(t_ms):
                yield from self._open()
            case Mode.CALIBRATING:
                yield from self._continue_dialogue(frame)
            case Mode.MENU if t_ms - self._last_press_ms >= _MENU_PATIENCE_MS:
                yield back_to_game(self)
                yield from self._end_dialogue()

    def _open(self) -> Effects:
        self._conversation.end()
        self._board.set_up(self._t_ms)
        save, opening = self.referee.open(self._t_ms, resumed=self._opening.resumed)
        yield from (save, self.announcer.ready(), *opening)
        if self._opening.offers_calibration:
            yield self._greeter.offer_calibration()
        yield from self._welcome_at_an_empty_board()

    def _on_no_frame(self) -> Effects:
        if self._last_frame_ms is None:
            self._last_frame_ms = self._t_ms
        if self._t_ms >= self.silence_deadline_ms:
            yield self.health.note_silence(True, self.announcer)

    def _on_change(self, change: Sensed) -> Effects:
        match change:
            case Settled():
                yield from self._on_settled(change)
            case _ if self.mode is Mode.CALIBRATING:
                return
            case Shown(face):
                yield from self._on_shown(face)
            case Doubt(Trouble.UNSIGNED, cell):
                self.referee.doubt(change, self._t_ms)
                if self.ready and cell not in self.match.position.board:
                    yield from self._start(learn_sign(self, cell))
                return
            case Doubt():
                self.referee.doubt(change, self._t_ms)
                yield from self.health.note_doubt(change, self._t_ms, self.announcer)
                return
        if self.mode is Mode.ACTIVITY:
            yield from self._continue_dialogue(change)

    def _on_settled(self, change: Settled) -> Effects:
        cell, reading, _ = change
        self._greeter.see(reading)
        self.referee.see(cell, reading, self._t_ms)
        yield change
        if reading is not NoFace.EMPTY:
            self._buttons.questions.shown = None
        if reading in (NoFace.UNREADABLE, NoFace.BROKEN) or cell in self.senses.flickering:
            return  # A failing sensor reads so too, and is no reason to end a dialogue.
        is_moved, self._lying[cell] = reading != self._lying.get(cell, NoFace.EMPTY), reading
        leaves_menu = self.mode is Mode.MENU and cell not in self.match.position.board
        if is_moved and (leaves_menu or self.mode is Mode.WELCOME):
            yield from self._end_dialogue(review=False)  # The frame's end reviews the board.

    def _on_shown(self, face: Face) -> Effects:
        if self.mode is Mode.WELCOME or (self.mode is Mode.MENU and self._board.pad_begins_a_move):
            yield from self._end_dialogue()
        self._buttons.questions.shown = face
        if self.mode is Mode.PLAYING:
            yield from self._buttons.news(list(self._board.show(face, self._t_ms)))
        else:
            yield from self._buttons.news([self.announcer.shown(face)])

    # Buttons and commands.

    def _on_press(self, press: Press) -> Effects:
        self.last_press, self._last_press_ms = press, self._t_ms
        match self.mode, press.seat:
            case _ if self._greeter.accepts_calibration(press, self.mode):
                yield from self._start(calibrate(self))
            case Mode.WELCOME | Mode.MENU | Mode.ACTIVITY | Mode.CALIBRATING, _:
                yield from self._continue_dialogue(press)
            case Mode.PLAYING, None if answer := self._buttons.answer_for_menu_to_repeat():
                yield answer
            case Mode.PLAYING, None:
                yield from self._start(menu(self))
            case Mode.PLAYING, int(seat) if self.health.silent:
                yield from self._buttons.press_with_no_board(press.key, Seat(seat))
            case Mode.PLAYING, int(seat) if press.key is Key.DONE:
                if question := self._board.question(Seat(seat), self._t_ms):
                    yield from self._start(question)
                else:
                    yield from self._board.done(Seat(seat), self._t_ms)
            case Mode.PLAYING, int(seat):
                yield from self._buttons.ask(Seat(seat), self._t_ms)

    def _on_command(self, command: Command) -> Effects:
        match command:
            case events.Decided(move):
                self.referee.decided(Move.parse(move))
                if self.mode is Mode.PLAYING:
                    yield from self._buttons.news(self.referee.tell_computers_move(self._t_ms))
            case events.Analysed():
                yield from self._on_analysis(command)
            case events.Prefer(preferences):
                self._buttons.questions.start_again(self.shape.seats)
                yield SaveChoices(self.preferences, preferences)
                if preferences.level != self.preferences.level:
                    self.match.level = preferences.level
                self.preferences = preferences
                self.referee.patience = self._coach.patience
            case events.NewGame() | events.ContinueGame() if self.ready:
                try:
                    yield from self._change_game(command)
                except BadInput as error:
                    warning = events.Warn(events.Part.CONSOLE, str(error))
                    yield self.health.warn(warning, self.announcer)
            case events.PartnerNews():
                self.distant.hear(command)
            case events.Reply():
                yield from self._buttons.news(self.distant.reply(self.referee, command))
            case events.TakeBack() if self.match.partnership:
                yield tell(self, Kind.CHOSEN, Cue.NO, Phrase("distant.no-take-back"))
            case events.TakeBack() if self.ready and self.match.moves:
                self._conversation.end()
                yield from self._board.take_back(self._t_ms)
            case events.ChooseCell() if action := self._board.as_action(command):
                yield from self._on_cell_chosen(action, command.quarters)
            case events.Recall(progress):
                self._coach.progress = progress
            case events.Warn():
                yield self.health.warn(command, self.announcer)
            case events.ChannelState(channel, seat, trouble, back):
                yield from self.health.note_channel(
                    events.Part(channel), seat, trouble, self.announcer, is_back=back
                )
            case events.SoundCards(devices):
                self.sound_cards = devices
            case events.SendSignal(seat, sign):
                yield signal(self, seat, sign)
            case events.PairDevice():
                yield self._pairing.ask(command, self._t_ms)
            case events.ConsoleAddress():
                self.console_address = command

    def _on_cell_chosen(self, action: Action, quarters: int) -> Effects:
        if self.mode is Mode.ACTIVITY:
            yield from self._continue_dialogue(action)
        elif self.mode in (Mode.PLAYING, Mode.MENU, Mode.WELCOME):
            if self.mode is not Mode.PLAYING:
                yield from self._end_dialogue(review=False)
            yield from self._board.choose(action, quarters, self._t_ms)

    def _on_analysis(self, answer: events.Analysed) -> Effects:
        if sequel := self._practice.sequel(answer, self._conversation.dialogue):
            self._conversation.dialogue = sequel
            yield from self._continue_dialogue(None)
        else:
            told = self._practice.receive(answer)
            yield from told if self.mode is Mode.PLAYING else ()

    def _change_game(self, command: events.NewGame | events.ContinueGame) -> Effects:
        if isinstance(command, events.ContinueGame):
            save, opening = self._take_up(self._next_game.stored(command.record), resumed=True)
            self.preferences = self.match.preferences(self.preferences)
            yield from (save._replace(continues=command.number), *opening)
            return
        save, opening = self._take_up(self._next_game.new(command), resumed=False)
        game = self.match.setup.game.name
        said = Phrase("new-game", game=Phrase(f"game.{game}"))
        yield from (save, tell(self, Kind.NEW_GAME, Cue.READY, said, game=game), *opening)

    def _take_up(self, match: Match, *, resumed: bool) -> tuple[Save, list[Effect]]:
        self._conversation.end()
        self._buttons.questions = Questions()
        self._greeter.owes_welcome = False
        self.referee, self.senses.tiles = Referee(match), match.setup.tiles
        self.referee.patience = self._coach.patience
        for cell, reading, _ in self.senses.snapshot():
            self.referee.see(cell, reading, self._t_ms)
        self._board.set_up(self._t_ms)
        if resumed:  # The tiles of the game before are no trials in this one.
            self.referee.disown_unplayed_tiles()
        return self.referee.open(self._t_ms, resumed=resumed)

    # The coach.

    def _welcome_at_an_empty_board(self) -> Effects:
        """After a game, that also begins the next."""
        if not self._greeter.begins_welcome():
            return
        if again := self.match.position.over:
            yield from self._on_command(events.NewGame(self.match.names))
        if not self.referee.computer:  # One that moves first is already telling what to do.
            yield from self._start(welcome(self, again=again))

    def _on_long_wait(self) -> Effects:
        if self.mode is Mode.ACTIVITY and self._coach.is_about_to_give_up:
            # The learner has gone, and the next visitor must find a table that referees.
            self.referee.disown_unplayed_tiles()
            self._greeter.owes_welcome = True
            yield back_to_game(self)
            yield from self._end_dialogue()
            yield from self._welcome_at_an_empty_board()
        else:
            yield from self._coach.remind(self._conversation.question)

    # Dialogues.

    def _start(self, dialogue: Dialogue) -> Effects:
        self._conversation.begin(dialogue)
        self._last_press_ms = self._t_ms
        return self._continue_dialogue(None)

    def _continue_dialogue(self, action: Action | Frame | None) -> Effects:
        for step in self._conversation.steps(action):
            match step:
                case Mode.PLAYING:
                    yield from self._end_dialogue()
                case Mode():
                    self._conversation.mode = step
                case _ if isinstance(step, requests.Order):
                    yield from self._on_command(step)
                case requests.Declare(cell, reading):
                    self.referee.declare(cell, reading, self._t_ms)
                case requests.ClearAway():
                    self.referee.disown_unplayed_tiles()
                case requests.Arrange(preferences):
                    self.preferences = preferences
                case requests.Mentor():
                    self._coach.mentor(step)
                case requests.Learned():
                    yield self._coach.note(step)
                case requests.Consult():
                    assert self._conversation.dialogue
                    yield self._practice.consult(step, self._conversation.dialogue)
                case Calibrated():
                    self.senses.recalibrate(Calibration(*step))
                    self.health.note_calibrated()
                    yield step
                case _:
                    yield step

    def _end_dialogue(self, *, review: bool = True) -> Effects:
        self._conversation.end()
        self._buttons.questions.start_again(self.shape.seats)
        self.referee.restart_clocks()
        if review:
            yield from self.referee.review(self._t_ms)
        yield from self.referee.tell_computers_move(self._t_ms)
