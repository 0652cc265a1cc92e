import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from buddy_types import START_FEN, InputError
from game_engine.positions import parse_fen


@pytest.mark.parametrize(
    ("fen", "fault"),
    [
        (START_FEN.replace("rnbqkbnr", "rnbq1bnr"), "Black has no king"),
        ("k6K/8/8/8/8/8/8/P7 w - - 0 1", "first or last rank"),
        ("k7/8/8/8/8/8/8/R6K w - - 0 1", "not to move is in check"),
        ("kK6/8/8/8/8/8/8/8 w - - 0 1", "check"),
        ("k6K/8/8/8/8/8/8/8 w - e6 0 1", "en passant"),
        ("k7/pp6/8/8/8/7K/1QQQQQQQ/1QQQQQ2 w - - 0 1", "more pieces than"),
        ("k6K/8/8/8/8/8/8/8 w - - 99999999999 1", "half-move clock"),
        ("k6K/8/8/8/8/8/8/8", "whose move"),
        (START_FEN + "\nquit", "bad FEN"),
        ("", "bad FEN"),
        ("8" * 1000, "limit"),
    ],
)
def test_a_bad_position_is_refused_by_its_fault(fen, fault):
    with pytest.raises(InputError, match=fault):
        parse_fen(fen)


def test_spacing_missing_counters_and_idle_castling_rights_do_no_harm():
    assert parse_fen("  4k3/8/8/8/8/8/8/4K2R\tw  KQkq - ").fen() == "4k3/8/8/8/8/8/8/4K2R w K - 0 1"


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 55), st.sampled_from("kKqQrRpPnb18/ wb-~e3HAé²\0")), max_size=3))
def test_a_mangled_fen_is_refused_or_valid(edits):
    letters = list(START_FEN)
    for at, letter in edits:
        letters[at] = letter
    try:
        board = parse_fen("".join(letters))
    except InputError as error:
        assert "bad FEN" in str(error)
    else:
        assert board.is_valid()


@settings(max_examples=60)
@given(st.permutations(chess.SQUARES[8:56]), st.text("qrbnpQRBNP", max_size=12), st.booleans())
def test_stockfish_survives_whatever_is_accepted(engine, squares, pieces, turn):
    board = chess.Board(None)
    board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, "kK" + pieces), strict=False)))
    board.turn = turn
    try:
        board = parse_fen(board.fen())
    except InputError:
        return
    assert set(engine.survey(board, 2)) == set(board.legal_moves)
    assert engine.process.restarts == 0
