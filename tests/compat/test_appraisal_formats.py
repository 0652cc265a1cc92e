import random
from pathlib import Path

import pytest

from behaviour.appraisal.games import Ply, messages
from behaviour.appraisal.settings import AppraisalSettings
from companion.bench.feelings import PLEASED, play, smile
from companion.settings import Settings
from emotion_core.neural import Annotation, dump_personality, train

SAMPLES = Path(__file__).parent / "samples"
# Level, a blunder, a good defence, quiet moves in a lost game, and mate. The buddy takes a knight each time.
STATES = [0.0, 0.0, -0.85, -0.7, -0.8, -0.8, -0.8, -0.8, -0.8, -1.0]
PLIES = [
    ply
    for state, following in zip(STATES, [*STATES[1:], -1.0], strict=True)
    for ply in (
        Ply(True, state, mate=-1 if state == -1 else None),
        Ply(False, max(state, following), "knight", 0 if state == -1 else None),
    )
]


def game(notes=None, **settings):
    inputs = messages(PLIES, random.Random(0), helps=False, faces=0)
    return play(Settings(appraisal=AppraisalSettings(**settings)), inputs, {} if notes is None else notes)[1:]


def test_what_the_first_goals_taught_opens_and_brings_no_pleasure_to_a_lost_game():
    old = (SAMPLES / "flame_note_v1.json").read_text()
    notes = {"appraisal.flame": old}
    moments = game(notes)
    assert "hope" in {emotion.name for emotion in moments[0].emotions}  # it knows her from the first move
    assert not {f.name for m in moments[2:] for emotion in m.emotions for f in emotion.feelings} & PLEASED
    assert max(smile(face.pose) for face in moments[-1].faces) <= 0
    assert notes["appraisal.flame"] != old and "lost_queen" in notes["appraisal.flame"]


def test_goals_of_version_1_feel_every_move():
    felt = [moment.emotions[0] for moment in game(goals=str(SAMPLES / "goals_v1.yaml"))]
    assert (felt[0].name, felt[2].name) == ("joy", "pity")
    assert any("sound_move" in feeling.why for feeling in felt[3].feelings)  # the good defence


def test_weights_that_know_only_the_first_events_and_features_feel_every_move(tmp_path):
    episodes = [[Annotation(0, "sound_move", {"state": state}, {"love": 0.5})] for state in (-1.0, 0.0, 1.0)]
    (tmp_path / "old.json").write_text(dump_personality(train(episodes)))
    defence = game(model="neural", weights=str(tmp_path / "old.json"))[3].emotions[0]
    assert (defence.name, defence.intensity) == ("love", pytest.approx(0.5, abs=0.1))
