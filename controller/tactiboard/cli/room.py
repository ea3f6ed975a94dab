"""`tactiboard room`: the facilitator's page for several tables, and the broker that they share."""

from contextlib import ExitStack
from pathlib import Path

import click

from tactiboard.cli.joining import needing_extras
from tactiboard.model.addresses import Broker, parse_name
from tactiboard.model.errors import BadInput
from tactiboard.model.preferences import LANGUAGES, Language
from tactiboard.room.membership import Membership
from tactiboard.room.payloads import FACILITATOR
from tactiboard.storage.choices import Choices
from tactiboard.storage.folder import home_folder
from tactiboard.storage.settings import load_settings
from tactiboard.tools.broker.setup import give_to_service, set_up


@click.group(invoke_without_command=True)
@click.option("--broker", metavar="URL", help="As mqtts://host:port or mqtt://host:port.")
@click.option("--room", "name", metavar="NAME", help="Default: main.")
@click.option("--trial", is_flag=True, help="Show simulated tables, on a local Mosquitto.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The page's port.")
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Where the page listens. Default: this computer only. 0.0.0.0 lets phones in.",
)
@click.option("--lang", type=click.Choice(LANGUAGES, case_sensitive=False), help="The language.")
@click.pass_context
def room(
    context: click.Context,
    broker: str | None,
    name: str | None,
    trial: bool,
    port: int | None,
    host: str | None,
    lang: Language | None,
) -> None:
    """Serves one page for all the tables of a room."""
    if context.invoked_subcommand:
        return
    if trial and (broker, name) != (None, None):
        raise BadInput("--trial has a broker and a room of its own")
    settings = load_settings(home := home_folder())
    language = lang or Choices(home, settings.preferences).preferences.language
    url = settings.room.broker if broker is None else broker
    with needing_extras():
        from tactiboard.web.room.server import serve_room
        from tactiboard.web.room.view import room_words
    with ExitStack() as parts:
        if trial:
            from tactiboard.tools.broker.trial import trial_room

            me, home = parts.enter_context(trial_room())
        elif url is None:
            raise BadInput("name the broker with --broker, or see a simulated room with --trial")
        else:
            name = parse_name(settings.room.name if name is None else name)
            me = Membership.with_keys_in(home, Broker.parse(url), name, FACILITATOR)
        say = room_words(language)
        serve_room(
            me, home, language, (host, port), lambda url: click.echo(say("room.ready", url=url))
        )


@room.command()
@click.argument("tables", nargs=-1, required=True)
@click.option("--broker", required=True, metavar="URL", help="As the tables will name it.")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--room", metavar="NAME", help="The only room that they may use. Default: as before, or main."
)
@click.option(
    "--follower",
    "followers",
    multiple=True,
    metavar="NAME",
    help="A program that may read the whole room, players' names included. May be repeated.",
)
def setup(
    tables: tuple[str, ...], broker: str, out: Path, room: str | None, followers: tuple[str, ...]
) -> None:
    """Writes Mosquitto's configuration, and a password for each of the TABLES."""
    address = Broker.parse(broker)
    if not address.tls:
        raise BadInput(
            "{broker} would carry the password in the clear; use mqtts://", broker=address
        )
    room = None if room is None else parse_name(room)
    set_up(out, address, list(map(parse_name, tables)), room, list(map(parse_name, followers)))
    give_to_service(out / "mosquitto")
    click.echo(f"Mosquitto's configuration: {out / 'mosquitto' / 'mosquitto.conf'}")
    click.echo(
        f"Copy the broker-* files in {out / 'keys' / 'NAME'} into the home of the table NAME,"
    )
    click.echo(f"and those of {FACILITATOR} into the home of whoever runs `tactiboard room`.")
