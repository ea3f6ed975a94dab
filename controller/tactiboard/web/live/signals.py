"""The cue that each motor and the buzzer is playing, for a page to play along with.

A page gets a whole rhythm as it begins, since the network would delay single pulses unevenly.
"""

from collections.abc import Mapping

from tactiboard.output.cue_player import Playback
from tactiboard.runtime.table import Table

BUZZER = 0  # The other channels are the seats' motors.

Playing = Mapping[int, Playback | None]  # By channel.


def playing(table: Table) -> Playing:
    """Call it on the table's thread."""
    return {seat or BUZZER: table.cues.playing(seat) for seat in (None, *table.board.shape.seats)}


def is_new(signal: Playback | None, before: Playback | None) -> bool:
    return (signal and signal.message) is not (before and before.message)


def for_page(
    channel: int, signal: Playback | None, *, is_own: bool, mask_hz: int
) -> dict[str, object]:
    """A secret's rhythm would give it away, so other pages get only its lead-in and the mask."""
    if not signal:
        return {"channel": channel, "steps": []}
    steps, mask = signal.lead_in + signal.detail, None
    if signal.spells_a_secret:
        # The length gives nothing away: all secrets last equally long.
        mask = sum(step.duration_ms for step in steps), mask_hz
        steps = steps if is_own else signal.lead_in
    return {"channel": channel, "steps": steps, "mask": mask}
