from pathlib import Path

import chess
import numpy as np
import pytest

from buddy_types import InputError
from game_engine.opponent.features import move_features
from game_engine.opponent.habits import load_habits

SAMPLE = Path(__file__).parent / "samples" / "habits_v1.npz"


def test_a_stored_model_keeps_its_habit():
    """The sample was trained on a player who always opens with a4."""
    board = chess.Board()
    scores = dict.fromkeys(board.legal_moves, 0)
    logits = load_habits(str(SAMPLE)).logits(move_features(board, scores))
    assert list(scores)[logits.argmax()].uci() == "a2a4"


def test_a_newer_model_is_refused(tmp_path):
    np.savez(tmp_path / "new.npz", version=2)
    with pytest.raises(InputError, match="newer Chess Buddy"):
        load_habits(str(tmp_path / "new.npz"))
