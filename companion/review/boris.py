"""BORIS's files: a project (format 7.0) to write and read, and its tables of events to read."""

import datetime
import gzip
import json
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import msgspec

from buddy_types import InputError
from companion.review.annotations import RECORDING, Annotation, Track
from companion.review.events import Event
from companion.review.labels import Interval, Word
from companion.review.video import RATE
from perception.training.labels import WORDS, column_for, intervals

_MAX_BYTES = 64 * 2**20
_TICK = 0.001  # BORIS cannot tell a stop from a start of the same behaviour at the same time
_RATER = ("rater", "observer", "coder", "annotator")


def _behaviour(code: str, kind: str, category: str, key: str = "", excluded: str = "") -> dict[str, object]:
    fixed = {"description": "", "color": "", "modifiers": {}, "coding map": ""}
    return {
        "code": code,
        "type": f"{kind} event",
        "category": category,
        "key": key,
        "excluded": excluded,
        **fixed,
    }


def _numbered(items: Sequence[object]) -> dict[str, object]:
    return {str(n): item for n, item in enumerate(items)}


def _source(video: Path | None, seconds: float) -> dict[str, object]:
    if video is None:
        return {"type": "LIVE", "file": {}, "scan_sampling_time": 0, "start_from_current_time": False}
    facts = {"length": seconds, "fps": RATE, "hasVideo": True, "hasAudio": False, "display": "Nothing"}
    return {
        "type": "MEDIA",
        "file": {str(player): [video.name] * (player == 1) for player in range(1, 9)},
        "media_info": {key: {video.name: value} for key, value in facts.items()} | {"offset": {"1": 0.0}},
    }


def project(
    name: str,
    recording: str,
    video: Path | None,
    seconds: float,
    events: Mapping[str, Sequence[Event]],
    raters: Mapping[str, Sequence[Interval]],
) -> bytes:
    """An observation for each rater, and an unlabelled one. Each has the game's events as points."""
    now, words = datetime.datetime.now().isoformat(timespec="seconds"), get_args(Word)
    points = [(event.start, tier, event.text) for tier, found in events.items() for event in found]

    def observation(rater: str, labels: Sequence[Interval]) -> dict[str, object]:
        starts = {(one.start, one.label) for one in labels}
        ends = [(round(one.end - _TICK * ((one.end, one.label) in starts), 3), one.label) for one in labels]
        rows = sorted([*points, *((t, word, "") for t, word in (*starts, *ends))])
        return {
            **_source(video, seconds),
            "date": now,
            "description": "",
            "time offset": 0.0,
            "observation time interval": [0, 0],
            "independent_variables": {"rater": rater, RECORDING: recording},
            "visualize_spectrogram": False,
            "visualize_waveform": False,
            "close_behaviors_between_videos": False,
            "events": [
                [t, "", code, "", text, *([int(t * RATE)] if video else [])] for t, code, text in rows
            ],
        }

    ethogram = [
        _behaviour(word, "State", "valence", str(key), ",".join(other for other in words if other != word))
        for key, word in enumerate(words, 1)
    ]
    variables = [
        {"label": label, "description": "", "type": "text", "default value": "", "possible values": ""}
        for label in ("rater", RECORDING)
    ]
    document = {
        "project_format_version": "7.0",
        "project_name": name,
        "project_date": now,
        "project_description": "Exported by Chess Buddy",
        "time_format": "hh:mm:ss",
        "subjects_conf": {},
        "behaviors_conf": _numbered([*ethogram, *(_behaviour(tier, "Point", "game") for tier in events)]),
        "behavioral_categories": ["valence", "game"],
        "behavioral_categories_config": _numbered([{"name": "valence"}, {"name": "game"}]),
        "independent_variables": _numbered(variables),
        "coding_map": {},
        "behaviors_coding_map": [],
        "converters": {},
        "observations": {name: observation("", [])}
        | {f"{name} {rater}": observation(rater, labels) for rater, labels in raters.items()},
    }
    return json.dumps(document, indent=1).encode()  # in ASCII, as BORIS reads it in the system's encoding


class _Event(msgspec.Struct, array_like=True):
    time: float
    subject: str
    code: str
    modifier: Any = ""


