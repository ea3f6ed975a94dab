"""Putting another game on the table: a new one, or a stored one that goes on."""

from starlette.datastructures import QueryParams
from starlette.responses import Response

from tactiboard.model.events import Command
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.client import Client
from tactiboard.web.server.console import Console


def confirmation(client: Client, form: QueryParams) -> Response | None:
    """The page that asks before a game is broken off, unless that is already agreed.

    A page's form has the field `leave`, and a program's does not. A yes names the game that it is
    for, so that the same form, sent again after Back, cannot end the next game.
    """
    console = client.console
    this_game = f"{console.run}-{console.now.game_serial}"
    if not console.now.under_way or form.get("leave", this_game) == this_game:
        return None
    fields = [(name, value) for name, value in form.multi_items() if name != "leave"]
    return client.page("confirm", fields=[*fields, ("leave", this_game)])


async def switch_game(console: Console, *commands: Command) -> None:
    """On a simulated board, it also changes the tiles."""
    if not console.now.ready:
        raise Refused("error.not-ready", 409)
    if console.hand:
        await console.hand.sweep()
    game_serial = console.now.game_serial  # Clearing a finished game may have begun another.
    for command in commands:
        console.table.submit(command)
    if not await console.changes.until(lambda: console.now.game_serial != game_serial):
        raise Refused("error.no-answer", 503)
    if console.hand:
        await console.hand.set_up()
