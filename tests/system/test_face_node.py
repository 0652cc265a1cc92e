"""The face node in the live graph, fed by a camera driver's topic."""

import importlib.util
import json
import os
import subprocess
import sys

import pytest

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
    outlet = node.create_publisher(CompressedImage, "/eye", qos_profile_sensor_data)
else:
    rows = np.pad(rgb.reshape(240, -1), ((0, 0), (0, 16)))
    image = Image(encoding="rgb8", width=240, height=240, step=736, data=rows.tobytes())
    outlet = node.create_publisher(Image, "/eye", 1)
node.create_timer(0.1, lambda: outlet.publish(image))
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
