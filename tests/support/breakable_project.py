"""A Firebase project on the emulators that a test can break without disturbing any other test.

It has a Firestore project and a function of its own. Everything is reached through one relay, which
can answer as Google would where the emulators cannot fail, and also stands in for Cloud Tasks.
"""

import json
import os
import sys
import threading
from base64 import b64decode
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from boteco.push.settings import CONTACT, KEY
from boteco.push.webpush import new_key
from boteco_client.backends.firebase.project import EMULATORS, emulated_project
from tests.support.processes import ROOT, free_port, is_listening, run_server
from tests.support.stores import empty_firestore

RULES = (ROOT / "firestore.rules").read_text()
AUTH, FIRESTORE = "http://127.0.0.1:9099", f"http://{EMULATORS.firestore_host}"
# The Auth emulator signs everyone in to its one project, so only the database is another's.
_SERVE_FUNCTIONS = """
import datetime, sys, flask, main
from google.cloud import firestore
from boteco.push import reminders
reminders.WAITING_AFTER = reminders._TIME_FOR_A_PAGE = datetime.timedelta(seconds=0.5)
client = firestore.Client(sys.argv[1])
firestore.Client = lambda project: client
app = flask.Flask("functions")
serve = lambda name: getattr(main, name)(flask.request)
app.add_url_rule("/<name>", "function", serve, methods=["GET", "POST", "OPTIONS"])
app.run("127.0.0.1", int(sys.argv[2]))
"""
_HOP_HEADERS = ("host", "content-length", "content-encoding", "transfer-encoding", "connection")


def _without_hop_headers(headers):
    return [(name, value) for name, value in headers.items() if name.lower() not in _HOP_HEADERS]


class _Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        reply = self.server.answer(
            self.command, self.path, _without_hop_headers(self.headers), body
        )
        self.send_response_only(reply.status_code)
        for header in (
            *_without_hop_headers(reply.headers),
            ("Content-Length", len(reply.content)),
        ):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(reply.content)

    do_GET = do_POST = do_PATCH = do_OPTIONS = relay  # noqa: N815


class BreakableProject(ThreadingHTTPServer):
    def __init__(self, http):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.http, self.store, self.function_port = http, empty_firestore(), free_port()
        self.host, self.id = f"127.0.0.1:{self.server_port}", self.store.client.project
        self.addresses = replace(
            emulated_project(self.id, self.host, self.host),
            site=f"http://{self.host}",
            command_url=f"http://{self.host}/command",
        )
        self._site_files = {}

    def reset(self):
        self.faults, self.uids = [], []
        """A fault takes a request and a function that forwards it, and may return a reply."""
        self.set_rules(RULES)
        everything = f"{FIRESTORE}/emulator/v1/{self.addresses.database}/documents"
        self.http.delete(everything).raise_for_status()

    def set_rules(self, rules):
        url = f"{FIRESTORE}/emulator/v1/projects/{self.id}:securityRules"
        self.http.put(url, json={"rules": {"files": [{"content": rules}]}}).raise_for_status()

    def users_left(self):
        url = f"{AUTH}/identitytoolkit.googleapis.com/v1/projects/{EMULATORS.id}/accounts:lookup"
        owner = {"Authorization": "Bearer owner"}
        found = self.http.post(url, json={"localId": self.uids}, headers=owner).raise_for_status()
        return found.json().get("users", [])

    def answer(self, method, path, headers, body):
        request = httpx.Request(
            method, self._origin_for(path) + path, headers=headers, content=body
        )
        replies = (fault(request, lambda: self._forward(request)) for fault in self.faults)
        return next(filter(None, replies), None) or self._forward(request)

    def handle_error(self, request, address):
        if not isinstance(sys.exception(), ConnectionError):  # Doctor hangs up on a large file.
            super().handle_error(request, address)

    def _origin_for(self, path):
        if ".googleapis.com/" in path:
            return AUTH
        if path == "/command":
            return f"http://127.0.0.1:{self.function_port}"
        return FIRESTORE if path.startswith("/v1/") else EMULATORS.site

    def _forward(self, request):
        path = request.url.path
        if path == "/__/firebase/init.json":
            return httpx.Response(200, json={"projectId": self.id, "apiKey": "demo"})
        if "/queues/" in path:
            task = json.loads(request.content)["task"]
            threading.Thread(target=self._dispatch, args=[task], daemon=True).start()
            return httpx.Response(200, json={"task": task})
        if request.url.port == httpx.URL(EMULATORS.site).port:
            if path not in self._site_files:
                self._site_files[path] = self.http.send(request)
            return self._site_files[path]
        reply = self.http.send(request)
        if path.endswith(":signUp") and reply.is_success:
            self.uids.append(reply.json()["localId"])
        return reply

    def _dispatch(self, task):
        url, body = f"http://127.0.0.1:{self.function_port}/reminders", task["httpRequest"]["body"]
        with suppress(httpx.HTTPError, RuntimeError):  # The tests may have ended.
            self.http.post(url, json=json.loads(b64decode(body)))


@contextmanager
def breakable_project(folder):
    with httpx.Client(trust_env=False, timeout=60) as http, BreakableProject(http) as project:
        env = os.environ | {
            "GCLOUD_PROJECT": EMULATORS.id,
            "FIREBASE_AUTH_EMULATOR_HOST": AUTH.removeprefix("http://"),
            "CLOUD_TASKS_EMULATOR_HOST": project.host,
            KEY: new_key(),
            CONTACT: "boteco@example.com",
        }
        port, log = project.function_port, folder / "function.log"
        command = [sys.executable, "-c", _SERVE_FUNCTIONS, project.id, str(port)]
        with run_server(command, log, lambda: is_listening(port), cwd=ROOT / "functions", env=env):
            threading.Thread(target=project.serve_forever, args=[0.05], daemon=True).start()
            try:
                yield project
            finally:
                project.shutdown()
