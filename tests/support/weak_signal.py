"""Either kind of site, in a browser whose link to it can be cut or stalled."""

from contextlib import ExitStack, closing, contextmanager

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import launch_options
from tests.support.link import Link

FIREBASE = (":5001", ":8080", ":9099")


class Links(list):
    """As one."""

    def __getattr__(self, action):
        return lambda: [getattr(link, action)() for link in self]


def behind_links(browser, site):
    return behind(browser, FIREBASE if site == EMULATORS.site else [site])


@contextmanager
def behind(browser, ends):
    """Yields a browser like this one, and its links."""
    with ExitStack() as held:
        links = Links(held.enter_context(closing(Link(end))) for end in ends)
        rerouted = browser.browser_type.launch(**launch_options(links))
        yield held.enter_context(closing(rerouted)), links
