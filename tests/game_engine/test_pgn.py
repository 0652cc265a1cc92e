import random

import chess
import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from buddy_types import InputError
from game_engine.pgn import parse_games, read_games

ITALIAN = ("e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "f8c5", "e1g1")


def moves_of(text):
    return [game.moves for game in parse_games(text, "x.pgn")]


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *",
        "1.e4 e5\n\n2.Nf3 Nc6\n\n\n3.Bc4 Bc5 4.0-0 0-1",
        "1. e4 e5 2. nf3 nc6 3. bc4 bc5 4. o-o",
        "1. ♙e4 e5 2. ♘f3 ♞c6 3. ♗c4 ♝c5 4. O–O ½-½",
        "1 e2-e4 e7-e5 2 Ng1-f3 Nb8-c6 3 Bf1-c4 Bf8-c5 4 O-O",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1",
        "1. e4! e5?! $2 2. Nf3 +/= (2. f4 {a ) b} (2. d4) 1-0) 2... Nc6 ; 3. d4\n3. Bc4± 3…Bc5 4. O-O",
        'Our club games\n\n[Event "A "big" day"]\n\n[Round "1"]\n% no\n'
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O * Thanks!",
        "1. e4 {C:\\} e5 {a \\} b} 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
    ],
)
def test_each_spelling_reads_as_the_same_game(text):
    assert moves_of(text) == [ITALIAN]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. d4 Nf6 2. Sf3 d5", "game 1, move 2 of White: 'Sf3' is not a move"),
        ("1. e4 *\n\n1. e4 e5\n2. Ke3 d5", "line 4: game 2, move 2 of White: 'Ke3' is not legal"),
        ("1. e4 { oops e5 2. Nf3", "move 1 of Black: a '{' is never closed"),
        ('1. e4 { oops e5 *\n\n[Event "B"]\n1. d4 { fine } d5 *', "game 1, move 1 of Black: a '{'"),
        ("1. e4 e5 { oops 2. Nf3 Nc6 { fine } 3. Bc4", "numbered 3"),
        ("1. e4 (1. d4 e5 2. Nf3 *", "never closed"),
        ("1. e4 ) e5", "closes nothing"),
        ("1. e4 -- 2. d4", "passes the turn"),
        ("1. e4 e5 2. Nf3 Nc6 3. d3 d6 4. Nd2", "more than one move"),
        ("1. d4 e6 2. nc3 bb4 3. bd2 bxc3 4. bxc3", "pawn's move or a bishop's"),
        ("1. e4 e5 1-0 2. Nf3", "game 2"),
        ('[FEN "8/8/8/8/8/8/8/K7 w - - 0 1"]\n*', "Black has no king"),
        ('[FEN "k7/8/8/8/8/8/4P3/K7 w - - 0 1]\n1. e4 *', "a tag must read"),
        ('[Variant "Atomic"]\n1. e4 *', "not standard chess"),
        ("Dear parents, the club meets on Monday.", "holds no chess game"),
        ("", "holds no chess game"),
        ("1. e4 " + "(" * 5000, "nested deeper"),
    ],
)
def test_a_fault_is_named_with_its_game_and_move(text, message):
    with pytest.raises(InputError) as error:
        moves_of(text)
    assert message in str(error.value)


@pytest.mark.parametrize("last", ["bxa8=Q", "bxa8Q", "b:a8(Q)", "bxa8/Q", "b7a8q"])
def test_en_passant_and_promotion(last):
    [moves] = moves_of(
        f"1. e4 a6 2. e5 d5 3. exd6 e.p. Qd7 4. dxc7 Qc6 5. a4 b5 6. axb5 Bb7 7. bxa6 h6 8. axb7 h5 9. {last}"
    )
    assert (moves[4], moves[-1]) == ("e5d6", "b7a8q")


def test_games_need_no_blank_line_or_result_between_them():
    text = '[Event "A"]\n1. e4\n[Event "B"]\n[Event "C"]\n1. d4 1-0\n1. c4'
    assert moves_of(text) == [("e2e4",), (), ("d2d4",), ("c2c4",)]


def test_a_bad_game_can_be_passed_over_and_keeps_its_number():
    errors = []
    games = parse_games('[Event "A"]\n1. e5 {\n[Event "B"]\n1. d4 *', "x.pgn", errors.append)
    assert [(game.index, game.headers["Event"]) for game in games] == [(1, "B")]
    assert len(errors) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r", "\r\n"])
def test_encodings_and_line_endings(tmp_path, encoding, newline):
    text = '[White "François André"]\n\n1. e4 ; a remark\ne5 *\n'
    (tmp_path / "a.pgn").write_bytes(text.replace("\n", newline).encode(encoding))
    [game] = read_games(tmp_path / "a.pgn")
    assert (game.moves, game.headers["White"]) == (ITALIAN[:2], "François André")


@settings(max_examples=10)
@given(st.integers())
def test_it_reads_what_python_chess_writes(seed):
    board, rng = chess.Board(), random.Random(seed)
    while not board.is_game_over() and board.ply() < 150:
        board.push(rng.choice(list(board.legal_moves)))
    assert moves_of(str(chess.pgn.Game.from_board(board))) == [tuple(map(str, board.move_stack))]


_BITS = [
    *'{}()[]";$%\\\n *.-0²٣Pbo',
    "e4",
    "e5",
    "Nf3",
    "1.",
    "1-0",
    '[FEN "',
    '[Event "x"]',
    "O-O",
    "--",
    "Q@e4",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(_BITS) | st.text(max_size=3), max_size=20))
def test_any_text_gives_legal_games_or_a_message(bits):
    try:
        games = list(parse_games("".join(bits), "x.pgn"))
    except InputError as error:
        assert str(error).startswith("x.pgn")
    else:
        assert all(board.is_legal(move) for game in games for board, move in game.positions())


def test_the_awkward_public_files(data):
    counts, errors = {}, []
    for path in sorted((data / "pgn_forms").glob("*.pgn")):
        before = len(errors)
        counts[path.stem] = len(list(read_games(path, errors.append))) + len(errors) - before
    assert (counts["zeros_misc"], counts["latin1_odds"], counts["chessbase_empty_line"]) == (15, 32, 1)
    assert all("'Sf3'" in str(error) or "passes the turn" in str(error) for error in errors)


@pytest.mark.parametrize(
    "name", ["From Position", "fromPosition", "Standard Chess", "Odds Chess", "Blitz", "?", "Chess960"]
)
def test_standard_rules_may_go_by_another_name(name):
    [game] = parse_games(f'[Variant "{name}"]\n[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]\n1. O-O *', "x")
    assert game.moves == ("e1g1",)


@pytest.mark.parametrize("name", ["Chess960", "Fischerandom", "King of the Hill", "3-check", "Duck Chess"])
def test_other_rules_are_refused_though_the_moves_are_legal(name):
    with pytest.raises(InputError, match="not standard chess"):
        list(parse_games(f'[Variant "{name}"]\n[FEN "4k3/8/8/8/8/8/8/1K5R w K - 0 1"]\n1. Rh2 *', "x"))


def test_an_unknown_variant_is_read_by_the_standard_rules_with_one_note(capsys):
    games = parse_games('[Variant "Casual"]\n1. e4 *\n\n' * 2, "x")
    assert [game.moves for game in games] == [("e2e4",)] * 2
    assert capsys.readouterr().err.count("unknown variant 'Casual'") == 1
