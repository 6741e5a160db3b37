import pytest

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import SCREENSHOTS, BrowserUser, chromium
from tests.support.processes import play_server


# Not for the session: Playwright keeps an event loop running, which the async tests cannot share.
@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def new_user(browser, request):
    people, failures = [], request.session.testsfailed

    def new_user(url, *arguments, **options):
        people.append(BrowserUser(browser, *arguments, **options))
        return people[-1].open(url) if url else people[-1]

    yield new_user
    for number, user in enumerate(people):
        if request.session.testsfailed > failures:
            user.page.screenshot(path=SCREENSHOTS / "failed" / f"{request.node.name}-{number}.png")
        user.close()
    # Firestore's SDK asks for a pixel of Google's to learn why a connection failed.
    ours = {None, "127.0.0.1", "content-firebaseappcheck.googleapis.com", "www.google.com"}
    assert {host for user in people for host in user.requested_hosts} <= ours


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
    with play_server(tmp_path, *where, "--pace", "0.2") as url:
        yield url
