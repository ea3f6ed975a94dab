"""The numbers that tell the table's own questions apart on a motor."""

from enum import Enum, unique


@unique
class Question(tuple[int, ...], Enum):
    """What follows the menu cue. The menu's lists begin with 1 to 8, so none of these does."""

    WELCOME = ()
    GAME_OVER = (0, 0)
    LESSON_OR_GAME = (0, 1)
    ALONE_OR_TOGETHER = (0, 2)
    GO_ON_WITH_COURSE = (0, 3)
    OPEN_MISSIONS = (0, 4)
    GAME_OR_LEVEL = (0, 5)
    CLAIM = (0, 6)
    PARTNER = (0, 7)
    SIGNAL = (0, 8)
    ANOTHER_PUZZLE = (0, 9)
    STYLE_OF_VIBRATION = (0, 10)
    DRAW_OFFER = (0, 15)
    PARTNERS_TAKE_BACK = (0, 16)
    WHO = (0, 18)
    NEXT_LEVEL = (0, 19)
    CELL_TO_NAME = (20,)  # The questions about its tile count on from here.
    TILE_TO_CALIBRATE = (30,)
    TILE_ONCE_MORE = (31,)
