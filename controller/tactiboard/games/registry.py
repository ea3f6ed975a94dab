"""Finds the installed games, through the entry point group `tactiboard.games`."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import nullcontext, redirect_stdout
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from traceback import walk_tb

from tactiboard.games.checks import faults_of_game
from tactiboard.games.game import Game
from tactiboard.model.errors import BadInput, Failure, unknown
from tactiboard.model.texts import Text

GROUP = "tactiboard.games"


class Registry(Mapping[str, Game]):
    """The games that work, by name, in the order of the menu.

    A game is imported when it is first asked for. One that fails is left out, and `problems`
    says why.
    """

    def __init__(self) -> None:
        self._loaded: dict[str, Game] = {}
        self._failures: dict[str, str] = {}
        self._optional: set[str] = set()  # Those whose extra is not installed, which is no fault.

    def __getitem__(self, name: str) -> Game:
        if name not in self._loaded and name not in self._failures:
            entry = self._entries[name][0]
            try:
                self._loaded[name] = _load(entry)
            except (Exception, SystemExit) as error:
                cause = error if isinstance(error, Failure) else self.explain(name, error)
                if isinstance(error, ModuleNotFoundError) and entry.extras:
                    self._optional.add(name)
                    cause = Text(
                        'in the project\'s folder, run: pip install ".[{extra}]"',
                        extra=entry.extras[0],
                    )
                self._failures[name] = Text(
                    "{game} cannot be played: {cause}", game=_describe(entry), cause=cause
                )
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        def place(name: str) -> tuple[bool, int, str]:
            return not _is_built_in(self._entries[name][0]), self[name].menu_place, name

        return iter(sorted((name for name in self._entries if name in self), key=place))

    def __len__(self) -> int:
        return sum(name in self for name in self._entries)

    def names(self) -> list[str]:
        """In alphabetical order. Only the plug-ins are loaded for this, to see that they work."""
        entries = self._entries.items()
        return sorted(name for name, (entry, *_) in entries if _is_built_in(entry) or name in self)

    def require(self, name: str) -> Game:
        """Raises BadInput, with the cause, unless the game is installed and works."""
        if name in self:
            return self[name]
        if not self._entries:
            raise BadInput("no game is installed; install tactiboard again with pip")
        for spelt in self._entries:
            if spelt.lower() == name and spelt not in self:
                raise BadInput(self._failures[spelt])
        raise unknown("game", name, self)

    def problems(self) -> list[str]:
        """A message for each plug-in that is installed and cannot be played."""
        failed = [
            self._failures[name]
            for name in self._entries
            if name not in self and name not in self._optional
        ]
        hidden = [entry for entries in self._entries.values() for entry in entries[1:]]
        return failed + [
            Text("{game} is left out: its name is taken", game=_describe(entry)) for entry in hidden
        ]

    def blame(self, error: BaseException) -> str | None:
        """Names the plug-in whose code has raised, if one has."""
        for name, (entry, *_) in self._entries.items():
            if not _is_built_in(entry) and _place_in(entry, error):
                return f"{_describe(entry)} has failed: {self.explain(name, error)}"
        return None

    def explain(self, name: str, error: BaseException) -> str:
        """An exception in one line, with the last place in that game's package that it passed."""
        return f"{_place_in(self._entries[name][0], error)}{type(error).__name__}: {error}"

    @cached_property
    def _entries(self) -> dict[str, list[EntryPoint]]:
        """Where several packages claim a name, the one that gets it comes first."""
        found: dict[str, list[EntryPoint]] = {}
        for entry in sorted(
            entry_points(group=GROUP), key=lambda e: (not _is_built_in(e), e.value)
        ):
            found.setdefault(entry.name, []).append(entry)
        return found


def _is_built_in(entry: EntryPoint) -> bool:
    return entry.value.startswith(f"{__package__}.")


def _describe(entry: EntryPoint) -> str:
    package = entry.dist.name if entry.dist else entry.value
    return Text("the game {game!r} of the package {package}", game=entry.name, package=package)


def _place_in(entry: EntryPoint, error: BaseException) -> str:
    package, place = entry.module.partition(".")[0], ""
    for frame, line in walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").partition(".")[0] == package:
            place = f"{frame.f_code.co_filename}, line {line}: "
    return place


def _load(entry: EntryPoint) -> Game:
    # With `--json`, standard output is for notices alone.
    with nullcontext() if _is_built_in(entry) else redirect_stdout(sys.stderr):
        game = entry.load()
    if not isinstance(game, Game):
        raise BadInput(
            "{entry} is not a Game; an entry point names one as module:NAME", entry=entry.value
        )
    if game.name != entry.name:
        raise BadInput(
            "it calls itself {name!r}, and its entry point must have that name", name=game.name
        )
    for name in (game.name, *game.variants):
        if not re.fullmatch("[a-z][a-z0-9-]*", name):
            raise BadInput("{name!r} is not a name of small letters, digits and hyphens", name=name)
    # The tests check the built-in games, which saves time at every start.
    if not _is_built_in(entry) and (fault := next(faults_of_game(game), None)):
        raise BadInput(fault)
    return game


GAMES = Registry()


def game_named(name: str) -> Game:
    """The game that a user means by this name. Raises BadInput, with the cause, if none."""
    return GAMES.require(name.strip().lower())
