from contextlib import closing

import pytest

from boteco.storage.sqlite import SqliteStore
from tests.support.released import FORMAT_1, FORMAT_2


@pytest.fixture(params=[FORMAT_1, FORMAT_2], ids=["format 1", "format 2"])
def release(request):
    return request.param


@pytest.fixture(params=["sqlite", "firestore"])
def store(request, release, tmp_path):
    """Yields a fresh store that holds all that the release wrote."""
    if request.param == "firestore":
        request.getfixturevalue("emulators")
        yield release.firestore_store()
    else:
        with closing(SqliteStore(release.sqlite_file(tmp_path))) as opened:
            yield opened
