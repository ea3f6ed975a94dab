"""Contacts that chatter for a while each time that they close or open."""

from collections.abc import Callable
from random import Random

from tactiboard.sim.world import World

_FLICKER_MS = (0.2, 3.0)


class Bounce:
    """Stands between the hands and the clock, and so sees every contact that they have moved."""

    def __init__(
        self, world: World, duration_ms: float, seed: int, wait_ms: Callable[[float], None]
    ) -> None:
        self._world, self._duration_ms, self._wait_ms = world, duration_ms, wait_ms
        self._random = Random(seed)
        self._closed = self._held = 0

    def wait_ms(self, duration_ms: float) -> None:
        world, held = self._world, self._world.held
        switches, buttons = world.closed_bits ^ self._closed, held ^ self._held
        self._closed, self._held = world.closed_bits, held

        def spring_back(is_back: bool) -> None:
            world.sprung_back, world.held = switches * is_back, held ^ buttons * is_back

        if switches or buttons:
            self.chatter(spring_back)
        self._wait_ms(duration_ms)

    def chatter(self, spring_back: Callable[[bool], None]) -> None:
        """The function is told in turn that the contact has moved, and that it is back again."""
        left_ms, is_back = self._duration_ms, False
        while left_ms > 0:
            spring_back(is_back)
            self._wait_ms(step_ms := min(self._random.uniform(*_FLICKER_MS), left_ms))
            left_ms, is_back = left_ms - step_ms, not is_back
        spring_back(False)
