"""The function's tasks, as the admin SDK sends them and as Cloud Tasks gives them back."""

import json
import os
import subprocess
import sys
import threading
from base64 import b64decode
from datetime import datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from boteco.push.settings import CONTACT, KEY
from boteco.push.webpush import new_key
from tests.support.processes import ROOT
from tests.support.stores import empty_firestore

pytestmark = pytest.mark.usefixtures("emulators")
START_AND_REMIND = """
import datetime, sys, flask, main
from boteco.push import reminders
reminders.WAITING_AFTER = datetime.timedelta(seconds=1)
send = main._service().handle
at = send("Ana", {"op": "create", "id": "1", "game": "fodinha", "name": "Ana", "seats": 2})
send("Bia", {"op": "join", "id": "2", "name": "Bia"} | at)
request = {"method": "POST", "data": input(), "content_type": "application/json"}
with flask.Flask("tasks").test_request_context(**request):
    sys.exit(main.reminders(flask.request).status_code != 200)
"""


class Queue(BaseHTTPRequestHandler):
    """Hands the first task back, and answers the second as a duplicate."""

    def do_POST(self):
        server = self.server
        task = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["task"]
        server.tasks.append(task)
        is_first = len(server.tasks) == 1
        if is_first:
            server.dispatch(b64decode(task["httpRequest"]["body"]) + b"\n")
        duplicate = {"error": {"code": 409, "status": "ALREADY_EXISTS"}}
        self.send_response(200 if is_first else 409)
        self.end_headers()
        self.wfile.write(json.dumps({"task": task} if is_first else duplicate).encode())


def test_a_game_queues_a_reminder_which_queues_the_next(capfd):
    with HTTPServer(("127.0.0.1", 0), Queue) as queue:
        env = os.environ | {
            "GCLOUD_PROJECT": empty_firestore().client.project,
            "CLOUD_TASKS_EMULATOR_HOST": f"127.0.0.1:{queue.server_port}",
            KEY: new_key(),
            CONTACT: "boteco@example.com",
        }
        command, folder = [sys.executable, "-c", START_AND_REMIND], ROOT / "functions"
        with subprocess.Popen(command, 0, stdin=subprocess.PIPE, cwd=folder, env=env) as function:
            queue.tasks, queue.dispatch = [], function.stdin.write
            threading.Thread(target=queue.serve_forever, args=[0.01], daemon=True).start()
            try:
                assert function.wait(60) == 0
            finally:
                function.kill()
                queue.shutdown()
    assert "not scheduled" not in capfd.readouterr().out
    first, second = (datetime.fromisoformat(each["scheduleTime"]) for each in queue.tasks)
    assert first < second and all("/queues/reminders/" in each["name"] for each in queue.tasks)
