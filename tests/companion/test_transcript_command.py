import json

import pytest

from companion.cli.main import main

GAMES = "1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n"


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.pgn").write_text(GAMES)
    return str(tmp_path / "games.pgn")


def test_it_tells_what_the_buddy_felt_showed_and_said(games, capsys):
    assert main(["transcript", games, "--games", "1"]) == 0
    queen = capsys.readouterr().out.partition("3. Qxe5+")[2]
    assert "blunder" in queen and "felt    pity" in queen and "mouth down" in queen
    assert "your queen on e5" in queen and "Game 2" not in queen


def test_an_upset_face_brings_a_strategy_and_its_reward(games, capsys):
    assert main(["transcript", games, "--first", "2", "--face", "upset", "--jsonl"]) == 0
    turns = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(turn["game"], turn["move"], turn["face"]) for turn in turns] == [
        (1, "f2f3", True),
        (1, "g2g4", True),
    ]
    assert turns[0]["strategy"] and turns[0]["reward"] is not None
    assert not any("smiling" in shown for shown in turns[1]["showed"])


@pytest.mark.parametrize(
    "flags", [["--first", "3"], ["--games", "0"], ["--pace", "nan"], ["--condition", "x"]]
)
def test_bad_input_gets_a_message(games, flags, capsys):
    assert main(["transcript", games, *flags]) != 0
    assert "chess-buddy:" in capsys.readouterr().err


def test_a_preset_applies(games, capsys):
    assert (
        main(["transcript", games, "--games", "1", "--preset", "leite", "--set", "empathy.threshold=0"]) == 0
    )
    out = capsys.readouterr().out
    assert out.count("your queen") == 1 and '"Knight takes your queen on e5."' in out
