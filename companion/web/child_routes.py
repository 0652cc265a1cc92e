"""The routes of the child's page."""

import asyncio

import chess
import chess.svg
from aiohttp import web

import buddy_types as bt
from companion.store import reading
from companion.web import menu
from companion.web.hub import Hub
from companion.web.requests import RefusedError
from companion.web.responses import json_response


def child_routes(hub: Hub) -> list[web.RouteDef]:
    settings = hub.settings

    async def words(_: web.Request) -> web.Response:
        return json_response(await asyncio.to_thread(menu.words, settings.play.language))

    async def choices(_: web.Request) -> web.Response:
        if settings.web.locked:
            raise RefusedError("forbidden", "this run is locked, so there is nothing to pick")
        exercises = await asyncio.to_thread(menu.exercises, settings)
        return json_response({"children": await asyncio.to_thread(menu.names), "exercises": exercises})

    async def unfinished(_: web.Request) -> web.Response:
        game = hub.latest.game
        if game is None or game.start.setup.script or settings.web.locked:
            return json_response(None)
        return json_response(await asyncio.to_thread(reading.unfinished_game, game.start.uid))

    async def pgn(_: web.Request) -> web.Response:
        review = hub.latest.current(bt.Review)
        if review is None or not review.pgn:
            raise RefusedError("not_now", "a game can be saved once it is over")
        headers = {"Content-Disposition": 'attachment; filename="chess-buddy.pgn"'}
        return web.Response(text=review.pgn, content_type="application/x-chess-pgn", headers=headers)

    return [
        web.get("/pieces/{colour:[wb]}{letter:[pnbrqk]}.svg", _piece),
        web.get("/api/words", words),
        web.get("/api/menu", choices),
        web.get("/api/unfinished", unfinished),
        web.get("/api/game.pgn", pgn),
    ]


async def _piece(request: web.Request) -> web.Response:
    colour, letter = request.match_info["colour"], request.match_info["letter"]
    piece = chess.Piece.from_symbol(letter.upper() if colour == "w" else letter)
    headers = {
        "Cache-Control": "max-age=86400",
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",  # as the drawings use
    }
    return web.Response(text=chess.svg.piece(piece), content_type="image/svg+xml", headers=headers)
