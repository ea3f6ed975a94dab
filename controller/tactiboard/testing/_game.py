"""The test kit for a game."""

import re
from collections.abc import Iterator
from itertools import cycle
from random import Random

from tactiboard.boards.kinds import HALL, kind_for
from tactiboard.games import GAMES, Face, Game, Setup, game_named
from tactiboard.games.artwork import INKS, relief
from tactiboard.games.match import Match
from tactiboard.games.moves import mistake
from tactiboard.games.options import fits_on, variant_sets
from tactiboard.games.relief import REACH_MM
from tactiboard.model.errors import BadInput
from tactiboard.model.preferences import LANGUAGES
from tactiboard.testing._game_rules import faults_of_rules
from tactiboard.testing._game_words import faults_of_words
from tactiboard.testing._tables import Tables

_MOST_REASONS = 9  # The motor numbers them, and 10 is the table's own.
_MISTAKES_EVERY = 8  # Moves.
_MOST_AT_THE_TABLE = 80  # Moves. A random game may have hundreds, and simulated hands are slow.
_PHRASE_KEY = re.compile(r"\b[A-Za-z]{2,}\.[A-Za-z][\w-]*")


def check_game(name: str, *, seed: int = 0) -> None:
    """Checks an installed game: its notation, words, relief, rules and computer player.

    Raises AssertionError, with a line for each fault.
    """
    try:
        game = game_named(name)
    except BadInput as error:
        raise AssertionError(str(error)) from None
    faults = [*_faults_of_notation(game), *faults_of_words(game), *_faults_of_relief(game)]
    lines = {fault: fault for fault in faults}  # A fault that comes up again keeps its first line.
    random, crash = Random(seed), None
    for setup, language in _games_to_play(game, seed):
        match = None
        try:
            match = Match(setup)
            fault = next(faults_of_rules(match, random), None)
            if language and not (fault or lines):
                fault = next(_faults_at_the_table(match, language), None)
        except Exception as error:
            fault, crash = GAMES.explain(game.name, error), crash or error
        if fault:
            lines.setdefault(fault, f"{fault} ({_how_to_repeat(setup, match)})")
    if lines:
        raise AssertionError("\n- ".join([f"{game.name} has faults:", *lines.values()])) from crash


def _games_to_play(game: Game, seed: int) -> Iterator[tuple[Setup, str | None]]:
    """Every set of variants, number of players and board size, though not every mix of those.

    A game that comes with a language is also played on the simulated board, in that language.
    """

    def setup(size: int, players: int, variants: tuple[str, ...]) -> Setup:
        pile = game.shuffled_cards(seed)
        return Setup(game, game.tiles, size, players, frozenset(variants), pile)

    sets, usual_size = variant_sets(game), kind_for(game.usual_size).size_for(game.usual_size)
    plain, every = sets[0], sets[-1]
    sets += [every] * (max(len(game.players), len(LANGUAGES)) - len(sets))
    languages = {0: LANGUAGES[0], len(sets) - 1: LANGUAGES[1]}
    for number, (variants, players) in enumerate(zip(sets, cycle(game.players))):
        yield setup(usual_size, players, variants), languages.get(number)
    for size in (size for size in HALL.sizes if size != usual_size and fits_on(game, size)):
        for variants in dict.fromkeys([plain, every]):
            yield setup(size, game.players[0], variants), None


def _how_to_repeat(setup: Setup, match: Match | None) -> str:
    options = f"--size {setup.size} --players {setup.players}"
    options += "".join(f" --variant {variant}" for variant in sorted(setup.variants))
    if match and match.moves:
        return f"with {options}, after {', '.join(map(str, match.moves))}"
    return f"with {options}, at the start"


def _faults_of_notation(game: Game) -> Iterator[str]:
    for piece in game.pieces:
        if not re.fullmatch("[a-z]+(-[a-z]+)+", piece):
            yield f"the piece {str(piece)!r} is not small words joined by hyphens, as in white-pawn"
    are_letters = re.fullmatch("[A-Z]+", game.marks) and len(set(game.marks)) == len(game.marks)
    if not (game.pieces or are_letters):
        yield f"the marks {game.marks!r} are not different capital letters"
    if len(list(game.reasons)) > _MOST_REASONS:
        yield f"there are more than {_MOST_REASONS} reasons for refusal"
    for card in game.cards:
        if not re.fullmatch(r"\w+(-\w+)*", card.name):
            yield f"the mission {card.name!r} is not words joined by hyphens"
        if len(card.traits) != len(game.cards[0].traits):
            yield f"the missions {card} and {game.cards[0]} have not as many traits"


def _faults_of_relief(game: Game) -> Iterator[str]:
    felt: dict[object, Face] = {}
    for face in game.tiles.faces:
        ground, patches, letters = relief(game.name, face)
        if strange := {ground, *(patch.ink for patch in patches)} - INKS.keys():
            yield f"there is no ink {min(strange)!r}; choose from {', '.join(INKS)}"
        points = (xy for patch in patches for line in patch.outlines + patch.studs for xy in line)
        if any(max(map(abs, point)) > REACH_MM for point in points):
            yield f"the relief of {face.design} goes beyond the tile's top"
        shapes = frozenset((patch.outlines, patch.studs) for patch in patches)
        if (twin := felt.setdefault((shapes, letters), face)) != face:
            yield f"{twin} and {face} feel the same"


def _faults_at_the_table(match: Match, language: str) -> Iterator[str]:
    """Makes the same moves with simulated hands, and a mistake before some of them."""
    setup = match.setup
    with Tables() as tables:
        table = tables(
            setup.game.name,
            players=setup.players,
            variants=sorted(setup.variants),
            missions=[str(card) for card in setup.pile] or None,
            lang=language,
        )
        moves = match.moves[:_MOST_AT_THE_TABLE]
        for number, (position, move) in enumerate(zip(match.positions, moves, strict=False)):
            try:
                if number % _MISTAKES_EVERY < 2 and (wrong := mistake(position, move)):
                    table._try(wrong)
                table.play(str(move))
            except KeyError as error:
                yield f"a phrase has the blank {error}, and is given no value for it"
        winners = [notice.winner for notice in table.notices if notice.notice == "over"]
        if moves == match.moves and winners != [match.position.winner]:
            yield f"the table announces the winners {winners}, not {match.position.winner}"
        for notice in table.notices:
            if key := _PHRASE_KEY.search(notice.text):
                yield f"the table says {key[0]!r}, which is a key with no words"
