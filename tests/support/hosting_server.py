"""A built site served as Firebase Hosting serves it, brotli included, which its emulator lacks."""

import json
import mimetypes
import re
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import brotli

from tests.support.processes import ROOT
from tooling.shell import SITE

HOSTING = json.loads((ROOT / "firebase.json").read_text())["hosting"]
_COMPRESSIBLE = re.compile(r"text/|json|javascript|wasm|svg|font/[ot]tf")
_CONFIG = b'{"projectId": "demo-boteco", "apiKey": "demo"}'


@cache
def compress(body):
    return brotli.compress(body, quality=9)


class HostingHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        file = self.server.folder / path.lstrip("/")
        if not file.is_file() and re.match(HOSTING["rewrites"][0]["regex"], path):
            file = self.server.folder / "index.html"
        is_config = path == "/__/firebase/init.json"
        body = _CONFIG if is_config else file.read_bytes() if file.is_file() else b""
        headers = {"Content-Type": mimetypes.guess_type(file)[0] or "application/octet-stream"}
        for rule in HOSTING["headers"]:
            if path.startswith(rule["source"].rstrip("*")):
                headers |= {each["key"]: each["value"] for each in rule["headers"]}
        headers["ETag"] = f'"{hash(body)}"'
        status = 304 if self.headers["If-None-Match"] == headers["ETag"] else 200 if body else 404
        if status != 200:
            body = b""
        elif self.server.compresses and _COMPRESSIBLE.search(headers["Content-Type"]):
            body, headers["Content-Encoding"] = compress(body), "br"
        self.server.sent.append((self.path, len(body)))
        with suppress(ConnectionError):
            self.send_response(status)
            for header in (headers | {"Content-Length": len(body)}).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def hosting_server(folder, *, compresses=True):
    """Yields the server: its `url`, each path and size that it has `sent`, and its `folder`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), HostingHandler) as server:
        server.folder, server.sent, server.compresses = folder, [], compresses
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # A browser hangs up when it likes.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def copy_as_new_release(folder):
    """The same code under other names, and the old names gone, as after a deploy."""
    old = [each.name for each in (SITE / "hashed").iterdir() if not each.name.startswith("runtime")]
    renamed = re.compile("|".join(old).encode())
    for file in (each for each in SITE.rglob("*") if each.is_file()):
        copy = folder / renamed.sub(rb"\g<0>-next", bytes(file.relative_to(SITE))).decode()
        copy.parent.mkdir(parents=True, exist_ok=True)
        if file.name in ("index.html", "page.js", "sw.js"):
            text = renamed.sub(rb"\g<0>-next", file.read_bytes())
            copy.write_bytes(text.replace(b'revision:"', b'revision:"next'))
        else:
            copy.symlink_to(file)
    return folder
