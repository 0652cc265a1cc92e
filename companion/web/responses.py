"""Answers in JSON, refusals included."""

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

import buddy_types as bt
from companion.web.requests import RefusedError

_STATUS = {
    "malformed": 400,
    "bad_setup": 400,
    "illegal": 400,
    "forbidden": 403,
    "too_big": 413,
    "too_fast": 429,
}


def json_response(value: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except RefusedError as refusal:
        return json_response({"code": refusal.code, "text": str(refusal)}, _STATUS.get(refusal.code, 409))
    except bt.BuddyError as error:
        return json_response({"code": "unavailable", "text": str(error)}, 503)
