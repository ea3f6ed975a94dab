"""Any mix of gestures, presses, faults and power cuts."""

from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from support.games import as_move, position, random_move
from tactiboard.games import GAMES
from tactiboard.model.notation import Face, cells
from tactiboard.testing import BadInput, Tables

CELLS = st.sampled_from([str(cell) for cell in cells(6)])
PILE = list(map(str, GAMES["connect4"].shuffled_cards(1)))


class Afternoon(RuleBasedStateMachine):
    """Follows the game from the notices alone, and holds each move against the rules."""

    def __init__(self):
        super().__init__()
        self.made = ExitStack()

    @initialize(
        game=st.sampled_from(["quads", "connect4", "four"]),
        board=st.sampled_from(["hall", "reed"]),
        seed=st.integers(0, 999),
    )
    def set_up(self, game, board, seed):
        self.random, self.reed = Random(seed), board == "reed"
        missions = PILE if game == "connect4" else None
        file = Path(self.made.enter_context(TemporaryDirectory()), "settings.toml")
        file.write_text("board.scan_hz = 50")  # Scanning is most of this test's time.
        tables = self.made.enter_context(Tables())
        self.table = tables(game, board=board, size=6, missions=missions, seed=seed, settings=file)
        self.past = [position(game, size=6, missions=missions)]
        self.lying = {}  # The face on each cell, or None where the table may not know it.
        self.broken = set()
        self.faces = sorted(map(str, set(GAMES[game].tiles.face_of.values())))

    def teardown(self):
        self.made.close()

    def lay(self, cell, face):
        if self.reed:
            self.table.put("pad", face)
            self.table.lift("pad")
        self.table.put(cell, face)
        self.lying[cell] = face

    def lift(self, cell):
        self.table.lift(cell)
        del self.lying[cell]

    @rule(cell=CELLS, askew=st.booleans())
    def put_any_tile(self, cell, askew):
        face = self.random.choice(self.faces)
        with suppress(BadInput):
            if askew:
                self.table.perch(cell, face)
                self.lying[cell] = None
            else:
                self.lay(cell, face)

    @rule()
    def put_a_tile_that_fits(self):
        if not self.past[-1].over:
            move = random_move(self.past[-1], self.random)
            with suppress(BadInput):
                self.lay(str(move.cell), str(move.face))

    @precondition(lambda self: self.lying)
    @rule(then=st.sampled_from(["away", "turned", "rocked"]))
    def disturb_a_tile(self, then):
        cell, face = self.random.choice(list(self.lying.items()))
        if then == "rocked":
            self.table.rock(cell, 0.3)
            self.lying[cell] = None if self.reed else face
            return
        self.lift(cell)
        if then == "turned" and face:
            self.lay(cell, str(Face.parse(face).turned()))

    @rule(seat=st.integers(1, 2), key=st.sampled_from(["done", "done", "done", "ask"]))
    def press(self, seat, key):
        getattr(self.table, key)(seat)

    @rule(seconds=st.sampled_from([0.3, 2.1]))
    def wait(self, seconds):
        self.table.wait(seconds)

    @rule(cell=CELLS)
    def break_a_sensor(self, cell):
        self.broken.add(cell)
        if self.reed:
            self.table.stick_reed(cell, True)
        else:
            self.table.stick_sensor(cell)

    @precondition(lambda self: len(self.past) > 1 and not self.past[-1].over)
    @rule()
    def cut_the_power(self):
        with self.table.switched_off():
            pass
        assert [each.moves for each in self.table.notices[1:2]] == [len(self.past) - 1]

    @rule(moves=st.integers(1, 4))
    def put_the_tiles_back_and_play_on(self, moves):
        for cell in self.broken:
            if self.reed:
                self.table.stick_reed(cell, None)
            else:
                self.table.mend_sensor(cell)
        wanted = {str(cell): str(face) for cell, face in self.past[-1].board.items()}
        for cell in list(self.lying):
            if self.lying[cell] != wanted.get(cell, "") or cell in self.broken:
                self.lift(cell)
        self.broken.clear()
        self.table.wait(0.2)
        for cell in sorted(wanted.keys() - self.lying.keys()):
            self.lay(cell, wanted[cell])
        for _ in range(moves):
            if not self.past[-1].over:
                self.table.play(str(random_move(self.past[-1], self.random)))
                self.every_move_is_legal()
                self.lying = {str(cell): str(face) for cell, face in self.past[-1].board.items()}

    @invariant()
    def every_move_is_legal(self):
        for notice in self.table.notices:
            if notice.notice == "undone":
                self.past.pop()
            elif notice.notice == "played":
                now, move = self.past[-1], as_move(notice)
                assert not now.over
                assert notice.seat == now.mover
                assert now.spare[move.face.design]
                assert move.cell not in now.board or move.face.bonus == "cover"
                assert not now.refusal(move)
                self.past.append(now.after(move))
        self.table.notices.clear()


TestAfternoon = Afternoon.TestCase
TestAfternoon.settings = settings(
    max_examples=12, stateful_step_count=40, suppress_health_check=list(HealthCheck)
)
