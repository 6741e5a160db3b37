import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, settings
from xdist import is_xdist_worker

from tests.support.processes import emulator_suite
from tooling.shell import OFFLINE

pytest_plugins = ["tests.support.installations"]

SLOW_FIXTURES = {"emulators", "browser"}
SLOW_PARAMETERS = ("firebase", "firestore", "browser", "device")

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
settings.register_profile(
    "sample", settings.get_profile("seeded"), max_examples=3, phases=[Phase.generate]
)
settings.load_profile(os.environ.get("BOTECO_EXAMPLES", "seeded"))


def pytest_addoption(parser):
    parser.addoption("--emulators", action="store_true", help="start them once, for all workers")


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session):
    with ExitStack() as running:
        if session.config.option.emulators and not is_xdist_worker(session):
            running.enter_context(emulator_suite(Path(running.enter_context(TemporaryDirectory()))))
        return (yield)


@pytest.fixture(scope="session")
def emulators(request, tmp_path_factory):
    with ExitStack() as running:
        if not request.config.option.emulators:
            assert not is_xdist_worker(request), "With -n, pass --emulators."
            running.enter_context(emulator_suite(tmp_path_factory.mktemp("emulators")))
        # Only the tests that use Firestore's admin client read this.
        patch = running.enter_context(pytest.MonkeyPatch.context())
        patch.setenv("FIRESTORE_EMULATOR_HOST", "127.0.0.1:8080")
        yield


def pytest_collection_modifyitems(items):
    """Marks as slow each test that needs the emulators or a browser."""
    for item in items:
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        has_slow_parameter = any(each in SLOW_PARAMETERS for each in parameters)
        if has_slow_parameter or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
