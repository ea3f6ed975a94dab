"""The connection to the broker. It has threads of its own, and only `close` ever waits for them."""

import socket
import ssl
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from threading import Condition, Event, Thread
from typing import Any, NamedTuple

import msgspec
from paho.mqtt import client as mqtt
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from tactiboard.model.errors import BadInput
from tactiboard.model.textfiles import read_text
from tactiboard.model.texts import Text, cause_of
from tactiboard.room.claim import STAY_OUT_S, TRIAL_S, NameClaim
from tactiboard.room.inbox import Inbox, RateLimit
from tactiboard.room.membership import Membership
from tactiboard.room.payloads import (
    FACILITATOR,
    HEARTBEAT_S,
    WILL_COUNT,
    Payload,
    Presence,
    parse,
    topic_of,
)

_RETRY_AFTER_S = (0.1, 0.25, 0.5, 1, 2)
_CONNECT_TIMEOUT_S = 10
_CLOSE_TIMEOUT_S = 2
_MOST_WAITING = 2000
_SUSPICIOUS_DROPS = 2
_PAUSE_S = 0.02
_IGNORE_DATES = 0x200000  # OpenSSL's X509_V_FLAG_NO_CHECK_TIME, for which Python has no name.

_Send = Callable[[str, Payload], mqtt.MQTTMessageInfo]


class Outage(NamedTuple):
    """Why there is no connection, or why it is of no use."""

    cause: str  # "password", "certificate", "access", "name", or empty for any other.
    detail: str