class _Observation(msgspec.Struct):
    events: list[_Event]
    file: dict[str, list[str]] | list[str] = {}
    offset: float | None = msgspec.field(name="time offset", default=0.0)
    independent_variables: dict[str, Any] = {}


class _Behaviour(msgspec.Struct):
    code: str
    type: str


class _Project(msgspec.Struct):
    observations: dict[str, _Observation]
    behaviors_conf: dict[str, _Behaviour]


def _track(name: str, variables: Mapping[str, object], media: str) -> Track:
    given = {key.casefold(): str(value).strip() for key, value in variables.items()}
    rater = next((given[key] for key in _RATER if given.get(key)), "")
    return Track(name, rater, given.get(RECORDING, ""), media, mixed=True)


def _rejoined(annotations: list[Annotation]) -> list[Annotation]:
    """Undo the stop that `project` puts a millisecond before the same label's next start."""
    starts = {(round(one.start, 3), one.text) for one in annotations}
    return [
        one._replace(end=later)
        if one.end and ((later := round(one.end + _TICK, 3)), one.text) in starts
        else one
        for one in annotations
    ]


def _by_subject(observation: Track, subjects: Mapping[str, list[Annotation]]) -> list[Track]:
    """An observation that labels several subjects, such as a child and a parent, is a track for each."""
    labelled = [name for name, own in subjects.items() if any(one.text.casefold() in WORDS for one in own)]
    if len(labelled) < 2:
        return [
            replace(observation, annotations=_rejoined([one for own in subjects.values() for one in own]))
        ]
    return [
        replace(
            observation,
            name=f"{observation.name}: {name or 'No focal subject'}",
            annotations=_rejoined(subjects[name]),
        )
        for name in labelled
    ]


def read_project(path: Path) -> list[Track]:
    """Each observation. A state's events alternate between its start and its stop."""
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {_MAX_BYTES >> 20} MiB")
        found = msgspec.json.decode(data, type=_Project)
    except (
        msgspec.MsgspecError,
        RecursionError,
        UnicodeError,
        gzip.BadGzipFile,
        EOFError,
        zlib.error,
    ) as error:
        raise InputError(f"{path} is damaged, or is not a BORIS project: {error}") from None
    states = {one.code for one in found.behaviors_conf.values() if one.type.casefold().startswith("state")}
    tracks = []
    for name, observation in found.observations.items():
        files = observation.file.get("1", []) if isinstance(observation.file, dict) else observation.file
        subjects, started = defaultdict[str, list[Annotation]](list), dict[tuple[str, str, str], float]()
        for event in sorted(observation.events, key=lambda event: event.time):
            t, key = event.time - (observation.offset or 0), (event.subject, event.code, str(event.modifier))
            if event.code not in states:
                subjects[event.subject].append(Annotation(t, None, event.code))
            elif key in started:
                subjects[event.subject].append(Annotation(started.pop(key), t, event.code))
            else:
                started[key] = t
        for (subject, code, _), t in started.items():
            subjects[subject].append(Annotation(t, None, code))
        track = _track(name, observation.independent_variables, files[0] if files else "")
        tracks += _by_subject(replace(track, joined=len(files) > 1), subjects)
    return tracks


def read_events(path: Path, times: str) -> list[Track]:
    """Each observation in a table of BORIS's events, or each rater and video in a plain table."""
    tracks: dict[tuple[str, ...], tuple[Track, dict[str, list[Annotation]]]] = {}
    for row, word, start, end in intervals(path, times):
        new = _track(row.text("observation_id"), row.cells, row.text(column_for("file", row)))
        key = new.name, new.rater.casefold(), new.recording, "" if new.name else new.media
        new.name, new.mixed = new.name or new.rater or new.media or path.stem, "behavior" in row.cells
        track, subjects = tracks.setdefault(key, (new, defaultdict(list)))
        track.joined |= ";" in row.text("source") or new.media != track.media
        subject = row.text("subject") or row.text(column_for("child", row))
        subjects[subject].append(Annotation(start, end if end != start else None, word))
    return [one for track, subjects in tracks.values() for one in _by_subject(track, subjects)]
