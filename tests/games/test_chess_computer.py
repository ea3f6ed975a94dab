"""The computer's chess: with Stockfish, with one that fails, and with none."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import chess
import chess.engine
import pytest

from support.chess_games import SCHOLARS_MATE, chess_at
from support.fake_programs import fake_on_path
from support.programs import require
from support.waiting import PATIENCE_S, wait_until
from tactiboard.games import Budget
from tactiboard.games.chess import stockfish, strategy
from tactiboard.games.chess.notation import move_of
from tactiboard.model.analysis import Turn, TurningPoint
from tactiboard.opponent.search import choose_move
from tactiboard.opponent.thinker import Thinker
from tactiboard.opponent.turning_point import find_turning_point

MATE_IN_TWO = "6k1/5ppp/2r5/8/8/8/4RPPP/4R1K1 w"
BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w"
# A shell script that speaks UCI, and does what the blank says when it is asked for a move.
ENGINE = """echo $$ >> "$0.pids"
while read -r line; do case $line in
  uci) echo uciok;; isready) echo readyok;; go*) echo $$ > "$0.asked"; {};;
esac; done"""
HANG = "exec sleep 600"


@pytest.fixture
def engine(monkeypatch):
    """One that has not failed yet, and that a busy machine cannot make seem to."""
    monkeypatch.setattr(strategy, "STOCKFISH", fresh := stockfish.Stockfish())
    monkeypatch.setattr(stockfish, "START_S", PATIENCE_S)
    monkeypatch.setattr(stockfish, "ANSWER_S", PATIENCE_S)
    monkeypatch.setattr(stockfish, "ROUND", chess.engine.Limit(nodes=10_000, time=PATIENCE_S))
    yield fresh
    fresh.close()


@pytest.fixture
def without_stockfish(engine, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(stockfish, "DEBIAN_GAMES", str(tmp_path))


def level(number, nodes=1500):
    return lambda now, random: choose_move(
        now, (), number, nodes=nodes, seed=random.getrandbits(32)
    )


def child(now, random):
    """Sees a mate in one, takes the greatest piece that it can, and looks no further."""

    def appeal(move):
        return bool(now.after(move).winner), now.diagram.piece_type_at(move_of(move).to_square) or 0

    return max(random.sample(now.plain_moves(), len(now.plain_moves())), key=appeal)


def winner(white, black, fen="", seed=0):
    now, random = chess_at(fen), Random(seed)
    while not now.over:
        now = now.after((white if now.mover == 1 else black)(now, random))
    return now.winner


def is_running(pid):
    """A process that nobody has waited for stays listed, in the state Z."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.usefixtures("without_stockfish")
@pytest.mark.parametrize(
    ("stronger", "weaker"), [(child, level(1)), (level(2), child), (level(3), level(2))]
)
def test_the_stronger_player_wins_from_either_seat(stronger, weaker):
    assert (winner(stronger, weaker), winner(weaker, stronger)) == (1, 2)


@pytest.mark.usefixtures("without_stockfish")
@pytest.mark.parametrize(
    ("fen", "good"),
    [
        (BACK_RANK, {"a1a8"}),
        (MATE_IN_TWO, {"e2e8"}),
        ("r3k3/8/8/3N4/8/8/7P/4K3 w", {"d5c7"}),  # A fork.
        ("4k3/2p5/3p4/7n/8/8/8/3QK3 w", {"d1h5"}),  # The pawn is guarded.
        ("8/5P1k/5K2/8/8/8/8/8 w", {"f7f8r"}),  # A queen would be stalemate.
    ],
)
def test_the_tables_own_search_finds_the_move(fen, good):
    assert str(choose_move(chess_at(fen), (), 3, nodes=5000)) in good


@pytest.mark.usefixtures("without_stockfish")
def test_the_tables_own_search_mates_with_a_rook():
    assert winner(level(3, 3000), level(2), "8/8/8/4k3/8/8/8/R3K3 w") == 1


def test_a_move_is_judged_once_the_captures_are_over():
    now = chess_at("4k3/2p5/3p4/8/8/8/8/3QK3 w")
    worth = strategy.ChessStrategy(now).worth
    assert worth(now.parse("d1d6")) < 0 < worth(now.parse("d1d2"))


def test_stockfish_gives_the_same_move_for_the_same_budget(engine):
    require("stockfish")
    positions = [chess_at("", *SCHOLARS_MATE[:played]) for played in (1, 2, 3, 6)]

    def best(now):
        moves = list(now.diagram.legal_moves)
        return engine.best(now.with_history(), moves, Budget(nodes=1000)).uci()

    first = list(map(best, positions))
    assert first[-1] == SCHOLARS_MATE[-1]
    assert list(map(best, reversed(positions))) == first[::-1]


