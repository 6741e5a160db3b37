"""Fixes for faults in Flet's web server.

Each has a test in tests/client/test_workarounds.py that fails once Flet no longer has the fault.
"""

import asyncio
import secrets
from contextlib import suppress
from functools import cache, wraps

from fastapi import FastAPI
from flet.controls.id_counter import ControlId
from flet_web.fastapi.flet_app import FletApp
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_MAX_IDS_SKIPPED = 2**18
_LINKS = ("/t/", "/c/", "/tv/", "/sheet/", "/claim/", "/device/")


def apply_workarounds(app: FastAPI) -> None:
    randomize_control_ids()
    drop_late_messages()
    app.add_middleware(ignore_failed_sends)
    app.add_middleware(end_unused_sockets)
    app.add_middleware(serve_links_with_dots)
    app.add_middleware(disable_cross_origin_isolation)


def randomize_control_ids() -> None:
    """Flet numbers controls from the same start in every process.

    After the server restarts, a browser mistakes a new service for the old one with its number
    and never starts it, so the device's storage stops answering.
    """
    for _ in range(secrets.randbelow(_MAX_IDS_SKIPPED)):
        ControlId.next()


@cache
def drop_late_messages() -> None:
    """Flet discards a closed socket's queue before it tells the page, and a paint then raises."""
    send = FletApp.send_message

    @wraps(send)
    def send_if_open(connection: FletApp, message: object) -> None:
        if vars(connection)["_FletApp__send_queue"] is not None:
            send(connection, message)

    FletApp.send_message = send_if_open


def ignore_failed_sends(app: ASGIApp) -> ASGIApp:
    """If a send fails because the browser has gone, Flet never tells the page that it has."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def try_to_send(message: Message) -> None:
            with suppress(OSError, RuntimeError):
                await send(message)

        await app(scope, receive, try_to_send if scope["type"] == "websocket" else send)

    return serve


def end_unused_sockets(app: ASGIApp) -> ASGIApp:
    """Flet waits for ever on a socket that closed before its first message, as on a reload."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        received, deadline = set[str](), asyncio.timeout(None)

        async def listen() -> Message:
            message = await receive()
            received.add(message["type"])
            if "websocket.disconnect" in received and "websocket.receive" not in received:
                deadline.reschedule(0)
            return message

        try:
            async with deadline:
                await app(scope, listen, send)
        except TimeoutError:
            if not deadline.expired():
                raise

    return serve


def serve_links_with_dots(app: ASGIApp) -> ASGIApp:
    """Flet mistakes a link that ends in a full stop for a file's name, and answers 404."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        is_link = scope["type"] == "http" and scope["path"].startswith(_LINKS)
        await app({**scope, "path": "/"} if is_link else scope, receive, send)

    return serve


def disable_cross_origin_isolation(app: ASGIApp) -> ASGIApp:
    """Flet isolates its pages. Flutter 3.44 then draws on two threads, which can freeze it.

    See https://github.com/flutter/flutter/issues/190039.
    """

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_without_header(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["Cross-Origin-Embedder-Policy"]
            await send(message)

        await app(scope, receive, send_without_header)

    return serve
