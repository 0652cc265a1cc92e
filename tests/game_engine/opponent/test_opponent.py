import random
from contextlib import closing

import chess
import numpy as np
import pytest

from buddy_types import InputError, MissingError
from game_engine.exercises import load_exercises
from game_engine.levels import LEVELS
from game_engine.material import best_capture, played
from game_engine.opponent.gift import find_gift
from game_engine.opponent.habits import load_habits
from game_engine.opponent.player import OtherEngine, choose_move, level_of, move_odds
from game_engine.opponent.training import choices, fit
from game_engine.pgn import parse_games
from game_engine.settings import EngineSettings

STUDY = next(exercise.fen for exercise in load_exercises() if exercise.id == "study")
OPEN = "r1bqk2r/ppp2ppp/2n2n2/2bpp3/4P3/2NP1N2/PPP1BPPP/R1BQK2R w KQkq - 0 6"


def test_higher_levels_give_up_less(engine):
    board, habits = chess.Board(OPEN), load_habits()
    worth = engine.survey(board, 8)
    means = [
        sum(odds * worth[move] for move, odds in move_odds(engine, habits, board, level_of(level)).items())
        for level in (1, 3, 6, 10)
    ]
    assert means == sorted(means)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_moves_legally_and_repeatably(engine, level):
    board = chess.Board("4k3/1P6/8/3pP3/8/8/8/4K2R w K d6 0 1")
    first, again = (
        choose_move(engine, load_habits(), board, level_of(level), random.Random(1)) for _ in "ab"
    )
    assert first == again and board.is_legal(first)


def test_a_beginner_varies_but_takes_a_free_queen(engine):
    odds = move_odds(engine, load_habits(), chess.Board(STUDY), level_of(3))
    assert max(odds.values()) < 0.6
    board = chess.Board("rnb1kbnr/pppp1ppp/8/4p1q1/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3")
    assert move_odds(engine, load_habits(), board, level_of(3))[board.parse_san("Nxg5")] > 0.8


@pytest.mark.parametrize("seed", range(3))
def test_a_gift_leaves_a_piece_that_is_good_to_take(engine, seed):
    board = chess.Board(OPEN)
    gift = find_gift(engine, load_habits(), board, random.Random(seed))
    assert best_capture(played(board, [gift])) >= 3
    assert engine.best(board).chances - engine.after(board, gift).chances > 0.3


@pytest.mark.parametrize(
    "fen",
    [chess.STARTING_FEN, "8/5p2/8/4k3/6K1/8/8/8 b - - 0 77", "2r3k1/pp2Nppp/8/8/8/7P/PP3PP1/6K1 b - - 1 1"],
)
def test_there_is_no_gift_where_nothing_can_be_given(engine, fen):
    assert find_gift(engine, load_habits(), chess.Board(fen), random.Random(0)) is None


def test_training_learns_a_habit(engine):
    examples = list(choices(engine, parse_games("1. a4 a5 2. Ra3 Ra6 *", "x.pgn")))
    appeal = fit(examples * 20).appeal(engine, chess.Board())
    assert max(appeal, key=appeal.get).uci() == "a2a4"
    with pytest.raises(InputError, match="at least 50 moves"):
        fit(examples)


@pytest.mark.parametrize("bias", [np.full(64, np.nan), np.zeros(3), np.array([print])])
def test_a_bad_model_is_refused(tmp_path, bias):
    habits = load_habits()
    np.savez(tmp_path / "m.npz", version=1, hidden=habits.hidden, bias=bias, output=habits.output)
    with pytest.raises(InputError, match="opponent's model"):
        load_habits(str(tmp_path / "m.npz"))


def test_another_engine_plays_and_its_moves_are_checked(fake_engine):
    other = OtherEngine(
        EngineSettings(opponent=str(fake_engine("print('bestmove h2h4')")), opponent_options="hash=1")
    )
    with closing(other.process):
        assert other.move(chess.Board()).uci() == "h2h4"
        with pytest.raises(MissingError, match="not legal"):
            other.move(chess.Board("8/5p2/8/4k3/6K1/8/8/8 b - - 0 77"))


@pytest.mark.parametrize("answer", ["bestmove (none)", "bestmove 0000", "bestmove"])
def test_no_move_is_not_a_legal_move(fake_engine, answer):
    other = OtherEngine(EngineSettings(opponent=str(fake_engine(f"print({answer!r})"))))
    with closing(other.process), pytest.raises(MissingError, match="not legal"):
        other.move(chess.Board())


def test_options_that_python_chess_manages_are_accepted(stockfish):
    other = OtherEngine(EngineSettings(opponent=str(stockfish), opponent_options="MultiPV=3; ponder=true"))
    with closing(other.process):
        assert chess.Board().is_legal(other.move(chess.Board()))


def test_options_cannot_smuggle_a_command():
    with pytest.raises(ValueError, match="NAME=VALUE"):
        EngineSettings(opponent_options="Hash=1\nquit")
