"""Going through the table's questions by ear."""

from support.words import spoken

MOST_PRESSES = 40
SHUT_DOWN_SCRIPT = "menu\n" * 6 + "done 1\nask 1\ndone 1\n"


def press_until(table, press, is_wanted):
    """Presses until the latest notice is the one wanted, which it may be already."""
    for _ in range(MOST_PRESSES):
        if table.notices and is_wanted(table.notices[-1]):
            return table.notices[-1]
        press()
    offered = dict.fromkeys(notice.text for notice in table.notices[-MOST_PRESSES:])
    raise AssertionError(f"what is wanted never came, only {list(offered)}")


def go_to(table, *names, seat=1):
    """Opens one list after another, and stops at the item of the last name."""
    for depth, name in enumerate(names):
        if depth:
            table.done(seat)
        press_until(table, table.menu, lambda n, wanted=name: n.fields.get("name") == wanted)


def pick(table, seat, *answers):
    """Answers one question after another: ASK until the answer is offered, and then DONE."""
    for answer in answers:
        ending = answer.lower().removesuffix(".") + "."
        press_until(table, lambda: table.ask(seat), lambda n, e=ending: n.text.lower().endswith(e))
        table.done(seat)


def pick_marks(table, seat, marks):
    """Names a Quads tile, side by side."""
    pick(table, seat, *(spoken(f"mark.{mark}") for mark in marks))
