"""Valence, smile and head pose on people not in the training data; a crying video; and the CPU cost."""

import contextlib
import dataclasses
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from buddy_types import FaceFeatures, MissingError
from companion.bench.measure import Measure
from perception.arrays import Array, Frame, Points
from perception.camera import Video
from perception.face import FaceReader
from perception.face_model import load_face_model
from perception.head import shipped_head
from perception.landmarks import Job, Landmarker
from perception.settings import FaceSettings
from perception.svm import CLASSES
from perception.training import public
from perception.training.pose import held_out_errors
from perception.training.shipped import scores

Frames = list[tuple[float, Frame]]
Calls = list[tuple[Job, Frame]]  # which of MediaPipe's models to run on which frame

# Seconds of crying_then_laughing.mp4, model-labelled.
UPSET, HAND, LAUGHING = (1.0, 6.0), (3.0, 9.0), (13.0, 20.0)
VARIANTS: dict[str, Callable[[Frames], Frames]] = {
    "as it is": lambda frames: frames,
    "at half the frame rate": lambda frames: frames[::2],
    "mirrored": lambda frames: [(t, frame[:, ::-1].copy()) for t, frame in frames],
    "at half the brightness": lambda frames: [(t, frame // 2) for t, frame in frames],
}


def _majority(row: dict[str, str]) -> str:
    """The class that most of a FER+ photo's raters chose."""
    return max(CLASSES, key=lambda name: float(row[name]))


def untuned_svm(data: Path, settings: FaceSettings, photos: list[public.Photo]) -> str:
    """The AUC of scikit-learn's default SVM, fitted to the landmarks of FER+'s non-neutral faces."""

    def wanted(row: dict[str, str]) -> bool:
        return row["split"] == "train" and _majority(row) != "neutral"

    def shape(photo: public.Photo) -> Array:
        return np.asarray(photo.blocks[0].mean(axis=0))  # upright, and averaged with its mirror image

    faces = (one for one in public.photos(data, "ferplus", settings, wanted) if one.blocks)
    shapes, labels = zip(*((shape(one), _majority(one.row) == "positive") for one in faces), strict=True)
    svm = make_pipeline(StandardScaler(), SVC()).fit(np.array(shapes), labels)
    photos = [one for one in photos if one.row["label"] != "neutral"]
    margins = [svm.decision_function([shape(one)])[0] if one.blocks else 0.0 for one in photos]
    auc = roc_auc_score([one.row["label"] == "positive" for one in photos], margins)
    return f"{auc:.3f} for an untuned SVM on the landmarks of {len(labels):,} training faces"


def photo_measures(data: Path, settings: FaceSettings, every: int, api: str) -> Iterator[Measure]:
    """The figures on still photos, through one of MediaPipe's APIs."""
    model = load_face_model("")
    photos = list(public.photos(data, "muxspace", settings, every=every))
    mux = scores(model, photos)
    # Training the baseline takes minutes, so only the full run does it, and only once.
    plain = untuned_svm(data, settings, photos) if every == 1 and not api else ""
    yield Measure(name=f"valence AUC on muxspace{api}", value=mux.auc, at_least=0.95, baseline=plain)
    yield Measure(name=f"AUC on muxspace, negative against neutral{api}", value=mux.trigger_auc)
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


class _LoggingLandmarker(Landmarker):
    """Notes which models are run."""

    def __init__(self, settings: FaceSettings) -> None:
        super().__init__(settings.backend, settings.tasks_folder)
        self.jobs: set[Job] = set()

    def find(self, job: Job, picture: Frame) -> list[Points]:
        self.jobs.add(job)
        return super().find(job, picture)


@dataclasses.dataclass
class _Reading:
    """What `FaceReader` made of a video, and the work that it did."""

    features: list[FaceFeatures] = dataclasses.field(default_factory=list)
    face_frames: Frames = dataclasses.field(default_factory=list)  # those searched for a face
    calls: Calls = dataclasses.field(default_factory=list)  # the same searches, for MediaPipe alone
    cpu_seconds: float = 0.0  # for every frame, skipped ones included, once the models are loaded


def _read(frames: Frames, settings: FaceSettings) -> _Reading:
    reading, landmarker = _Reading(), _LoggingLandmarker(settings)
    with contextlib.closing(FaceReader(settings, landmarker)) as reader:
        reader.read_still(frames[0][1])
        reader.restart()
        start = time.process_time()
        for t, frame in frames:
            landmarker.jobs.clear()
            reading.features.append(reader.read(t, frame))
            if landmarker.jobs:
                reading.face_frames.append((t, frame))
                reading.calls.append(("follow", frame))
            if "hands" in landmarker.jobs and reader.face is not None:  # with no face, it was only reset
                reading.calls.append(("hands", frame))
        reading.cpu_seconds = time.process_time() - start
    return reading


def _mediapipe_cost(calls: Calls, settings: FaceSettings) -> float:
    """The CPU seconds of MediaPipe alone, in its tracking mode, once the models are loaded."""
    with contextlib.closing(Landmarker(settings.backend, settings.tasks_folder)) as landmarker:
        landmarker.find("follow", calls[0][1])
        landmarker.find("hands", calls[0][1])
        start = time.process_time()
        for job, frame in calls:
            landmarker.find(job, frame)
        return time.process_time() - start


def plain_cost(frames: Frames, settings: FaceSettings) -> float:
    """The CPU seconds of MediaPipe's face and hand models, both on each of these frames."""
    jobs: tuple[Job, ...] = ("follow", "hands")
    return _mediapipe_cost([(job, frame) for _, frame in frames for job in jobs], settings)


def camera_cost(video: Path, rate: float, settings: FaceSettings) -> float:
    """The cores that decoding a video and MediaPipe alone take, at the rates at which a live run reads it."""
    start = time.process_time()
    frames = list(Video(video).frames(rate))
    decoding = time.process_time() - start
    return (decoding + _mediapipe_cost(_read(frames, settings).calls, settings)) / frames[-1][0]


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


def cost_measures(videos: Iterable[Path], settings: FaceSettings) -> Iterator[Measure]:
    """The CPU time of reading videos, against MediaPipe alone on the frames that we analyse."""
    ours = same_rates = hands_always = seconds = 0.0
    runs: Counter[Job] = Counter()
    for path in videos:
        frames = list(Video(path).frames())
        reading = _read(frames, settings)
        ours += reading.cpu_seconds
        same_rates += _mediapipe_cost(reading.calls, settings)
        hands_always += plain_cost(reading.face_frames, settings)
        runs.update(job for job, _ in reading.calls)
        seconds += frames[-1][0]
    yield Measure(
        name="CPU, against MediaPipe alone at the same rates",
        value=ours / same_rates,
        at_most=0.6,
        baseline=f"{ours / seconds:.3f} of a core against {same_rates / seconds:.3f}, over {seconds:.0f} s; "
        f"the face {runs['follow'] / seconds:.1f} times a second, the hands {runs['hands'] / seconds:.1f}",
    )
    yield Measure(
        name="CPU, against MediaPipe alone with hands as often as the face",
        value=ours / hands_always,
        baseline=f"{hands_always / seconds:.3f} of a core",
    )


def video_measures(data: Path, settings: FaceSettings, quick: bool) -> Iterator[Measure]:
    """The crying video and its variants, and the cost over all videos."""
    crying = data / "video" / "crying_then_laughing.mp4"
    if not crying.is_file():
        raise MissingError(f"{crying} is missing")
    frames = list(Video(crying).frames())
    for variant in ["at half the frame rate"] if quick else VARIANTS:
        yield from crying_measures(_read(VARIANTS[variant](frames), settings).features, variant)
    del frames  # a decoded video is large
    videos = [path for path in sorted(crying.parent.iterdir()) if not (quick and path == crying)]
    yield from cost_measures(videos, settings)


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    if data is None:
        raise MissingError("the perception benchmark needs the public faces and videos: give --data")
    has_tasks = (data / "models" / "face_landmarker.task").is_file()
    settings = FaceSettings(tasks_folder=str(data / "models") if has_tasks else "")
    yield from photo_measures(data, settings, 5 if quick else 1, "")
    yield from video_measures(data, settings, quick)
    if has_tasks and not quick and Landmarker().backend != "tasks":
        yield from photo_measures(data, dataclasses.replace(settings, backend="tasks"), 1, ", Tasks API")
