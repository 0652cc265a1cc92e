import chess
import pytest

from companion.devices.board import hands
from game_engine.physical import Mismatch, Placement, Played, Reader

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
TAKES = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
RETAKES = "4k3/8/4p3/3p4/4P3/8/8/4K3 w - - 0 1"
PASSES = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"
PROMOTES = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1"
KINGS = "8/p7/3k4/8/8/4K3/P7/8 w - - 0 1"
START = chess.STARTING_FEN


def read(fen, script, is_reversed=False):
    """Steps: `-e2` lifts, `Pe4` puts down, a number waits, `cut` and `join` pull and replace the cable."""
    board = chess.Board(fen)
    reader, letters, events, t, is_cut = Reader(board), hands.letters(board), [], 0.0, False
    for step in ["join", *script.split(), "60"]:
        if step[0].isdigit():
            t += float(step)
            events += reader.tick(t)
            continue
        if step == "cut":
            events += reader.lose()
        elif step != "join":
            letters[chess.parse_square(step[1:])] = step[0].strip("-")
        is_cut = step == "cut" or (is_cut and step != "join")
        if not is_cut:
            events += reader.see(Placement.from_letters(letters[::-1] if is_reversed else letters), t)
    return " ".join(map(describe, events))


def describe(event):
    if isinstance(event, Mismatch):
        return f"wrong:{','.join(event.squares)}"
    return f"{'' if isinstance(event, Played) else 'undo:'}{event.move}"


