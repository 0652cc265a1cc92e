import random

import chess
import pytest

from companion.bench import board as bench
from game_engine.physical import Played


def lively_game(seed):
    """Random play that favours the rare kinds of move."""
    rng, board = random.Random(seed), chess.Board("r3k2r/pPpp1ppp/8/4P3/4p3/8/PpPP1PPP/R3K2R w KQkq - 0 1")
    while board.ply() < 60 and (moves := list(board.legal_moves)):
        rare = [
            board.is_castling(move) or board.is_en_passant(move) or bool(move.promotion) for move in moves
        ]
        board.push(rng.choices(moves, [1 + 8 * is_rare for is_rare in rare])[0])
    return board


@pytest.mark.parametrize("seed", range(8))
def test_fumbled_random_games_give_exactly_their_moves(seed):
    game = lively_game(seed)
    assert bench.read_fumbled(game.root(), game.move_stack, seed).events == list(map(Played, game.move_stack))


def test_fumbled_real_games_give_exactly_their_moves(data):
    assert [measure.value for measure in bench.measure(data, quick=True)] == [1, 0]
