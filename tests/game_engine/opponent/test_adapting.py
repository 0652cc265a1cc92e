import random
from contextlib import closing
from dataclasses import replace

import chess
import pytest

import buddy_types as bt
from game_engine.engine import Engine
from game_engine.material import played
from game_engine.opponent.adapting import course_of
from game_engine.opponent.finishing import finishing_move
from game_engine.opponent.opponent import Opponent
from game_engine.opponent.player import choose_move, level_at, level_of, move_odds
from game_engine.settings import EngineSettings

AUTOMATIC = bt.Setup(level=1, strength=0.6)
FREE_KNIGHT = "rnbqkbnr/ppp2ppp/8/3pp1N1/8/8/PPPPPPPP/RNBQKB1R b KQkq - 1 3"
ROOK_ENDING = "8/8/8/3k4/8/8/8/R3K3 w - - 0 1"
LADDER = "8/R7/6k1/8/8/8/8/KR6 w - - 0 1"


@pytest.fixture(scope="module")
def opponent(engine):
    return Opponent(EngineSettings(), engine)


def shuffled(board, moves):
    """The board, after so many more moves that changed nothing."""
    for _ in range(2 * moves):
        board.push(chess.Move.null())
        board.halfmove_clock = 0
    return board


def after_shuffling(fen, moves):
    """A board with the buddy, Black, to move."""
    return shuffled(played(chess.Board(fen), [chess.Move.null()]), moves)


def picks(opponent, setup, board, times=20):
    return [opponent.move(setup, board, random.Random(seed)) for seed in range(times)]


def test_each_rung_under_level_1_overlooks_more(engine, opponent):
    board = chess.Board(FREE_KNIGHT)
    take = board.parse_san("Qxg5")
    odds = [move_odds(engine, opponent.habits, board, level_at(rung))[take] for rung in (-3, -1.5, 0, 3)]
    assert odds == sorted(odds) and odds[0] < 0.3 and odds[-1] > 0.7


def test_the_ladder_meets_the_fixed_levels_and_has_ends():
    assert [level_at(rung) for rung in (1, 6, 12)] == [level_of(n) for n in (1, 6, 10)]
    assert level_at(-9) == level_at(-3)


def test_the_buddy_eases_off_when_it_is_ahead(opponent):
    setup, take = bt.Setup(level=1, strength=1.0), chess.Move.from_uci("d8g5")
    level, ahead = (chess.Board(fen) for fen in (FREE_KNIGHT, FREE_KNIGHT.replace("RNBQ", "RNB1")))
    assert picks(opponent, setup, ahead).count(take) < picks(opponent, setup, level).count(take) - 4


def test_the_weakest_buddy_does_not_throw_its_queen_at_the_king(opponent):
    board = chess.Board("rnb1kbnr/pppp1ppp/8/4p1q1/8/4P2P/PPPP1PP1/RNBQKBNR b KQkq - 0 3")
    assert picks(opponent, bt.Setup(level=1, strength=0.2), board, 40).count(board.parse_san("Qxe3+")) <= 2


def test_a_lead_counts_from_when_it_became_decisive():
    board = chess.Board("4k3/8/8/3r4/8/8/8/3RK3 w - - 0 1")
    for san in ["Ke2", "Ke7", "Rxd5", "Ke6", "Rd1", "Ke5", "Rd2"]:
        board.push_san(san)
    course = course_of(board)
    assert (course.moves, course.lead, course.winning, course.losing) == (3, -5, 0, 3)


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("3qk2r/8/8/8/4K3/8/8/8 b - - 0 1", 8),
        ("8/8/8/4k3/8/3K4/8/r7 b - - 0 1", 16),
    ],
)
def test_the_weakest_buddy_finishes_a_won_game(engine, opponent, fen, moves):
    board, setup = chess.Board(fen), bt.Setup(level=1, strength=0.2, fen=fen)
    while not board.is_game_over() and len(board.move_stack) < 2 * moves:
        black = board.turn == chess.BLACK
        board.push(opponent.move(setup, board, random.Random(0)) if black else engine.best(board).moves[0])
    assert board.is_checkmate()


@pytest.mark.parametrize(
    ("fen", "runs"), [("8/p4k2/7b/8/8/8/7K/8 b - - 0 1", True), ("8/p4k2/7b/1K6/8/8/8/8 b - - 0 1", False)]
)
def test_it_finishes_by_running_a_pawn_that_cannot_be_taken(engine, fen, runs):
    assert (finishing_move(engine, chess.Board(fen)).uci() == "a7a5") == runs


