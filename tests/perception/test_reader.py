"""Real MediaPipe and the shipped model, on portraits."""

import json

import numpy as np
import pytest

from companion.bench import perception as bench
from companion.cli.main import main
from perception import FaceReader, FaceSettings
from perception.camera import Video
from perception.face_model import load_face_model
from perception.opencv import cv2
from perception.svm import valence
from perception.training.public import photos


def watch(reader, frames, rate=5, start=0.0):
    return [reader.read(start + n / rate, frame) for n, frame in enumerate(frames)]


def test_a_smile_reads_positive_and_a_stern_face_with_glasses_does_not(reader, calm, smiling):
    glad, plain = reader.read_still(smiling), reader.read_still(calm)
    assert glad.valence > 0.9 and glad.smile > 0.9 and glad.confidence > 0.8
    assert plain.face and plain.valence < 0.6 and plain.smile < 0.2
    assert plain.gaze == "robot"


@pytest.mark.parametrize("change", ["dim", "tilted", "mirrored", "gray", "huge", "far"])
def test_a_poor_camera_reads_the_same(reader, room, smiling, change):
    frame = room((smiling, 200, 300))
    usual = reader.read_still(frame)
    changed = {
        "dim": lambda: frame // 6,
        "tilted": lambda: cv2.warpAffine(frame, cv2.getRotationMatrix2D((320, 180), 35, 1), (640, 360)),
        "mirrored": lambda: frame[:, ::-1],
        "gray": lambda: frame[..., 1],
        "huge": lambda: cv2.resize(frame, (2560, 1440)),
        "far": lambda: room((smiling, 480, 130)),
    }[change]()
    seen = reader.read_still(changed)
    assert seen.valence == pytest.approx(usual.valence, abs=0.05)
    assert seen.pitch == pytest.approx(usual.pitch, abs=8)
    assert seen.yaw == pytest.approx(-usual.yaw if change == "mirrored" else usual.yaw, abs=5)


def test_a_covered_face_has_little_confidence(reader, smiling):
    covered = smiling.copy()
    covered[122:190, 65:175] = (200, 170, 120)
    assert reader.read_still(covered).confidence < 0.5


def test_it_keeps_to_the_player_and_knows_an_empty_chair(reader, room, calm, smiling):
    player = (calm, 190, 280)
    passing = watch(reader, [room((smiling, left, 150), player) for left in range(0, 490, 40)])
    assert all(one.face and one.smile < 0.5 for one in passing)
    alone = watch(reader, [room((smiling, left, 150)) for left in range(0, 490, 60)], start=3)
    assert not any(one.face for one in alone)
    assert reader.read(5, room(player)).face


def test_the_player_takes_over_from_an_onlooker_who_was_there_first(reader, room, calm, smiling):
    onlooker = (smiling, 0, 170)
    seen = watch(reader, [room(onlooker), *[room(onlooker, (calm, 280, 330))] * 12], rate=2)
    assert seen[0].smile > 0.5 > seen[-1].smile


def test_approaching(reader, room, calm):
    seen = watch(reader, [room((calm, 320 - size // 2, size)) for size in range(240, 330, 10)])
    assert seen[-1].lean > 0.4


def test_perceive(tmp_path, capfd, room, smiling, write_video):
    video = write_video(tmp_path / "clip.avi", [room((smiling, 200, 300))] * 2 + [room()])
    assert main(["perceive", str(video), "--jsonl", "--annotate", str(tmp_path / "seen.mp4")]) == 0
    out, err = capfd.readouterr()
    lines = [json.loads(line) for line in out.splitlines()]
    assert [(line["t"], line["face"]) for line in lines] == [(0, True), (0.1, True), (0.2, False)]
    assert lines[0]["valence"] > 0.9 and lines[2]["valence"] is None
    assert err == ""
    assert len(list(Video(tmp_path / "seen.mp4").frames())) == 3
    assert main(["perceive", str(video), "--annotate", str(video)]) == 1


def test_perceive_reads_a_folder_past_a_broken_picture(tmp_path, capfd, calm, smiling):
    cv2.imwrite(str(tmp_path / "c.PNG"), smiling)
    cv2.imwrite(str(tmp_path / "a.jpg"), calm)
    (tmp_path / "b.jpg").write_bytes(b"")
    assert main(["perceive", str(tmp_path), "--jsonl"]) == 1
    out, err = capfd.readouterr()
    lines = [json.loads(line) for line in out.splitlines()]
    assert [(line["source"], line["smile"] > 0.5) for line in lines] == [("a.jpg", False), ("c.PNG", True)]
    assert "b.jpg" in err


def test_the_tasks_api_reads_a_smile_and_does_without_the_hand_model(data, room, smiling):
    reader = FaceReader(FaceSettings(backend="tasks", tasks_folder=str(data / "models")))
    assert all(one.valence > 0.9 for one in watch(reader, [room((smiling, 200, 300))] * 3))
    assert (data / "models" / "hand_landmarker.task").exists() or "hand_landmarker.task" in reader.warning
    reader.close()


def test_crying_then_laughing_in_a_dim_mirror(data):
    reader = FaceReader()
    frames = Video(data / "video" / "crying_then_laughing.mp4").frames(4)
    seen = [reader.read(t, np.flip(frame, 1) // 2) for t, frame in frames]
    reader.close()
    assert [one for one in bench.crying_measures(seen, "") if not one.met] == []


def test_yaw_is_positive_towards_the_right_of_the_image(data, reader):
    frames = [frame for _, frame in Video(data / "video" / "head_turn.mp4").frames()]
    left = reader.read_still(frames[4])
    assert left.yaw < -25 and left.gaze == "elsewhere"


@pytest.mark.parametrize(("name", "touched"), [("hand_at_mouth.mkv", True), ("head_turn.mp4", False)])
def test_a_brief_touch_of_the_mouth_is_seen_and_is_no_scratch(data, name, touched):
    reader = FaceReader()
    seen = [reader.read(t, frame) for t, frame in Video(data / "video" / name).frames()]
    reader.close()
    assert (max(one.hand_on_mouth for one in seen) > 0.5) == touched
    assert max(one.scratching for one in seen) < 0.3


def test_neutral_faces_sit_in_the_middle(data):
    neutral = photos(data, "london", FaceSettings(), lambda row: row["label"] == "neutral", every=5)
    valences = [valence(load_face_model("").probabilities(one.blocks)) for one in neutral]
    assert np.median(valences) == pytest.approx(0.5, abs=0.05)
    assert np.mean(np.less(valences, 0.35)) <= 0.15
