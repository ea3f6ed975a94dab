"""A child who knows no rule, cell or menu, and only does what the loudspeaker says.

They know left from right, and what smooth or a ring feels like. They forget DONE, pick up wrong
tiles, and take 6 s to read one. They learn a cell's name only by laying a tile there.
"""

import re
from collections import Counter
from contextlib import contextmanager
from random import Random

from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import BoardShape
from tactiboard.games import GAMES
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell, Side, cells
from tactiboard.output.router import TABLE
from tactiboard.output.wording import wording
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.simulation import simulation
from tactiboard.storage.settings import Settings, Wiring

WORDS_PER_SECOND = 170 / 60
CELL = r"(?:[A-Z]\w+ \d+|\b\d+\b)"
# The instructions that the child knows, the most pressing first. Each has a method of its name.
UNDERSTOOD = {
    "over": r"has won|You won|It is a draw|(?:a|avez) gagné|un match nul",
    "clear": r"loose \w+ off|^Take the \w+ off [^,]*$|en trop|^Retirez la \w+ en [^,]*$",
    "turn": r"Nearly\. Turn it (.*?)\.|Presque\. Tournez-la (.*?)\.",
    "steer": r"Move it (.*?)\.|Déplacez-la (.*?)\.",
    "uncover": rf"({CELL}) needs the tile that was covered|En ({CELL}), il faut la tuile",
    "cover": rf"Set the tile on ({CELL}) aside|de côté la tuile en ({CELL})",
    "lay": rf"Lay (?:it|a tile[\w ]*?) on ({CELL})\.|Posez(?:-la| une [\w ]+?) en ({CELL})\.",
    "find": r"Find (an? .*?)\.|Trouvez (.*?)\.",
    "pile": r"from (your own|the other player’s) pile|dans (votre tas|le tas de l’autre)",
    "try": r"[Tt]ry it:|Now lay the|This once|Essayez\s:|d’essayer|posez l’autre|Cette fois",
    "corner": r"Lay it in the (.*?) corner|coin du plateau, (.*?)\.",
    "move": rf"Move your \w+ to ({CELL})|Mettez votre \w+ en ({CELL})",
    "guess": r"(?:cell|square) that you feel|case que vous sentez",
    "draw for": r"for the computer, and lay|pour l’ordinateur et posez",
    "draw": rf"Draw a tile, and try ({CELL})|et essayez ({CELL})",
    "take off": r"or take it off|ou retirez-la",
    "triangle": r"^(?:.*\. )?(?:Press ASK|Appuyez sur AIDE)\.$",
    "round": r"(?i)press (?:DONE|Enter|the round|any)|sur (?:VALIDER|Entrée|le rond|un bouton)",
    "own turn": r"(?i)your (?:turn|move)|votre coup|lay a |draw a tile|à vous|(?:pos|pioch)ez une",
}
THEN = {
    "turn": rf"(?:Then turn the tile on|Puis faites pivoter la tuile en) ({CELL}) (.*?)\.",
    "remove": rf"Then take the tile off ({CELL})|Puis retirez la tuile en ({CELL})",
}
WAYS = {
    Side.FAR: "away from you|far|fond",
    Side.RIGHT: "right|droite",
    Side.NEAR: "towards you|near|vers vous|devant",
    Side.LEFT: "left|gauche",
}


def found(pattern, text):
    """The groups that took part in a match, and last the whole match. None without one."""
    match = re.search(pattern, text)
    return match and [group for group in match.groups() if group] + [match[0]]


@contextmanager
def child_at(game, language, seat=1, variants=(), seed=0, shape=None, make=None):
    preferences = {"game": game, "language": language, "variants": variants, "coach": True}
    settings = Settings(wiring=Wiring(scan_hz=50))
    plan = Plan(settings, Overrides(preferences, seed=seed), None, simulated=True)
    opening = plan.opening(shape or BoardShape())
    with simulation(plan, opening, VirtualClock(), Extras(think_s=0.01)) as sim:
        yield (make or Child)(sim, game, language, seat, Random(seed))


