"""Each strategy's effect over no strategy, from recordings."""

from collections.abc import Iterable

import buddy_types as bt
from behaviour.effects import Effect, Played, effects
from companion.bags.recording import Recording
from companion.store.names import name_key


def recorded_effects(recordings: Iterable[Recording]) -> dict[str, Effect]:
    """From the turns as they were recorded. A recording that is named twice counts once."""
    turns: dict[tuple[str, int], Played] = {}
    for recording in recordings:
        starts = {start.game: start for start in recording.messages(bt.GameStart)}
        for turn in recording.messages(bt.Turn):
            if start := starts.get(turn.game):
                turns[start.uid, turn.turn] = Played(name_key(start.setup.child), start.uid, turn)
    return effects(turns.values())
