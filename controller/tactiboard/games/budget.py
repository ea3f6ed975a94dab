"""How long the computer may think."""

from collections.abc import Callable
from math import inf


class Budget:
    """How long a search may go on: in seconds, in positions looked at (`nodes`), or in both.

    Only a limit in positions gives the same answer every time. One in seconds needs a `clock`:
    the default stands still, because the core uses budgets too and may not read the time.
    """

    def __init__(
        self,
        seconds: float | None = None,
        nodes: int | None = None,
        clock: Callable[[], float] = lambda: 0,
    ) -> None:
        self._clock = clock
        self._deadline = inf if seconds is None else clock() + seconds
        self._nodes_left = inf if nodes is None else nodes

    def spend(self, nodes: int = 1) -> None:
        self._nodes_left -= nodes

    @property
    def spent(self) -> bool:
        return self._nodes_left <= 0 or self._clock() >= self._deadline
