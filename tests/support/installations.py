"""Installations for `boteco-admin` to work on: a folder, or a project on the emulator."""

import json
from functools import cached_property
from random import Random

import pytest

from boteco.storage.sqlite import SqliteStore
from boteco_client.cli.data_folder import database_in
from tests.support.admin import admin_error, admin_json, run_admin
from tests.support.clubs import ClubFixture
from tests.support.stores import empty_firestore, everything


class Site:
    """A folder's store is opened when it is first used, so a restore can come before."""

    def __init__(self, folder=None):
        self.folder = folder

    @cached_property
    def store(self):
        if self.folder is None:
            return empty_firestore()
        self.folder.mkdir(exist_ok=True)
        return SqliteStore(database_in(self.folder))

    @property
    def options(self):
        return ("--data", self.folder) if self.folder else ("--project", self.store.client.project)

    def close(self):
        if self.folder and "store" in vars(self):
            vars(self).pop("store").close()

    def run(self, *arguments):
        return run_admin(*self.options, *arguments)

    def json(self, *arguments):
        return admin_json(*self.options, *arguments)

    def error(self, *arguments):
        return admin_error(*self.options, *arguments)

    def documents(self):
        return {path: json.loads(text) for path, text in everything(self.store).items()}

    def players(self, seed=0, like=None):
        """Returns a fixture on this store, at the same club, table and time as `like`."""
        fixture = ClubFixture(Random(seed), self.store)
        if like:
            fixture.link, fixture.code, fixture.now = like.link, like.code, like.now
            fixture._ids = like._ids
        return fixture


@pytest.fixture
def new_site(request, tmp_path):
    sites = []

    def new_site(kind="sqlite"):
        if kind == "firestore":
            request.getfixturevalue("emulators")
        sites.append(Site(tmp_path / f"site-{len(sites)}" if kind == "sqlite" else None))
        return sites[-1]

    yield new_site
    for site in sites:
        site.close()


@pytest.fixture
def backup_file(tmp_path):
    return tmp_path / "boteco.jsonl.gz"
