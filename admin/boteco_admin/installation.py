"""The installation that a command works on: a folder with a SQLite file, or a Firebase project."""

import re
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import filelock
import typer

from boteco.core.formats import FORMAT
from boteco.core.settings import Settings, settings_in
from boteco.service import TableService
from boteco.storage.sqlite import SqliteStore, format_of
from boteco.storage.store import Store
from boteco_client.cli.data_folder import database_in, lock_on
from boteco_client.cli.terminal import fail

if TYPE_CHECKING:
    from boteco.storage.firestore import FirestoreStore

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Installation(ExitStack):
    """A command finds it in its Typer context's `obj`.

    Nothing is checked or opened until it is used, so a command's `--help` needs no installation.
    """

    def __init__(self, folder: Path | None, project: str | None) -> None:
        super().__init__()
        self._folder, self._project = folder, project

    @property
    def folder(self) -> Path | None:
        self._require_one()
        return self._folder

    @property
    def project(self) -> str | None:
        self._require_one()
        return self._project

    @property
    def name(self) -> str:
        return str(self.folder or self.project)

    @property
    def database_file(self) -> Path:
        assert self.folder is not None
        if not (file := database_in(self.folder)).is_file():
            fail(f"{self.folder} has no {file.name}. Give the folder that `boteco play` uses.")
        return file

    @cached_property
    def firestore(self) -> "FirestoreStore":
        from boteco_admin.google_cloud import connect  # Google's libraries take a second to load.

        assert self.project is not None
        return connect(self.project)

    @cached_property
    def store(self) -> Store:
        if self.folder is None:
            return self.firestore
        if 0 < format_of(self.database_file) < FORMAT:
            self.lock_folder("Opening its file would upgrade it under that earlier release.")
        return self.enter_context(closing(SqliteStore(self.database_file)))

    @cached_property
    def service(self) -> TableService:
        settings = settings_in(self.folder) if self.folder else Settings()
        return TableService(self.store, settings=settings)

    def lock_folder(self, why: str) -> None:
        """Fails if `boteco play` runs there, and keeps it from starting until the command ends."""
        assert self.folder is not None
        try:
            self.enter_context(lock_on(self.folder))
        except filelock.Timeout:
            fail(f"Boteco is open on {self.folder}. {why} Close it first.")

    def _require_one(self) -> None:
        if (self._folder is None) == (self._project is None):
            fail("Give one of --data DIR and --project ID, before the command.")
        if self._folder is not None and self._folder.is_file():
            fail(f"{self._folder} is a file. --data takes the folder that `boteco play` uses.")
        if self._project is not None and not re.fullmatch(r"[a-z][a-z0-9.:-]*", self._project):
            fail(f"“{self._project}” is not a project's ID. `firebase projects:list` shows yours.")
