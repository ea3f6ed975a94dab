"""`tactiboard keypads`: what is plugged in, and how the settings can name it."""

import os
from contextlib import closing, suppress

import click

from tactiboard.cli.language import saved_language
from tactiboard.model.texts import Text
from tactiboard.output.translation import translate
from tactiboard.runtime.controls.finder import device_opener, device_paths

_KINDS = {
    "keypad": Text("a keypad"),
    "gamepad": Text("a gamepad with no rumble"),
    "keyboard": Text("a keyboard, or a keypad that passes for one. It gets a seat only if named"),
}
_CLOSED = Text(
    "Some devices are closed to this user. To open them, run `sudo usermod -aG input $USER` and "
    "log in again."
)


@click.command()
def keypads() -> None:
    """Lists the keypads and gamepads, each with the line that gives it a seat in the settings."""
    open_device, paths = device_opener(), device_paths()
    lines: list[str] = []
    for path in paths:
        with suppress(OSError), closing(open_device(path)) as device:
            if device.kind:
                kind = (
                    Text("a gamepad with rumble") if device.offers_rumble else _KINDS[device.kind]
                )
                setting = "gamepad" if device.kind == "gamepad" else "keypad"
                lines.append(Text("{name}: {kind}.", name=device.name, kind=kind))
                lines.append(f'  {setting} = "{device.identity}"')
    lines = lines or [Text("No keypad or gamepad was found.")]
    if not all(os.access(path, os.R_OK | os.W_OK) for path in paths):
        lines.append(_CLOSED)
    language = saved_language()
    for line in lines:
        click.echo(translate(line, language))
