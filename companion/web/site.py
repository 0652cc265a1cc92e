"""The web application: its pages and files, and each role's routes."""

import functools
from pathlib import Path
from typing import get_args

from aiohttp import web

from companion.web.child_routes import child_routes
from companion.web.dispatcher import RequestDispatcher
from companion.web.guard import guard_middleware
from companion.web.hub import Hub
from companion.web.operator_routes import operator_routes
from companion.web.requests import (
    MAX_REQUEST_BYTES,
)
from companion.web.responses import explain_errors
from companion.web.tabs import Tabs
from companion.web.views import Role

STATIC = Path(__file__).parent / "static"

_PAGES = {"/": "child.html", "/operator": "operator.html", "/class": "class.html", "/face": "face.html"}


def _files() -> dict[str, Path]:
    """Each file by its route. No path is built from a request, and a symlinked install works."""
    assets = (path for path in STATIC.rglob("*") if path.suffix in (".js", ".css", ".svg"))
    pages = {route: STATIC / name for route, name in _PAGES.items()}
    return pages | {f"/static/{path.relative_to(STATIC).as_posix()}": path for path in assets}


async def _file(path: Path, _: web.Request) -> web.FileResponse:
    return web.FileResponse(path)


def make_site(hub: Hub) -> web.Application:
    """The application, behind its guard."""
    settings, dispatcher = hub.settings.web, RequestDispatcher(hub)
    tabs = Tabs(hub, dispatcher)
    guard = guard_middleware(settings.host, settings.token)
    site = web.Application(middlewares=[guard, explain_errors], client_max_size=MAX_REQUEST_BYTES)
    site.add_routes(
        [
            *(web.get(route, functools.partial(_file, path)) for route, path in _files().items()),
            *(web.get(f"/ws/{role}", functools.partial(tabs.serve, role)) for role in get_args(Role)),
            *child_routes(hub),
            *operator_routes(hub, dispatcher),
        ]
    )
    site.on_shutdown.append(tabs.close)
    return site
