"""The dialogue of `tactiboard tiles enter`: a line in, and a few sentences out."""

import re
import unicodedata
from collections.abc import Sequence

from tactiboard.games import Game
from tactiboard.model.errors import BadInput
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Face
from tactiboard.model.texts import Text
from tactiboard.model.tiles.files import MOST_TILES
from tactiboard.output.wording import Wording
from tactiboard.storage.box import Box


class Entering:
    """Every change is on the disk before it is said back."""

    def __init__(self, box: Box, faces: Sequence[Face], words: Wording, *, is_piped: bool) -> None:
        self.faces = list(faces)
        self.is_finished = False
        self._box, self._game, self._words = box, box.game, words
        self._is_piped = is_piped
        self._usual_count = len(self._game.tiles.tiles)
        # A list that is piped in a second time would otherwise double the set.
        self._full_at = len(faces) if is_piped and self.seems_whole else None

    @property
    def seems_whole(self) -> bool:
        return len(self.faces) >= self._usual_count

    def welcome(self) -> list[str]:
        return [*self._help(), *([self._count()] if self.faces else [])]

    def take(self, line: str) -> list[str]:
        """Raises BadInput, with nothing changed, for a line that makes no sense."""
        text = unicodedata.normalize("NFKC", line).partition("#")[0]
        text = re.sub("[\u200b\ufeff\x1a]", "", text).strip()
        match text.lower():
            case "" if not self._is_piped:
                return [self._count(), Text("Type a tile, or 0 to finish.")]
            case "" | "face":  # That is the heading of a tile file.
                return []
            case "+":
                return self.welcome()
            case "/":
                return [*map(self._tile, range(len(self.faces))), self._count()]
            case "0":
                return self.finish()
            case "." | "," | "-":  # A French keypad has a comma for the point.
                return self._take_out(len(self.faces) - 1)
        if text.startswith("-"):
            return self._take_out(self._index_of(self._face(text[1:].strip())))
        return self._add(self._face(text))

    def finish(self) -> list[str]:
        """Raises BadInput if the game cannot be played with these tiles."""
        if not self.faces:
            raise BadInput("no tile has been entered")
        try:
            self._box.keep(self.faces)
        except BadInput as error:
            raise BadInput(
                "{cause}; the tiles so far are kept, and you can add to them", cause=error
            ) from None
        self.is_finished = True
        return [self._count(), Text("The set is ready for play.")]

    def pause(self) -> list[str]:
        if not self._box.draft.exists():
            return []
        return [self._count(), Text("They are kept. Run the same command to go on.")]

    def _add(self, face: Face) -> list[str]:
        if len(self.faces) >= MOST_TILES:
            raise BadInput("a set has at most {most} tiles", most=MOST_TILES)
        if len(self.faces) == self._full_at:
            raise BadInput(
                "{count} tiles are entered already; --new begins another set", count=self._full_at
            )
        self._game.require_face(face)
        self._game.tiles.require_front(face)
        self._change([*self.faces, face])
        said: list[str] = [self._tile(len(self.faces) - 1)]
        if (copies := sum(each.design == face.design for each in self.faces)) > 1:
            said.append(Text("That makes {count} like it.", count=copies))
        if len(self.faces) == self._usual_count:
            said.append(Text("The usual set has no more. Type 0 to finish."))
        return said

    def _take_out(self, index: int) -> list[str]:
        if not self.faces:
            raise BadInput("no tile has been entered")
        face = self._words.say(self.faces[index])
        self._change(self.faces[:index] + self.faces[index + 1 :])
        return [Text("Taken back: {face}.", face=face), self._count()]

    def _change(self, faces: list[Face]) -> None:
        self._box.note(faces)
        self.faces, self.is_finished = faces, False

    def _index_of(self, face: Face) -> int:
        alike = [index for index, each in enumerate(self.faces) if each.design == face.design]
        if not alike:
            raise BadInput("the tile set has no tile {face}, whichever way round", face=face)
        return alike[-1]

    def _face(self, text: str) -> Face:
        if re.search("[A-Za-z]", text):
            return Face.parse(text)
        game = self._game
        has_two_digits = max(len(game.marks), len(list(game.pieces))) > 9
        numbers = text.split() if has_two_digits else re.findall("[0-9]", text)
        is_numbers = re.fullmatch(r"[0-9\s]+", text)
        if is_numbers and (face := game.face_numbered([int(number[:9]) for number in numbers])):
            return face
        raise BadInput(
            "{text!r} is not a tile. {form} {marks}",
            text=text[:20],
            form=self._form(),
            marks=self._legend(_marks(game), 0),
        )

    def _tile(self, index: int) -> Text:
        face = self._words.say(self.faces[index])
        return Text("Tile {number}: {face}.", number=index + 1, face=face)

    def _count(self) -> Text:
        count, usual = len(self.faces), self._usual_count
        if count == usual:
            return Text("Tiles: {count}.", count=count)
        return Text("Tiles: {count}. The usual set has {usual}.", count=count, usual=usual)

    def _help(self) -> list[str]:
        game = self._game
        said = [self._form(), self._legend(_marks(game), 0)]
        if game.bonuses:
            bonuses = [Face(game.marks[0] * 4, bonus) for bonus in game.bonuses]
            said.append(
                Text("Add a fifth number for a bonus. {marks}", marks=self._legend(bonuses, -1))
            )
        keys = Text(
            "A point takes the last tile back, a slash lists them all, and plus repeats this. "
            "Type 0 to finish."
        )
        return [*said, keys]

    def _form(self) -> Text:
        if self._game.pieces:
            return Text("Type each piece as its number, then Enter.")
        places = self._words.say(tuple(Phrase(f"place.{index}") for index in range(4)))
        return Text("Type each tile as four numbers, then Enter: what is {places}.", places=places)

    def _legend(self, faces: Sequence[Face], index: int) -> str:
        """The number and the name of that feature of each face."""
        features = (self._game.features(face)[index] for face in faces)
        named = (
            Text("{number} is {name}.", number=each.number, name=self._words.say(each.answer))
            for each in features
        )
        return " ".join(map(self._words.say, named))


def _marks(game: Game) -> list[Face]:
    """A face that shows each mark, or each piece."""
    return [Face(str(piece)) for piece in game.pieces] or [Face(mark * 4) for mark in game.marks]
