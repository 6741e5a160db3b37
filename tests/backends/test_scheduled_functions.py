"""The two scheduled functions, called as Cloud Scheduler calls them, on a project of their own."""

import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from boteco.service import TableService
from tests.support.processes import ROOT
from tests.support.stores import empty_firestore

pytestmark = pytest.mark.usefixtures("emulators")
CALL = """
import sys, flask, main
with flask.Flask("scheduler").test_request_context(method="POST"):
    sys.exit(getattr(main, sys.argv[1])(flask.request).status_code != 200)
"""


def call(function, store):
    env = os.environ | {"GCLOUD_PROJECT": store.client.project}
    command = [sys.executable, "-c", CALL, function]
    subprocess.run(command, cwd=ROOT / "functions", env=env, check=True, timeout=60)


def open_listed_table(store, ago):
    service = TableService(store, clock=lambda: datetime.now(UTC) - ago)
    create = {"op": "create", "id": str(ago), "game": "fodinha", "name": "Ana", "listed": True}
    return service.handle("Ana", create)["table"]


def test_tidy_unlists_idle_lobbies_and_sweep_deletes_abandoned_tables():
    store = empty_firestore()
    codes = [open_listed_table(store, timedelta(hours=hours)) for hours in (0, 2, 15 * 24)]

    def still_in(collection):
        return [store.load(f"{collection}/{code}") is not None for code in codes]

    call("tidy_tables", store)
    assert (still_in("listings"), still_in("tables")) == ([True, False, False], [True, True, True])
    call("sweep_tables", store)
    assert still_in("tables") == [True, True, False]
