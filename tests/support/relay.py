"""TCP relays on loopback, whose connections a test can really cut or stall."""

import socket
import threading
from contextlib import ExitStack, closing, contextmanager, suppress

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import launch_options

EMULATOR_PORTS = (":5001", ":8080", ":9099")


class Relay:
    """Forwards connections from its own `url` to the port at the end of `target`."""

    def __init__(self, target):
        self.target_port = int(target.rpartition(":")[2])
        self._sockets, self._is_up = [], True
        self._is_flowing = threading.Event()
        self._is_flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Closes every connection, and refuses new ones."""
        self._is_up = False
        while self._sockets:
            with suppress(OSError), self._sockets.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def stall(self):
        """Keeps the connections open, but holds their data back."""
        self._is_flowing.clear()

    def restore(self):
        self._is_up = True
        self._is_flowing.set()

    def close(self):
        self.cut()
        self._is_flowing.set()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if not self._is_up:
                    client.close()
                    continue
                server = socket.create_connection(("127.0.0.1", self.target_port))
                self._sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=self._forward, args=ends, daemon=True).start()

    def _forward(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self._is_flowing.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


class RelayGroup(list):
    """A list of relays that passes a call such as `cut()` on to each of them."""

    def __getattr__(self, method):
        return lambda: [getattr(relay, method)() for relay in self]


def relayed_browser_for_site(browser, site):
    return relayed_browser(browser, EMULATOR_PORTS if site == EMULATORS.site else [site])


@contextmanager
def relayed_browser(browser, targets):
    """Yields a new browser that reaches the targets through relays, and those relays."""
    with ExitStack() as stack:
        relays = RelayGroup(stack.enter_context(closing(Relay(target))) for target in targets)
        rerouted = browser.browser_type.launch(**launch_options(relays))
        yield stack.enter_context(closing(rerouted)), relays
