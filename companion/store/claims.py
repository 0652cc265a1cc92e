"""Which games are being played on this machine, so that one buddy does not resume another's."""

import contextlib
import socket


def _address(uid: str) -> str:
    return f"\0chess-buddy-game-{uid}"


def claim(uid: str) -> socket.socket:
    """Mark a game as in play until the result is closed, or its process ends in any way."""
    held = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    with contextlib.suppress(OSError):
        held.bind(_address(uid))
    return held


def in_play(uid: str) -> bool:
    """Whether a buddy has claimed this game."""
    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as probe:
        probe.connect(_address(uid))
        return True
    return False
