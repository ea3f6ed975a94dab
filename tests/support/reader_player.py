"""A player at a reader, who has only its buttons and goes by what each press offers."""

from tactiboard.model.notation import COLUMNS, Bonus

_MOST_OPTIONS = 10


class ButtonPlayer:
    def __init__(self, perform, notices):
        """`perform` makes one gesture, and returns once the table has answered it."""
        self._perform, self._notices = perform, notices

    def play(self, position, move):
        cell, face, change = move
        self._perform(f"put pad {face}")
        self.press("done")
        self.choose_cell(cell)
        self._perform("lift pad")
        if position.bonus(face) in (Bonus.TURN, Bonus.REMOVE):
            self.press("done")
            self.choose("used" if change else "unused")
            if not change:
                return
            self.choose_cell(change.cell)
            if change.face:
                self.choose(position.board[change.cell].quarters_to(change.face))
        self.press("done")

    def choose_cell(self, cell):
        if (
            self._offer.fields["question"] == "cell"
            and self.choose(str(cell), "elsewhere") != "elsewhere"
        ):
            return
        self.choose(COLUMNS[cell.column])
        self.choose(str(cell))

    def choose(self, *wanted):
        for _ in range(_MOST_OPTIONS):
            if (option := self._offer.fields["option"]) in wanted:
                self.press("done")
                return option
            self.press("ask")
        raise AssertionError(f"{wanted} is never offered")

    def press(self, key):
        self._perform(f"{key} 1")

    @property
    def _offer(self):
        return [each for each in self._notices if each.notice == "choice"][-1]
