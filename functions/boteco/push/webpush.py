"""The Web Push protocol: keys, and posting one encrypted message."""

import logging
import time
from base64 import urlsafe_b64encode
from functools import lru_cache, partial
from http import HTTPStatus
from threading import Lock
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPusher

from boteco.core.commands import digest
from boteco.core.logging import log
from boteco.push.sender import SECONDS_TO_SEND, PushSender, require_known_service
from boteco.push.triggers import PushMessage
from boteco.users.repository import PushSubscription

_SECONDS_TO_LIVE = {"opened": 3600, "started": 600, "nudged": 300, "waiting": 300}
# 401 and 403 mean that the subscription was made for another key.
_DEAD = (401, 403, 404, 410)
_RETRY_SECONDS = (0.5, 1.5)
_LONGEST_RETRY_AFTER_SECONDS = 2
# Apple asks that a token be used for an hour, and no service accepts one that is valid for a day.
_TOKEN_REUSED_SECONDS = 6 * 3600
_SIGNING = Lock()


def new_key() -> str:
    return _encode(
        ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value.to_bytes(32)
    )


def sender_with_key(key: str, contact: str, session: requests.Session | None = None) -> PushSender:
    vapid, session = Vapid.from_raw(key.encode()), session or requests.Session()
    session.max_redirects = 0  # A redirect could lead anywhere.
    public = vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return PushSender(_encode(public), partial(_post, session, vapid, contact))


def _post(
    session: requests.Session,
    vapid: Vapid,
    contact: str,
    to: PushSubscription,
    message: PushMessage,
) -> bool:
    require_known_service(to.endpoint)
    service = urlsplit(to.endpoint).netloc
    pusher = WebPusher(
        {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}, session
    )
    with _SIGNING:  # Threads that start together would each sign a token of their own.
        token = _authorization(vapid, contact, service, int(time.time()) // _TOKEN_REUSED_SECONDS)
    headers = {
        **token,
        "Urgency": "high",
        # It replaces the table's last message, if that is undelivered. The service can read it, so
        # the code is hashed with the subscription's secret.
        "Topic": digest(to.auth + message.table),
    }
    for usual_delay in (*_RETRY_SECONDS, None):
        response = pusher.send(
            message.model_dump_json(),
            dict(headers),
            ttl=_SECONDS_TO_LIVE[message.reason],
            timeout=SECONDS_TO_SEND,
        )
        if response.ok:
            break
        status, delay = response.status_code, _retry_delay(response, usual_delay)
        action = "unsubscribed" if status in _DEAD else "dropped" if delay is None else "retried"
        log("push refused", logging.WARNING, service=service, status=status, action=action)
        if delay is None:
            return status not in _DEAD
        time.sleep(delay)
    return True


def _retry_delay(response: requests.Response, usual: float | None) -> float | None:
    """Returns None if another attempt would not help, or the service asks for too long a wait."""
    status, asked = response.status_code, response.headers.get("Retry-After")
    is_busy = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if usual is None or not is_busy:
        return None
    if asked is None:
        return usual
    return int(asked) if asked.isdecimal() and int(asked) <= _LONGEST_RETRY_AFTER_SECONDS else None


@lru_cache(maxsize=64)
def _authorization(vapid: Vapid, contact: str, service: str, period: int) -> dict[str, str]:
    expires = (period + 2) * _TOKEN_REUSED_SECONDS
    return dict(
        vapid.sign({"sub": f"mailto:{contact}", "aud": f"https://{service}", "exp": expires})
    )


def _encode(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")
