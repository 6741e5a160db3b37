"""Making up for what Flet's server gets wrong."""

import asyncio
import secrets
from contextlib import suppress
from functools import cache

from flet.controls.id_counter import ControlId
from flet_web.fastapi.flet_app import FletApp
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_MOST_IDS_SKIPPED = 2**18


def randomize_control_ids() -> None:
    """Flet numbers controls from the same start in every process.

    A browser that outlives the server takes a new control with a known number for the old one,
    and then never starts its services, so its storage stops answering.
    """
    for _ in range(secrets.randbelow(_MOST_IDS_SKIPPED)):
        ControlId.next()


def draw_on_one_thread(app: ASGIApp) -> ASGIApp:
    """Flet isolates its pages, and there Flutter 3.44 draws on two threads, which can freeze it.

    See https://github.com/flutter/flutter/issues/190039.
    """

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_unisolated(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["Cross-Origin-Embedder-Policy"]
            await send(message)

        await app(scope, receive, send_unisolated)

    return serve


def forgive_hang_ups(app: ASGIApp) -> ASGIApp:
    """If a send fails because the browser has gone, Flet never learns that its page has closed."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_if_there(message: Message) -> None:
            with suppress(OSError, RuntimeError):
                await send(message)

        await app(scope, receive, send_if_there if scope["type"] == "websocket" else send)

    return serve


@cache
def drop_late_messages() -> None:
    """Flet lets go of a closed socket just before it tells the page, and fails if sent anything."""
    send = FletApp.send_message

    def send_if_open(connection: FletApp, message: object) -> None:
        if vars(connection)["_FletApp__send_queue"] is not None:
            send(connection, message)

    FletApp.send_message = send_if_open


def let_silent_sockets_go(app: ASGIApp) -> ASGIApp:
    """Flet waits for ever on a socket that closed before its first message, as on a reload."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        heard, deadline = set[str](), asyncio.timeout(None)

        async def listen() -> Message:
            message = await receive()
            heard.add(message["type"])
            if "websocket.disconnect" in heard and "websocket.receive" not in heard:
                deadline.reschedule(0)
            return message

        try:
            async with deadline:
                await app(scope, listen, send)
        except TimeoutError:
            if not deadline.expired():
                raise

    return serve


def open_any_link(app: ASGIApp) -> ASGIApp:
    """Flet takes a link with a full stop after it for the name of a file."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        is_a_link = scope["type"] == "http" and scope["path"].startswith(("/t/", "/c/", "/device/"))
        await app({**scope, "path": "/"} if is_a_link else scope, receive, send)

    return serve
