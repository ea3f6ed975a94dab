"""A letter for each piece, for a braille row, the terminal and a printed carrier."""

from collections.abc import Mapping
from functools import cache
from string import ascii_lowercase

from tactiboard.games import Game
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Face, Shade
from tactiboard.model.preferences import Language
from tactiboard.output.wording import wording


@cache
def piece_signs(language: Language, game: Game) -> Mapping[Face, str]:
    """As in FEN, a light piece has a capital and a dark one a small letter. No two are alike.

    They are the game's phrases `sign.PIECE`. A piece that has none gets a letter of its name.
    """
    words, signs = wording(language, game.name), dict[Face, str]()
    faces = [Face(str(piece)) for piece in game.pieces]
    kinds = {face: face.marks.rpartition("-")[2] for face in faces}
    for face in faces:
        given = words.say(Phrase(f"sign.{face}"))
        is_dark = game.shade(face) is Shade.DARK if game.shade(face) else game.side_of(face) > 1
        name = kinds[face] if len(set(kinds.values())) > 1 else face.marks  # Else by its colour.
        own = [each for each in name if each.isalpha()]
        letters = [each if is_dark else each.upper() for each in (*own, *ascii_lowercase)]
        choices = [given] * (len(given) == 1) + letters
        signs[face] = next((each for each in choices if each not in signs.values()), "?")
    return signs
