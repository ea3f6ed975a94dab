from functools import cache

import pytest

from benchmarks.strength import at_random, computer, match
from support.four import ROUGH, moves
from support.games import last, position
from support.words import player, says, spoken
from tactiboard.games import GAMES, Budget, Cell, Move
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Side
from tactiboard.opponent.search import choose_move
from tactiboard.output.wording import wording


@pytest.mark.parametrize(
    ("cells", "variants", "winner"),
    [
        ("c6 a1 d6 a2 e6 a3 f6", [], 1),
        ("a1 f3 a3 f4 c3 f5 e1 f6", [], 2),
        ("c3 a1 d4 a2 e5 a3 f6", [], 1),
        ("a4 f1 b3 f2 c2 f3 d1", [], 1),
        ("a1 a3 b1 b3 d1 e3 e1 f3 c1", [], 1),
        ("a1 b1 a2 b2 a3 b3 a4", ["gravity"], 1),
        ("a3 a1 b2 a2 c1", ["three"], 1),
        ("b2 a1 c1 a3 a2 c2 b1 b3 c3", ["three"], None),
    ],
)
def test_the_game_ends_with_its_last_move_and_no_sooner(cells, variants, winner):
    assert not position("four", *moves(cells)[:-1], variants=variants).over
    end = position("four", *moves(cells), variants=variants)
    assert (end.over, end.winner) == (True, winner)


def test_a_line_does_not_go_round_the_edge_or_over_a_gap():
    assert not position("four", *moves("e1 a6 f1 b6 a2 d6 b2 e6")).over


def test_it_is_a_draw_when_the_mover_has_no_tile_left():
    cells = [Cell(column, row) for row in range(6) for column in range(6)]
    first = [cell for cell in cells if (cell.column // 2 + cell.row) % 2]
    second = [cell for cell in cells if cell not in first]
    order = " ".join(f"{a} {b}" for a, b in zip(first[:17], second[:17], strict=True))
    end = position("four", *moves(order))
    assert (end.over, end.winner, len(end.board)) == (True, None, 34)


def test_noughts_and_crosses_has_its_known_number_of_games():
    positions = {}

    @cache
    def games(key):
        now = positions[key]
        return 1 if now.over else sum(games(keep(now.after(move))) for move in now.placements())

    def keep(now):
        key = frozenset((cell, "L" in face.marks) for cell, face in now.board.items())
        positions[key] = now
        return key

    assert games(keep(position("four", variants=["three"]))) == 255_168
    assert len(positions) == 5_478


@pytest.mark.parametrize(
    ("move", "variants", "reason", "values"),
    [
        ("g2 DPPP", ["gravity"], "outside", {"last": "f6"}),
        ("d1 LPPP", ["three"], "outside", {"last": "c3"}),
        ("a2 DPPP", ["gravity"], "not-yours", {"own": Phrase("piece.smooth")}),
        ("a1 PPPP", [], "not-yours", {"laid": Phrase("piece.neutral")}),
        ("b3 LPPP", ["gravity", "three"], "floating", {"lowest": "b1"}),
    ],
)
def test_the_first_reason_is_given_with_its_remedy(tactile_table, move, variants, reason, values):
    table = tactile_table("four", size=8, variants=variants)
    table.put(*move.split())
    assert last(table, "refused").reason == reason
    assert says(last(table, "refused"), f"game.four.reason.{reason}", **values)


def test_a_played_tile_may_be_turned_but_not_swapped(tactile_table):
    table = tactile_table("four")
    table.play("c3 LPPX")
    table.notices.clear()
    table.lift("c3")
    table.put("c3", "XLPP")
    table.wait(5)
    assert table.notices == []
    table.play("d3 DPPP")
    table.lift("c3")
    table.put("c3", "LLPP")
    table.wait(3)
    assert says(last(table, "repair"), "face.part", mark=Phrase("mark.X"), where=Side.LEFT)


def test_any_rough_tile_will_do_for_the_computer(tactile_table):
    table = tactile_table("four", computers=[2], level=1, lang="fr")
    table.play("c3 LPPP")
    asked = last(table, "computer")
    assert "Posez une pièce avec du rugueux en" in asked.text
    table.put(asked.cell, "LLPP")
    table.lift(asked.cell)
    other = next(face for face in reversed(ROUGH) if sorted(face) != sorted(asked.face))
    table.put(asked.cell, other)
    assert [n.face for n in table.notices if n.notice == "played"] == ["LPPP", other]


def test_the_end_says_where_the_line_is(tactile_table):
    table = tactile_table("four")
    table.play(*moves("a4 f1 b3 f2 c2 f3 d1"))
    line = spoken("game.four.over.line-of-4", first="a4", last="d1")
    assert last(table, "over").text == f"{line} {spoken('over.won', who=player(1))}"


def test_it_uses_the_quads_tiles_of_the_settings(tactile_table, tmp_path):
    rows = ["PPPP,2,2,1,0", "XXXX,2,2,0,1", "LLLL,2,2,0,-1", "DDDD,2,2,-1,0"]
    (tmp_path / "own.csv").write_text("\n".join(["face,nw,ne,se,sw", *rows]))
    (settings := tmp_path / "settings.toml").write_text('[tiles]\nquads = "own.csv"\n')
    table = tactile_table("four", settings=settings)
    table.play("a1 LLLL", "a2 DDDD")
    assert last(table, "over").text == f"{spoken('game.four.over.no-tiles')} {spoken('over.draw')}"


def test_the_marks_keep_the_words_of_quads():
    face = Move.parse("a1 LLLL").face
    assert wording("fr", "four").say(face) == "lisse partout"


@pytest.mark.parametrize("seat", [1, 2])
def test_level_3_never_loses_at_noughts_and_crosses(seat):
    def can_lose(now):
        if now.over:
            return now.winner not in (None, seat)
        tries = [choose_move(now, (), 3, nodes=5000)] if now.mover == seat else now.plain_moves()
        return any(can_lose(now.after(move)) for move in tries)

    assert not can_lose(position("four", variants=["three"]))


@pytest.mark.parametrize(
    ("cells", "variants", "good"),
    [
        ("a1 a3 b1 b3 c1 c3", [], {"d1"}),
        ("a1 f6 b1 f4 c1", [], {"d1"}),
        ("c1 c2 d1", ["gravity"], {"b1", "e1"}),
    ],
)
def test_level_3_wins_blocks_and_sees_a_fork_coming(cells, variants, good):
    now = position("four", *moves(cells), variants=variants)
    assert {str(choose_move(now, (), 3, nodes=2000, seed=s).cell) for s in range(4)} <= good


def test_level_1_is_easy_and_level_3_is_not():
    easy, fair, hard = (computer(level, lambda: Budget(nodes=500)) for level in (1, 2, 3))
    assert match(GAMES["four"], at_random, easy, games=10)["won"] > 5
    assert match(GAMES["four"], hard, fair, games=6)["won"] == 6
