"""What `FaceReader` sees of an upset face, and of a calm one, once it knows that person's resting face."""

import contextlib
import dataclasses
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from behaviour.empathy.settings import EmpathySettings
from buddy_types import FaceFeatures, MissingError
from companion.bench.measure import Measure
from perception.arrays import Frame
from perception.camera import Video
from perception.face import FaceReader
from perception.rest import RestingFace
from perception.settings import FaceSettings
from perception.svm import NEGATIVE
from perception.training import public

_MINUTE = 60
_RATE = 4  # frames a second, about as the actor's were sampled
_CRYING = (1.0, 6.0)  # seconds of crying_then_laughing.mp4, model-labelled

Readings = dict[str, list[float]]


def _play(reader: FaceReader, frames: Iterable[Frame], rate: float) -> list[float]:
    """The valence of each frame of a clip, with no smoothing from the clip before it."""
    reader.restart()
    return [reader.read(n / rate, frame).valence for n, frame in enumerate(frames)]


def _sit(reader: FaceReader, frames: Sequence[Frame], rate: int) -> None:
    """A new person sits for a minute, in a looped clip."""
    reader.rest = RestingFace()
    _play(reader, itertools.islice(itertools.cycle(frames), _MINUTE * rate), rate)


def _low(valences: Sequence[float]) -> float:
    return float(np.mean(np.less(valences, NEGATIVE)))


def _auc(neutral: Sequence[float], negative: Sequence[float]) -> float:
    return float(roc_auc_score([1] * len(neutral) + [0] * len(negative), [*neutral, *negative]))


def actor_measures(data: Path, settings: FaceSettings, quick: bool) -> Iterator[Measure]:
    """Each of the actor's neutral clips serves in turn as his rest. Learning stays on, as in a calm game."""
    clips: dict[tuple[str, str], list[Frame]] = defaultdict(list)
    for row, picture in public.pictures(data, "ravdess", lambda row: row["label"] != "positive"):
        clips[row["emotion"], row["clip"]].append(picture)
    rests = [key for key in clips if key[0] == "neutral"][: 1 if quick else None]
    centred: Readings = defaultdict(list)
    plain: Readings = defaultdict(list)
    with contextlib.closing(FaceReader(settings)) as reader:
        for rest in rests:
            _sit(reader, clips[rest], _RATE)
            for key in (key for key in clips if key != rest):
                centred[key[0]] += _play(reader, clips[key], _RATE)
    with contextlib.closing(FaceReader(dataclasses.replace(settings, learn_rest=False))) as reader:
        for key, frames in clips.items():
            plain[key[0]] += _play(reader, frames, _RATE)
    calm, calm_before = centred.pop("neutral"), plain.pop("neutral")
    upset, upset_before = (list(itertools.chain(*one.values())) for one in (centred, plain))
    each = ", ".join(f"{emotion} {_low(valences):.2f}" for emotion, valences in centred.items())
    yield Measure(
        name="the actor's negative frames under 0.35, after his rest",
        value=_low(upset),
        at_least=0.45,
        baseline=f"{each}; with no rest: {_low(upset_before):.2f} of {len(upset_before)}",
    )
    yield Measure(
        name="the actor's other neutral clip under 0.35",
        value=_low(calm),
        at_most=0.05,
        baseline=f"the lowest of {len(calm)} reads {min(calm):.2f}; with no rest: {_low(calm_before):.2f}",
    )
    yield Measure(
        name="the actor's AUC, negative against neutral",
        value=_auc(calm, upset),
        baseline=f"with no rest: {_auc(calm_before, upset_before):.3f}",
    )


def _is_confidently_upset(features: FaceFeatures) -> bool:
    return features.valence < NEGATIVE and features.confidence >= EmpathySettings().confidence


def lowered_measures(data: Path, settings: FaceSettings, quick: bool) -> Iterator[Measure]:
    """Each person rests facing the camera, and then looks 15 or 30 degrees down, up to 30 to a side."""
    rests: dict[str, list[Frame]] = defaultdict(list)
    lowered: dict[str, list[Frame]] = defaultdict(list)
    for row, picture in public.pictures(data, "pointing04", public.in_range):
        tilt, pan = int(row["tilt"]), int(row["pan"])
        if tilt == pan == 0:
            rests[row["person"]].append(picture)
        elif tilt < 0 and abs(pan) <= 30:
            lowered[row["person"]].append(picture)
    before, after = [], []
    with contextlib.closing(FaceReader(settings)) as reader:
        for person in list(rests)[:: 4 if quick else 1]:
            reader.rest = RestingFace()
            before += [reader.read_still(picture) for picture in lowered[person]]
            _sit(reader, rests[person], 1)
            after += [reader.read_still(picture) for picture in lowered[person]]
    before, after = ([one for one in seen if one.face] for seen in (before, after))
    yield Measure(
        name="Pointing'04's lowered faces under 0.35, after their own rest",
        value=_low([one.valence for one in after]),
        at_most=0.05,
        baseline=f"with no rest: {_low([one.valence for one in before]):.2f} of {len(before)}",
    )


def crying_measures(data: Path, settings: FaceSettings) -> Iterator[Measure]:
    """Whether a stranger who cries is read as upset surely enough for the buddy to answer."""
    frames = Video(data / "video" / "crying_then_laughing.mp4").frames(10)
    with contextlib.closing(FaceReader(settings)) as reader:
        seen = [reader.read(*one) for one in itertools.takewhile(lambda one: one[0] <= _CRYING[1], frames)]
    seen = [one for one in seen if one.t >= _CRYING[0]]
    yield Measure(
        name="crying frames under 0.35, with the confidence that empathy needs",
        value=float(np.mean([_is_confidently_upset(one) for one in seen])),
        baseline=f"with any confidence: {_low([one.valence for one in seen]):.2f} of {len(seen)}",
    )


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    if data is None:
        raise MissingError("the resting face's benchmark needs the public faces and videos: give --data")
    has_tasks = (data / "models" / "face_landmarker.task").is_file()
    settings = FaceSettings(tasks_folder=str(data / "models") if has_tasks else "")
    yield from actor_measures(data, settings, quick)
    yield from lowered_measures(data, settings, quick)
    yield from crying_measures(data, settings)
