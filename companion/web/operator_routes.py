"""The routes for adults and their scripts: the whole state, any request, and the class's records."""

import asyncio

from aiohttp import web

from companion.store import reading
from companion.web.dispatcher import RequestDispatcher
from companion.web.hub import Hub
from companion.web.requests import (
    MAX_REQUEST_BYTES,
    CommandRequest,
    MoveRequest,
    RefusedError,
    Request,
    SetupRequest,
)
from companion.web.responses import json_response
from companion.web.views import view

_POSTS: dict[str, type[Request]] = {"move": MoveRequest, "command": CommandRequest, "setup": SetupRequest}


def operator_routes(hub: Hub, dispatcher: RequestDispatcher) -> list[web.RouteDef]:
    async def state(_: web.Request) -> web.Response:
        return json_response(view("operator", hub.latest, hub.now()))

    async def post(request: web.Request) -> web.Response:
        try:
            body = await request.read()
        except web.HTTPRequestEntityTooLarge:
            raise RefusedError("too_big", f"a request may have {MAX_REQUEST_BYTES} bytes at most") from None
        dispatcher.handle("operator", body, _POSTS[request.match_info["kind"]])
        return json_response({"sent": True})

    async def pupils(_: web.Request) -> web.Response:
        return json_response(await asyncio.to_thread(reading.children))

    return [
        web.get("/api/state", state),
        web.get("/api/class", pupils),
        web.post("/api/{kind:move|command|setup}", post),
    ]
