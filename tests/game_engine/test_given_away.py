import chess
import pytest

from game_engine.given_away import given_away

START = chess.STARTING_FEN


@pytest.mark.parametrize(
    ("fen", "line", "lost"),
    [
        (START, "e4 e5 Qh5 Nc6 Qxf7+ Kxf7 a3 a6", ["queen"]),
        (START, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 a3", []),  # she begins a trade
        (START, "d4 e6 c4 Bb4+ Nc3 Bxc3+ bxc3 a6", []),  # the buddy does
        (START, "d4 e6 c4 Bb4+ Nc3 Bxc3+", []),  # and the game stops before she takes back
        (START, "d4 e6 c4 Bb4+ Nc3 Bxc3+ Bd2 Ba5 a3", ["knight"]),  # she never takes back
        (START, "e4 d5 a3 dxe4 a4", []),  # a pawn is no piece
        (START, "e4 e5 Ba6 Nxa6 Qg4 d5 a3 Bxg4", ["bishop", "queen"]),
        (START, "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#", []),  # a sacrifice that mates
        ("4k3/8/2p5/3n4/8/8/8/3RK3 w - - 0 1", "Rxd5 cxd5 Ke2", ["rook"]),  # a rook for a knight
        ("r3k3/2N4p/8/8/8/8/7P/1b2K3 b - - 0 1", "Kd7 Nxa8 Be4 h3 Bxa8 h4", []),  # it had won a rook there
        ("r3k3/1P6/8/8/8/8/7P/4K3 w - - 0 1", "b8=Q+ Rxb8 h3", []),  # it cost her a pawn
    ],
)
@pytest.mark.parametrize("side", chess.COLORS)
def test_only_what_got_no_fair_return_counts(fen, line, lost, side):
    board = chess.Board(fen)
    moves = [board.push_san(san) for san in line.split()]
    if side == chess.BLACK:
        fen = chess.Board(fen).mirror().fen()
        moves = [chess.Move(m.from_square ^ 56, m.to_square ^ 56, m.promotion) for m in moves]
    assert [chess.piece_name(p) for p in given_away(fen, [m.uci() for m in moves], side)] == lost
