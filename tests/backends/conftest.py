from contextlib import AsyncExitStack, closing
from functools import partial

import pytest

from boteco.storage.sqlite import SqliteStore
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.backends.firebase.backend import FirebaseBackend
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.games import NAMES
from tests.support.players import Player
from tests.support.pyodide_backend import hosted_python


@pytest.fixture(scope="module")
def pyodide(emulators):
    with hosted_python() as python:
        yield python


@pytest.fixture(params=["embedded", "firebase", "browser", "device"])
def new_backend(request, tmp_path):
    if request.param == "firebase":
        request.getfixturevalue("emulators")
        yield lambda: FirebaseBackend(EMULATORS)
    elif request.param in ("browser", "device"):
        yield partial(request.getfixturevalue("pyodide").new_backend, request.param)
    else:
        with closing(SqliteStore(tmp_path / "boteco.sqlite3")) as file:
            store = WatchedStore(file)
            yield lambda: EmbeddedBackend(store)


@pytest.fixture
async def sign_in(new_backend):
    async with AsyncExitStack() as backends:

        async def sign_in(name, credential=None):
            backend = new_backend()
            backends.push_async_callback(backend.close)
            return Player(backend, name, await backend.sign_in(credential))

        yield sign_in


@pytest.fixture
def people(sign_in):
    async def people(count):
        return [await sign_in(name) for name in NAMES[:count]]

    return people
