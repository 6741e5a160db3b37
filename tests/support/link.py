"""A TCP relay on loopback, whose connections a test can really cut or stall."""

import socket
import threading
from contextlib import suppress


class Link:
    def __init__(self, to):
        self.to, self._open, self.is_up = int(to.rpartition(":")[2]), [], True
        self.heard, self._flows = [], threading.Event()
        self._flows.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.is_up = False
        while self._open:
            with suppress(OSError), self._open.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def stall(self):
        self._flows.clear()

    def mend(self):
        self.is_up = True
        self._flows.set()

    def close(self):
        self.cut()
        self._flows.set()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.is_up:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.to))
                self._open += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self.heard.append(data[:16])
                self._flows.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
