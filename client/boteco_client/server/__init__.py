"""Serving the client to browsers from this machine."""

import json
from pathlib import Path

import flet as ft
import flet_web.fastapi as flet_fastapi
from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import RedirectResponse, Response

from boteco_client.locales import for_scripts
from boteco_client.server.workarounds import apply_workarounds
from boteco_client.state.context import AppConfig
from boteco_client.ui.app import App

ASSETS = Path(__file__).parents[1] / "assets"
_CJK_FAMILIES = ("notosanssc", "notosanstc", "notosanshk", "notosansjp", "notosanskr")


def web_app(config: AppConfig) -> FastAPI:
    async def open_page(page: ft.Page) -> None:
        await App(page, config).start()

    app: FastAPI = flet_fastapi.FastAPI(openapi_url=None)
    apply_workarounds(app)
    app.add_middleware(GZipMiddleware, compresslevel=1)
    app.get("/assets/fonts/{family}/v{version}/{_slice}")(_fallback_font)
    app.get("/words.js")(_words)
    app.get("/alive")(_alive)
    # Without no_cdn, a machine with no internet never gets past the splash screen.
    pages = flet_fastapi.app(open_page, assets_dir=str(ASSETS), app_name="Boteco", no_cdn=True)
    # FastAPI's documentation pages load scripts from a CDN, and Flet has no setting to omit them.
    documentation = (pages.openapi_url, pages.docs_url, pages.redoc_url)
    pages.router.routes[:] = [
        route for route in pages.routes if not getattr(route, "path", "").startswith(documentation)
    ]
    app.mount("/", pages)
    return app


def _words() -> Response:
    words = json.dumps(for_scripts("status", "door.no_storage"))
    return Response(f"const WORDS = {words};", media_type="text/javascript")


async def _alive() -> Response:
    return Response(status_code=204, headers={"Cache-Control": "no-store"})


def _fallback_font(family: str) -> RedirectResponse:
    """Answers Flutter's request for a Noto font, which it makes for a character that it lacks."""
    name = "cjk" if family in _CJK_FAMILIES else family if family.isalnum() else "notosans"
    return RedirectResponse(f"/fallback/{name}.woff2")
