"""Valence, smile and head pose on people that were not trained on; a crying video; and the cost of it all."""

import contextlib
import dataclasses
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from buddy_types import FaceFeatures, MissingError
from companion.bench.measure import Measure
from perception.arrays import Frame
from perception.camera import Video
from perception.face import FaceReader
from perception.face_model import load_face_model
from perception.head import shipped_head
from perception.landmarks import Landmarker
from perception.settings import FaceSettings
from perception.training import public
from perception.training.pose import held_out_errors
from perception.training.shipped import scores

Frames = list[tuple[float, Frame]]

# Seconds of crying_then_laughing.mp4, model-labelled.
UPSET, HAND, LAUGHING = (1.0, 6.0), (3.0, 9.0), (13.0, 20.0)
VARIANTS: dict[str, Callable[[Frames], Frames]] = {
    "as it is": lambda frames: frames,
    "at half the frame rate": lambda frames: frames[::2],
    "mirrored": lambda frames: [(t, frame[:, ::-1].copy()) for t, frame in frames],
    "at half the brightness": lambda frames: [(t, frame // 2) for t, frame in frames],
}


def photo_measures(data: Path, settings: FaceSettings, every: int, api: str) -> Iterator[Measure]:
    """The figures on still photos, through one of MediaPipe's APIs."""
    model = load_face_model("")
    mux = scores(model, list(public.photos(data, "muxspace", settings, every=every)))
    known = "for comparison, an untuned SVM 0.926, a CNN 0.965"
    yield Measure(name=f"valence AUC on muxspace{api}", value=mux.auc, at_least=0.95, baseline=known)
    yield Measure(name=f"neutral faces under 0.35{api}", value=mux.called_negative("neutral"), at_most=0.15)
    yield Measure(
        name=f"negative faces under 0.35{api}", value=mux.called_negative("negative"), at_least=0.55
    )
    london = list(public.photos(data, "london", settings, every=every))
    smiles = [model.probabilities(one.blocks)[0] if one.blocks else 0.0 for one in london]
    auc = roc_auc_score([one.row["label"] == "smiling" for one in london], smiles)
    yield Measure(name=f"smile AUC on London{api}", value=float(auc), at_least=0.95)
    poses = list(public.photos(data, "pointing04", settings, public.in_range, min(every, 2)))
    yaw, pitch = held_out_errors(shipped_head(), poses)
    found = f"a face found in {sum(one.face is not None for one in poses)} of {len(poses)}"
    yield Measure(name=f"yaw error, degrees{api}", value=yaw, at_most=7, baseline=found)
    yield Measure(name=f"pitch error, degrees{api}", value=pitch, at_most=9, baseline=found)


def _read(frames: Frames, settings: FaceSettings) -> tuple[list[FaceFeatures], float]:
    """Each frame's features, and the CPU seconds that all took once the models were loaded."""
    with contextlib.closing(FaceReader(settings)) as reader:
        reader.read_still(frames[0][1])
        reader.restart()
        start = time.process_time()
        return [reader.read(t, frame) for t, frame in frames], time.process_time() - start


def plain_cost(frames: Frames, settings: FaceSettings) -> float:
    """The CPU seconds of MediaPipe's face and hand models on every frame, tracking as by default."""
    with contextlib.closing(Landmarker(settings.backend, settings.tasks_folder)) as landmarker:
        moments = []
        for _, frame in [frames[0], *frames]:
            landmarker.find("follow", frame)
            landmarker.find("hands", frame)
            moments.append(time.process_time())
    return moments[-1] - moments[0]


def _during(seen: list[FaceFeatures], span: tuple[float, float]) -> list[FaceFeatures]:
    return [one for one in seen if span[0] <= one.t <= span[1]]


def crying_measures(seen: list[FaceFeatures], variant: str) -> Iterator[Measure]:
    """The figures on one reading of the crying video. A frame with no face counts as 0.5."""
    upset, laughing = (np.array([one.valence for one in _during(seen, span)]) for span in (UPSET, LAUGHING))
    low, high = f"{(upset < 0.35).mean():.0%} of frames", f"{(laughing > 0.7).mean():.0%} of frames"
    yield Measure(
        name=f"mean valence while upset, {variant}", value=upset.mean().item(), at_most=0.35, baseline=low
    )
    yield Measure(
        name=f"mean valence while laughing, {variant}",
        value=laughing.mean().item(),
        at_least=0.7,
        baseline=high,
    )
    hand = np.mean([one.hand_on_mouth > 0.5 for one in _during(seen, HAND)]).item()
    yield Measure(name=f"share of the hand's time in which it is seen, {variant}", value=hand, at_least=0.5)


def video_measures(data: Path, settings: FaceSettings, quick: bool) -> Iterator[Measure]:
    """The crying video and its variants, and the cost over all videos."""
    crying = data / "video" / "crying_then_laughing.mp4"
    if not crying.is_file():
        raise MissingError(f"{crying} is missing")
    ours = plain = count = 0.0
    for path in sorted(crying.parent.iterdir()):
        frames = list(Video(path).frames())
        if path == crying:
            for variant in list(VARIANTS)[1 : 2 if quick else None]:
                yield from crying_measures(_read(VARIANTS[variant](frames), settings)[0], variant)
            if quick:
                continue
        seen, cost = _read(frames, settings)
        if path == crying:
            yield from crying_measures(seen, "as it is")
        ours, plain, count = ours + cost, plain + plain_cost(frames, settings), count + len(frames)
    each = f"{1000 * ours / count:.1f} ms a frame against {1000 * plain / count:.1f}"
    yield Measure(
        name="CPU, as a share of MediaPipe's on every frame", value=ours / plain, at_most=0.6, baseline=each
    )


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    if data is None:
        raise MissingError("the perception benchmark needs the public faces and videos: give --data")
    has_tasks = (data / "models" / "face_landmarker.task").is_file()
    settings = FaceSettings(tasks_folder=str(data / "models") if has_tasks else "")
    yield from photo_measures(data, settings, 5 if quick else 1, "")
    yield from video_measures(data, settings, quick)
    if has_tasks and not quick and Landmarker().backend != "tasks":
        yield from photo_measures(data, dataclasses.replace(settings, backend="tasks"), 1, ", Tasks API")
