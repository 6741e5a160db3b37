import secrets
from contextlib import closing

import pytest

from boteco.stores.sqlite import SqliteStore
from tests.support.released import firestore_store, sqlite_file


@pytest.fixture(params=["sqlite", "firestore"])
def store(request, tmp_path):
    """A store of its own, holding all that the release wrote."""
    if request.param == "firestore":
        request.getfixturevalue("emulators")
        yield firestore_store(f"demo-{secrets.token_hex(4)}")
    else:
        with closing(SqliteStore(sqlite_file(tmp_path))) as opened:
            yield opened
