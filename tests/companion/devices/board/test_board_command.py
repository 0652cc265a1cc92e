import contextlib
import json
import subprocess
import sys
import time

import chess
import pytest

from buddy_types import InputError
from companion.cli.main import main
from companion.devices.board import link as link_module
from companion.devices.board.emulator import Emulator
from companion.devices.board.hands import Touch
from companion.devices.board.link import Link
from companion.devices.board.typed import TypedHands
from game_engine.physical import Placement
from tests.companion.devices.robots.doubles import until


@contextlib.contextmanager
def command(*args):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "companion", "board", *map(str, args)], **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
        assert process.wait() == 0


def test_events_from_a_reversed_board_with_noise_and_a_pulled_cable(tmp_path):
    board = chess.Board()
    with (
        Emulator(tmp_path / "dgt", is_reversed=True) as dgt,
        command("--port", dgt.path, "--jsonl") as reader,
    ):

        def event():
            return json.loads(reader.stdout.readline())

        assert dgt.is_heard.wait(30)
        dgt.write(bytes.fromhex("00ff7f8e0005"))
        dgt.touch([Touch(chess.E2, ""), Touch(chess.E3, "P", 0), Touch(chess.E3, ""), Touch(chess.E4, "P")])
        assert event() == {"event": "move", "move": "e2e4"}
        dgt.show(board)
        assert event() == {"event": "takeback", "move": "e2e4"}
        dgt.unplug()
        board.push_san("Nf3")
        dgt.show(board)
        dgt.plug()
        assert event() == {"event": "move", "move": "g1f3"}
        dgt.touch([Touch(chess.A8, ""), Touch(chess.A5, "r")])
        assert event() == {"event": "mismatch", "squares": ["a5", "a8"], "wanted": ["", "r"]}
        assert set(dgt.commands) == {0x42, 0x44}


def test_a_link_that_dies_silently_in_mid_slide_invents_no_move(tmp_path, monkeypatch):
    with Emulator(tmp_path / "dgt") as dgt, command("--port", dgt.path) as reader:
        until(lambda: dgt.commands.count(0x42) >= 2)
        dgt.touch([Touch(chess.E2, ""), Touch(chess.E3, "P", 0)])
        with monkeypatch.context() as dead:
            dead.setattr(dgt, "write", lambda data: None)
            dgt.touch([Touch(chess.E3, ""), Touch(chess.E4, "P", 1.2)])
        assert reader.stdout.readline() == "move e2e4\n"


def test_the_emulator_command_feeds_the_reader_command(tmp_path):
    with command("--emulate", "--port", tmp_path / "dgt") as emulator:
        port = emulator.stdout.readline().strip()
        emulator.stdin.write("nonsense\nb1c3\n")
        emulator.stdin.close()
        with command("--port", port) as reader:
            assert reader.stdout.readline() == "move b1c3\n"
    assert not (tmp_path / "dgt").is_symlink()


def test_a_board_that_falls_silent_is_noticed_and_woken_when_it_returns(tmp_path, monkeypatch):
    monkeypatch.setattr(link_module, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(link_module, "DEAD_SECONDS", 0.2)
    with Emulator(tmp_path / "dgt") as dgt, contextlib.closing(Link(str(dgt.path))) as link:
        while not link.read():
            pass
        with monkeypatch.context() as dead:
            dead.setattr(dgt, "write", lambda data: None)
            while not link.problem:
                link.read()
            assert "no DGT board answers" in link.problem
            dgt.is_heard.clear()
        while not (snapshots := link.read(time.monotonic() + 1)):
            pass
        assert snapshots[0] == Placement.of(chess.Board()) and not link.problem
        assert dgt.is_heard.wait(5)


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        ([], "name the board's port"),
        (["--port", "{}/none"], "there is no such port"),
        (["--port", "{}/file"], "not a serial port"),
        (["--port", "{}/none", "--fen", "rubbish"], "bad FEN"),
        (["--port", "{}/file", "--emulate"], "exists already"),
    ],
)
def test_bad_arguments_get_a_message(tmp_path, capsys, monkeypatch, args, complaint):
    monkeypatch.setattr("signal.signal", lambda *args: None)
    (tmp_path / "file").write_text("kept")
    assert main(["board", *(arg.format(tmp_path) for arg in args)]) == 1
    assert complaint in capsys.readouterr().err
    assert (tmp_path / "file").read_text() == "kept"


def test_typed_moves_carry_the_rook_and_take_en_passant(tmp_path):
    board = chess.BaseBoard("4k3/1P6/8/3pP3/8/8/8/4K2R")
    with Emulator(tmp_path / "dgt", board) as dgt:
        hands = TypedHands(dgt, board)
        for line in ("e1g1", "e5d6", "b7b8n", "put q a1", "lift e8", "undo"):
            hands.obey(line)
        assert Placement.from_letters(dgt.letters) == Placement.of(
            chess.BaseBoard("1N2k3/8/3P4/8/8/8/8/q4RK1")
        )
        with pytest.raises(InputError, match="no piece stands there"):
            hands.obey("c3c4")
