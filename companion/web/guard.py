"""Refuses cross-site requests, unknown host names and, off loopback, requests without the token."""

import hmac
import ipaddress
import re
import socket

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from buddy_types import InputError

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, a form's own Origin would be null
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::([0-9]{1,5}))?")


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach a server that listens on `host`."""
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _is_ours(name: str, host: str) -> bool:
    """Whether a Host name is allowed. Only IP addresses and our own names are, to stop DNS rebinding."""
    if is_loopback(name) or is_loopback(host):
        return is_loopback(name)
    machine = socket.gethostname().lower()
    return _address(name) is not None or name in (host.lower(), machine, f"{machine}.local")


def _is_foreign(request: web.Request, authority: str) -> bool:
    origin = request.headers.get("Origin")
    if origin is not None:
        return origin.lower() != f"{request.scheme}://{authority}"
    follows_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not follows_link


def _matches(given: str, token: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, token)


def guard_middleware(host: str, token: str) -> Middleware:
    """The middleware for a server that listens on `host`. It also sets a strict content policy.

    The token comes as `?token=`, which sets a cookie for later requests, or as a bearer token.
    """
    if not token and not is_loopback(host):
        raise InputError(f"listening on {host} lets other machines in, so it needs a token: set web.token")

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        authority = request.headers.get("Host", "").lower()
        parts = _AUTHORITY.fullmatch(authority)
        if parts is None or not _is_ours(parts[1] or parts[2], host):
            raise web.HTTPForbidden(text="Unknown host name. Use the address that the buddy printed.")
        if _is_foreign(request, authority):
            raise web.HTTPForbidden(text="Requests from other sites are refused.")
        cookie = f"buddy-token-{parts[3] or 80}"  # browsers share cookies between a host's ports
        in_address = bool(token) and _matches(request.query.get("token", ""), token)
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        kept = request.cookies.get(cookie, "")
        if token and not (in_address or _matches(bearer, token) or _matches(kept, token)):
            raise web.HTTPForbidden(text="This page needs its token. Use the address that the buddy printed.")

        def finish(response: web.StreamResponse) -> None:
            for name, value in HEADERS.items():
                response.headers.setdefault(name, value)
            if in_address:
                response.set_cookie(cookie, token, httponly=True, samesite="Lax")

        try:
            response = await handler(request)
        except web.HTTPException as redirect_or_error:
            finish(redirect_or_error)
            raise
        if not response.prepared:
            finish(response)
        return response

    return guard
