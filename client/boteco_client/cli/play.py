"""boteco play

The web and Google libraries are imported only when needed: they take a second to load.
"""

import asyncio
import atexit
import os
import sqlite3
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from datetime import timedelta
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import filelock
import platformdirs
import typer

from boteco.core.errors import Refusal
from boteco.core.settings import settings_in
from boteco.jobs import restart_reminders, sweep, tidy
from boteco.migrations import upgrade_batch
from boteco.push.handlers import remind
from boteco.push.settings import has_push_key, sender_from_environment
from boteco.push.timers import ReminderTimers
from boteco.storage.sqlite import SqliteStore
from boteco.storage.store import Conflict
from boteco_client.backends.firebase.project import EMULATORS, Project, read_web_config
from boteco_client.cli import network
from boteco_client.cli.data_folder import database_in, lock_on
from boteco_client.cli.terminal import fail, print_error, print_line

if TYPE_CHECKING:
    import uvicorn

    from boteco_client.backends.embedded import WatchedStore
    from boteco_client.state.context import AppConfig

DEFAULT_PORT = 8550
_TIDIES_A_DAY = 144


def play(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 takes any free port.")
    ] = DEFAULT_PORT,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep tables and decks here.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on your network join.")] = False,
    emulators: Annotated[
        bool, typer.Option("--emulators", help="Play on the Firebase Emulator Suite.")
    ] = False,
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Play on the Firebase project of this web config."),
    ] = None,
    window: Annotated[
        bool, typer.Option("--window", help="Open a desktop window, not a browser.")
    ] = False,
    pace: Annotated[
        float, typer.Option(min=0, max=5, help="Multiply the pauses between moves.")
    ] = 1,
) -> None:
    """Serve the game to browsers."""
    if emulators and config:
        fail("Choose one of --emulators and --config.")
    project = EMULATORS if emulators else _read_project(config) if config else None
    with ExitStack() as resources:
        listener = resources.enter_context(network.listen(port, lan=lan))
        folder = data or platformdirs.user_data_path("boteco", appauthor=False)
        app_config = _firebase_config(project) if project else _embedded_config(folder, resources)
        port = listener.getsockname()[1]
        addresses = [f"http://{host}:{port}" for host in network.lan_hosts()] if lan else []
        app_config = replace(
            app_config,
            address=addresses[0] if addresses else None,
            pace=pace,
            deck_file=partial(_deck_file, folder / "decks"),
        )

        import uvicorn

        from boteco_client.server import web_app

        settings = uvicorn.Config(
            web_app(app_config), log_level="warning", timeout_graceful_shutdown=2
        )
        url = f"http://127.0.0.1:{port}"
        print_line(f"Boteco is open at {url} (Ctrl+C closes it)")
        if lan:
            network.print_invitation(addresses)
        server = uvicorn.Server(settings)
        if window:
            threading.Thread(target=_show_window, args=[url, server], daemon=True).start()
        elif browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _show_window(address: str, server: "uvicorn.Server") -> None:
    """Closing the window closes Boteco. Flet downloads its viewer the first time."""
    import flet_desktop

    try:
        viewer, _ = flet_desktop.open_flet_view(address, None, False)
    except OSError as error:
        print_error(f"No window could be opened ({error}). Open {address} in a browser instead.")
    else:
        atexit.register(viewer.terminate)
        viewer.wait()
        server.should_exit = True


async def _deck_file(folder: Path, name: str) -> bytes | None:
    def read() -> bytes | None:
        # The name is matched against the files, so that it is never used as a path.
        found = (file for file in folder.glob("*.json") if file.stem.casefold() == name.casefold())
        return next((file.read_bytes() for file in found), None)

    return await asyncio.to_thread(read)


def _read_project(file: Path) -> Project:
    try:
        return read_web_config(file)
    except OSError as error:
        fail(f"{file}: {error.strerror}.")
    except ValueError as error:
        fail(f"{file}: {error}.")


def _firebase_config(project: Project) -> "AppConfig":
    from boteco_client.backends.firebase.backend import FirebaseBackend
    from boteco_client.state.context import AppConfig

    return AppConfig(lambda: FirebaseBackend(project), f"boteco.firebase.{project.id}")


def _run_maintenance(store: "WatchedStore", stopping: threading.Event) -> None:
    with suppress(Conflict, Refusal):  # The periodic jobs finish the upgrade.
        while upgrade_batch(store.service.context) and not stopping.is_set():
            pass
    restart_reminders(store.service.context)
    for turn in count():
        store.tokens.delete_expired_tickets()
        (tidy if turn % _TIDIES_A_DAY else sweep)(store.service.context)
        if stopping.wait(timedelta(days=1).total_seconds() / _TIDIES_A_DAY):
            break


def _embedded_config(folder: Path, resources: ExitStack) -> "AppConfig":
    from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
    from boteco_client.state.context import AppConfig

    try:
        settings = settings_in(folder)
    except Refusal as refusal:
        fail(refusal.message)
    file = database_in(folder)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        # Each server tells only its own pages of a move, so a second would show stale tables.
        resources.enter_context(lock_on(folder))
        sqlite = resources.enter_context(closing(SqliteStore(file)))
    except filelock.Timeout:
        fail(f"Boteco is already open on {folder}. Use that one, or give this one --data DIR.")
    except (OSError, sqlite3.Error, Refusal) as error:
        fail(f"Cannot open {file}: {error}")
    timers = ReminderTimers(lambda reminder: remind(store.service.context, reminder))
    resources.callback(timers.close)
    store: WatchedStore = WatchedStore(
        sqlite,
        push_sender=cache(partial(sender_from_environment, os.environ)),
        schedule_reminder=timers.schedule if has_push_key(os.environ) else None,
        settings=settings,
    )
    stopping = threading.Event()
    resources.callback(stopping.set)
    chores = partial(_run_maintenance, store, stopping)
    threading.Thread(target=chores, daemon=True).start()
    return AppConfig(lambda: EmbeddedBackend(store), "boteco.embedded", is_in_process=True)
