"""A player who reads only the cells of a display, and presses only its keys."""

import re

from support.waiting import play_on_until, wait_until

# Uncontracted Unified English Braille, written out here so that liblouis does not check itself.
SIGNS = dict(
    zip("⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚⠅⠇⠍⠝⠕⠏⠟⠗⠎⠞⠥⠧⠺⠭⠽⠵⠀⠲⠂⠒⠦⠄⠤⠆", "abcdefghijklmnopqrstuvwxyz .,:?'-;", strict=True)
)
DIGITS = str.maketrans("⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚", "1234567890")
GOES_ON, UNREAD = "⣀", "⣿"


def in_print(cells):
    """In lower case, and without the mark in the last cell."""
    cells = re.sub("⠼([⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚]+)", lambda digits: digits[1].translate(DIGITS), cells[:-1])
    return "".join(SIGNS.get(cell, cell) for cell in re.sub("[⠠⠰]", "", cells)).strip()


class BraillePlayer:
    def __init__(self, table, display):
        self.table, self.display = table, display

    @property
    def page(self):
        return in_print(self.display.cells)

    def wait_for(self, condition):
        return play_on_until(self.table, condition)

    def wait_to_read(self, words):
        self.wait_for(lambda: words in self.page)

    def after(self, action):
        """Does it, and returns the page that it brings."""
        before = self.display.cells[:-1]
        action()
        self.wait_for(lambda: self.display.cells[:-1] != before)
        return self.page

    def press(self, command):
        return self.after(lambda: self.display.press(command))

    def read_on(self):
        """This page and all that follow. The table stands still, or a reminder might cut in."""
        pages = [self.page]
        while self.display.cells[-1] in (GOES_ON, UNREAD):
            count = len(self.display.shown)
            self.display.press("FWINRT")
            wait_until(lambda count=count: len(self.display.shown) > count)
            pages.append(self.page)
        return " ".join(pages)

    def read_news(self):
        self.wait_for(lambda: self.display.cells[-1] == UNREAD)
        self.press("FWINRT")
        return self.read_on()

    def ask(self):
        self.press("ROUTE 1")
        return self.read_on()

    def menu(self):
        self.press("ROUTE 4")
        return self.read_on()

    def done(self):
        self.press(f"ROUTE {self.display.width - 1}")
        return self.read_on()

    def lay(self, cell, face):
        self.after(lambda: self.table.put(cell, face))
        return self.read_on()
