"""The `tactiboard` command. Each subcommand is the function of its name in a module here."""

import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from types import FrameType

import click

from tactiboard.model.errors import BadInput, Failure

_COMMANDS = (
    "play",
    "simulate",
    "demo",
    "replay",
    "games",
    "room",
    "calibrate",
    "doctor",
    "keypads",
    "tiles",
    "parts",
    "firmware",
    "install",
)


class _Terminated(KeyboardInterrupt):
    """A signal has asked the program to end. Python may swallow other exceptions as it imports."""

    was_raised = False  # The doctor catches it, as it does Ctrl-C, to say what it has found.


class _LazyGroup(click.Group):
    """Imports only the command that runs: a Raspberry Pi is slow to start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        with suppress(_Terminated):  # Or click would print the new line that follows a Ctrl-C.
            return super().invoke(ctx)
        return 0


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tactiboard")
def tactiboard() -> None:
    """A referee for tactile board games. With no board at hand, try `tactiboard demo`."""


def _stop(number: int, frame: FrameType | None) -> None:
    # Unwinding the stack is what switches the motors and the buzzer off.
    _Terminated.was_raised = True
    raise _Terminated


def _complain(error: Exception, arguments: list[str]) -> None:
    # Imported late, so that a command that succeeds does not wait for it.
    from tactiboard.cli.language import language_of
    from tactiboard.output.translation import translate

    language = language_of(arguments)
    if not isinstance(error, click.ClickException):
        click.echo(f"tactiboard: {translate(error, language)}", err=True)
    elif language == "en":
        error.show()
    else:
        from tactiboard.cli.usage import show_in

        show_in(language, tactiboard, arguments)


def run(arguments: list[str]) -> int:
    """Runs a command line and returns its exit status."""
    try:
        return tactiboard.main(arguments, "tactiboard", standalone_mode=False) or 0
    except click.ClickException as error:
        _complain(error, arguments)
        return error.exit_code
    except (click.Abort, _Terminated):
        return 0
    except (Failure, OSError) as error:
        _complain(error, arguments)
        return 2 if isinstance(error, BadInput) else 1
    except Exception as error:
        if os.environ.get("TACTIBOARD_DEBUG"):
            raise
        advice = "TACTIBOARD_DEBUG=1 shows where"
        from tactiboard.games import GAMES

        cause = GAMES.blame(error) or f"internal error: {error!r}"
        click.echo(f"tactiboard: {cause} ({advice})", err=True)
        return 1


def main() -> None:
    # The simulator's arrays are too small for threads to help, and each costs memory and time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _stop)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal with no accents must stop no game.
    status = run(sys.argv[1:])
    sys.exit(0 if _Terminated.was_raised else status)
