"""Replay with other settings. The moves, and the outputs of unaffected stages, stay as recorded."""

import collections
from collections.abc import Collection, Iterable, Iterator, Mapping

import buddy_types as bt
from companion.bags.playback import changed_start, inputs_in_order
from companion.graph.wiring import REPLAYABLE, STAGE_SECTIONS, STAGES
from companion.offline.pipeline import Pipeline
from companion.settings import Settings

_START_KEYS = ("play.condition", "play.seed", "play.language")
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
    """The stages that read a changed setting, and all stages downstream of them."""
    sections = {key.partition(".")[0] for key in changes}
    if sections & {"play", "face", "conditions"}:
        return set(REPLAYABLE)
    found = {name for name in REPLAYABLE if sections & set(STAGES[name].sections)} | {"report"}
    for _ in REPLAYABLE:
        given = {kind for name in found for kind in STAGES[name].publishes}
        found |= {name for name in REPLAYABLE if given & set(STAGES[name].subscribes)}
    return found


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
