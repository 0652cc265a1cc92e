"""Replay with other settings. The moves stay as played, and so does all that the change cannot reach."""

import collections
import dataclasses
import heapq
from collections.abc import Collection, Iterable, Iterator, Mapping

import buddy_types as bt
from companion.bags.run_info import STAGE_SECTIONS
from companion.offline.pipeline import Pipeline
from companion.runner import Identity, identity
from companion.settings import Settings
from companion.wiring import STAGES

REPLAYABLE = tuple(name for name, wire in STAGES.items() if wire.replays)
_START_KEYS = ("play.condition", "play.seed", "play.language")
_LAG_SECONDS = 15.0  # a message and the traces that name it are recorded within this time
WIND_DOWN_SECONDS = 120.0


def check_keys(changes: Iterable[str], pictures: bool) -> None:
    """Refuse a setting that a replay would silently ignore."""
    for key in changes:
        section = key.partition(".")[0]
        if section == "face" and not pictures:
            raise bt.InputError(
                f"{key} needs the pictures, and this recording has none; valence.* can change"
            )
        if key not in _START_KEYS and section not in (STAGE_SECTIONS - {"game"}) | {"face"}:
            raise bt.InputError(
                f"{key} cannot change a replay: the moves and the engine's findings stay as recorded"
            )


def affected_stages(changes: Collection[str]) -> set[str]:
    """The stages that read a changed setting, and all that hear from them."""
    sections = {key.partition(".")[0] for key in changes}
    if sections & {"play", "face"}:
        return set(REPLAYABLE)
    found = {name for name in REPLAYABLE if sections & set(STAGES[name].sections)} | {"report"}
    for _ in REPLAYABLE:
        given = {kind for name in found for kind in STAGES[name].gives}
        found |= {name for name in REPLAYABLE if given & set(STAGES[name].takes)}
    return found


def changed_start(start: bt.GameStart, settings: Settings, changes: Collection[str]) -> bt.GameStart:
    """A game's start under another condition, seed or language."""
    if "play.condition" in changes:
        start = dataclasses.replace(
            start, setup=dataclasses.replace(start.setup, condition=settings.play.condition)
        )
    if "play.seed" in changes:
        start = dataclasses.replace(start, seed=bt.game_seed(settings.play.seed, start.game))
    if "play.language" in changes:
        start = dataclasses.replace(start, language=settings.play.language)
    return start


def inputs_in_order(
    timed: Iterable[tuple[float, bt.Message]], stages: Collection[str], also: Collection[type] = ()
) -> Iterator[tuple[float, bt.Message]]:
    """What those stages take from others, each at the time when the first of them took it live."""
    kinds = {kind for name in stages for kind in STAGES[name].takes}
    clocks = {
        kind: next(name for name in STAGES if name in stages and kind in STAGES[name].takes) for kind in kinds
    }
    taken: collections.OrderedDict[tuple[str, Identity], float] = collections.OrderedDict()
    waiting: collections.deque[tuple[float, bt.Message]] = collections.deque()
    ready: list[tuple[float, int, bt.Message]] = []
    latest: dict[type, float] = {}
    count = 0

    def release(before: float) -> Iterator[tuple[float, bt.Message]]:
        nonlocal count
        while waiting and waiting[0][0] < before:
            recorded, message = waiting.popleft()
            kind, count = type(message), count + 1
            sent = message.t if abs(message.t - recorded) < _LAG_SECONDS else recorded
            t = (
                taken.get((clocks.get(kind, ""), identity(message)), sent)
                if message.stamp.source
                else recorded
            )
            latest[kind] = max(t, latest.get(kind, t))
            heapq.heappush(ready, (latest[kind], count, message))
        while ready and ready[0][0] < before - _LAG_SECONDS:
            t, _, message = heapq.heappop(ready)
            yield t, message
        while taken and next(iter(taken.values())) < before - _LAG_SECONDS:
            taken.popitem(last=False)

    for recorded, message in timed:
        if isinstance(message, bt.Trace):
            keys = zip(message.topics, message.sources, message.seqs, strict=False)
            taken.update(((message.stage, key), t) for key, t in zip(keys, message.times, strict=False))
        elif (type(message) in kinds or type(message) in also) and message.stamp.source not in stages:
            waiting.append((recorded, message))
        yield from release(recorded - _LAG_SECONDS)
    yield from release(float("inf"))


def what_if(
    timed: Iterable[tuple[float, bt.Message]],
    settings: Settings,
    changes: Mapping[str, object],
    stages: Collection[str],
) -> Iterator[bt.Message]:
    """All that is published when those stages run again on a recording's messages."""
    pipeline = Pipeline(settings, stages)
    game, early = 0, collections.deque[bt.Message](maxlen=1000)
    for t, message in inputs_in_order(timed, stages):
        if isinstance(message, bt.GameStart):
            game = message.game
            yield from pipeline.feed(changed_start(message, settings, changes), t)
            while early:
                yield from pipeline.feed(early.popleft(), t)
        elif getattr(message, "game", 0) > game:
            early.append(message)
        else:
            yield from pipeline.feed(message, t)
    yield from pipeline.advance(pipeline.now + WIND_DOWN_SECONDS)
