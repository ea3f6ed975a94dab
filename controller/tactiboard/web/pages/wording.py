"""The console's words: its own catalogue, behind those of the game and the table."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from tactiboard.games import GAMES, Game
from tactiboard.games.trial import TableReason
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Face
from tactiboard.model.preferences import Language
from tactiboard.output.wording import Wording


def own_catalogue(language: Language) -> Path:
    return Path(__file__).with_name("words") / f"{language}.po"


class Words(Wording):
    """The words of a page. Templates call it as `w(key, blank=value)`."""

    def __init__(self, language: Language, game: str, *further: Path) -> None:
        super().__init__(language, game, own_catalogue(language), *further)

    def __call__(self, key: str, /, **values: object) -> str:
        return self.say(Phrase(key, **values))

    def face(self, game: Game, face: Face) -> str:
        """A tile in words. Where the game does not tell it from others, its piece is enough."""
        piece = game.piece(face)
        return self(f"piece.{piece}") if piece else self.say(face)

    def label(self, phrase: Phrase) -> str:
        """A spoken phrase as an item of a list."""
        return self.sentence(phrase).removesuffix(".")

    def choice(self, phrase: Phrase) -> str:
        """A value of the menu, without the advice on ASK that a tap does not need."""
        first, *rest = self.label(phrase).split(". ")
        return ". ".join([first, *(each for each in rest if self("key.ask") not in each)])

    def option(self, setting: str, value: str) -> str:
        """One choice of a setting. A device that has no words goes by its own name."""
        key = f"language.{value}" if setting == "language" else f"option.{value or 'none'}"
        return value if self(key) == key else self(key)

    def name(self, who: Phrase | str) -> str:
        """What a player is called. A name stays as they wrote it."""
        return who if isinstance(who, str) else self.sentence(who)

    def player(self, seat: int, names: Sequence[str], computers: Sequence[int]) -> str:
        """What the table calls whoever plays at this seat."""
        if seat in computers:
            return self.name(
                Phrase("who.computers" if computers[1:] else "who.computer", seat=seat)
            )
        return self.name(dict(enumerate(names, 1)).get(seat) or Phrase("who.player", seat=seat))

    def duration(self, seconds: float) -> str:
        minutes, seconds = divmod(round(seconds), 60)
        if minutes >= 60:
            return self("duration.hours", hours=minutes // 60, minutes=minutes % 60)
        return self("duration.minutes", minutes=minutes, seconds=seconds)

    def title(self, game: str, variants: Iterable[str]) -> str:
        names = (self(f"game.{game}.variant.{variant}") for variant in sorted(variants))
        return ", ".join([self.sentence(Phrase(f"game.{game}")), *names])

    def about_variant(self, game: str, variant: str) -> str:
        key = f"variant.{variant}"
        return self._of_game(game, f"{key}.about") or self(f"game.{game}.{key}")

    def reason(self, game: str, reason: str) -> str:
        """The short name of a reason for refusal. One that has none goes by its key."""
        if reason in set(TableReason):
            return self(f"refusal.{reason}")
        return self._of_game(game, f"reason.{reason}.short") or reason

    def _of_game(self, game: str, key: str) -> str | None:
        said = self(f"game.{game}.{key}")
        return said if game in GAMES and said != key else None


@lru_cache(maxsize=64)
def words(language: Language, game: str) -> Words:
    return Words(language, game)


class Refused(Exception):
    """A request that cannot be met, with what to tell whoever made it."""

    def __init__(self, key: str, /, status: int = 400, **values: object) -> None:
        self.phrase = Phrase(key, **values)
        self.status = status
