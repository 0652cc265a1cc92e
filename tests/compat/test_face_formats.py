from pathlib import Path

import numpy as np
import pytest

from buddy_types import FaceFeatures, InputError
from perception import arrays
from perception.appearance import BLOCK_SIZES
from perception.face_model import load_face_model
from perception.joint_model import load_joint_model
from perception.rest import RestingFace

SAMPLES = Path(__file__).parent / "samples"


def test_a_face_model_opens():
    blocks = [np.zeros((2, size), np.float32) for size in BLOCK_SIZES]
    probabilities = load_face_model(SAMPLES / "face_model_v1.npz").probabilities(blocks)
    assert probabilities == pytest.approx(np.exp([1, 0, -1]) / np.exp([1, 0, -1]).sum())


def test_a_symmetric_face_model_opens_and_averages_the_two_sides():
    model = load_face_model(SAMPLES / "face_model_symmetric_v1.npz")
    blocks = [np.zeros((2, size), np.float32) for size in BLOCK_SIZES]
    blocks[-1][:, 0] = 3, -1
    odds = np.exp(np.exp(-1) * np.array([1, 0, -1]))
    assert model.probabilities(blocks) == pytest.approx(odds / odds.sum(), abs=1e-5)


def test_a_face_and_game_model_opens():
    model = load_joint_model(SAMPLES / "face_and_game_model_v1.npz")
    assert model.valence(FaceFeatures(valence=0.0), None) == pytest.approx(0.7876, abs=1e-4)


def test_a_resting_face_opens():
    rest = RestingFace.from_note((SAMPLES / "face_note_v1.json").read_text())
    assert rest.correct(0.31, down=True) == pytest.approx(0.5, abs=0.01)
    assert RestingFace.from_note(rest.note()) == rest


@pytest.mark.parametrize(
    ("note", "cause"), [('{"version": 2}', "newer"), ("[1]", "damaged"), ("{", "damaged")]
)
def test_a_newer_or_damaged_resting_face_is_refused(note, cause):
    with pytest.raises(InputError, match=cause):
        RestingFace.from_note(note)


def test_a_newer_pickled_or_damaged_model_is_refused(tmp_path, monkeypatch):
    sound = arrays.load_arrays(SAMPLES / "face_model_v1.npz", "face")
    np.savez(tmp_path / "pickled.npz", header=np.array([{}], object))
    arrays.save_arrays(tmp_path / "nan.npz", "face", {**sound, "bias": np.full(3, np.nan)})
    arrays.save_arrays(tmp_path / "short.npz", "face", {**sound, "mean0": np.zeros(3)})
    with monkeypatch.context() as patch:
        patch.setattr(arrays, "VERSION", 2)
        arrays.save_arrays(tmp_path / "newer.npz", "face", sound)
    for name, cause in {
        "pickled": "not a model",
        "nan": "finite",
        "short": "do not fit",
        "newer": "upgrade",
    }.items():
        with pytest.raises(InputError, match=cause):
            load_face_model(tmp_path / f"{name}.npz")
