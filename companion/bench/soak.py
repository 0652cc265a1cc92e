"""A hundred games in one live run: memory, threads and file handles must stay flat."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import buddy_types as bt
from companion.bench.measure import Measure
from companion.launcher.remote import Buddy

_MOVES = 8  # in each game, after which the child resigns
_CHILDREN = 10
_REQUEST_SECONDS = 0.12  # under the page's limit on requests


def _game(buddy: Buddy, number: int) -> dict[str, Any]:
    """The state of that game, once it is the child's to act."""

    def waiting() -> dict[str, Any] | None:
        game: dict[str, Any] = buddy.request("/api/state")["game"]
        return game if game["game"] == number and game["status"] in ("child", "offer", "over") else None

    time.sleep(_REQUEST_SECONDS)
    return buddy.until(waiting, f"game {number}")


def _play(buddy: Buddy, number: int) -> None:
    rng, answered = bt.seeded(number, "soak"), None
    while (game := _game(buddy, number))["status"] != "over":
        if (game["turn"], game["status"]) == answered:
            continue
        answered = game["turn"], game["status"]
        if game["status"] == "offer":
            buddy.request("/api/command", {"name": rng.choice(["accept", "decline"])})
        elif game["turn"] > _MOVES:
            buddy.request("/api/command", {"name": "resign"})
        else:
            buddy.request("/api/move", {"uci": rng.choice(game["legal"])})
    buddy.request("/api/setup", {"child": f"child {number % _CHILDREN}"})


def _use(buddy: Buddy) -> dict[str, float]:
    time.sleep(3.0)
    family = buddy.family()
    return {
        "memory, MB": sum(process.memory_info().rss for process in family) / 1e6,
        "threads": sum(process.num_threads() for process in family),
        "file handles": sum(process.num_fds() for process in family),
    }


def measure(data: Path | None, quick: bool) -> Iterator[Measure]:
    games = 15 if quick else 100
    camera = ["--video", data / "video/crying_then_laughing.mp4"] if data else ["--no-camera"]
    with tempfile.TemporaryDirectory() as home:
        command = ["sim", "--headless", "--port", 0, *camera, "--record", Path(home, "bag")]
        with Buddy([*command, "--set", "game.think_seconds=0"], {"CHESS_BUDDY_HOME": home}) as buddy:
            buddy.ready()
            for number in range(1, games + 1):
                _play(buddy, number)
                if number == games // 5:
                    early = _use(buddy)
            late = _use(buddy)
    for name, value in late.items():
        yield Measure(
            name=f"{name}: after {games} games over after {games // 5}",
            value=value / early[name],
            at_most=1.05,
            baseline=f"{value:.0f} against {early[name]:.0f}",
        )
