"""The installation that a command works on: a folder with a SQLite file, or a Firebase project."""

from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import Annotated

import typer

from boteco.core.settings import Settings, settings_in
from boteco.service import TableService
from boteco.storage.sqlite import SqliteStore
from boteco.storage.store import Store
from boteco_client.cli.terminal import fail

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Installation(ExitStack):
    """A command finds it in its Typer context's `obj`. Nothing is opened until it is used."""

    def __init__(self, folder: Path | None, project: str | None) -> None:
        super().__init__()
        self.folder, self.project = folder, project

    @cached_property
    def store(self) -> Store:
        if self.folder is None:
            from google.cloud import firestore  # It takes a second to load.

            from boteco.storage.firestore import FirestoreStore

            return FirestoreStore(firestore.Client(project=self.project))
        file = self.folder / "boteco.sqlite3"
        if not file.is_file():
            fail(f"{self.folder} has no boteco.sqlite3.")
        return self.enter_context(closing(SqliteStore(file)))

    @cached_property
    def service(self) -> TableService:
        settings = settings_in(self.folder) if self.folder else Settings()
        return TableService(self.store, settings=settings)
