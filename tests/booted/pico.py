"""A reed board with a pad, as its Pico shows it on a serial line, in real time."""

import socket
import threading
import time
from contextlib import suppress
from itertools import count

from tactiboard.boards.kinds import REED, BoardShape
from tactiboard.boards.serial import link
from tactiboard.sim.world import World

SHAPE = BoardShape(REED)
_SCAN_S = 0.02
_HELLO = link.HELLO.pack(link.PROTOCOL_VERSION, b"reed", SHAPE.size, SHAPE.has_pad, b"12345678")


class Pico:
    """It finds the machine's port again after each boot, and its tiles stay where they lie."""

    def __init__(self, path):
        self.world = World(SHAPE, seed=1)
        self._path = path
        self.scans = 0
        self._scanned = threading.Condition()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._stay_connected, daemon=True)
        self._thread.start()

    def wait_ms(self, duration_ms):
        """Counts scans, so that a busy computer cannot make a press too short to be seen."""
        with self._scanned:
            end = self.scans + duration_ms / 1000 / _SCAN_S
            assert self._scanned.wait_for(lambda: self.scans >= end, 60), "nobody asks for scans"

    def close(self):
        self._closing.set()
        self._thread.join(60)

    def _stay_connected(self):
        while not self._closing.wait(0.2):
            with suppress(OSError), socket.socket(socket.AF_UNIX) as line:
                line.connect(str(self._path))
                line.setblocking(False)
                self._serve(line)

    def _serve(self, line):
        """Like the firmware, it says hello until it is asked for scans, and when that stops."""
        parser, numbers, asked_until_s = link.Parser(), count(), 0.0
        while not self._closing.wait(_SCAN_S):
            now_s = time.monotonic()
            with suppress(BlockingIOError):
                if not (received := line.recv(4096)):
                    return
                for packet in parser.feed(received):
                    if link.Command(*link.COMMAND.unpack(packet.body)).scan_hz:
                        asked_until_s = now_s + link.SCANS_STOP_AFTER_MS / 1000
            packets = [(link.PacketType.SCAN, self._scan(now_s))] if now_s < asked_until_s else []
            if not packets or self.scans % 5 == 0:
                packets.append((link.PacketType.HELLO, _HELLO))
            with suppress(BlockingIOError):
                line.send(b"".join(link.Packet(k, next(numbers), b).framed() for k, b in packets))

    def _scan(self, now_s):
        world, ticks_ms = self.world, round(now_s * 1000) % link.TICKS_PERIOD
        with self._scanned:
            self.scans += 1
            self._scanned.notify_all()
            counts = world.hall_counts().astype("<u2").tobytes()
            return link.SCAN.pack(ticks_ms, world.held, world.reeds()) + counts
