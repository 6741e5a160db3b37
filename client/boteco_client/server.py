"""Serving the client to browsers from this machine."""

import asyncio
import gc
import json
from contextlib import suppress
from pathlib import Path

import flet as ft
import flet_web.fastapi as flet_fastapi
from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import RedirectResponse, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from boteco_client.app import App
from boteco_client.locales import for_scripts
from boteco_client.shell import Site

ASSETS = Path(__file__).parent / "assets"
_CJK_FAMILIES = ("notosanssc", "notosanstc", "notosanshk", "notosansjp", "notosanskr")


def web_app(site: Site) -> FastAPI:
    async def open_page(page: ft.Page) -> None:
        await App(page, site).start()

    app: FastAPI = flet_fastapi.FastAPI(openapi_url=None)
    app.add_middleware(_forgive_hang_ups)
    app.add_middleware(_let_silent_sockets_go)
    app.add_middleware(_open_any_link)
    app.add_middleware(draw_on_one_thread)
    app.add_middleware(GZipMiddleware, compresslevel=1)
    app.get("/assets/fonts/{family}/v{version}/{_slice}")(_fallback_font)
    app.get("/words.js")(_words)
    app.get("/alive")(_alive)
    # Without no_cdn a machine with no internet never gets past the splash.
    pages = flet_fastapi.app(open_page, assets_dir=str(ASSETS), app_name="Boteco", no_cdn=True)
    # Flet takes no settings for its FastAPI, whose documentation would load scripts from a CDN.
    documentation = (pages.openapi_url, pages.docs_url, pages.redoc_url)
    pages.router.routes[:] = [
        route for route in pages.routes if not getattr(route, "path", "").startswith(documentation)
    ]
    app.mount("/", pages)
    return app


def collect_garbage_less_often() -> None:
    """At Python's own rate, sweeping the open tables and pages costs more the more there are."""
    gc.set_threshold(20_000)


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


def _forgive_hang_ups(app: ASGIApp) -> ASGIApp:
    """If a send fails because the browser has gone, Flet never learns that its page has closed."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_if_there(message: Message) -> None:
            with suppress(OSError, RuntimeError):
                await send(message)

        await app(scope, receive, send_if_there if scope["type"] == "websocket" else send)

    return serve


def _let_silent_sockets_go(app: ASGIApp) -> ASGIApp:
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


def _open_any_link(app: ASGIApp) -> ASGIApp:
    """Flet takes a link with a full stop after it for the name of a file."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        is_a_link = scope["type"] == "http" and scope["path"].startswith(("/t/", "/c/", "/device/"))
        await app({**scope, "path": "/"} if is_a_link else scope, receive, send)

    return serve


def _words() -> Response:
    return Response(
        f"const WORDS = {json.dumps(for_scripts('status'))};", media_type="text/javascript"
    )


async def _alive() -> Response:
    return Response(status_code=204, headers={"Cache-Control": "no-store"})


def _fallback_font(family: str) -> RedirectResponse:
    """For a character that it cannot draw, Flutter asks for a slice of a Noto font by name."""
    name = "cjk" if family in _CJK_FAMILIES else family if family.isalnum() else "notosans"
    return RedirectResponse(f"/fallback/{name}.woff2")
