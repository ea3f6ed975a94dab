"""Tells a beginner which side is theirs, going by the rules of any game."""

from dataclasses import replace

from tactiboard.core.referee.announcer import Announcer
from tactiboard.games.position import Setup
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Face, Seat


def piles(setup: Setup, seat: Seat) -> tuple[set[Face], set[Face]]:
    """The tiles that only this seat may play, and those that only the others may."""
    game, start, sides = setup.game, setup.start(), setup.seats
    if game.pieces:
        held = {s: {f for f in setup.tiles.faces if game.side_of(f) == s} for s in sides}
    else:
        held = {s: set(replace(start, mover=s).tray()) for s in sides}
    own = held.pop(setup.side_of(seat)) if seat in setup.seats else set()
    others = set[Face]().union(*held.values())
    own, others = own - others, others - own
    return (own, others) if own and others else (set(), set())


def telling_mark(setup: Setup, pile: set[Face]) -> str | None:
    """The mark that every tile of the pile has, and no other tile."""
    designs = {face.design for face in setup.tiles.faces}
    telling = (m for m in setup.game.marks if pile == {d for d in designs if m in d.marks})
    return next(telling, None) if pile else None


def described(announcer: Announcer, pile: set[Face], whose: str) -> Phrase:
    """`whose` is `own` or `other`."""
    if mark := telling_mark(announcer.match.setup, pile):
        return Phrase(f"intro.{whose}.mark", mark=Phrase(f"mark.{mark}.some"))
    example = announcer.described(min(pile, key=str))
    return Phrase(f"intro.{whose}.example", face=example, facing=announcer.facing)


def introduction(announcer: Announcer, seat: Seat) -> list[Phrase]:
    """Who they are, which tiles are theirs, and what they must do for the computer."""
    match = announcer.match
    if not match.computers:
        return []
    setup, said = match.setup, [Phrase("intro.seat", seat=seat)]
    if setup.game.sides:
        side = setup.game.phrase(setup.game.sides[setup.side_of(seat) - 1])
        said.append(Phrase("intro.side", side=side))
    elif own := piles(setup, seat)[0]:
        said.append(described(announcer, own, "own"))
    start = match.positions[0]
    hands = Phrase("intro.computer.lay" if start.tray() else "intro.computer.move")
    drawing = [Phrase("intro.draw"), Phrase("intro.draw.computer")] if start.draws else []
    return [*said, Phrase("intro.computer"), hands, *drawing]
