"""Many recordings under many settings, in parallel."""

import collections
import contextlib
import itertools
import math
import statistics
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import joblib

import buddy_types as bt
from companion.bags.recording import Recording
from companion.replay import diff
from companion.replay.turns import replay_turns
from companion.settings.keys import find_key

MAX_REPLAYS = 100_000


def grid(axes: Sequence[str]) -> list[dict[str, object]]:
    """Every combination of `KEY=A,B,C` axes."""
    values: dict[str, list[object]] = {}
    for axis in axes:
        name, equals, listed = axis.partition("=")
        if not equals:
            raise bt.InputError(f"--sweep takes KEY=A,B,C, as in empathy.policy=ucb1,pooled, not {axis!r}")
        key = find_key(name)
        values[key.name] = [key.parse(value) for value in listed.split(",")]
    if math.prod(map(len, values.values())) > MAX_REPLAYS:
        raise bt.InputError(f"a sweep is limited to {MAX_REPLAYS} combinations")
    return [dict(zip(values, point, strict=True)) for point in itertools.product(*values.values())]


def summarise(bag: Path, changes: Mapping[str, object]) -> dict[str, Any]:
    """One row of a sweep. A bad recording gives a row with its error, and does not stop the rest."""
    row: dict[str, Any] = {"bag": str(bag), "settings": dict(changes)}
    try:
        recording = Recording(bag)
        replayed = replay_turns(recording, changes)
        turns = replayed.turns
        pairs = diff.paired(list(recording.messages(bt.Turn)), turns)
    except bt.BuddyError as error:
        return row | {"error": str(error)}
    if not turns:
        return row | {"error": f"{bag} holds no turns"}
    row |= {"warning": " ".join(replayed.warnings)} if replayed.warnings else {}
    return row | {
        "turns": len(turns),
        "changed": sum(bool(diff.changes(*pair)) for pair in pairs),
        "valence": statistics.fmean(turn.valence for turn in turns),
        "mood": statistics.fmean(turn.mood for turn in turns),
        "strategies": dict(collections.Counter(turn.strategy for turn in turns if turn.strategy)),
        "emotions": dict(collections.Counter(turn.emotion for turn in turns)),
    }


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[None]:
    try:
        from distributed import Client
    except ImportError:
        raise bt.MissingError("a Dask cluster needs the extra: pip install '.[cluster]'") from None
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise bt.InputError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client, joblib.parallel_config(backend="dask"):
        yield


def sweep(
    bags: Sequence[Path], points: Sequence[Mapping[str, object]], jobs: int = -1, dask: str = ""
) -> list[dict[str, Any]]:
    """A row for each recording and settings, in order. A cluster's workers must see the same paths."""
    tasks = (joblib.delayed(summarise)(bag.resolve(), point) for bag in bags for point in points)
    with _cluster(dask) if dask else contextlib.nullcontext():
        return list(joblib.Parallel(n_jobs=jobs)(tasks))
