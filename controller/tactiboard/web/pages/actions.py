"""What the buttons of a live page do. Each answer carries words for whoever pressed."""

from starlette.datastructures import QueryParams
from starlette.responses import JSONResponse

from tactiboard.model.errors import BadInput
from tactiboard.model.events import Browse, Key, Press, Select, SendSignal, TakeBack
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.signals import Sign
from tactiboard.web.live.menu import step_for_tap
from tactiboard.web.live.parts import may_answer
from tactiboard.web.pages import forms
from tactiboard.web.pages.handling import Answer, handle
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.client import Client


async def act(client: Client) -> JSONResponse:
    console, form, status = client.console, await client.form(), 200
    try:
        async with console.acting(client.seat):
            answer = await _act(client, form)
    except Refused as refusal:
        answer, status = Answer((refusal.phrase,), is_shown=True), refusal.status
    except BadInput as error:
        answer, status = Answer((Phrase("error.gesture", why=error),), is_shown=True), 400
    if console.hand or console.sensorless_hand:
        console.refresh()
    said = client.words.sentences(answer.said)
    return JSONResponse({"said": said, "shown": answer.is_shown}, status)


async def _act(client: Client, form: QueryParams) -> Answer:
    console, verb = client.console, form.get("do", "")
    if not client.has_valid_key:
        raise Refused("error.withdrawn", 410)
    if not console.now.ready:
        raise Refused("error.not-ready", 409)
    if verb == "take-back" and not client.seat:
        await _take_back(client, form)
    elif verb in (Key.DONE, Key.ASK) and console.hand:
        await console.hand.press(Key(verb), client.seat or _pressing_seat(client, form))
    elif verb in (Key.DONE, Key.ASK) and client.seat:
        console.table.submit(Press(Key(verb), client.seat))
    elif verb == "signal" and client.seat and form.get("sign") in set(Sign):
        console.table.submit(SendSignal(client.seat, Sign(form["sign"])))
    elif verb == Key.MENU and console.hand and not client.seat:
        await console.hand.press(Key.MENU, None)
    elif verb == Key.MENU and client.seat and not console.now.shape.has_sensors:
        if console.pairing.waiting:  # This press would let that device run the table.
            raise Refused("error.answer-at-the-table", 409)
        console.table.submit(Press(Key.MENU))
    elif verb == "answer":
        await _answer(client, form)
    elif verb in ("select", "close"):
        await _use_menu(client, verb, form)
    elif verb in set(Key) and not (client.seat or console.now.shape.senses_cells):
        _press_for_reader(client, Key(verb))
    else:
        return await handle(client, verb, form)
    return Answer()


def _press_for_reader(client: Client, key: Key) -> None:
    """A reader may have no buttons. Only the computer that it is plugged into lets a device in."""
    console = client.console
    if console.pairing.waiting and not client.is_on_this_computer:
        raise Refused("error.answer-at-the-table", 409)
    seat = console.pairing.waiting.seat if console.pairing.waiting else None
    console.table.submit(
        Press(key, None if key is Key.MENU else seat or console.now.picture.acting)
    )


def _pressing_seat(client: Client, form: QueryParams) -> Seat:
    now = client.console.now
    return forms.seat(form, now.shape) if "seat" in form else now.picture.acting


async def _take_back(client: Client, form: QueryParams) -> None:
    """The page says which move it means, so that a double click takes back only one."""
    console, moves = client.console, client.console.now.moves
    if not moves:
        raise Refused("error.no-move", 409)
    if form.get("moves") != str(len(moves)):
        raise Refused("error.moved-on", 409)
    console.table.submit(TakeBack())
    await console.changes.until(lambda: console.now.moves != moves)


async def _use_menu(client: Client, verb: str, form: QueryParams) -> None:
    """Does nothing that a page's DONE and ASK could not, but in one step."""
    console, now = client.console, client.console.now
    step: Browse | Select | None = None
    if now.menu:
        place = now.menu._replace(seat=client.seat or now.menu.seat)
        step = step_for_tap(place, form.get("item", ""), form.get("value", ""))
    if verb == "close" and (now.menu or (now.question and _may_answer(client))):
        step = Browse(client.seat or now.picture.acting, "")
    if not step:
        raise Refused("error.menu-closed", 409)
    if console.hand:
        await console.hand.select(step)
    else:
        console.table.submit(step)


def _may_answer(client: Client) -> bool:
    return may_answer(client.console.now, client.seat, is_simulated=bool(client.console.hand))


async def _answer(client: Client, form: QueryParams) -> None:
    """Presses the buttons that choose one of the moves that the table cannot tell apart."""
    console, now = client.console, client.console.now
    if not now.question:
        raise Refused("error.no-question", 409)
    if not _may_answer(client):
        raise Refused("declined.not-your-turn" if client.seat else "error.no-action", 409)
    if console.pairing.waiting:  # These presses would answer that device.
        raise Refused("error.answer-at-the-table", 409)
    count, seat = len(now.question.moves), now.picture.acting
    place = forms.number(form, "place", range(count), Phrase("field.move"))
    for _ in range((place - now.question.offered) % count):
        console.table.submit(Press(Key.ASK, seat))
    if console.hand:
        await console.hand.press(Key.DONE, seat)
    else:
        console.table.submit(Press(Key.DONE, seat))
        await console.changes.until(lambda: not console.now.question)
