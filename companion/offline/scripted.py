"""Plays a real game through an offline session, with a made-up face for the child."""

from collections.abc import Callable, Iterator

import buddy_types as bt
from companion.offline.session import OfflineSession

_FRAME_SECONDS = 0.25
_AFTER_GAME_SECONDS = 8.0  # for the last words and rewards

# P(positive) of each kind of face, from the child's winning chances and their latest change.
FACES: dict[str, Callable[[float, float], float] | None] = {
    "none": None,
    "calm": lambda state, evolution: 0.55,
    "upset": lambda state, evolution: 0.1,
    "game": lambda state, evolution: min(0.95, max(0.05, 0.55 + 0.3 * state + 0.5 * evolution)),
}


def play_script(session: OfflineSession, setup: bt.Setup, face: str, pace: float) -> Iterator[bt.Message]:
    """All that is published in a scripted game, in which the child thinks for `pace` seconds a move."""
    valence, standing = FACES[face], (0.0, 0.0)

    def wait(seconds: float) -> Iterator[bt.Message]:
        until = session.now + seconds
        while valence and session.now + _FRAME_SECONDS <= until:
            yield from session.feed(
                bt.FaceFeatures(
                    face=True, confidence=0.9, valence=valence(*standing), gaze="board", at_board=1.0
                )
            )
            yield from session.wait(_FRAME_SECONDS)
        yield from session.wait(until - session.now)

    yield from session.start(setup)
    while session.position.status != "over":
        if session.position.status != "child":
            yield from wait(_FRAME_SECONDS)
            continue
        yield from wait(pace)
        for message in session.feed(bt.Move(uci=setup.script[len(session.position.moves)])):
            if isinstance(message, bt.Situation):
                standing = message.state, message.evolution
            yield message
    yield from wait(_AFTER_GAME_SECONDS)
