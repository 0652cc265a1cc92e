"""Plays a recording's inputs into the graph, and gives it the time on /clock."""

import dataclasses
import threading
import time
from collections.abc import Callable

from rclpy.time import Time
from rosgraph_msgs.msg import Clock

import buddy_types as bt
from buddy_types.terminal import tell
from companion.bags.playback import changed_start, inputs_in_order
from companion.bags.recording import Recording
from companion.graph.wiring import REPLAYABLE
from companion.nodes.base import BuddyNode
from companion.seat.readiness import Readiness
from companion.seat.seat import Seat

_CLOCK_SECONDS = 0.02  # of real time between clock messages
_MAX_HOLD = 2.0  # the most real seconds for which the clock pauses while the graph catches up
_WIND_DOWN_SECONDS = 15.0


class PlayerNode(BuddyNode):
    """Holds the clock until each turn is decided, so that a fast replay does not outrun the stages."""

    def __init__(self, seat: Seat) -> None:
        super().__init__("player", seat)
        self._ticker = self.create_publisher(Clock, "/clock", 10)
        self._readiness = Readiness(self.settings, time.monotonic())
        self._t = 0.0
        self._decided = self._finished = (0, 0)
        self._closing = threading.Event()
        threading.Thread(target=self._play, name="player", daemon=True).start()

    def receive(self, message: bt.Message) -> None:
        if isinstance(message, bt.Health):
            self._readiness.take(message)
        elif isinstance(message, bt.Act):
            self._decided = message.game, message.turn
        elif isinstance(message, bt.Finished):
            self._finished = message.game, message.turn

    def _tick(self, seconds: float = _CLOCK_SECONDS) -> bool:
        """Publish the time, then wait. Says whether to go on."""
        self._ticker.publish(Clock(clock=Time(nanoseconds=int(self._t * 1e9)).to_msg()))
        return not self._closing.wait(seconds)

    def _run_to(self, t: float) -> None:
        rate = self.settings.run.rate
        while self._t < t:
            step = min(t - self._t, _CLOCK_SECONDS * rate)
            self._t = min(t, self._t + _CLOCK_SECONDS * rate)
            if not self._tick(step / rate):
                return

    def _play(self) -> None:
        game = 0
        try:
            for t, message in inputs_in_order(
                Recording(self.settings.run.replay).timed(), REPLAYABLE, self.spec.publishes
            ):
                if not self._t:
                    self._t = t
                    while self._tick() and not self._readiness.complete(time.monotonic()):
                        pass
                    for _ in range(15):  # every node must have the time before the first message
                        self._tick()
                self._run_to(t)
                if self._closing.is_set():
                    return
                if isinstance(message, bt.GameStart):
                    self._await_end(game)
                    game, message = (
                        message.game,
                        changed_start(message, self.settings, self.settings.run.changed.split(",")),
                    )
                self.publish(dataclasses.replace(message, stamp=dataclasses.replace(message.stamp, t=t)))
                if isinstance(message, bt.Advice):
                    self._await_decision(message)
            self._await_end(game)
            end = self._t + _WIND_DOWN_SECONDS
            while self._t < end and self._finished[0] < game and not self._closing.is_set():
                self._run_to(self._t + 0.1)
        except (bt.BuddyError, OSError) as error:
            tell(f"chess-buddy: {error}")
            self.failed = True
        self.done = True

    def _await_decision(self, advice: bt.Advice) -> None:
        self._hold(lambda: not advice.turn or self._decided >= (advice.game, advice.turn))

    def _await_end(self, game: int) -> None:
        """Wait for the game's last turns to be reported, before the next game or the run's end."""
        self._hold(lambda: self._finished[0] >= game)

    def _hold(self, caught_up: Callable[[], bool]) -> None:
        limit = time.monotonic() + _MAX_HOLD
        while not caught_up() and time.monotonic() < limit and self._tick(0.002):
            pass

    def close(self) -> None:
        self._closing.set()