class Link:
    """One member's connection to the broker, which it makes again whenever it is lost.

    Each new connection is sent the latest payload of every retained topic.
    `on_payload` is called on the network's thread, with the sender's name.
    """

    def __init__(
        self, me: Membership, topics: Sequence[str], on_payload: Callable[[str, Payload], None]
    ) -> None:
        self.connected = False
        self.connection = 0  # Identifies this connection in every serial. Each attempt raises it.
        self.outage: Outage | None = None
        self.claim = NameClaim()
        self._is_table = me.name != FACILITATOR
        self._own_presence = topic_of(me.room, me.name, Presence)
        self._must_reconnect = False
        self._drops_s: deque[float] = deque(maxlen=_SUSPICIOUS_DROPS)
        self._me, self._topics, self._on_payload = me, topics, on_payload
        self._tls = _tls_context(me) if me.broker.tls else None
        # Version 5 says when the access list drops a message. Version 3.1.1 drops it in silence.
        self._protocol = mqtt.MQTTv5
        self._inbox = Inbox()
        self._changed = Condition()
        self._retained: dict[str, Payload] = {}
        # Only the latest of each topic waits, so nothing piles up behind a slow broker.
        self._unsent: dict[str, Payload] = {}
        self._unretained: deque[tuple[str, Payload]] = deque(maxlen=_MOST_WAITING)
        self._closing = Event()
        self._thread = Thread(target=self._run, name="broker", daemon=True)

    @property
    def is_pushed_off(self) -> bool:
        """The broker keeps letting it in and hanging up, as when another program has its name."""
        is_full = len(self._drops_s) == _SUSPICIOUS_DROPS
        return is_full and time.monotonic() - self._drops_s[0] < HEARTBEAT_S

    def start(self) -> None:
        self._thread.start()

    def publish(self, payload: Payload, to: str | None = None) -> None:
        topic = topic_of(self._me.room, self._me.name, type(payload), to)
        with self._changed:
            if payload.retained:
                self._unsent.pop(topic, None)  # So that they go in the order of their last change.
                self._retained[topic] = self._unsent[topic] = payload
            elif self.connected:
                self._unretained.append((topic, payload))
            self._changed.notify()

    def close(self) -> None:
        """Waits a moment for unsent payloads to reach the broker."""
        if self._is_table:
            self.publish(Presence(online=False))
        with self._changed:
            self._closing.set()
            self._changed.notify()
        self._thread.join(_CLOSE_TIMEOUT_S)

    def _run(self) -> None:
        failures = 0
        while True:
            began_s, is_last = time.monotonic(), self._closing.is_set()
            client = self._new_client()
            try:
                if self._connect(client) and self._use(client):
                    return
            finally:
                self.connected = False
                client.disconnect()
                client.loop_stop()
            if is_last or (self.claim.state == "given-up" and self._stay_out()):
                return
            failures = 0 if time.monotonic() - began_s > _CONNECT_TIMEOUT_S else failures + 1
            self._closing.wait(_RETRY_AFTER_S[min(failures, len(_RETRY_AFTER_S) - 1)])

    def _stay_out(self) -> bool:
        """Leaves the name to the other table for a while. True if the link is closed meanwhile."""
        detail = Text(
            "another table at {broker} is called {name}; give this one its own name and password",
            broker=self._me.broker,
            name=self._me.name,
        )
        self.outage = Outage("name", detail)
        self.claim.begin_again()
        return self._closing.wait(STAY_OUT_S)

    def _new_client(self) -> mqtt.Client:
        """Each connection has a new client, so that nothing stale is sent from an old queue."""
        me = self._me
        self.connection = max(self.connection + 1, time.time_ns() // 1_000_000)
        client = mqtt.Client(
            CallbackAPIVersion.VERSION2, protocol=self._protocol, reconnect_on_failure=False
        )
        client.max_queued_messages_set(_MOST_WAITING)
        client.on_message, client.on_disconnect = self._on_message, self._on_disconnect
        client.on_publish = self._on_publish
        if me.password:
            client.username_pw_set(me.name, me.password)
        if self._tls:
            client.tls_set_context(self._tls)
        if self._is_table:
            will = self._encode(Presence(online=False), WILL_COUNT)
            client.will_set(self._own_presence, will, 1, retain=True)
        return client

    def _connect(self, client: mqtt.Client) -> bool:
        broker, answered = self._me.broker, Event()
        answers: list[ReasonCode] = []

        def on_connect(_client: Any, _data: Any, _flags: Any, reason: ReasonCode, _: Any) -> None:
            answers.append(reason)
            if not reason.is_failure:
                self.connected, self.outage = True, None
            answered.set()

        client.on_connect = on_connect
        client.user_data_set(answered)
        try:
            client.connect(broker.host, broker.port, keepalive=HEARTBEAT_S)
            if isinstance(stream := client.socket(), socket.socket):
                # Otherwise a small packet can wait 40 ms for the last one to be acknowledged.
                stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except ssl.SSLCertVerificationError as error:
            self.outage = Outage(
                "certificate",
                Text("{broker} is not trusted: {cause}", broker=broker, cause=error.verify_message),
            )
            return False
        except OSError as error:
            self.outage = Outage(
                "",
                Text("{broker} cannot be reached: {cause}", broker=broker, cause=cause_of(error)),
            )
            return False
        client.loop_start()
        answered.wait(_CONNECT_TIMEOUT_S)
        if not answers:
            self.outage = Outage(
                "", Text("{broker} does not answer as an MQTT broker", broker=broker)
            )
        elif str(answers[0]) in ("Not authorized", "Bad user name or password"):
            self.outage = Outage(
                "password",
                Text("{broker} refuses {name} or its password", broker=broker, name=self._me.name),
            )
        elif answers[0].is_failure:
            if str(answers[0]) == "Unsupported protocol version":
                self._protocol = mqtt.MQTTv311
            self.outage = Outage(
                "",
                Text("{broker} refuses the connection: {cause}", broker=broker, cause=answers[0]),
            )
        return self.connected

    def _use(self, client: mqtt.Client) -> bool:
        """Until the connection ends. True if that is because the link is closed."""
        counts = count(1)

        def send(topic: str, payload: Payload) -> mqtt.MQTTMessageInfo:
            data = self._encode(payload, next(counts))
            return client.publish(topic, data, payload.qos, payload.retained)

        self._must_reconnect = False
        if self._is_table:
            self._check_name(client, send)
        with self._changed:
            if has_name := not self._is_over():
                self.claim.state = "held"
        if has_name:
            client.subscribe([(topic, 1) for topic in self._topics])
            if self._send_while_connected(send):
                return True
        if not self.connected:
            self._drops_s.append(time.monotonic())
        elif self.claim.state == "given-up":
            _see_through(send(self._own_presence, Presence(online=False)))
        return False

    def _check_name(self, client: mqtt.Client, send: _Send) -> None:
        """A new table neither speaks nor listens while the name may be another's."""
        answered: list[int] = []

        def on_subscribe(_client: Any, _data: Any, number: int, *_: Any) -> None:
            with self._changed:
                answered.append(number)
                self._changed.notify()

        client.on_subscribe = on_subscribe
        for _ in range(2):  # What was retained comes between the two answers.
            client.subscribe(self._own_presence, 1)
        with self._changed:
            self._changed.wait_for(lambda: answered[1:] or self._must_stop(), _CONNECT_TIMEOUT_S)
        if self.claim.state == "new" and self.claim.is_in_doubt:
            # For a broker that lets both stay connected, where the other would notice nothing.
            send(self._own_presence, Presence(online=False))
            with self._changed:
                self._changed.wait_for(self._must_stop, TRIAL_S)

    def _is_over(self) -> bool:
        return not self.connected or self._must_reconnect or self.claim.state == "given-up"

    def _must_stop(self) -> bool:
        return self._is_over() or self._closing.is_set()

    def _send_while_connected(self, send: _Send) -> bool:
        """True if it ends because the link is closed."""
        rounds, last = RateLimit(burst=20, per_s=20), None
        with self._changed:
            self._unsent = dict(self._retained)
            self._unretained.clear()
        while True:
            while not rounds.take(time.monotonic()):
                time.sleep(_PAUSE_S)
            with self._changed:
                self._changed.wait_for(self._has_work)
                due, is_last = [*self._unsent.items(), *self._unretained], self._closing.is_set()
                self._unsent.clear()
                self._unretained.clear()
            if self._is_over():
                return False
            for topic, payload in due:
                last = send(topic, payload)
            if is_last:
                _see_through(last)
                return True

    def _encode(self, payload: Payload, count: int) -> bytes:
        if isinstance(payload, Presence):
            payload = self.claim.presence(online=payload.online)
        stamped = msgspec.structs.replace(payload, serial=(self.connection, count))
        return msgspec.json.encode(stamped)

    def _has_work(self) -> bool:
        return bool(self._unsent or self._unretained or self._must_stop())

    def _on_disconnect(self, client: mqtt.Client, answered: Event, *_: Any) -> None:
        with self._changed:
            self.connected = False
            self._changed.notify()
        answered.set()

    def _on_publish(self, _client: Any, _data: Any, _id: int, reason: ReasonCode, _: Any) -> None:
        if str(reason) == "Not authorized":
            me = self._me
            detail = Text(
                "{broker} does not let {name} into the room {room}; "
                "see `tactiboard room setup --room`",
                broker=me.broker,
                name=me.name,
                room=me.room,
            )
            self.outage = Outage("access", detail)

    def _on_message(self, client: mqtt.Client, _: Any, message: mqtt.MQTTMessage) -> None:
        with suppress(UnicodeDecodeError):  # Raised by a topic that is not UTF-8.
            if message.topic == self._own_presence:
                self._on_own_presence(message)
            elif admitted := self._inbox.admit(
                message.topic, bytes(message.payload), time.monotonic(), retained=message.retain
            ):
                self._on_payload(*admitted)

    def _on_own_presence(self, message: mqtt.MQTTMessage) -> None:
        _, other = parse(message.topic, bytes(message.payload)) or (None, None)
        if isinstance(other, Presence) and other.run != self.claim.run:
            with self._changed:
                # It has written over this table's presence. A new connection takes that back.
                self._must_reconnect |= self.claim.state == "held" and not message.retain
                self.claim.hear(other, time.monotonic())
                self._changed.notify()


def _see_through(message: mqtt.MQTTMessageInfo | None) -> None:
    with suppress(RuntimeError, ValueError):  # The connection has just gone.
        if message:
            message.wait_for_publish(_CLOSE_TIMEOUT_S)


def _tls_context(me: Membership) -> ssl.SSLContext:
    if not me.authority:
        return ssl.create_default_context()
    pem = read_text(me.authority).encode("ascii", "ignore").decode()
    try:
        # With no text at all, Python would trust the system's certificates instead.
        context = ssl.create_default_context(cadata=pem + "\n")
    except ssl.SSLError as error:
        raise BadInput(
            "{path} holds no certificate in the PEM format", path=me.authority
        ) from error
    # A Pi has no clock battery, and a room may have no way to learn the date.
    context.verify_flags |= _IGNORE_DATES
    return context
