import io
import json

import chess
import pytest

from companion.cli.main import main

FORK = "2r3k1/pp3ppp/8/3N4/8/7P/PP3PP1/6K1 w - - 0 1"
OVER = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"


@pytest.fixture
def run(capsys, monkeypatch, stockfish):
    def command(*args, stdin="", encoding="utf-8"):
        monkeypatch.setattr(
            "sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode(encoding))))
        )
        status = main([*map(str, args), "--set", "engine.nodes=4000"])
        out, err = capsys.readouterr()
        return status, list(map(json.loads, out.splitlines())) if "--jsonl" in args else out, err

    return command


def test_analyse_reports_a_bad_game_and_reads_on(run, tmp_path):
    (tmp_path / "g.pgn").write_text("1. e4 Sf6 *\n\n1. e4 d5 2. exd5 Qxd5 3. Nc3 a6 *")
    status, rows, err = run("analyse", tmp_path / "g.pgn", "--side", "black", "--jsonl")
    assert status == 1 and "game 1, move 1 of Black" in err
    assert [(row["game"], row["ply"]) for row in rows] == [(1, 2), (1, 4), (1, 6)]
    assert rows[1]["captures"] == {"child": "pawn", "robot": "pawn"}
    assert rows[2]["evolution"] == rows[2]["state"] - rows[1]["state"]
    assert (rows[2]["judgement"], rows[2]["explanation"]["piece"]) == ("blunder", "queen")
    assert "3...a6" in run("analyse", tmp_path / "g.pgn")[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_hint_reads_standard_input(run, encoding):
    text = f"\ufeff{FORK}\r\n\n\ufeff{OVER}\rnonsense\n"
    status, rows, err = run("hint", "-", "--jsonl", stdin=text, encoding=encoding)
    assert [(row["move"], row["motif"]) for row in rows] == [("d5e7", "fork"), (None, None)]
    assert status == 1 and "line 4: bad FEN" in err


def test_hint_takes_a_fen_without_quotes_and_speaks_portuguese(run):
    assert "garfo" in run("hint", *FORK.split(), "--set", "play.language=pt")[1]


def test_the_opponent_follows_its_seed(run):
    moves = [
        run("opponent", chess.STARTING_FEN, OVER, "--level", 1, "--seed", n, "--jsonl")[1]
        for n in (1, 1, 2, 3)
    ]
    assert moves[0] == moves[1] and moves[0][1] == {"move": None}
    assert len({rows[0]["move"] for rows in moves}) > 1
    assert "no level 11" in run("opponent", FORK, "--level", 11)[2]


def test_a_trained_opponent_can_be_played(run, tmp_path):
    (tmp_path / "g.pgn").write_text("1. a4 a5 2. Ra3 Ra6 *\n" * 15 + '[Variant "Atomic"]\n1. e4 *')
    status, _, err = run("train", "opponent", tmp_path / "g.pgn", "--out", tmp_path / "m.npz")
    assert status == 0 and "Skipped" in err and "game 16" in err
    assert run("opponent", chess.STARTING_FEN, "--set", f"engine.habits={tmp_path / 'm.npz'}")[1].startswith(
        "a2a4"
    )


@pytest.mark.parametrize("key", ["engine.habits", "engine.path"])
def test_a_mistyped_home_folder_is_named(run, key):
    status, _, err = run("opponent", FORK, "--set", f"{key}=~Documents/x")
    assert status == 1 and "~Documents/x" in err


def test_a_closed_standard_input_holds_no_position(monkeypatch, capsys, stockfish):
    monkeypatch.setattr("sys.stdin", None)
    assert main(["hint", "-"]) == 0
    assert capsys.readouterr().out == ""
