"""The child of `child.py`, at a game whose pieces are set up, moved, taken or flipped.

They still know no rule. They count a cell out as the course has taught them, and often miscount one
that is new. They make out each sentence that they hear by the table's own wording of it.
"""

import re

from support.child import CELL, UNDERSTOOD, Child, child_at, found
from tactiboard.boards.kinds import BoardShape, board_kind
from tactiboard.games import GAMES
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Face, cells

MISCOUNTS = 0.2
# The sentences that they can act on, and the method that does.
SENTENCES = {
    "lay.piece": "_lay_piece",
    "lay.move": "_carry",
    "lay.taking": "_carry",
    "lay.then-move": "_carry_exactly",
    "repair.move": "_carry_exactly",
    "lay.then-change": "_change",
    "lay.then-take": "_remove",
    "lay.then-take.several": "_remove",
    "repair.take-off": "_remove",
    "lay.then-flip": "_flip",
    "repair.flip": "_flip",
    "lay.cover": "_replace",
    "remind.put-back": "_put_back",
    "suggest.instead": "_take_away",
}
BLANKS = {"cell": CELL, "source": CELL, "cells": f"{CELL}[^.]*", "piece": "[^.]+"}


def child_with_pieces(game, language, seat, board, seed=0):
    shape = BoardShape(board_kind(board), GAMES[game].usual_size)
    return child_at(game, language, seat, seed=seed, shape=shape, make=ChildWithPieces)


class ChildWithPieces(Child):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._counted = {self._words.say(cell): cell for cell in cells(self._size)}
        self._pieces = {self._words.say(face): face for face in self._game.tiles.faces}
        self._sentences = {self._pattern(key): method for key, method in SENTENCES.items()}
        self._lying = dict(self._sim.gestures.hands.lying)
        self._start = dict(self._lying)
        self._touched = set()
        self._last = None  # Where they have last set a piece down.

    def _pattern(self, key):
        said = self._words.say(Phrase(key, **{name: f"<{name}>" for name in BLANKS}))
        return re.sub("<(.*?)>", lambda m: f"(?P<{m[1]}>{BLANKS[m[1]]})", re.escape(said))

    def _understand(self, texts):
        what, details, text = super()._understand(texts)
        if what in ("over", "clear", "steer"):
            return what, details, text
        orders = [text for text in texts if self._steps(text)]
        return ("obey", [None], orders[-1]) if orders else (what, details, text)

    def _steps(self, text):
        heard = [
            (match.start(), method, match.groupdict())
            for pattern, method in self._sentences.items()
            for match in re.finditer(pattern, text)
        ]
        return [step[1:] for step in sorted(heard, key=lambda step: step[0])]

    def _obey(self, text):
        """A piece that they have set down in the wrong place is answered, and they listen."""
        for method, blanks in self._steps(text):
            if getattr(self, method)(text=text, **blanks) is False:
                break
        return True

    def _round(self, text):
        if found("press DONE|sur VALIDER", text) and not self._loose:
            return self._do(f"done {self._seat}")
        return super()._round(text)

    def _learn(self, text):
        if re.search(r"(?i)your turn|à vous|in order|en ordre", text):
            self._loose.clear()

    def _own_turn(self, text):
        """They read a piece now and then, and wait to be given an idea."""
        if self._lying and self._random.random() < 0.3:
            cell = self._random.choice(sorted(self._lying))
            self._do(f"lift {cell}", "wait 6", f"put {cell} {self._lying[cell]}")
        return False

    def _try(self, text):
        """They press DONE for want of an idea, until the table gives one."""
        return self._do(f"done {self._seat}")

    def _clear(self, text):
        """They sweep the board only if they are asked to take every piece off."""
        named = max((name for name in self._counted if f" {name}." in text), key=len)
        is_all = re.search(rf"\b{len(self._lying)} (?:loose|\w+ en trop)", text)
        for cell in list(self._lying) if is_all else [self._counted[named]]:
            self._lift(cell)
        asked = [each for each in self._unheard if found(UNDERSTOOD["clear"], each.text)]
        self._unheard = [each for each in self._unheard if not (is_all and each in asked)]
        return True

    def _take_off(self, text):
        return self._lift(self._last)

    def _steer(self, way, text):
        self._loose = [*self._loose, self._last]
        return super()._steer(way, text)

    # The steps of an instruction. One that returns False has gone wrong.

    def _lay_piece(self, piece, cell, text):
        return self._set_down(self._cell(cell), self._pieces[piece], self._counted[cell])

    def _carry(self, source, cell, text):
        goal = self._cell(cell)
        return self._set_down(goal, self._lift(self._counted[source]), self._counted[cell])

    def _carry_exactly(self, source, cell, text):
        self._set_down(self._counted[cell], self._lift(self._counted[source]))

    def _change(self, piece, text):
        self._set_down(self._last, self._pieces[piece])

    def _replace(self, cell, text):
        self._set_down(self._counted[cell], self._described(text))

    def _put_back(self, cell, text):
        self._set_down(self._counted[cell], self._lift(self._last))

    def _take_away(self, text):
        self._lift(self._last)

    def _remove(self, cell="", cells="", text=""):
        for name in re.findall(CELL, cell or cells):
            self._lift(self._counted[name])

    def _flip(self, cell="", cells="", text=""):
        for name in re.findall(CELL, cell or cells):
            face = self._lift(where := self._counted[name])
            self._lying[where] = back = self._game.tiles.other_side(face)
            self._do(f"put {where} {back}")

    # Their hands.

    def _do(self, *lines):
        """What the table has asked for while their hands were busy is out of date by now."""
        if not lines[0].startswith("wait"):
            self._unheard = [
                each
                for each in self._unheard
                if each.notice != "guide" and not found("^(?:Then|Puis) ", each.text)
            ]
        return super()._do(*lines)

    def _set_down(self, cell, face, meant=None):
        if cell in self._lying:
            self._lift(cell)
        self._put(cell, face)
        return meant in (None, cell)

    def _put(self, cell, face):
        self._last = cell
        self._touched.add(cell)
        return super()._put(cell, face)

    def _cell(self, name):
        cell = self._counted[name]
        miscounts = cell not in self._touched and self._random.random() < MISCOUNTS
        # A switch would take a wrong piece on a starting cell for the right one.
        free = [each for each in self._counted.values() if each not in self._lying | self._start]
        return self._random.choice(free) if miscounts and free else cell

    def _spare(self):
        return sorted(self._game.tiles.without(self._lying.values()).elements(), key=str)

    def _any_tile(self):
        return Face(str(self._random.choice(self._spare())))
