"""What a page does with tiles and pieces: by the simulator's hand, or by telling a real table."""

import re
from typing import TYPE_CHECKING, NamedTuple

from starlette.datastructures import QueryParams

from tactiboard.model.entries import Entry
from tactiboard.model.events import ChooseCell, Digits, Key, Press, Typed
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import AnyMove, Cell, Face, Move, Seat
from tactiboard.web.live.grid import misread_cells
from tactiboard.web.live.picture import Picture
from tactiboard.web.live.sensorless import SensorlessHand, typed
from tactiboard.web.pages import typed_move
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.client import Client

if TYPE_CHECKING:
    from tactiboard.web.simulator.hand import Hand


class Answer(NamedTuple):
    """Words for whoever pressed. Those about what the page draws are only for a screen reader."""

    said: tuple[Phrase, ...] = ()
    is_shown: bool = False


async def handle(client: Client, verb: str, form: QueryParams) -> Answer:
    console = client.console
    if verb == "type":
        return await _type(client, form.get("move", "").strip())
    if verb == "touch" and console.now.picture.is_taken_on_trust(_cell(client, form)):
        return Answer((Phrase("hand.on-trust", cell=_cell(client, form)),), is_shown=True)
    if console.hand:
        return await _by_hand(client, console.hand, verb, form)
    seat = _teller(client)
    if verb == "confirm":
        console.table.submit(ChooseCell(None))
    elif console.sensorless_hand:
        return _point_out(client, console.sensorless_hand, seat, verb, form)
    elif verb == "touch":
        console.table.submit(ChooseCell(str(_cell(client, form))))
    else:
        raise Refused("error.no-action")
    return Answer()


def _teller(client: Client) -> Seat:
    """The seat for which this page tells a real table what no sensor can."""
    now = client.console.now.picture
    if now.shape.senses_cells:
        raise Refused("error.no-action")
    if client.seat and client.seat not in now.hands:
        raise Refused("declined.not-your-turn", 409)
    return client.seat or now.acting


def _cell(client: Client, form: QueryParams) -> Cell:
    return Cell.parse(form.get("cell", ""), client.console.now.shape.size)


def _point_out(
    client: Client, hand: SensorlessHand, seat: Seat, verb: str, form: QueryParams
) -> Answer:
    now = client.console.now
    match verb:
        case "pick":
            hand.pick(now, seat, Face.parse(form.get("face", "")))
        case "turn":
            hand.turn(now, seat)
        case "touch":
            hand.touch(now, seat, _cell(client, form))
        case _:
            raise Refused("error.no-action")
    return _holding(client, hand.held(now))


async def _by_hand(client: Client, hand: "Hand", verb: str, form: QueryParams) -> Answer:
    console = client.console
    earlier, before = console.now.picture, hand.held(console.now)
    match verb:
        case "pick":
            hand.pick(Face.parse(form.get("face", "")))
        case "draw":
            hand.draw()
        case "put-down":
            hand.put_down()
        case "turn":
            await hand.turn(_cell(client, form) if "cell" in form else None)
            if steps := [said for cell in earlier.board if (said := _step(client, earlier, cell))]:
                return Answer(steps[0])
        case "touch":
            await hand.touch(cell := _cell(client, form))
            return _touched(client, hand, earlier, cell)
        case "pad":
            await hand.show_to_pad()
            return Answer()
        case "tidy":
            await hand.tidy()
        case "computer":
            return Answer(tuple(filter(None, [await hand.play_for_computer()])))
        case _:
            raise Refused("error.no-action")
    if held := hand.held(console.now):
        return _holding(client, held)
    return Answer((Phrase("hand.nothing"),) if before else ())


def _touched(client: Client, hand: "Hand", earlier: Picture, cell: Cell) -> Answer:
    """The table itself answers a tile that is laid."""
    now = client.console.now
    if cell in misread_cells(now.picture):
        raise Refused("hand.misread" if hand.has_pad else "hand.misnamed", 409, cell=cell)
    if not (held := hand.held(now)):
        return Answer(_step(client, earlier, cell))
    said = _holding(client, held).said
    if held == earlier.board.get(cell) and cell != now.picture.lifted:
        return Answer((Phrase("hand.lifted", cell=cell), *said), is_shown=True)
    return Answer(said)


def _holding(client: Client, held: Face | None) -> Answer:
    now = client.console.now
    if not held:
        return Answer()
    seen = client.words.face(now.picture.game, held.turned(-now.quarters[client.seat]))
    return Answer((Phrase("hand.holds", face=seen),))


def _step(client: Client, earlier: Picture, cell: Cell) -> tuple[Phrase, ...]:
    """Words for a flip or a removal, which the table passes over in silence."""
    now = client.console.now.picture
    before, after = earlier.lying.get(cell), now.lying.get(cell)
    if after and after == now.other_side(before):
        made = Phrase("hand.flipped", cell=cell, face=client.words.face(now.game, after))
    elif cell in earlier.lying and cell not in now.lying:
        made = Phrase("hand.taken-off", cell=cell)
    else:
        return ()
    return made, *now.still_to_do


async def _type(client: Client, text: str) -> Answer:
    """Puts a typed move on trial. DONE plays it."""
    console, now = client.console, client.console.now
    picture, hand = now.picture, console.hand
    seat = picture.acting if hand else _teller(client)
    if now.question:
        raise Refused("typed.question", 409)
    if not now.shape.senses_cells and re.fullmatch("[0-9]{3,12}", text):
        console.table.submit(Typed(seat, Digits(text)))
        return Answer()
    entry, move = typed_move.read(text, picture, client.words)
    is_a_turn = picture.judges and not (picture.is_over or picture.step or now.is_computers_turn)
    if entry == Entry(entry.cell) and not (move and is_a_turn):
        return await handle(client, "touch", QueryParams(cell=str(entry.cell)))
    if hand and now.shape.senses_cells:
        if not is_a_turn:
            raise Refused("typed.not-now", 409)
        await hand.try_out(entry, move)
    else:
        console.table.submit(typed(now, seat, entry))
        if isinstance(move, Move) and (change := move.change):
            turns = picture.board[change.cell].quarters_to(change.face) if change.face else 1
            console.table.submit(ChooseCell(str(change.cell), turns))
    if move and is_a_turn and not picture.is_practice:
        await _offer_first(client, seat, move)
    return Answer()


async def _offer_first(client: Client, seat: Seat, move: AnyMove) -> None:
    """Where the table takes that move for several, it steps to it, so that DONE plays no other."""
    console = client.console
    ends = [(each.origin, each.cell) for each in console.now.picture.piece_moves]
    if ends.count((move.origin, move.cell)) < 2 or console.now.shape.has_hall_cells:
        return
    await console.changes.until(lambda: move in console.now.picture.rivals)
    rivals = console.now.picture.rivals
    if move in rivals and rivals[1:] and not console.pairing.waiting:
        for key in (Key.DONE, *[Key.ASK] * rivals.index(move)):
            console.table.submit(Press(key, seat))
