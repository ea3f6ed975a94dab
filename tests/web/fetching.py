"""Reads and works the table's page over HTTP, with no browser."""

import re
from html import unescape

from tactiboard.model.notation import Face
from web.harness import tray

# White may castle, take en passant, and promote with or without a capture.
BUSY = "r3k3/1P6/8/3pP3/8/8/8/4K2R w K d6 0 1"


def page_text(served, path=""):
    return unescape(served.http.get(path).text)


def label_of(served, name, path=""):
    """What a screen reader says of that cell."""
    found = re.search(rf'data-cell="{name}".*?class="unseen">(.*?)<', page_text(served, path), re.S)
    return found[1]


def moves(served):
    return list(map(str, served.match.moves))


def set_up(serve, board, fen=BUSY, **options):
    served = serve(board=board, size=8, **options)
    assert served.start_game("chess", chess_fen=fen).status_code == 303
    return served


def press(served, *presses):
    for each in presses:
        verb, _, what = each.partition(" ")
        response = served.act(verb, **({"cell": what, "face": what} if what else {}))
        assert response.status_code == 200, (each, response.text)
    return response.json()["said"]


def on_offer(served):
    return [Face.parse(face) for face in tray(served.http.get("").text)]


def marks(served):
    found = re.findall(r'class="cell ([\w -]+)" data-cell="(\w+)"', served.http.get("").text)
    plain = ("empty", "played", "outside", "unused")
    return {name: state for state, name in found if state not in plain}


def touch(served, *cells):
    return press(served, *(f"touch {each}" for each in cells))


def lying(served):
    return served.sim.gestures.hands.lying


def with_bonus(served, bonus):
    tiles = served.match.setup.tiles.copies
    return next(face for face in tiles if face.bonus == bonus)
