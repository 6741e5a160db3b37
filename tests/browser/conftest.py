import pytest

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import Person, chromium
from tests.support.processes import serving


# Not for the session: Playwright keeps an event loop running, which the async tests cannot share.
@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def arrive(browser, request):
    people = []

    def arrive(url, *arguments, **options):
        people.append(Person(browser, *arguments, **options))
        return people[-1].open(url)

    yield arrive
    for number, person in enumerate(people):
        person.screenshot(f"last/{request.node.name}-{number}")
        person.close()


@pytest.fixture(params=["embedded", "firebase", "hosted"])
def back_end(request):
    if request.param != "embedded":
        request.getfixturevalue("emulators")
    return request.param


@pytest.fixture
def site(back_end, tmp_path):
    if back_end == "hosted":
        yield EMULATORS.site
        return
    where = ["--emulators"] if back_end == "firebase" else ["--data", tmp_path]
    with serving(tmp_path, *where, "--pace", "0.2") as url:
        yield url
