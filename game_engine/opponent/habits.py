"""A small network that says how much each legal move tempts a beginner."""

import io
import zipfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import chess
import numpy as np
from numpy.typing import NDArray

from buddy_types import InputError
from buddy_types.documents import user_path
from buddy_types.whole_files import write_whole
from game_engine.engine import Engine
from game_engine.opponent.features import FEATURES, move_features

VERSION = 1
GLANCE = 1  # the depth of the search behind the features
MAX_BYTES = 16 * 2**20
SHIPPED = Path(__file__).resolve().parents[1] / "models" / "habits.npz"

Array = NDArray[np.float32]


@dataclass(frozen=True)
class Habits:
    """One hidden layer. The softmax of its outputs over the legal moves is a beginner's choice."""

    hidden: Array  # features by units
    bias: Array
    output: Array

    def logits(self, features: Array) -> Array:
        logits: Array = np.maximum(features @ self.hidden + self.bias, 0) @ self.output
        return logits

    def appeal(self, engine: Engine, board: chess.Board) -> dict[chess.Move, float]:
        """Each legal move's logit."""
        scores = engine.survey(board, GLANCE)
        # Rounding keeps a seeded choice the same where the sums differ in their last bits.
        logits = self.logits(move_features(board, scores))
        return {move: round(float(logit), 3) for move, logit in zip(scores, logits, strict=True)}

    def save(self, path: Path) -> None:
        file = io.BytesIO()
        np.savez_compressed(file, version=VERSION, hidden=self.hidden, bias=self.bias, output=self.output)
        write_whole(path, file.getvalue())


@lru_cache(maxsize=4)
def load_habits(path: str = "") -> Habits:
    """A trained model; with no path, the shipped one."""
    file = user_path(path) if path else SHIPPED
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(item.file_size for item in archive.infolist()) > MAX_BYTES:
                raise ValueError(f"it is larger than the limit of {MAX_BYTES // 2**20} MiB")
        with np.load(file, allow_pickle=False) as arrays:
            if int(arrays["version"]) > VERSION:
                raise ValueError("it comes from a newer Chess Buddy: upgrade, or train it again")
            hidden, bias, output = (arrays[key].astype(np.float32) for key in ("hidden", "bias", "output"))
        if bias.ndim != 1 or hidden.shape != (FEATURES, len(bias)) or output.shape != bias.shape:
            raise ValueError("its arrays have the wrong shapes")
        if not all((np.abs(array) < 1e6).all() for array in (hidden, bias, output)):
            raise ValueError("its weights are not all finite and small")
    except Exception as error:  # a damaged archive fails in zipfile, zlib or numpy, each in its own way
        raise InputError(f"cannot use {file} as the opponent's model: {error}") from None
    return Habits(hidden, bias, output)
