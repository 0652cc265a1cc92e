import asyncio
import os
import signal
import subprocess
import sys
import threading
from contextlib import closing

import chess
import psutil
import pytest
from chess.engine import Limit

from buddy_types import InputError, MissingError
from game_engine.engine import Engine, winning_chances
from game_engine.judgement import judge
from game_engine.uci import Interrupted, UciProcess


def after(*sans, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for san in sans:
        board.push_san(san)
    return board


def pid_of(engine):
    return engine.process.start().transport.get_pid()


def test_winning_chances_follow_lichess():
    assert winning_chances(300) == pytest.approx(0.5023, abs=1e-4)
    assert winning_chances(-100_000) == -1


def test_a_search_does_not_depend_on_earlier_ones(engine, stockfish):
    board = after("e4", "e5", "Nf3")
    engine.best(after("e4", "e5"))
    engine.survey(board, 3)
    with closing(Engine(stockfish)) as fresh:
        assert fresh.best(board) == engine.best(board)


def test_a_mating_move_is_the_best(engine):
    judged = judge(engine, after("f3", "e5", "g4"), chess.Move.from_uci("d8h4"))
    assert (judged.state, judged.loss, judged.judgement, judged.better.uci()) == (1, 0, "good", "d8h4")


def test_a_blunder_need_not_lose_material(engine):
    judged = judge(engine, chess.Board("8/5p2/8/4k3/6K1/8/8/8 b - - 0 77"), chess.Move.from_uci("e5f6"))
    assert (judged.judgement, judged.better.uci()) == ("blunder", "e5e4")


def test_a_third_repetition_is_a_draw(engine):
    board = after("Qb2", "Kd8", "Qb1", "Ke8", "Qb2", "Kd8", "Qb1", fen="4k3/8/8/8/8/8/8/1Q2K3 w - - 0 1")
    assert engine.after(board, board.parse_san("Ke8")).cp == 0
    assert engine.after(board, board.parse_san("Kd7")).cp < -300


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_a_killed_or_hung_engine_is_replaced(engine, stockfish, blow):
    with closing(Engine(stockfish)) as victim:
        pid = pid_of(victim)
        os.kill(pid, blow)
        assert victim.best(after("d4")) == engine.best(after("d4"))
        assert not psutil.pid_exists(pid)


def test_an_interrupted_search_leaves_no_trace(engine, stockfish):
    with closing(Engine(stockfish)) as busy:
        busy.process.start()
        threading.Timer(0.05, busy.process.interrupt).start()
        with pytest.raises(Interrupted):
            busy.best(after("c4"), effort=1000, optional=True)
        busy.process.interrupt()  # a search that is needed takes no notice
        assert busy.best(after("c4")) == engine.best(after("c4"))


def test_stockfish_misses_ctrl_c_and_dies_with_its_parent(stockfish):
    script = (
        "import sys, chess; from game_engine.uci import Limit, UciProcess\n"
        "p = UciProcess(sys.argv[1:]); print(p.start().transport.get_pid(), flush=True)\n"
        "p.search(chess.Board(), Limit(time=600), 60)"
    )
    with subprocess.Popen([sys.executable, "-c", script, stockfish], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        group = os.getpgid(child.pid)
        parent.kill()
    assert group != os.getpgrp()
    try:
        child.wait(timeout=10)
    except psutil.TimeoutExpired:  # in a container, nothing may reap it
        assert child.status() == psutil.STATUS_ZOMBIE


def test_an_engine_left_open_does_not_keep_python_from_exiting(stockfish):
    script = "import sys; from game_engine.uci import UciProcess; UciProcess(sys.argv[1:]).start()"
    done = subprocess.run([sys.executable, "-c", script, stockfish], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_search_works_inside_an_event_loop_as_in_a_notebook(engine):
    async def cell():
        return engine.best(after("h4"))

    assert asyncio.run(cell()).moves


def test_abort_ends_a_search_of_a_hung_engine_for_good(stockfish):
    with closing(Engine(stockfish)) as victim:
        pid = pid_of(victim)
        os.kill(pid, signal.SIGSTOP)
        threading.Timer(0.05, victim.process.abort).start()
        with pytest.raises(MissingError, match="shut down"):
            victim.best(after("c4"), effort=100_000)
        assert not psutil.pid_exists(pid)


@pytest.mark.parametrize(
    ("on_go", "fault"),
    [
        ("sys.exit()", "it quit"),
        ("pass", "said nothing"),
        ("any(print('x' * 9999) for _ in iter(int, 1))", "never"),
        ("any(print('\\n' * 9999) for _ in iter(int, 1))", "never"),
        ("any(print('x' * 9999, end='') for _ in iter(int, 1))", "never"),
    ],
)
def test_an_engine_that_keeps_failing_gets_a_message(fake_engine, on_go, fault, caplog):
    with closing(UciProcess([str(fake_engine(on_go))])) as process, pytest.raises(MissingError, match=fault):
        process.search(chess.Board(), Limit(nodes=1), silence=0.05 if on_go == "pass" else 5)
    assert not caplog.records


def test_a_program_that_is_no_engine_gets_a_message(fake_engine):
    with pytest.raises(MissingError, match="cannot start true as a UCI engine"):
        UciProcess(["true"]).start()
    with pytest.raises(InputError, match="no option 'Elo'"):
        UciProcess([str(fake_engine("pass"))], {"Elo": "800"}).start()
    with (
        closing(Engine(fake_engine("print('bestmove e2e4')"))) as mute,
        pytest.raises(MissingError, match="no eval"),
    ):
        mute.best(chess.Board())
