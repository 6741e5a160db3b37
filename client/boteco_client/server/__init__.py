"""Serving the client to browsers from this machine."""

from pathlib import Path

import flet as ft
import flet_web.fastapi as flet_fastapi
from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, RedirectResponse, Response

from boteco_client.locales import for_scripts
from boteco_client.server.mime_types import register_mime_types
from boteco_client.server.workarounds import apply_workarounds
from boteco_client.state.context import AppConfig
from boteco_client.ui.app import App

_PACKAGE = Path(__file__).parents[1]
ASSETS = _PACKAGE / "assets"
# The wheel holds client/web inside the package. In a checkout it is beside the package.
_WEB = _PACKAGE / "web" if (_PACKAGE / "web").exists() else _PACKAGE.parent / "web"
_CJK_FAMILIES = ("notosanssc", "notosanstc", "notosanshk", "notosansjp", "notosanskr")


def web_app(config: AppConfig) -> FastAPI:
    async def open_page(page: ft.Page) -> None:
        # As a task, because Flet raises if a socket closes while it still awaits this function.
        page.run_task(App(page, config).start)

    register_mime_types()
    app: FastAPI = flet_fastapi.FastAPI(openapi_url=None)
    apply_workarounds(app)
    app.add_middleware(GZipMiddleware, compresslevel=1)
    app.get("/assets/fonts/{family}/v{version}/{_slice}")(_fallback_font)
    app.get("/strings.json")(page_strings)
    for url, script in page_scripts().items():
        _serve_script(app, url, script)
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


def page_strings() -> dict[str, dict[str, str]]:
    return for_scripts("status", "landing.no_storage")


def page_scripts() -> dict[str, Path]:
    """Returns the scripts that the page loads, by URL."""
    folders = ("local", "patches", "common")
    scripts = (script for folder in folders for script in (_WEB / folder).glob("*.js"))
    by_url = {f"/web/{script.parent.name}/{script.name}": script for script in scripts}
    return by_url | {"/notices.js": _WEB / "common" / "push-worker.js"}


def _serve_script(app: FastAPI, url: str, script: Path) -> None:
    # Modules import each other, so a browser must not keep one from an older version.
    headers = {"Cache-Control": "no-cache"}
    app.get(url)(lambda: FileResponse(script, headers=headers))


async def _alive() -> Response:
    return Response(status_code=204, headers={"Cache-Control": "no-store"})


def _fallback_font(family: str) -> RedirectResponse:
    """Answers Flutter's request for a Noto font, which it makes for a character that it lacks."""
    name = "cjk" if family in _CJK_FAMILIES else family if family.isalnum() else "notosans"
    return RedirectResponse(f"/fallback/{name}.woff2")