@pytest.mark.usefixtures("engine")
def test_stockfish_keeps_to_the_moves_that_it_is_given():
    require("stockfish")
    now = chess_at(BACK_RANK)
    moves = [now.parse("a1a7"), now.parse("e1e2")]
    assert strategy.ChessStrategy(now).best(moves, Budget(nodes=500)) in moves


@pytest.mark.parametrize(
    "script",
    [
        "exit 1",
        HANG,
        ENGINE.format("kill -SEGV $$"),
        ENGINE.format(HANG),
        ENGINE.format("echo bestmove h1h8"),
        ENGINE.format("echo bestmove 0000"),
    ],
    ids=["no start", "silent", "crash", "hang", "illegal move", "no move"],
)
@pytest.mark.usefixtures("engine")
def test_an_engine_that_fails_is_ended_and_the_table_plays_on(monkeypatch, tmp_path, script):
    fake_on_path(monkeypatch, tmp_path, "stockfish", f'echo $$ > "$0.pid"\n{script}')
    if script == HANG:
        monkeypatch.setattr(stockfish, "START_S", 0.2)
    elif HANG in script:
        monkeypatch.setattr(stockfish, "ANSWER_S", 0.1)
        monkeypatch.setattr(stockfish, "ROUND", chess.engine.Limit(time=0.1))
    assert str(choose_move(chess_at(MATE_IN_TWO), (), 3, nodes=5000)) == "e2e8"
    for file in tmp_path.glob("*.pid"):
        wait_until(lambda file=file: not is_running(file.read_text().strip()))


@pytest.mark.usefixtures("engine")
def test_an_engine_that_keeps_crashing_is_left_alone(monkeypatch, tmp_path):
    fake_on_path(monkeypatch, tmp_path, "stockfish", ENGINE.format("exit 1"))
    for _ in range(5):
        choose_move(chess_at(BACK_RANK), (), 3, nodes=200)
    assert len((tmp_path / "stockfish.pids").read_text().split()) == stockfish.MOST_FAILURES


def asked_engine(folder):
    asked = folder / "stockfish.asked"
    return wait_until(lambda: asked.exists() and asked.read_text().strip())


def test_an_engine_that_hangs_ends_with_the_table(monkeypatch, tmp_path):
    fake_on_path(monkeypatch, tmp_path, "stockfish", ENGINE.format(HANG))
    thinker = Thinker(margin_s=PATIENCE_S)
    try:
        thinker.start(chess_at(), (), 3, 1, 0)
        pid = asked_engine(tmp_path)
    finally:
        thinker.close()
    wait_until(lambda: not is_running(pid))


def python_with(*lines):
    opening = [
        "from tactiboard.games import GAMES, Setup",
        "start = Setup(GAMES['chess'], GAMES['chess'].tiles, 8).start()",
    ]
    return subprocess.Popen([sys.executable, "-c", "\n".join([*opening, *lines])])


def test_an_engine_that_hangs_ends_with_a_table_that_is_killed(monkeypatch, tmp_path):
    fake_on_path(monkeypatch, tmp_path, "stockfish", ENGINE.format(HANG))
    table = python_with(
        "from tactiboard.opponent.thinker import Thinker",
        "(thinker := Thinker()).start(start, (), 3, 100, 0)",
        "import time; time.sleep(100)",
    )
    try:
        pid = asked_engine(tmp_path)
    finally:
        os.kill(table.pid, signal.SIGKILL)
        table.wait()
    wait_until(lambda: not is_running(pid))


def test_an_idle_engine_does_not_keep_a_program_from_ending(monkeypatch, tmp_path):
    fake_on_path(monkeypatch, tmp_path, "stockfish", ENGINE.format("echo bestmove e2e4"))
    program = python_with(
        "from tactiboard.opponent.search import choose_move", "choose_move(start, (), 3, nodes=1)"
    )
    assert program.wait(PATIENCE_S) == 0
    wait_until(lambda: not is_running(asked_engine(tmp_path)))


def turning_point(*texts):
    moves = [chess_at("", *texts[:played]).parse(text) for played, text in enumerate(texts)]
    return find_turning_point(chess_at(), moves, Budget(nodes=12_000))


@pytest.mark.usefixtures("without_stockfish")
def test_a_game_turns_where_the_mate_was_allowed():
    found = turning_point(*SCHOLARS_MATE)
    assert found == TurningPoint(6, Turn.MISTAKE, found.better)
    assert found.better in ("g7g6", "d8e7", "d8f6", "g8h6")


@pytest.mark.usefixtures("without_stockfish")
def test_a_game_turns_where_the_queen_was_lost_long_before_the_mate():
    lost_queen = ("e2e4", "e7e5", "g1f3", "d8h4", "f3h4")
    found = turning_point(
        *lost_queen, "a7a6", "f1c4", "a6a5", "d1h5", "b8c6", "h5f7", "e8d8", "f7f8"
    )
    assert found == TurningPoint(4, Turn.MISTAKE, found.better)
