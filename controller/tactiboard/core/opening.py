"""What a controller starts from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tactiboard.boards.kinds import BoardShape
from tactiboard.core.dialogues.dialogue import Dialogue
from tactiboard.games.match import Match
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.calibration import UNCALIBRATED, Calibration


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
    motors: tuple[Seat, ...] | None = None  # The seats that can feel a cue. None is all of them.
    gamepads: tuple[Seat, ...] = ()  # The seats that have one, and no keypad.
    # The dialogue to run in place of another. A recording of an older format brings its own.
    dialogues: Mapping[Callable[..., Dialogue], Callable[..., Dialogue]] = field(
        default_factory=dict
    )
