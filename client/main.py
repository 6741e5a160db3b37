"""The Flet entry point of the static site and of the mobile and desktop builds."""

import os
import sys
from pathlib import Path

import flet as ft

from boteco_client.app import App
from boteco_client.shell import Site


async def in_browser(page: ft.Page) -> None:
    import boteco_js

    from boteco_client.backends.browser import BrowserBackend, PageStorage, hosted_deck

    site = Site(BrowserBackend, "boteco.browser", deck_file=hosted_deck, storage=PageStorage())
    try:
        await App(page, site).start()
    finally:
        boteco_js.painted()


async def installed(page: ft.Page) -> None:
    # gRPC's own resolver cannot find Android's name servers.
    os.environ.setdefault("GRPC_DNS_RESOLVER", "native")
    from boteco_client.backends.firebase.backend import FirebaseBackend
    from boteco_client.backends.firebase.project import read_web_config

    project = read_web_config(Path(__file__).with_name("firebase-config.json"))
    site = Site(lambda: FirebaseBackend(project), f"boteco.firebase.{project.id}", project.site)
    await App(page, site).start()


if __name__ == "__main__":
    ft.run(in_browser if sys.platform == "emscripten" else installed)
