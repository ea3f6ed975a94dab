"""A newcomer with no board, who has a keypad, or else a gamepad and so can type nothing."""

import re

import pytest

from support.games import kinds, last
from support.internals import match_of, submit
from support.words import named, says
from tactiboard.games import GAMES, Cell, Face
from tactiboard.model.events import Gamepads
from tactiboard.model.messages import Phrase

EVERY_GAME = pytest.mark.parametrize("game", GAMES)


class WithKeypad:
    """Follows the notices of one seat."""

    words_for_others = "arrows|left button"

    def __init__(self, table, seat):
        self.table, self.seat, self.setup = table, seat, match_of(table).setup

    @property
    def told(self):
        return self.table.notices[-1]

    def is_asked_for_an_entry(self):
        return re.search(r"(?i)\btype\b|left button", self.told.text)

    def choose(self, name):
        self.table.type(self.seat, self.setup.game.digits(Cell.parse(name)))

    def make(self, told):
        (typed,) = says(told, "type.this")
        self.table.type(self.seat, typed["digits"].replace(", ", ""))

    def wrong_words(self):
        heard = " ".join(notice.text for notice in self.table.notices)
        return re.findall(rf"(?i)\b(?:{self.words_for_others})\b", heard)


class WithGamepad(WithKeypad):
    words_for_others = "type|enter|key|digits?"

    def __init__(self, table, seat):
        super().__init__(table, seat)
        submit(table, Gamepads((1, 2)))
        table.notices.clear()

    def choose(self, name):
        column, row = Cell.parse(str(name))
        left, near, right, far = "<v>^" if self.seat == 1 else ">^<v"
        self.table.type(self.seat, (left + near) * 10 + right * column + far * row + "=")

    def make(self, told):
        game = self.setup.game
        if None in told.fields["changes"].values():
            origin = re.match(r"[a-h]\d|\d+", told.move)[0]
            self.choose({str(n): cell for cell, n in game.squares.items()}.get(origin, origin))
        self.choose(told.cell)
        as_felt = Face.parse(told.face).turned(2 * (self.seat - 1))
        while self.told.notice == "menu":
            self._answer(game.features(as_felt))

    def _answer(self, features):
        game = self.setup.game.name
        wanted = next(
            feature.answer
            for place, feature in enumerate(features)
            if self.told.fields["item"] == feature.question
            and (place > 3 or named(Phrase(f"place.{place}"), game) in self.told.text)
        )
        for _ in range(6):
            if named(wanted, game).lower() in self.told.text.lower():
                break
            self.table.ask(self.seat)
        self.table.done(self.seat)


LEARNERS = pytest.mark.parametrize(
    ("learner", "seat"), [(WithKeypad, 2), (WithGamepad, 1), (WithGamepad, 2)]
)


@EVERY_GAME
@LEARNERS
def test_the_course_leads_to_a_first_game_by_the_keys_at_hand(tactile_table, game, learner, seat):
    table = tactile_table(game, board="none", coach=True)
    learner = learner(table, seat)
    table.select(seat, "course")
    table.ask(seat)
    for _ in range(100):
        if (told := learner.told).notice != "course":
            break
        if says(told, "puzzle.look"):
            table.ask(seat)
        elif not learner.is_asked_for_an_entry() or says(told, "course.typing.task"):
            table.done(seat)
        elif "changes" in told.fields:
            learner.make(told)
            table.done(seat)
        elif "cell" in told.fields:
            learner.choose(told.cell)
        else:
            table.ask(seat)
    table.wait(60)
    assert "new-game" in kinds(table)
    assert not [n for n in table.notices if n.fields.get("solved") is False]
    assert not learner.wrong_words()


@EVERY_GAME
@LEARNERS
def test_a_puzzle_is_solved(tactile_table, game, learner, seat):
    table = tactile_table(game, board="none")
    learner = learner(table, seat)
    table.select(seat, "practice", "win")
    while "aim" not in learner.told.fields:
        table.done(seat)
    for _ in range(3):
        table.ask(seat)
    learner.make(learner.told)
    table.done(seat)
    assert [n.fields["solved"] for n in table.notices if "solved" in n.fields] == [True]
    assert not learner.wrong_words()


def test_each_seat_is_told_of_its_own_keys(tactile_table):
    table = tactile_table("four", board="none")
    submit(table, Gamepads((2,)))
    table.done(1)
    assert says(last(table, "declined"), "type.cell")
    table.play("c3 LLLP")
    table.done(2)
    assert says(last(table, "declined"), "type.cell.gamepad")


def test_a_piece_that_a_gamepad_has_chosen_is_given_up_by_one_press(tactile_table):
    table = tactile_table("chess", board="none")
    player = WithGamepad(table, 1)
    player.choose("e2")
    table.type(1, ".")
    assert says(player.told, "typed.withdrawn")
    player.choose("d2")
    table.done(1)
    assert says(last(table, "declined"), "typed.unfinished.gamepad")
