"""The Flet entry point of the static site and of the mobile and desktop builds."""

import os
import sys
from pathlib import Path

import flet as ft

from boteco_client.state.context import AppConfig
from boteco_client.ui.app import App


async def in_browser(page: ft.Page) -> None:
    import boteco_js

    from boteco_client.backends.browser import BrowserBackend, PageStorage, hosted_deck
    from boteco_client.backends.on_device import DeviceBackend

    config = AppConfig(
        BrowserBackend,
        "boteco.browser",
        deck_file=hosted_deck,
        storage=PageStorage(),
        device_backend=DeviceBackend,
        languages=tuple(tag[:2] for tag in boteco_js.languages),
    )
    try:
        await App(page, config).start()
    except Exception as error:
        boteco_js.failed(repr(error))
        raise


async def installed(page: ft.Page) -> None:
    # gRPC's own resolver cannot find Android's name servers.
    os.environ.setdefault("GRPC_DNS_RESOLVER", "native")
    from boteco.jobs import sweep
    from boteco.storage.sqlite import SqliteStore
    from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
    from boteco_client.backends.firebase.backend import FirebaseBackend
    from boteco_client.backends.firebase.project import read_web_config

    project = read_web_config(Path(__file__).with_name("firebase-config.json"))
    data = Path(os.environ.get("FLET_APP_STORAGE_DATA", "."))
    store = WatchedStore(SqliteStore(data / "boteco.sqlite3"), has_limits=False)
    sweep(store.service.context)
    config = AppConfig(
        lambda: FirebaseBackend(project),
        f"boteco.firebase.{project.id}",
        project.site,
        device_backend=lambda: EmbeddedBackend(store),
    )
    await App(page, config).start()


if __name__ == "__main__":
    ft.run(in_browser if sys.platform == "emscripten" else installed)
