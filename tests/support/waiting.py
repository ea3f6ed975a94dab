"""For the few tests that deal with another thread or process in real time."""

import threading
import time
from contextlib import contextmanager

# Reached only by a test that fails.
PATIENCE_S = 60


def wait_until(condition):
    """Returns the condition's first true value."""
    deadline_s = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline_s, "it never happened"
        time.sleep(0.002)
    return value


def play_on_until(table, condition):
    """The same while a fixture's table runs on, as it must to hear from its other threads."""
    return wait_until(lambda: condition() or table.wait(0.02))


@contextmanager
def repeatedly(action):
    """Does it every 10 ms, on another thread, within the block."""
    stop = threading.Event()

    def run():
        while not stop.wait(0.01):
            action()

    thread = threading.Thread(target=run)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
