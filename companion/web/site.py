"""The routes: pages, pieces, and the JSON that pages and scripts use."""

import asyncio
import functools
from pathlib import Path
from typing import get_args

import chess
import chess.svg
import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

import buddy_types as bt
from companion.store import reading
from companion.web import menu
from companion.web.dispatcher import RequestDispatcher
from companion.web.guard import guard_middleware
from companion.web.hub import Hub
from companion.web.requests import (
    MAX_REQUEST_BYTES,
    CommandRequest,
    MoveRequest,
    RefusedError,
    Request,
    SetupRequest,
)
from companion.web.tabs import Tabs
from companion.web.views import Role, view

STATIC = Path(__file__).parent / "static"

_PAGES = {"/": "child.html", "/operator": "operator.html", "/class": "class.html", "/face": "face.html"}
_POSTS: dict[str, type[Request]] = {"move": MoveRequest, "command": CommandRequest, "setup": SetupRequest}
_STATUS = {
    "malformed": 400,
    "bad_setup": 400,
    "illegal": 400,
    "forbidden": 403,
    "too_big": 413,
    "too_fast": 429,
}


def _json(value: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except RefusedError as refusal:
        return _json({"code": refusal.code, "text": str(refusal)}, _STATUS.get(refusal.code, 409))
    except bt.BuddyError as error:
        return _json({"code": "unavailable", "text": str(error)}, 503)


def _files() -> dict[str, Path]:
    """Each file by its route. No path is built from a request, and a symlinked install works."""
    assets = (path for path in STATIC.rglob("*") if path.suffix in (".js", ".css", ".svg"))
    pages = {route: STATIC / name for route, name in _PAGES.items()}
    return pages | {f"/static/{path.relative_to(STATIC).as_posix()}": path for path in assets}


async def _file(path: Path, _: web.Request) -> web.FileResponse:
    return web.FileResponse(path)


async def _piece(request: web.Request) -> web.Response:
    colour, letter = request.match_info["colour"], request.match_info["letter"]
    piece = chess.Piece.from_symbol(letter.upper() if colour == "w" else letter)
    headers = {
        "Cache-Control": "max-age=86400",
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",  # as the drawings use
    }
    return web.Response(text=chess.svg.piece(piece), content_type="image/svg+xml", headers=headers)


class _Api:
    def __init__(self, hub: Hub, dispatcher: RequestDispatcher) -> None:
        self._hub, self._dispatcher, self._settings = hub, dispatcher, hub.settings

    async def state(self, _: web.Request) -> web.Response:
        return _json(view("operator", self._hub.latest, self._hub.now()))

    async def post(self, request: web.Request) -> web.Response:
        try:
            body = await request.read()
        except web.HTTPRequestEntityTooLarge:
            raise RefusedError("too_big", f"a request may have {MAX_REQUEST_BYTES} bytes at most") from None
        self._dispatcher.handle("operator", body, _POSTS[request.match_info["kind"]])
        return _json({"sent": True})

    async def words(self, _: web.Request) -> web.Response:
        return _json(await asyncio.to_thread(menu.words, self._settings.play.language))

    async def menu(self, _: web.Request) -> web.Response:
        if self._settings.web.locked:
            raise RefusedError("forbidden", "this run is locked, so there is nothing to pick")
        exercises = await asyncio.to_thread(menu.exercises, self._settings)
        return _json({"children": await asyncio.to_thread(menu.names), "exercises": exercises})

    async def unfinished(self, _: web.Request) -> web.Response:
        game = self._hub.latest.game
        if game is None or game.start.setup.script or self._settings.web.locked:
            return _json(None)
        return _json(await asyncio.to_thread(reading.unfinished_game, game.start.uid))

    async def pupils(self, _: web.Request) -> web.Response:
        return _json(await asyncio.to_thread(reading.children))

    async def pgn(self, _: web.Request) -> web.Response:
        review = self._hub.latest.current(bt.Review)
        if review is None or not review.pgn:
            raise RefusedError("not_now", "a game can be saved once it is over")
        headers = {"Content-Disposition": 'attachment; filename="chess-buddy.pgn"'}
        return web.Response(text=review.pgn, content_type="application/x-chess-pgn", headers=headers)


def make_site(hub: Hub) -> web.Application:
    """The application, behind its guard."""
    settings, dispatcher = hub.settings.web, RequestDispatcher(hub)
    api, tabs = _Api(hub, dispatcher), Tabs(hub, dispatcher)
    guard = guard_middleware(settings.host, settings.token)
    site = web.Application(middlewares=[guard, _explain], client_max_size=MAX_REQUEST_BYTES)
    site.add_routes(
        [
            *(web.get(route, functools.partial(_file, path)) for route, path in _files().items()),
            *(web.get(f"/ws/{role}", functools.partial(tabs.serve, role)) for role in get_args(Role)),
            web.get("/pieces/{colour:[wb]}{letter:[pnbrqk]}.svg", _piece),
            web.get("/api/state", api.state),
            web.get("/api/words", api.words),
            web.get("/api/menu", api.menu),
            web.get("/api/unfinished", api.unfinished),
            web.get("/api/class", api.pupils),
            web.get("/api/game.pgn", api.pgn),
            web.post("/api/{kind:move|command|setup}", api.post),
        ]
    )
    site.on_shutdown.append(tabs.close)
    return site
