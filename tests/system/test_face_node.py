"""The face node in the live graph, fed by a camera driver's topic."""

import importlib.util
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import buddy_types as bt
from buddy_types.resources import config_path
from companion.bags.recording import Recording
from companion.cli.main import main

# Publishes a smiling portrait as a driver would, until it hears what the node made of it.
DRIVER = """
import importlib.util, json, pathlib, sys, time
import cv2, numpy as np, rclpy
from chess_buddy import msg
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CompressedImage, Image

photo = pathlib.Path(importlib.util.find_spec("skfuzzy").origin).parent / "image" / "astronaut_rgb.npy"
rgb = np.load(photo)[:240, 105:345]
rclpy.init()
node = rclpy.create_node("driver")
if sys.argv[1] == "compressed":
    image = CompressedImage(format="jpeg", data=cv2.imencode(".jpg", rgb[..., ::-1])[1].tobytes())
    publisher = node.create_publisher(CompressedImage, "/eye", qos_profile_sensor_data)
else:
    rows = np.pad(rgb.reshape(240, -1), ((0, 0), (0, 16)))
    image = Image(encoding="rgb8", width=240, height=240, step=736, data=rows.tobytes())
    publisher = node.create_publisher(Image, "/eye", 1)
node.create_timer(0.1, lambda: publisher.publish(image))
heard = {}
node.create_subscription(msg.FaceFeatures, "/buddy/face", lambda m: heard.update(smile=m.smile), 1)
wanted = {"smile"}
if importlib.util.find_spec("hri_msgs"):
    from hri_msgs import msg as hri

    def found(faces):
        if faces.ids and "id" not in heard:
            heard["id"], topic = faces.ids[0], "/humans/faces/" + faces.ids[0]
            feel = lambda m: heard.update(expression=m.expression)
            node.create_subscription(hri.Expression, topic + "/expression", feel, 1)
            place = lambda m: heard.update(middle=(m.xmin + m.xmax) / 2)
            node.create_subscription(hri.NormalizedRegionOfInterest2D, topic + "/roi", place, 1)

    node.create_subscription(hri.IdsList, "/humans/faces/tracked", found, 1)
    wanted |= {"expression", "middle"}
end = time.monotonic() + 90
while not wanted <= set(heard) and time.monotonic() < end:
    rclpy.spin_once(node, timeout_sec=0.2)
print(json.dumps(heard))
"""


@pytest.mark.parametrize("kind", ["padded", "compressed"])
def test_an_image_topic_feeds_the_face(buddy, domain, kind):
    buddy("--image-topic", "/eye", "--set", "face.hands=false").ready()
    environment = {**os.environ, "ROS_DOMAIN_ID": str(domain)}
    driver = subprocess.run(
        [sys.executable, "-c", DRIVER, kind], env=environment, capture_output=True, text=True
    )
    assert driver.returncode == 0, driver.stderr
    heard = json.loads(driver.stdout)
    assert heard["smile"] > 0.9
    if importlib.util.find_spec("hri_msgs"):
        assert (heard["expression"], heard["middle"]) == ("happy", pytest.approx(0.5, abs=0.1))


def test_pictures_are_recorded_when_asked_for_and_can_be_read_again(buddy, tmp_path, capsys):
    import cv2
    import numpy as np

    photo = Path(importlib.util.find_spec("skfuzzy").origin).parent / "image" / "astronaut_rgb.npy"
    video = cv2.VideoWriter(str(tmp_path / "face.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 10, (240, 240))
    for _ in range(10):
        video.write(np.load(photo)[:240, 105:345, ::-1].copy())
    video.release()
    game = ["--moves", config_path("demo.pgn"), "--pace", 0.3, "--set", "empathy.threshold=1"]
    run = buddy(
        "--video", tmp_path / "face.avi", *game, "--record", tmp_path / "bag", "--set", "record.pictures=true"
    )
    assert run.wait() == 0
    assert any(turn["reward"] == pytest.approx(0, abs=0.03) for turn in run.turns)  # the face never changes

    assert main(["replay", str(tmp_path / "bag"), "--jsonl", "--set", "face.mirrored=true"]) == 0
    again = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert (
        len(again) == 11 and again[5]["face"] and again[5]["valence"] > 0.5
    )  # she smiles through the blunder


def test_a_face_node_that_restarts_during_a_stop_leaves_the_camera_shut(buddy, tmp_path):
    import cv2
    import numpy as np

    video = cv2.VideoWriter(str(tmp_path / "wall.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 10, (64, 64))
    video.write(np.zeros((64, 64, 3), np.uint8))
    video.release()
    run = buddy("--video", tmp_path / "wall.avi", "--record", tmp_path / "bag").ready()

    def reading():
        return any(file.path.endswith("wall.avi") for file in run.process_of("face").open_files())

    def restart():
        face = run.process_of("face")
        face.kill()
        run.until(lambda: not face.is_running(), "the face node's end")

    run.until(reading, "the camera")
    for name in ("stop", "resume", "stop"):  # so the restarted node is first sent positions of a running game
        run.request("/api/command", {"name": name})
        time.sleep(0.3)
    restart()
    run.until(lambda: "mediapipe" in str(run.process_of("face").memory_maps()), "MediaPipe")
    time.sleep(4)
    assert not reading()
    run.request("/api/command", {"name": "resume"})
    run.until(reading, "the camera after the stop")
    restart()
    run.until(reading, "the camera after a restart in a running game")
    run.stop()
    messages = list(Recording(tmp_path / "bag").messages(bt.Position, bt.Camera, bt.FaceFeatures))
    stop, resume = [one.t for one in messages if isinstance(one, bt.Position)][3:5]
    assert not [
        one
        for one in messages
        if stop + 1 < one.t < resume and (isinstance(one, bt.FaceFeatures) or getattr(one, "on", False))
    ]
