"""Positions and whole games for tests to start from, and what a table has said of them."""

import re
from random import Random

from tactiboard.games import GAMES
from tactiboard.games.moves import legal_variations
from tactiboard.games.position import Setup
from tactiboard.model.notation import Cell, Change, Face, Move
from tactiboard.sim.scripts import making

OPENING = ("c3 PPPP", "e5 XXXX")
OPENING_SCRIPT = "put c3 PPPP\ndone 1\nput e5 XXXX\ndone 2\n"


def position(game, *moves, size=None, players=2, variants=(), missions=None, fen=""):
    game = GAMES[game]
    pile = game.shuffled_cards(0) if missions is None else game.parse_missions(missions)
    now = Setup(
        game, game.tiles, size or game.usual_size, players, frozenset(variants), pile, fen
    ).start()
    for text in moves:
        now = now.after(now.parse(text))
    return now


def random_move(now, random):
    """Bonus tiles come up more often than in a real game, since they are where the trouble is."""
    spare = sorted(now.spare.elements(), key=str)
    drawn = random.choices(spare, [4 if face.bonus else 1 for face in spare], k=min(now.draws, 1))
    moves = now.plain_moves(tuple(drawn))
    covers = [move for move in moves if move.cell in now.board and not move.origin]
    laying = random.choice(covers if covers and random.random() < 0.8 else moves)
    uses = list(legal_variations(now, laying))
    on_stacks = [move for move in uses if move.change.cell in now.beneath]
    return random.choice(random.choice([on_stacks or uses or [laying], [laying, *uses]]))


def random_game(now, seed):
    """The moves from there to the end, as text."""
    random, moves = Random(seed), []
    while not now.over:
        now = now.after(move := random_move(now, random))
        moves.append(str(move))
    return moves


def kinds(table, since=0):
    return [notice.notice for notice in table.notices[since:]]


def notices_of(table, kind, since=0):
    return [notice for notice in table.notices[since:] if notice.notice == kind]


def last(table, kind):
    found = notices_of(table, kind)
    assert found, f"no {kind} among {kinds(table)}"
    return found[-1]


_MAY_HAVE_NO_CUE = ("sides", "draw-offer")  # The turn that follows them has one.


def malformed(notices):
    """Those with no words, cue or listener, or with a bare key or an unfilled gap in the words."""
    return [
        notice
        for notice in notices
        if not (notice.text and notice.to and (notice.cue or notice.notice in _MAY_HAVE_NO_CUE))
        or re.search(r"[a-z]\.[a-zA-Z0-9]|[{}]|None", notice.text)
    ]


def script_of(now, moves, **options):
    """The gestures of each move."""
    for text in moves:
        yield "\n".join(making(now, move := now.parse(text), **options)) + "\n"
        now = now.after(move)


def as_move(notice):
    fields, change = notice.fields, None
    if "removed" in fields:
        change = Change(Cell.parse(fields["removed"]), None)
    elif "turned" in fields:
        change = Change(Cell.parse(fields["turned"]), Face.parse(fields["turned_face"]))
    return Move(Cell.parse(notice.cell), Face.parse(notice.face), change)
