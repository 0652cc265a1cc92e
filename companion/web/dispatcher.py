"""Passes the requests of every tab and script to the graph, with rate limits."""

import time
from collections.abc import Callable

import buddy_types as bt
from companion.web import menu
from companion.web.hub import Hub
from companion.web.requests import RefusedError, Request, SetupRequest, child_name, parse, to_message
from companion.web.views import Role

_LIMITS = {"Move": (100, 50), "Setup": (10, 5)}  # the burst size, and the rate per second


class TokenBucket:
    """Allows a burst of `burst` requests, and then `rate` a second."""

    def __init__(self, burst: float, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._left, self._at = burst, clock()

    def spend(self) -> bool:
        """Take a token; False if none is left."""
        now = self._clock()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class RequestDispatcher:
    """Each sort of request has its own bucket, so a flood of hints holds up neither a move nor a stop."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._buckets: dict[tuple[Role, str], TokenBucket] = {}

    def handle(self, role: Role, data: str | bytes, kind: type[Request] | None = None) -> None:
        """Send a request on, or raise RefusedError."""
        request, own = parse(data, kind), None
        if isinstance(request, SetupRequest) and request.child and None in (request.level, request.side):
            own = menu.choice(child_name(request.child), self._hub.latest)  # one short read of the store
        message = to_message(request, role, self._hub.latest.game, self._hub.settings, own)
        sort = message.name if isinstance(message, bt.Command) else type(message).__name__
        burst, rate = _LIMITS.get(sort, (20, 10))
        if not self._buckets.setdefault((role, sort), TokenBucket(burst, rate)).spend():
            raise RefusedError("too_fast", f"too many such requests: the limit is {rate} a second")
        self._hub.send(message)
