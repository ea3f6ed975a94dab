"""The pure middle: a frame, a press or a command goes in with its time, and effects come out.

It has no clock, thread, pin or file, so a real board, the simulator and a recording all run it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from random import Random

from tactiboard.core.changeover import hand_over, without_first_turn
from tactiboard.core.coach.coach import Coach
from tactiboard.core.coach.greeter import Greeter
from tactiboard.core.coach.welcome import welcome
from tactiboard.core.dialogues import dialogue as requests
from tactiboard.core.dialogues.calibrating import calibrate, learn_sign
from tactiboard.core.dialogues.choosing import question_for_done
from tactiboard.core.dialogues.conversation import Conversation
from tactiboard.core.dialogues.dialogue import Action, Then, back_to_game, tell
from tactiboard.core.dialogues.naming import name_tile
from tactiboard.core.dialogues.open_missions import offer_open_missions, open_variant
from tactiboard.core.dialogues.pairing import Pairing
from tactiboard.core.distant.play import DistantPlay
from tactiboard.core.health import Health
from tactiboard.core.keypad.keypads import Keypads
from tactiboard.core.menu.browsing import follow, menu
from tactiboard.core.menu.place import Place
from tactiboard.core.modes import Mode
from tactiboard.core.opening import Opening
from tactiboard.core.practice.practice import Practice
from tactiboard.core.referee import courtesies, news, telling
from tactiboard.core.referee.announcer import Announcer, Decline
from tactiboard.core.referee.entering import enter
from tactiboard.core.referee.guidance import Guidance, of_a_game
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.referee import Referee
from tactiboard.core.referee.waiting import Waiting
from tactiboard.core.scene import Scene
from tactiboard.core.seat_buttons import SeatButtons, box_keeps_secrets, press_with_no_board
from tactiboard.core.signals import signal
from tactiboard.core.standing.levels import encouragement
from tactiboard.core.surroundings import Change, Surroundings
from tactiboard.games import GAMES
from tactiboard.games.match import SEED_BITS, Match, new_match, stored_match
from tactiboard.model import events
from tactiboard.model.analysis import Search
from tactiboard.model.effects import Calibrated, Effect, SaveChoices, ShutDown
from tactiboard.model.entries import Entry
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Command, Event, Frame, Key, Press, Stuck
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Cell, Face, Seat
from tactiboard.model.readings import Doubt, NoFace, Report, Settled, Shown, Trouble
from tactiboard.model.texts import text_of
from tactiboard.sensing.by_board import senses_for
from tactiboard.sensing.calibration import Calibration
from tactiboard.sensing.senses import Sensed

SILENCE_MS = 1000
_MENU_PATIENCE_MS = 120_000
_UNCLEAR = (NoFace.UNREADABLE, NoFace.BROKEN, NoFace.NOT_HEARD)

Effects = Iterator[Effect]


class Controller:
    """Hands each event to the referee or to a dialogue, as the mode says, and returns the effects.

    for effect in Controller(opening).feed(t_ms, frame): ...
    """

    def __init__(self, opening: Opening) -> None:
        self.shape = opening.shape
        self.preferences = opening.preferences
        self.own_tiles = opening.own_tiles
        tiles = opening.match.setup.tiles
        played = opening.match.position.board
        self.senses = senses_for(opening.shape, tiles, opening.calibration, played)
        self.health = Health()
        self.distant = DistantPlay(resumed=opening.resumed)
        self._opening = opening
        self._random = Random(opening.seed)
        self._practice = Practice()
        self._coach = Coach(self._practice)
        self._greeter = Greeter(owes_welcome=not (opening.resumed or opening.match.partnership))
        self._pairing = Pairing(self.shape.seats)
        self._buttons = SeatButtons(self._practice)
        self._conversation = Conversation()
        self._keypads = Keypads()
        motors = self.shape.seats if opening.motors is None else opening.motors
        self._around = Surroundings(motors, opening.gamepads)
        self._streak: events.Streak | None = None
        self._lying: dict[Cell, Report] = {}  # The last clear report of each cell.
        self._last_press = Press(Key.MENU)
        self._t_ms = 0
        self._last_frame_ms: int | None = None
        self._referee = self._referee_for(opening.match)

    @property
    def mode(self) -> Mode:
        return self._conversation.mode

    @property
    def ready(self) -> bool:
        return self.mode is not Mode.STARTING

    @property
    def match(self) -> Match:
        return self._referee.match

    @property
    def announcer(self) -> Announcer:
        return self._referee.announcer

    @property
    def waiting(self) -> Waiting:
        waiting = self._referee.waiting
        request = self.distant.request(self._referee) or courtesies.open_offer(self._referee)
        return replace(waiting, request=request) if request else waiting

    @property
    def guidance(self) -> Guidance:
        paused = self.mode in (Mode.ACTIVITY, Mode.CALIBRATING)
        lesson = self._conversation.guidance if paused else None
        return lesson or of_a_game(self.announcer, self.waiting, is_paused=paused)

    @property
    def scene(self) -> Scene:
        return Scene(
            self.announcer,
            self._referee.layout,
            self.senses,
            self.waiting,
            self.preferences,
            self._coach.progress,
            self.own_tiles,
            self._last_press,
            self.distant.as_partner,
            self._around,
            self._streak,
        )

    @property
    def box_holder(self) -> Seat:
        """For whom a box or a keyboard that all the players share presses and vibrates."""
        seat = self._pairing.asking_seat
        is_free = (
            seat
            and self.mode in (Mode.PLAYING, Mode.WELCOME)
            and (self.box_keeps_secrets or not self.shape.has_one_box)
        )
        if self.mode is Mode.MENU and self.match.asked_for_draw:
            return self.match.asked_for_draw[0]
        return seat if seat and is_free else self._referee.taker_back or self.match.person_in_turn

    @property
    def box_keeps_secrets(self) -> bool:
        return box_keeps_secrets(self.scene)

    @property
    def silence_deadline_ms(self) -> float:
        """When a board that sends nothing more is a fault. Feed `None` then."""
        if self._last_frame_ms is None or self.health.silent:
            return inf
        return self._last_frame_ms + SILENCE_MS

    @property
    def menu_place(self) -> Place | None:
        keys = self._conversation.keys
        return keys.place if keys else None

    def meaning(self, t_ms: int, event: Event | None) -> Event | None:
        """In the menu and the welcome, a press or a key by the name of what it chooses."""
        keys = self._conversation.keys
        if not (keys and isinstance(event, Press | events.Typed)):
            return event
        is_taken = isinstance(event, Press) and (
            self._pairing.is_answer(event, t_ms, self._confirming())
            or self._greeter.would_accept_calibration(event, self.mode)
        )
        return event if is_taken else keys.lead(event) or event

    def feed(self, t_ms: int, event: Event | None) -> list[Effect]:
        self._t_ms = self._referee.layout.now_ms = t_ms
        event = self.meaning(t_ms, event) if self._conversation.keys else event
        effects = list(self._on_event(event))
        if self.distant.partner and (effects or not isinstance(event, Frame)):
            effects += self._follow_partner()
        if not effects:
            if t_ms < self._coach.due_ms or self.health.silent or not self.preferences.coach:
                return effects
            effects = list(self._on_long_wait())
        self._buttons.hear(effects, self.match.people)
        if self.preferences.coach and effects:
            acted = isinstance(event, events.ByAPlayer) or any(
                isinstance(e, Settled) for e in effects
            )
            effects = self._coach.follow(self.scene, effects, acted=acted)
        self._allow_for_players(self.announcer)
        return effects

    def _on_event(self, event: Event | None) -> Effects:
        match event:
            case Frame():
                yield from self._on_frame(event)
            case None:
                yield from self._on_no_frame()
            case Press() if answer := self._pairing.answer(event, self._t_ms, self._confirming()):
                yield answer
            case Press():
                yield from self._on_press(event)
            case Stuck():
                yield self.health.note_button(event, self.announcer)
            case _:
                yield from self._on_command(event)

    def _confirming(self) -> tuple[Seat, ...]:
        return self.announcer.hands if self._referee.trial.laid else ()

    def _allow_for_players(self, announcer: Announcer) -> None:
        announcer.manner = self._coach.manner(self.preferences, announcer.match.people)
        announcer.gamepads = self._around.gamepads
        announcer.has_pad = self.shape.has_pad and not self.senses.pad_broken

    def _follow_partner(self) -> Effects:
        """The distant table waits for a dialogue to end, except that it cuts the welcome short."""
        if self.mode in (Mode.PLAYING, Mode.WELCOME):
            told = list(self.distant.review(self._referee))
            if told and self.mode is Mode.WELCOME:
                yield from self._end_dialogue()
            for step in told:
                yield from self._carry_out(step)

    # The board.

    def _on_frame(self, frame: Frame) -> Effects:
        self._last_frame_ms = t_ms = self._t_ms
        changes = self.senses.feed(frame)
        is_back = self.health.silent
        if is_back:
            yield self.health.note_silence(False, self.announcer)
            self._referee.resume(board_was_used=False)
        for change in changes:
            yield from self._on_change(change)
        if changes:
            broken = self._referee.layout.broken
            yield from self.health.note_cells(broken, self.senses.flickering, self.announcer)
        if self.senses.pad_broken != self.health.pad_broken:
            yield self.health.note_pad(self.senses.pad_broken, self.announcer)
        if t_ms >= self._pairing.deadline_ms:
            yield self._pairing.expire()

        match self.mode:
            case Mode.PLAYING if changes or is_back or t_ms >= self._referee.deadline_ms:
                yield from self._referee.review()
                if cell := self._cell_to_name(changes):
                    yield from self._start(Then(name_tile, (cell,)))
                elif changes:
                    yield from self._welcome_if_due()
            case Mode.STARTING if self.senses.ready(t_ms):
                yield from self._open()
            case Mode.CALIBRATING:
                yield from self._continue_dialogue(frame)
            case Mode.ACTIVITY if t_ms >= self._conversation.wake_ms:
                yield from self._continue_dialogue(requests.WakeAt(t_ms))
            case Mode.MENU if t_ms - self._conversation.touched_ms >= _MENU_PATIENCE_MS:
                yield back_to_game(self.scene)
                yield from self._end_dialogue()

    def _cell_to_name(self, changes: Sequence[Sensed]) -> Cell | None:
        """A tile that has just landed, if neither a sensor nor the rules can say which it is."""
        unnamed = () if self.announcer.has_pad else self._referee.trial.unnamed
        return next((c.cell for c in changes if isinstance(c, Settled) and c.cell in unnamed), None)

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
                self._referee.layout.doubt(change)
                if self.ready and cell not in self.match.position.board:
                    yield from self._start(Then(learn_sign, (cell,)))
                return
            case Doubt():
                self._referee.layout.doubt(change)
                yield from self.health.note_doubt(change, self._t_ms, self.announcer)
                return
        if self.mode is Mode.ACTIVITY:
            yield from self._continue_dialogue(change)

    def _on_settled(self, change: Settled) -> Effects:
        cell, report, _ = change
        self._greeter.see(report)
        self._referee.layout.see(cell, report)
        if self.match.setup.game.pieces:  # ASK now begins with this cell.
            self._buttons.start_again([self.match.position.mover])
        yield change
        if report in _UNCLEAR or cell in self.senses.flickering:
            return  # A failing sensor reads so too, and is no reason to end a dialogue.
        is_moved = report != self._lying.get(cell, NoFace.EMPTY)
        self._lying[cell] = report
        is_reading = cell in self.match.position.board and not self._referee.is_setting_up
        leaves_menu = self.mode is Mode.MENU and not is_reading
        if is_moved and not is_reading:
            self._conversation.forget_choice()
        if is_moved and (leaves_menu or self.mode is Mode.WELCOME):
            yield from self._end_dialogue(review=False)  # The frame's end reviews the board.

    def _on_shown(self, face: Face) -> Effects:
        begins_a_move = not self.shape.senses_cells
        if self.mode is Mode.WELCOME or (self.mode is Mode.MENU and begins_a_move):
            yield from self._end_dialogue()
        self._referee.layout.carried = face
        if self.mode is Mode.PLAYING and begins_a_move:
            yield from telling.show(self._referee, face)
        else:
            yield telling.shown(self.announcer, face)

    # Buttons and commands.

    def _on_press(self, press: Press) -> Effects:
        self._last_press, last_choice = press, self._conversation.touch(self._t_ms)
        unfinished = self._keypads.interrupt(self.scene, press.seat) if press.seat else None
        match self.mode, press.seat:
            case _ if self._greeter.accepts_calibration(press, self.mode):
                yield from self._start(Then(calibrate))
            case Mode.WELCOME | Mode.MENU | Mode.ACTIVITY | Mode.CALIBRATING, _:
                yield from self._continue_dialogue(press)
            case Mode.PLAYING, None:
                again = self._buttons.answer_for_menu_to_repeat(self.scene)
                yield from [again] if again else self._start(Then(menu, (last_choice,)))
            case Mode.PLAYING, int(seat) if self.health.silent:
                yield press_with_no_board(self.announcer, press.key, Seat(seat))
            case Mode.PLAYING, int(seat) if press.key is Key.ASK:
                yield from self._buttons.ask(self.scene, Seat(seat))
            case Mode.PLAYING, int(seat) if unfinished:
                if self._referee.trial.laid and not self.shape.senses_cells:
                    enter(
                        self._referee, Seat(seat), Entry()
                    )  # So that a second DONE plays nothing.
                yield unfinished
            case Mode.PLAYING, int(seat):
                question = question_for_done(self.scene, Seat(seat))
                yield from self._start(question) if question else self._confirm(Seat(seat))

    def _on_menu_step(self, step: events.Browse | events.Select) -> Effects:
        self._last_press = Press(step.key or Key.DONE, None if step.key is Key.MENU else step.seat)
        self._conversation.touch(self._t_ms)
        self._pairing.note(self._last_press, self._t_ms)
        self._greeter.end_offer()
        if self.mode in (Mode.ACTIVITY, Mode.CALIBRATING):
            self._referee.resume(board_was_used=True)
        yield from self._start(Then(follow, (step,)))

    def _on_typed(self, typed: events.Typed) -> Effects:
        self._conversation.touch(self._t_ms)
        if self._conversation.takes_digits:
            yield from self._continue_dialogue(typed)
        elif self.mode not in (Mode.STARTING, Mode.CALIBRATING):
            if self.mode is not Mode.PLAYING:
                yield from self._end_dialogue(review=False)
            self._buttons.start_again([typed.seat])
            self._last_press = Press(Key.ASK, typed.seat)
            for step in self._keypads.on_key(self.scene, typed):
                yield from self._carry_out(step)

    def _confirm(self, seat: Seat) -> Effects:
        referee, scene = self._referee, self.scene
        if self.senses.pad_unread and not (scene.waiting.trial.laid or scene.waiting.step):
            yield self.announcer.declined(seat, Decline.UNSEATED, Phrase("pad.unread"))
            return
        effects = self.distant.done(referee, seat) or telling.confirm(referee, seat)
        yield from self._buttons.after_done(scene, seat, effects or referee.done(seat))

    def _on_command(self, command: Command) -> Effects:
        match command:
            case events.Decided(move):
                self._referee.decided(move)
                yield from self._referee.tell_absent_move() if self.mode is Mode.PLAYING else ()
            case events.Analysed() if command.number == self._conversation.search:
                yield from self._continue_dialogue(command)
            case events.Analysed():
                told = self._practice.receive(self.scene, command)
                yield from told if self.mode is Mode.PLAYING else ()
            case events.Prefer(preferences):
                self._buttons.start_again()
                yield SaveChoices(self.preferences, preferences)
                if preferences.level != self.preferences.level:
                    self.match.level = preferences.level
                self.preferences = preferences
            case events.NewGame() | events.ContinueGame() if self.ready:
                try:
                    yield from self._change_game(command)
                except BadInput as error:
                    warning = events.Warn(events.Part.CONSOLE, text_of(error))
                    yield self.health.warn(warning, self.announcer)
            case events.PartnerNews():
                self.distant.hear(command)
            case events.Reply():
                yield from self.distant.reply(self._referee, command)
            case events.TakeBack() if self.match.partnership:
                yield tell(self.scene, Kind.CHOSEN, Cue.NO, Phrase("distant.no-take-back"))
            case events.TakeBack() if self.ready and self.match.moves:
                self._conversation.end()
                yield from self._referee.take_back()
            case _ if isinstance(command, events.Courtesy):
                yield from courtesies.obey(self._referee, command)
            case events.Browse() | events.Select() if self.ready:
                yield from self._on_menu_step(command)
            case events.Typed():
                yield from self._on_typed(command)
            case events.ChooseCell() if not (self.shape.senses_cells and self.shape.has_boxes):
                yield from self._on_cell_chosen(command)
            case events.Recall(progress):
                self._coach.progress = progress
            case events.Streak():
                self._streak = command
                yield from encouragement(self.scene) if self.mode is Mode.PLAYING else ()
            case events.NameSeats():
                self.match.names = command.names
                yield self._referee.save()
            case events.Warn():
                yield self.health.warn(command, self.announcer)
            case events.ChannelState():
                yield from self.health.note_channel(command, self.announcer)
            case _ if isinstance(command, Change):
                self._around.note(command)
                self._allow_for_players(self.announcer)
            case events.SendSignal(seat, sign):
                yield signal(self.scene, seat, sign)
            case events.PairDevice():
                yield self._pairing.ask(command, self._t_ms, self._confirming())

    def _on_cell_chosen(self, choice: events.ChooseCell) -> Effects:
        seat = self.match.person_in_turn
        cell = choice.cell and Cell.parse(choice.cell)
        if cell and not cell.within(self.shape.size):
            return
        if self.mode is Mode.ACTIVITY:
            yield from self._continue_dialogue(choice if cell else Press(Key.DONE, seat))
        elif self.mode in (Mode.PLAYING, Mode.MENU, Mode.WELCOME):
            if self.mode is not Mode.PLAYING:
                yield from self._end_dialogue(review=False)
            if cell:
                yield from telling.choose(self._referee, cell, choice.quarters)
            else:
                yield from self._confirm(seat)

    # From one game to the next.

    def _referee_for(self, match: Match) -> Referee:
        announcer = Announcer(match, self.shape)
        self._allow_for_players(announcer)
        layout = Layout(match.setup, self._t_ms, self.shape)
        layout.trust(match.position.board)
        return Referee(announcer, layout)

    def _open(self) -> Effects:
        self._conversation.end()
        save, opening = self._referee.open(resumed=self._opening.resumed)
        yield from (save, news.ready(self.announcer), *opening)
        if self._opening.offers_calibration:
            yield self._greeter.offer_calibration(self.scene)
        yield from self._offer_open_missions()
        yield from self._welcome_if_due()

    def _change_game(self, command: events.NewGame | events.ContinueGame) -> Effects:
        if isinstance(command, events.ContinueGame):
            self.distant.require_partner(command.record.partnership)
            match = stored_match(command.record, self.shape.for_game(command.record.size))
            self.preferences = match.preferences(self.preferences)
        else:
            seed = self._random.getrandbits(SEED_BITS)
            game = GAMES[self.preferences.game]
            size = self.shape.size if game is self.match.setup.game else game.usual_size
            match = new_match(
                self.preferences,
                self.shape.for_game(size),
                self.own_tiles,
                seed,
                names=command.names,
                fen=command.fen,
                first=command.first,
            )
            match.follows = self.match.finished
            self.distant.prepare(match, command, self.match)
        self._conversation.end()
        self._greeter.owes_welcome = False
        self.shape = self.shape.for_game(match.setup.size)
        before = self._referee.layout
        self._referee = self._referee_for(match)
        goal = self._coach.opening_words(match) if isinstance(command, events.NewGame) else ()
        yield from hand_over(before, self._referee, self.senses, command, *goal)
        yield from self._offer_open_missions()

    def _offer_open_missions(self) -> Effects:
        if variant := open_variant(self.scene):
            yield from self._start(Then(offer_open_missions, (variant,)))

    # The coach.

    def _welcome_if_due(self) -> Effects:
        """After a game, that also begins the next."""
        # Calibration comes first.
        may_begin = self.preferences.coach and self.senses.sign and self.mode is Mode.PLAYING
        if not (may_begin and self._greeter.begins_welcome(self.match, self._referee.layout)):
            return
        if again := self.match.position.over:
            yield from self._on_command(events.NewGame(self.match.names))
        # An absent player who moves first, or a board to be set up, already has the players' ears.
        if not (self._referee.turn or self._referee.layout.changed or self._conversation.dialogue):
            yield from self._start(Then(welcome, (again,)))

    def _on_long_wait(self) -> Effects:
        if self.mode is Mode.ACTIVITY and self._coach.is_about_to_give_up:
            # The learner has gone, and the next visitor must find a table that referees.
            self._greeter.owes_welcome = True
            yield back_to_game(self.scene)
            yield from self._end_dialogue()
            yield from self._welcome_if_due()
        else:
            yield from self._coach.remind(self.scene, self._conversation.question)

    # Dialogues.

    def _start(self, then: Then) -> Effects:
        dialogue = self._opening.dialogues.get(then.dialogue, then.dialogue)
        mode = Mode.MENU if self.mode is Mode.PLAYING else self.mode
        self._conversation.begin(dialogue(self.scene, *then.arguments), mode)
        self._conversation.touched_ms = self._t_ms
        return self._continue_dialogue(None)

    def _continue_dialogue(self, action: Action | Frame | None) -> Effects:
        for step in self._conversation.steps(action):
            yield from self._carry_out(step)

    def _carry_out(self, step: Effect | requests.Request) -> Effects:
        match step:
            case Mode.PLAYING:
                yield from self._end_dialogue()
            case Mode():
                self._conversation.mode = step
            case Then():
                yield from self._start(step)
            case requests.InNewGame(game, then):
                yield from without_first_turn(self._change_game(game))
                yield from self._start(then)
            case _ if isinstance(step, requests.Order):
                yield from self._on_command(step)
            case _ if isinstance(step, Search):
                yield (question := self._practice.ask(step))
                self._conversation.search = question.number
            case requests.Play(move):
                yield from self._end_dialogue(review=False)
                yield from self._referee.done(self.match.position.mover, move)
            case Entry():
                if self._conversation.dialogue:
                    yield from self._end_dialogue(review=False)
                yield from enter(self._referee, self.scene.presser, step)
            case requests.ForThisVisit(preferences):
                self.preferences = preferences
            case requests.Accompany():
                self._coach.accompany(step)
            case requests.Learned():
                yield self._coach.note(step, self.match)
            case ShutDown():  # Nothing is said after the goodbye, even of a tile out of place.
                self._conversation.end()
                yield step
            case Calibrated():
                self.senses.recalibrate(Calibration(*step))
                self.health.note_calibrated()
                yield step
            case _:
                yield step

    def _end_dialogue(self, *, review: bool = True) -> Effects:
        self._referee.resume(board_was_used=self.mode in (Mode.ACTIVITY, Mode.CALIBRATING))
        self._conversation.end()
        self._buttons.start_again()
        yield from self._referee.review() if review else ()
        yield from self._referee.tell_absent_move()
