"""The window of counts within which each cell's state holds."""

from collections.abc import Iterator, Sequence

from tactiboard.boards.physical import (
    CENTRE_MAGNET_AT_PAD_MT,
    COUNTS_PER_MT,
    NONE_BELOW_MT,
    RAIL_COUNTS,
)
from tactiboard.model.events import MAX_COUNTS
from tactiboard.model.readings import NoFace
from tactiboard.model.tiles.codes import Code
from tactiboard.sensing.common_mode import WIDEST_SHIFT_COUNTS, Baseline
from tactiboard.sensing.decode import holding_range_mt
from tactiboard.sensing.spots import Spots, is_between, plus
from tactiboard.sensing.windows import Windows

_Window = tuple[float, float]  # The lowest and the highest count of a spot, from its zero.

_NO_WINDOW = (10_000.0, 10_000.0)  # No count gets there, so such a cell is read in every frame.


class Holding:
    """Finds the cells that may have changed, so that only those are decoded."""

    def __init__(self, baselines: Sequence[Baseline], tile_bias_mt: float) -> None:
        self._baselines, self._bias_mt = baselines, tile_bias_mt
        self._windows = [self._for(NoFace.EMPTY, baseline, ()) for baseline in baselines]
        self.place([(0.0,) * 4] * len(baselines))

    def fit(self, index: int, state: Code | NoFace, raw: Sequence[int]) -> None:
        """Gives a cell the windows of its new state. They count from the next `place`."""
        self._windows[index] = self._for(state, self._baselines[index], raw)

    def place(self, common: Sequence[Spots]) -> None:
        """Follows the zeros. `raw` serves for as long as the common mode stays where it is."""
        self._lowest, self._highest = (
            [
                plus(baseline.zero, [window[end] for window in windows])
                for baseline, windows in zip(self._baselines, self._windows, strict=True)
            ]
            for end in (0, 1)
        )
        self.raw = Windows(_shifted(self._lowest, common), _shifted(self._highest, common))

    def strays(self, frame: Sequence[Spots]) -> list[int]:
        """The cells outside their windows, in a frame without its common mode."""
        holds = map(is_between, frame, self._lowest, self._highest)
        return [index for index, is_held in enumerate(holds) if not is_held]

    def _for(self, state: Code | NoFace, baseline: Baseline, raw: Sequence[int]) -> list[_Window]:
        if state is NoFace.EMPTY:
            return [(-within, within) for within in empty_counts(baseline)]
        if state is NoFace.BROKEN:
            return list(map(_at_a_rail, raw, baseline.zero))
        if isinstance(state, NoFace):
            return [_NO_WINDOW] * 4
        return list(map(self._at_level, state, baseline.counts_per_mt))

    def _at_level(self, level: int, counts_per_mt: float) -> _Window:
        low_mt, high_mt = holding_range_mt(level)
        # On a Hall board a tile may or may not have a centre magnet.
        ends_mt = low_mt + CENTRE_MAGNET_AT_PAD_MT, high_mt + self._bias_mt
        low, high = sorted(end_mt * counts_per_mt for end_mt in ends_mt)
        return max(low, -WIDEST_SHIFT_COUNTS), min(high, WIDEST_SHIFT_COUNTS)  # Short of the rails.


def empty_counts(baseline: Baseline) -> Spots:
    """A weak sensor gets no narrower window than a nominal one, since its noise is as great."""
    return [NONE_BELOW_MT * max(abs(scale), COUNTS_PER_MT) for scale in baseline.counts_per_mt]


def _at_a_rail(count: int, zero: float) -> _Window:
    """A cell stays broken while the spots that are at a rail stay there."""
    low, high = RAIL_COUNTS
    lowest = high if count >= high else -MAX_COUNTS
    highest = low if count <= low else 2 * MAX_COUNTS
    return lowest - zero, highest - zero


def _shifted(cells: Sequence[Spots], common: Sequence[Spots]) -> Iterator[float]:
    return (count for spots in map(plus, cells, common) for count in spots)
