"""Finds or downloads the models of MediaPipe's Tasks API."""

import hashlib
import http.client
import logging
import urllib.request
from pathlib import Path

from buddy_types import MissingError
from buddy_types.documents import user_path
from buddy_types.resources import cache_path
from buddy_types.whole_files import write_whole

HOST = "https://storage.googleapis.com/mediapipe-models"
SHA256 = {
    "face_landmarker": "64184e229b263107bc2b804c6625db1341ff2bb731874b0bcc2fe6544e0bc9ff",
    "hand_landmarker": "fbc2a30080c3c557093b5ddfc334698132eb341044ccee322ccf8bcf3607cde1",
}
MAX_BYTES = 32 * 2**20


def task_file(name: str, folder: str = "") -> Path:
    """A model in the user's folder, taken as it is; with no folder, a checked download."""
    url = f"{HOST}/{name}/{name}/float16/1/{name}.task"
    if folder:
        path = user_path(folder) / f"{name}.task"
        if not path.is_file():
            raise MissingError(f"{path} is missing: download it from {url}")
        return path
    path = cache_path("mediapipe", f"{name}.task")
    if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256[name]:
        return path
    advice = f"Put {name}.task in a folder, and set face.tasks_folder to it."
    logging.getLogger(__name__).warning("Downloading %s, once", url)
    try:
        with urllib.request.urlopen(url, timeout=20) as response:
            content = response.read(MAX_BYTES)
    except (OSError, http.client.HTTPException) as error:
        raise MissingError(f"cannot download {url} ({error}). {advice}") from None
    if hashlib.sha256(content).hexdigest() != SHA256[name]:
        raise MissingError(f"{url} does not match its checksum. {advice}")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)
    return path
