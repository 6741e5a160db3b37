import os

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.support.processes import emulator_suite
from tooling.shell import OFFLINE

os.environ.update(OFFLINE)

settings.register_profile(
    "seeded",
    derandomize=True,
    phases=[Phase.explicit, Phase.generate],  # A seed does not shrink to anything simpler.
    database=None,
    deadline=None,
    max_examples=15,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("sample", settings.get_profile("seeded"), max_examples=3)
settings.load_profile(os.environ.get("BOTECO_EXAMPLES", "seeded"))


@pytest.fixture(scope="session")
def emulators(tmp_path_factory):
    assert "PYTEST_XDIST_WORKER" not in os.environ, "A test that uses the emulators is `slow`."
    with (
        emulator_suite(tmp_path_factory.mktemp("emulators")),
        pytest.MonkeyPatch.context() as patch,
    ):
        # For the tests that act as the operator. No client reads it.
        patch.setenv("FIRESTORE_EMULATOR_HOST", "127.0.0.1:8080")
        yield


def pytest_collection_modifyitems(items):
    for item in items:
        chosen = getattr(item, "callspec", None) and item.callspec.params.values()
        is_on_firebase = any(each in ("firebase", "firestore", "browser") for each in chosen or ())
        if is_on_firebase or {"emulators", "browser"} & set(item.fixturenames):
            item.add_marker("slow")