class Child:
    def __init__(self, sim, game, language, seat, random):
        self.notices, self.transcript = [], []
        self.longest_silence_s = 0
        self.wants_lesson = True
        self._sim, self._seat, self._random = sim, seat, random
        self._words, self._game = wording(language, game), GAMES[game]
        self._size = self._game.usual_size if self._game.pieces else 6
        self._quarters = 2 * (seat - 1)  # Seat 2 is opposite seat 1.
        self._unheard = []
        self._names, self._lying, self._aside = {}, {}, Counter()
        self._loose = []  # The cells of the tiles that they have laid and not played.
        self._accepted = []  # Those that the course has said yes to.
        self._piles = {}  # What the table has said of their own tiles, and of the others'.
        self._just_laid = None
        self._then = None  # The rest of an instruction that began with a tile to lay.
        sim.table.outputs.connect(TABLE, lambda told: self._unheard.extend(told.notices()))
        sim.start()

    def play_to_the_end(self):
        silent_s = 0
        for _ in range(1500):
            what, details, text = self._listen()
            if what == "over":
                return
            if what and getattr(self, f"_{what.replace(' ', '_')}")(*details[:-1], text=text):
                silent_s = 0
            else:
                silent_s += 1
                self.longest_silence_s = max(self.longest_silence_s, silent_s)
                assert silent_s < 60, "\n".join(self.transcript[-12:])
                self._do("wait 1")
        raise AssertionError("\n".join(self.transcript[-30:]))

    def _listen(self):
        """Hears the table out, and picks the instruction that matters most."""
        heard, self._unheard = self._unheard, []
        self.notices += heard
        texts = [notice.text for notice in heard]
        self.transcript += texts
        for text in texts:
            self._learn(text)
        self._just_laid = None
        if texts:
            self._do(f"wait {sum(len(text.split()) for text in texts) / WORDS_PER_SECOND}")
        return self._understand(texts)

    def _understand(self, texts):
        for what, pattern in UNDERSTOOD.items():
            for text in reversed(texts):
                if details := found(pattern, text):
                    return what, details, text
        return None, None, None

    def _learn(self, text):
        answer = rf"^({CELL})(?: fits|, c’est|\. If|\. Si)|(?:No,|Non,|hat is|c’est) ({CELL})"
        played = found(rf"(?:played|covered the \w+ on|joué en|recouvert la \w+ en) ({CELL})", text)
        if self._just_laid and (name := found(answer, text) or played):
            self._names[name[0]] = self._just_laid
        if played:
            self._loose.clear()
        if found(r"^(?:Yes!|Good\.|Oui\s!|Bien\.)", text):
            self._accepted, self._loose = [*self._accepted, *self._loose], []
        if len(marks := re.findall(r"(?:are the ones with|\bont) (.*?)\.", text)) == 2:
            self._piles = {True: marks[0], False: marks[1]}

    # What they do when told. Each returns whether they did anything.

    def _round(self, text):
        if re.search("For a lesson|Pour une leçon", text) and not self.wants_lesson:
            return self._triangle(text)
        if (
            re.search(r"\d fits|\d, c’est bon", text)
            and self._loose
            and self._random.random() < 0.3
        ):
            self.transcript.append("(forgets)")
            return False
        return self._do(f"done {self._seat}")

    def _triangle(self, text):
        return self._do(f"ask {self._seat}")

    def _clear(self, text):
        if found(UNDERSTOOD["clear"], text):
            named = self._names.get(re.findall(CELL, text)[-1])
            is_one = named in self._accepted and not found("loose|en trop", text)
            self._loose += [named] if is_one else self._accepted
        for cell in list(self._loose):
            self._lift(cell)
        self._unheard = [n for n in self._unheard if not re.search(UNDERSTOOD["clear"], n.text)]
        return True

    def _take_off(self, text):
        return self._clear(text)

    def _own_turn(self, text):
        """They read a played tile, and now and then have a try with no idea of the rules."""
        if self._lying and self._random.random() < 0.3:
            cell = self._random.choice(sorted(self._lying))
            self._do(f"lift {cell}", "wait 6", f"put {cell} {self._lying[cell]}")
        return self._random.random() < 0.3 and self._guess(text)

    def _guess(self, text):
        return self._put(self._any_cell(), self._any_tile())

    def _draw_for(self, text):
        return self._guess(text)

    def _draw(self, name, text):
        self._clear(text)
        return self._put(self._cell(name), self._any_tile())

    def _corner(self, where, text):
        cell = Cell(2, 2)
        for side, words in WAYS.items():
            if re.search(words, where):
                cell = self._walk(cell, side, self._size)
        return self._put(cell, self._any_tile())

    def _move(self, name, text):
        last = self._loose or self._accepted
        face = self._lift(last[-1]) if last else self._any_tile()
        return self._put(self._cell(name), face)

    def _steer(self, way, text):
        face = self._lift(cell := self._loose[-1])
        for leg in re.split(" and | et ", way):
            side = next(side for side, words in WAYS.items() if re.search(words, leg))
            cell = self._walk(cell, side, int((re.findall(r"\d", leg) or [1])[0]))
        return self._put(cell, face) and self._finish_bonus(cell)

    def _turn(self, how, text):
        face = self._lift(cell := self._loose[-1])
        return self._put(cell, face.turned(self._quarters_of(how))) and self._finish_bonus(cell)

    def _find(self, wanted, text):
        marks = [m for m in self._game.marks if self._words.say(Phrase(f"mark.{m}.some")) in wanted]
        faces = [face for design in self._spare() for face in design.rotations()]
        if found("feel this|sentir cela", text):
            fitting = [face for face in faces if face.turned(-self._quarters).marks[0] in marks]
        elif marks:
            fitting = [face for face in faces if marks[0] in face.marks]
        else:
            fitting = [face for face in faces if wanted in self._felt(face)]
        is_careless = self._random.random() < 0.3
        face = self._any_tile() if is_careless else self._random.choice(fitting)
        return self._put(self._any_cell(), face)

    def _pile(self, whose, text):
        return self._find(self._piles[whose.startswith(("your", "votre"))], text)

    def _try(self, text):
        return self._clear(text) and self._guess(text)

    def _lay(self, name, text):
        self._clear(text)
        face, self._then = self._described(text), (name, text)
        if self._random.random() < 0.2 and not self._game.cards:
            face = self._any_tile()
        return self._put(cell := self._cell(name), face) and self._finish_bonus(cell)

    def _cover(self, name, text):
        self._clear(text)
        self._aside[self._lift(cell := self._names[name]).design] += 1
        return self._put(cell, self._described(text))

    def _uncover(self, name, text):
        self._aside[(face := self._described(text)).design] -= 1
        self._put(self._names[name], face)
        return self._loose.pop()

    def _finish_bonus(self, cell):
        text, self._then = self._then[1] if self._then else "", None
        if turn := found(THEN["turn"], text):
            face = self._lift(other := self._names[turn[0]])
            self._lying[other] = face = face.turned(self._quarters_of(turn[1]))
            self._do(f"put {other} {face}")
        elif remove := found(THEN["remove"], text):
            self._lift(self._names[remove[0]])
        return True

    # Their hands.

    def _do(self, *lines):
        for line in lines:
            self.transcript += [] if line.startswith("wait") else [f"    > {line}"]
            self._sim.gestures.perform(line)
            self._sim.opponent.catch_up()
        return True

    def _put(self, cell, face):
        self._lying[cell], self._just_laid = face, cell
        self._loose.append(cell)
        return self._do(f"put {cell} {face}")

    def _lift(self, cell):
        self._loose = [other for other in self._loose if other != cell]
        self._accepted = [other for other in self._accepted if other != cell]
        self._do(f"lift {cell}")
        return self._lying.pop(cell)

    def _walk(self, cell, side, steps):
        for _ in range(steps):
            beside = cell.beside(Side((side + self._quarters) % 4))
            cell = beside if beside.within(self._size) else cell
        return cell

    def _cell(self, name):
        return self._names.get(name) or self._any_cell()

    def _any_cell(self):
        return self._random.choice([cell for cell in cells(self._size) if cell not in self._lying])

    def _spare(self):
        in_use = Counter(face.design for face in self._lying.values()) + self._aside
        return sorted((self._game.tiles.copies - in_use).elements(), key=str)

    def _any_tile(self):
        return self._random.choice(self._random.choice(self._spare()).rotations())

    def _felt(self, face):
        piece = self._game.piece(face)
        seen = face.turned(-self._quarters)
        return self._words.say(Phrase(f"piece.{piece}") if piece else seen).lower()

    def _described(self, text):
        designs = [*self._spare(), *+self._aside]
        faces = [face for design in designs for face in design.rotations()]
        fitting = [face for face in faces if self._felt(face) in text.lower()]
        return max(fitting, key=lambda face: len(self._felt(face)))

    def _quarters_of(self, how):
        return next(n for n in (1, 2, 3) if self._words.say(Phrase(f"turn-by.{n}")) == how)
