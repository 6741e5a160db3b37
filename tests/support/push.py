"""A push service on loopback, which decrypts what it gets."""

import json
import secrets
import threading
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02

from boteco.push.webpush import new_key, sender_with_key


class _ToLoopback(requests.adapters.HTTPAdapter):
    """Whatever the host, so that no request can leave this machine."""

    def __init__(self, service):
        super().__init__()
        self._service = service

    def send(self, request, **options):
        self._service.urls.append(request.url)
        request.url = f"http://127.0.0.1:{self._service.server_port}{request.path_url}"
        return super().send(request, **options | {"proxies": {}})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, name = self.server, self.path.rpartition("/")[2]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        service.is_reached.set()
        service.may_answer.wait(10)
        key, secret = service.browsers[name]
        signature = self.headers["Authorization"]
        service.headers.append(self.headers)
        if f"k={service.push_sender.public_key}" in signature and Vapid02.verify(signature):
            plain = http_ece.decrypt(body, private_key=key, auth_secret=secret)
            service.received.append((name, json.loads(plain)))
        self.send_response(
            service.next_statuses.pop(0) if service.next_statuses else service.status
        )
        if service.retry_after is not None:
            self.send_header("Retry-After", service.retry_after)
        self.send_header("Location", "https://elsewhere.test/push/moved")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.browsers, self.received, self.urls, self.status = {}, [], [], 201
        self.headers, self.next_statuses, self.retry_after = [], [], None
        self.is_reached, self.may_answer = threading.Event(), threading.Event()
        self.may_answer.set()
        session = requests.Session()
        for scheme in ("http://", "https://"):
            session.mount(scheme, _ToLoopback(self))
        self.push_sender = sender_with_key(new_key(), "boteco@example.com", session)

    def subscription(self, name):
        key, secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.browsers[name] = key, secret
        public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        p256dh, auth = (urlsafe_b64encode(each).decode().rstrip("=") for each in (public, secret))
        return {
            "endpoint": f"https://fcm.googleapis.com/push/{name}",
            "p256dh": p256dh,
            "auth": auth,
        }

    def take(self):
        """Who has been told, and why, since this was last asked."""
        told, self.received = self.received, []
        return sorted((name, notice["reason"]) for name, notice in told)


@contextmanager
def push_service():
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        yield service
        service.may_answer.set()
        service.shutdown()
