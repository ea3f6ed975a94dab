"""`tactiboard games`: past games."""

import sys
from datetime import datetime
from pathlib import Path

import click
from msgspec.structs import replace

from tactiboard.cli.language import saved_language
from tactiboard.cli.screen import drawing
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.messages import Phrase
from tactiboard.model.preferences import LANGUAGES, Language
from tactiboard.model.texts import Text, joined
from tactiboard.output.translation import translate
from tactiboard.output.wording import wording
from tactiboard.sim.scripts import exported
from tactiboard.storage.archive import Archive
from tactiboard.storage.folder import home_folder
from tactiboard.storage.saved_game import Problem, SavedGame

_DAY = click.DateTime(["%Y-%m-%d"])
_PROBLEMS = {
    Problem.NOT_INSTALLED: Text("its game is not installed"),
    Problem.DAMAGED: Text("it is damaged"),
}
_FEW_MOVES = {0: Text("0 moves"), 1: Text("1 move")}  # In French, zero is singular.
_lang = click.option(
    "--lang", type=click.Choice(LANGUAGES, case_sensitive=False), help="The language."
)


@click.group(invoke_without_command=True)
@_lang
@click.pass_context
def games(context: click.Context, lang: Language | None) -> None:
    """Lists, shows, exports and backs up past games."""
    context.obj = lang
    if not context.invoked_subcommand:
        context.invoke(list_games)


@games.command("list")
@click.option("--from", "first", type=_DAY, metavar="YYYY-MM-DD", help="Played that day or later.")
@click.option("--to", "last", type=_DAY, metavar="YYYY-MM-DD", help="Played that day or earlier.")
@click.option("--last", "count", type=click.IntRange(1), metavar="N", help="Only the newest N.")
@_lang
def list_games(
    first: datetime | None, last: datetime | None, count: int | None, lang: Language | None
) -> None:
    """A line for each game, oldest first."""
    if count and (first or last):
        raise BadInput("--last does not go with --from or --to")
    if first and last and first > last:
        raise BadInput("--from is later than --to")
    archive, saved, language = Archive(home_folder()), None, _language(lang)
    days = (day.date() if day else None for day in (first, last))
    for saved in reversed(archive.newest(count)) if count else archive.stream(*days):
        click.echo(_summary(saved, language))
    if not saved:
        none = Text("No games in {path} yet.", path=archive.path)
        if first or last:
            none = Text("No games in {path} on those days.", path=archive.path)
        click.echo(translate(none, language))


@games.command()
@click.argument("number", type=int)
@click.option("--no-drawing", is_flag=True, help="Never draw the board, for a screen reader.")
@_lang
def show(number: int, no_drawing: bool, lang: Language | None) -> None:
    """One game, move by move. It names no mission that was not completed."""
    saved = Archive(home_folder()).game(number)
    match, language = saved.match(), _language(lang)
    click.echo(_summary(saved, language))
    for count, move in enumerate(match.moves, 1):
        before, after = match.positions[count - 1 : count + 1]
        missions = (
            Text("; seat {seat} completes {mission}", seat=seat, mission=card)
            for seat, card, _ in after.completed
        )
        parts = [
            Text("{count}. Seat {seat}: {move}", count=count, seat=before.mover, move=move),
            *missions,
        ]
        click.echo("".join(translate(part, language) for part in parts))
    refusals = ", ".join(
        f"{_reason(reason, saved, language)} {times}"
        for reason, times in saved.refusals.most_common()
    )
    counts = Text(
        "Trials: {trials}. Refused: {refusals}. Hints: {hints}.",
        trials=saved.trials,
        refusals=refusals or Text("none"),
        hints=saved.hints,
    )
    click.echo(translate(counts, language))
    if not no_drawing and sys.stdout.isatty():
        click.echo(drawing(match.position))


@games.command()
@click.argument("number", type=int)
@click.option("--format", "name", metavar="pgn|pdn", help="The game's own format for records.")
def export(number: int, name: str | None) -> None:
    """One game as a script for `tactiboard simulate`. An unfinished one has no missions."""
    saved = Archive(home_folder()).game(number)
    match = saved.match()
    if name is not None:
        game = match.setup.game
        if not (write := game.records.get(name.strip().lower())):
            raise unknown("{game} record format", name, game.records, game=game.name)
        # Always UTF-8, since a name may have letters that the terminal's encoding lacks.
        click.echo(write(match.transcript(saved.started)).encode())
        return
    record = replace(saved.without_secrets(), partnership=None)
    click.echo("\n".join([f"# {_summary(saved, 'en')}", *exported(record, saved.board)]))


@games.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copies all the games to a new FILE, even while the table is playing."""
    Archive(home_folder()).back_up(file)


def _language(given: Language | None) -> Language:
    """--lang may come before or after the subcommand."""
    return given or click.get_current_context().obj or saved_language()


def _reason(reason: str, saved: SavedGame, language: Language) -> str:
    """In English it is the name that notices have, which programs may rely on."""
    key = f"reason.{reason}.short"
    said = wording(language, saved.record.game).say(Phrase(key))
    return reason if language == "en" or said == key else said.lower()


def _summary(saved: SavedGame, language: Language) -> str:
    record = saved.record
    result = Text("won by seat {seat}", seat=saved.winner) if saved.winner else Text("a draw")
    if record.players == 1 and not saved.winner:
        result = Text("not solved")
    resigners = record.ending.by if record.ending else ()
    facts = [
        " ".join([record.game, *record.variants]),
        *([Text("simulated")] if saved.simulated else []),
        Text("1 player") if record.players == 1 else Text("{count} players", count=record.players),
        _FEW_MOVES.get(len(record.moves)) or Text("{count} moves", count=len(record.moves)),
        result if saved.over else Text("unfinished"),
        *(Text("seat {seat} resigned", seat=seat) for seat in resigners),
    ]
    if saved.problem:
        facts = [*facts[: bool(record.game)], _PROBLEMS[saved.problem]]
    when = f"{saved.started:%Y-%m-%d %H:%M}"
    line = Text(
        "Game {number}, {when}: {facts}.", number=saved.number, when=when, facts=joined(", ", facts)
    )
    return translate(line, language)