@pytest.mark.parametrize(("moves", "edge"), [(2, range(8)), (20, range(14, 21))])
def test_the_king_runs_to_the_edge_only_once_she_cannot_finish(opponent, moves, edge):
    fen = "8/8/1k6/8/3K4/8/8/7R w - - 0 1"
    found = picks(opponent, bt.Setup(level=8, strength=8.0, fen=fen), after_shuffling(fen, moves))
    assert sum(chess.square_file(move.to_square) == 0 for move in found) in edge


def test_a_buddy_that_has_long_been_lost_overlooks_a_mate(opponent):
    board = after_shuffling("6k1/5ppp/8/8/8/8/5PPP/R2Q2K1 w - - 0 1", 12)
    mate = chess.Move.from_uci("d1d8")
    found = picks(opponent, bt.Setup(level=6, strength=6.0), board)
    assert sum(played(board, [move, mate]).is_checkmate() for move in found) >= 15


def test_the_buddy_resigns_when_she_gets_nowhere(opponent):
    assert not opponent.resigns(AUTOMATIC, after_shuffling(ROOK_ENDING, 20))
    assert opponent.replies(bt.GameStart(setup=AUTOMATIC), after_shuffling(ROOK_ENDING, 31)).resign


@pytest.mark.parametrize(
    "change",
    [
        {"strength": None},
        {"fen": ROOK_ENDING},
        {"exercise": "mate-rook"},
        {"script": ("e2e4",)},
        {"solution": ("e2e4",)},
    ],
)
def test_it_never_resigns_at_a_fixed_level_or_in_practice(opponent, change):
    assert not opponent.resigns(replace(AUTOMATIC, **change), after_shuffling(ROOK_ENDING, 60))


@pytest.mark.parametrize(
    "fen",
    [
        "7k/R7/8/8/8/8/8/KR6 w - - 0 1",  # she mates next move
        "8/5k2/R7/8/8/8/8/KR6 w - - 0 1",  # or in two
        "4k3/8/8/8/8/8/8/1N2K1N1 w - - 0 1",  # two knights cannot win
    ],
)
def test_it_plays_on_before_a_mate_and_where_it_is_not_lost(opponent, fen):
    assert not opponent.resigns(AUTOMATIC, after_shuffling(fen, 60))


@pytest.mark.parametrize(("san", "resigns"), [("Ra2", True), ("Rxa7", False), ("h5", False)])
def test_it_waits_while_she_is_getting_somewhere(opponent, san, resigns):
    board = after_shuffling("8/p7/8/3k4/7P/8/8/R3K1N1 w - - 0 1", 31)
    board.push(chess.Move.null())
    board.push_san(san)
    assert opponent.resigns(AUTOMATIC, board) == resigns


def test_it_lets_her_use_a_new_queen_however_late(opponent):
    board = after_shuffling("8/P7/8/4k3/8/8/8/1N2K1N1 w - - 0 1", 60)
    board.push(chess.Move.null())
    board.push_san("a8=Q")
    assert not opponent.resigns(AUTOMATIC, board)


def test_a_fixed_level_takes_no_notice_of_how_the_game_stands(engine, opponent):
    board = after_shuffling(LADDER, 40)
    expected = [choose_move(engine, opponent.habits, board, level_of(6), random.Random(n)) for n in range(20)]
    assert picks(opponent, bt.Setup(level=6), board) == expected


def test_a_puzzle_gets_the_best_defence_and_no_gift(opponent):
    board = chess.Board()
    for san in ["Nf3", "e5", "e3", "d5", "Ng5"]:
        board.push_san(san)
    setup = replace(AUTOMATIC, solution=("g1f3",))
    replies = [opponent.replies(bt.GameStart(setup=setup, seed=seed), board) for seed in range(5)]
    assert set(replies) == {bt.Advice(reply="d8g5")}


@pytest.mark.parametrize(("level", "strength", "gives"), [(2, 2.0, True), (9, 9.0, False), (9, None, True)])
def test_a_high_automatic_level_does_not_give_an_even_game_away(opponent, level, strength, gives):
    board = chess.Board("r1bqk2r/ppp2ppp/2n2n2/2bpp3/4P3/2NP1N2/PPP1BPPP/R1BQK2R w KQkq - 0 6")
    board.push_san("O-O")
    advice = opponent.replies(bt.GameStart(setup=bt.Setup(level=level, strength=strength)), board)
    assert (advice.gift is not None) == gives


def test_a_restarted_engine_gives_the_same_replies(stockfish, opponent):
    start, board, rng = bt.GameStart(setup=AUTOMATIC, seed=5), chess.Board(), random.Random(1)
    for _ in range(6):
        board.push(rng.choice(list(board.legal_moves)))
        advice = opponent.replies(start, board)
        board.push_uci(advice.reply)
    board.pop()
    with closing(Engine(stockfish)) as fresh:
        assert Opponent(EngineSettings(), fresh).replies(start, board) == advice
