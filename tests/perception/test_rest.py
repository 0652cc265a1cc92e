"""Learning a resting face, and reading a face against it."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest

from perception.centring import centring_for
from perception.face_model import load_face_model
from perception.rest import Average, RestingFace
from perception.signs import Signs
from perception.svm import valence
from perception.training.public import pictures
from perception.view import View


def sit(rest, valence, seconds, down=True):
    """A face whose one feature is its valence."""
    signs = Signs(View(0, 0, 150), valence, 0, 0, 0, (0, -20), 0.2, np.zeros(20), 1.0, np.array([valence]))
    for _ in range(seconds * 2):
        rest.learn(signs, down, rest.correct(valence, down), 0.5)
    return [centre.features[0] for centre in rest.centres]


def test_nothing_is_corrected_until_the_rest_is_established():
    rest = RestingFace()
    assert sit(rest, 0.42, 19) == [] and rest.correct(0.3, True) == 0.3
    assert sit(rest, 0.42, 1) == pytest.approx([0.42])
    assert sit(rest, 0.5, 20, down=False) == pytest.approx([0.42, 0.5])


@pytest.mark.parametrize("valence", [0.1, 0.25, 0.34, 0.8])
def test_an_upset_or_glad_face_is_never_learned(valence):
    rest = RestingFace()
    assert sit(rest, valence, 900) == [] and rest == RestingFace()


def test_nor_are_the_lulls_in_an_upset_spell():
    rest = RestingFace()
    assert not any(sit(rest, 0.44, 12) + sit(rest, 0.25, 2) for _ in range(20))


def test_nor_is_a_mood_that_sinks_slowly_within_a_game_or_over_many():
    rest = RestingFace()
    sit(rest, 0.5, 60)
    assert sit(rest, 0.42, 900) == pytest.approx([0.5])
    rest = RestingFace()
    for sinking in (0.41, 0.37, 0.34):
        rest = RestingFace.from_note(rest.note())
        learned = sit(rest, sinking, 60)
    assert learned == []


def test_a_stored_glum_face_can_be_centred_on():
    assert sit(RestingFace(down=Average(-0.8, 300.0)), 0.31, 30) == pytest.approx([0.31])


def test_the_next_game_goes_on_from_the_centre_but_the_note_holds_none():
    first = RestingFace()
    sit(first, 0.5, 60)
    assert set(json.loads(first.note())) == {"version", "up", "down", "brow"}
    second = RestingFace.from_note(first.note())
    assert second.centres == []
    second.carry_over(first)
    assert sit(second, 0.46, 20) == pytest.approx([0.48])


def test_brows_are_measured_from_their_usual_height():
    rest = RestingFace()
    rest.learn_brow(0.2, 40)
    assert (rest.brow_raise(0.2), rest.brow_raise(0.28)) == (0, 1)


def test_centring_sees_a_mild_frown_and_allows_for_a_turned_head():
    model = load_face_model("")
    centring, faces = centring_for(model), model.svm.centres[:500]
    frown = faces[valence(model.svm.probabilities(faces[:, None])) < 0.1].mean(axis=0) - centring.neutral
    assert centring.valence(0 * frown, 0) == pytest.approx(0.48, abs=0.001)
    stronger = (x * frown for x in np.arange(0, 2, 0.02))
    mild = next(change for change in stronger if centring.rise(change) > 1.1 * centring.tolerance)
    assert centring.valence(mild, 0) < 0.35 < centring.valence(mild, 30)


def test_an_older_model_with_other_features_can_be_centred():
    model = load_face_model(Path(__file__).parents[1] / "compat/samples/face_model_v1.npz")
    change = np.zeros((2, model.svm.centres.shape[1]), np.float32)
    assert centring_for(model).valence(change, 0) == pytest.approx(0.48, abs=0.001)


@pytest.mark.parametrize(
    "times",
    [range(0, 48, 2), [0, 1, 2, 3, 4, 5] * 5, [n + n // 4 * 5 for n in range(24)]],
    ids=["slow", "looped from zero", "with cuts"],
)
def test_a_reader_by_itself_establishes_the_rest(data, reader, times):
    neutral, smiling = (
        picture
        for _, picture in sorted(
            pictures(data, "london", lambda row: row["person"] == "001"), key=lambda one: one[0]["label"]
        )
    )
    reader.calm = False
    for t in (0, 1, 2):
        reader.read(t, neutral)
    assert reader.rest == RestingFace()
    reader.calm = True
    for t, frame in zip(times, itertools.repeat(neutral)):
        reader.read(t, frame)
    assert reader.rest.centres
    assert reader.read_still(neutral).valence == pytest.approx(0.48, abs=0.02)
    assert reader.read_still(smiling).valence > 0.45
