"""Carries a distant game between the controller and the broker."""

import secrets
from collections import deque
from math import inf

from tactiboard.core.distant.terms import shared
from tactiboard.games.match import Match
from tactiboard.model.distant import SharedGame, Sharing
from tactiboard.model.events import PartnerNews, SendSignal
from tactiboard.model.messages import Kind, Message
from tactiboard.model.notation import Seat
from tactiboard.model.signals import Sign
from tactiboard.room.inbox import RateLimit
from tactiboard.room.payloads import BLIP_S, Payload, Play, Presence, Signal
from tactiboard.runtime.table import Table
from tactiboard.storage.archive import Archive

# At the start, the partner has this long to be heard from before it is called lost.
_FIRST_CONTACT_S = 3
_GAMES_SEARCHED = 50


class Partner:
    """The other table. `hear` may be called from any thread, the rest only in the scan."""

    def __init__(self, table: Table, me: str, name: str, now_s: float) -> None:
        self.name = name
        self._earlier: list[SharedGame] = []  # Its last two games with this table, newest first.
        self._table, self._me = table, me
        self._match: Match | None = None
        self._began_s = now_s
        self._online_until_s: float | None = None
        self._sharing: Sharing | None = None
        self._signals: deque[Signal] = deque(maxlen=3)
        # Limited, since each update from the partner may cause a save and a spoken message.
        self._news_limit, self._signal_limit = RateLimit(30, 5), RateLimit(4, 0.5)
        self._told = PartnerNews(name, secrets.randbits(53))
        table.submit(self._told)

    def load_earlier_games(self, archive: Archive) -> None:
        """Loads the last games, since the partner may still lack a move from before a restart."""
        for saved in archive.newest(_GAMES_SEARCHED):
            theirs = saved.record.partnership
            if (
                theirs
                and theirs.table == self.name
                and not saved.problem
                and len(self._earlier) < 2
            ):
                self._earlier += filter(None, [shared(saved.match())])

    def hear(self, payload: Payload, now_s: float) -> None:
        match payload:
            case Presence():
                self._online_until_s = payload.online_until_s(self._online_until_s or -inf, now_s)
            case Play(sharing=sharing):
                current, previous = map(self._if_ours, (sharing.current, sharing.previous))
                self._sharing = Sharing(current, previous, sharing.declined)
            case Signal():
                self._signals.append(payload)

    def poll(self, now_s: float, *, connected: bool) -> None:
        if not connected and self._online_until_s is not None:
            self._online_until_s = min(self._online_until_s, now_s + BLIP_S)
        until_s, sharing = self._online_until_s, self._sharing
        if (until_s is None or sharing is None) and now_s - self._began_s < _FIRST_CONTACT_S:
            return
        present = sharing is not None and until_s is not None and now_s < until_s
        sharing = sharing or self._told.sharing
        is_news = present != self._told.present or sharing != self._told.sharing
        if is_news and self._news_limit.take(now_s):
            self._told = PartnerNews(self.name, self._told.seed, present, sharing)
            self._table.submit(self._told)
        while self._signals:
            self._pass_on(self._signals.popleft(), now_s)

    def play(self) -> Play:
        """This table's side, to publish. Call it only while no save is under way."""
        controller = self._table.controller
        if controller.match is not self._match:
            left = shared(self._match) if self._match else None
            if left and (left.moves or left.ending):
                self._earlier = [left, *self._earlier[:1]]
            self._match = controller.match
        current = shared(controller.match)
        token = current.partnership.token if current else None
        previous = next((game for game in self._earlier if game.partnership.token != token), None)
        return Play(sharing=Sharing(current, previous, controller.distant.declined))

    def signal_in(self, message: Message) -> Signal | None:
        """A signal that a player here has made, for the partner."""
        mine = self._table.controller.match.partnership
        if message.kind is Kind.SIGNAL and mine and message.facts["seat"] != mine.seat:
            return Signal(token=mine.token, sign=str(message.facts["sign"]))
        return None

    def _pass_on(self, signal: Signal, now_s: float) -> None:
        mine = self._table.controller.match.partnership
        is_ours = mine and signal.token == mine.partner_token and signal.sign in set(Sign)
        if mine and is_ours and self._signal_limit.take(now_s):
            self._table.submit(SendSignal(Seat(mine.seat), Sign(signal.sign)))

    def _if_ours(self, game: SharedGame | None) -> SharedGame | None:
        return game if game and game.partnership.table == self._me else None