CASES = {
    "plain": (START, "-e2 Pe4", "e2e4"),
    "slid": (START, "-e2 Pe3 0.7 -e3 Pe4", "e2e4"),
    "slid, on two squares at once": (START, "Pe3 -e2 0.4 Pe4 -e3", "e2e4"),
    "slid so slowly that it is corrected": (START, "-e2 Pe3 2 -e3 Pe4", "e2e3 undo:e2e3 e2e4"),
    "slid on to an illegal square": (START, "-e2 Pe3 0.3 -e3 Pe4 0.3 -e4 Pe5", "wrong:e2,e5"),
    "slid out and back": (START, "-e2 Pe3 0.3 -e3 Pe2", ""),
    "slid up to the victim, who goes slowly": (CASTLES, "-a1 Ra7 0.3 -a8 2 -a7 Ra8", "a1a8"),
    "victim first": (TAKES, "-d5 3 -e4 Pd5", "e4d5"),
    "attacker first": (TAKES, "-e4 3 -d5 Pd5", "e4d5"),
    "victim swapped between scans": (TAKES, "-e4 Pd5", "e4d5"),
    "king first": (CASTLES, "-e1 Kg1 5 -h1 Rf1", "e1g1"),
    "king slid": (CASTLES, "-e1 Kd1 0.5 -d1 Kc1 -a1 Rb1 -b1 Rd1", "e1c1"),
    "rook first": (CASTLES, "-h1 Rf1 2.4 -e1 5 Kg1", "e1g1"),
    "rook first, too slowly": (CASTLES, "-h1 Rf1 9 -e1 Kg1", "h1f1 undo:h1f1 e1g1"),
    "only a rook move": (CASTLES, "-h1 Rf1", "h1f1"),
    "a rook move, answered at once": (CASTLES, "-h1 Rf1 -a8 rd8 -e8 kc8", "h1f1 e8c8"),
    "the rook forgotten": (CASTLES, "-e1 Kg1", "wrong:f1,h1"),
    "en passant": (PASSES, "-e5 Pd6 4 -d5", "e5d6"),
    "en passant, victim first": (PASSES, "-d5 -e5 Pd6", "e5d6"),
    "en passant, victim forgotten": (PASSES, "-e5 Pd6", "wrong:d5"),
    "promotion by swapping": (PROMOTES, "-e7 Pe8 5 -e8 Ne8", "e7e8n"),
    "promotion with a capture": (PROMOTES, "-d8 Qd8 -e7", "e7d8q"),
    "promotion never finished": (PROMOTES, "-e7 Pe8", "wrong:e8"),
    "lifted and put back": (START, "-g1 9 Ng1", ""),
    "lifted and lost": (START, "-g1", "wrong:g1"),
    "knocked over": (START, "-a8 -b8 -b7 3 pb7 ra8 nb8 -e2 Pe4", "wrong:b7,a8,b8 e2e4"),
    "knocked over just after a move": (START, "-e2 Pe4 -a1 -b1", "e2e4 wrong:a1,b1"),
    "put back swapped": (START, "-b1 -c1 Bb1 Nc1", "wrong:b1,c1"),
    "illegal, then put right": (START, "-g1 Ng3 3 -g3 Nf3", "wrong:g1,g3 g1f3"),
    "out of turn": (START, "-e7 pe5", "wrong:e5,e7"),
    "twice in a row": (START, "-e2 Pe4 -d2 Pd4", "e2e4 wrong:d2,d4"),
    "taken back": (START, "-e2 Pe4 1 -e4 Pe2 1 -d2 Pd4", "e2e4 undo:e2e4 d2d4"),
    "taken back before it was told": (START, "-e2 Pe3 0.6 -e3 Pe2", "e2e3 undo:e2e3"),
    "a capture taken back": (TAKES, "-d5 -e4 Pd5 1 -d5 Pe4 4 pd5", "e4d5 undo:e4d5"),
    "castling taken back": (CASTLES, "-e1 Kg1 -h1 Rf1 1 -g1 Ke1 1 -f1 Rh1", "e1g1 undo:e1g1"),
    "two taken back": (START, "-e2 Pe4 -e7 pe5 1 -e4 Pe2 -e5 pe7", "e2e4 e7e5 undo:e7e5 undo:e2e4"),
    "set up again": (
        START,
        "-e2 Pe4 -e7 pe5 -d2 Pd4 1 -e4 Pe2 -e5 pe7 -d4 Pd2",
        "e2e4 e7e5 d2d4 undo:d2d4 undo:e7e5 undo:e2e4",
    ),
    "knights that go home are moves": (START, "-g1 Nf3 -g8 nf6 -f3 Ng1 -f6 ng8", "g1f3 g8f6 f3g1 f6g8"),
    "two hands at once": (START, "-e2 -e7 Pe4 pe5", "e2e4 e7e5"),
    "the answer in the hand": (START, "-e2 Pe4 -e7 5 pe5", "e2e4 e7e5"),
    "a quick recapture": (RETAKES, "-d5 -e4 Pd5 -d5 3 -e6 pd5", "e4d5 e6d5"),
    "a fallen piece was not taken": (TAKES, "-d1 -c8 bg4", "wrong:d1,g4,c8"),
    "kings in the centre": (KINGS, "-e3 Ke4 1.5 -d6 kd5 3 -d5 kd6 -e4 Kd3", "wrong:e3,e4,d5,d6 wrong:d3,e3"),
    "moved while the cable was out": (START, "cut -e2 Pe4 -e7 pe5 join", "e2e4 e7e5"),
    "cable pulled in mid-slide": (START, "-e2 Pe3 cut 9 -e3 Pe4 join", "e2e4"),
    "muddled while the cable was out": (START, "cut -e2 Pe4 -d2 Pd4 join", "wrong:d2,e2,d4,e4"),
}


@pytest.mark.parametrize("is_reversed", [False, True])
@pytest.mark.parametrize("case", CASES)
def test_what_hands_do(case, is_reversed):
    fen, script, expected = CASES[case]
    assert read(fen, script, is_reversed) == expected


def test_a_misplaced_piece_is_no_move_until_the_position_has_stood():
    reader, board = Reader(chess.Board()), chess.Board()
    board.push_san("e3")
    assert reader.see(Placement.of(board), 0) + reader.tick(9) == [Mismatch(("e2", "e3"), ("P", ""))]
    assert reader.see(Placement.of(chess.Board()), 10) + reader.tick(19) == []
    assert reader.see(Placement.of(board), 20) + reader.tick(29) == [Played(board.peek())]


def test_reading_the_same_board_again_does_not_break_the_quiet():
    reader, board = Reader(chess.Board()), chess.Board()
    reader.see(Placement.of(board), 0)
    board.push_san("Nf3")
    for t in (1.0, 1.2, 1.4):
        reader.see(Placement.of(board), t)
    assert reader.deadline == 1.5
