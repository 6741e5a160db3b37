"""The Web Push protocol: keys, and posting one encrypted message."""

from base64 import urlsafe_b64encode
from functools import partial

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPushException, webpush

from boteco.push.sender import SECONDS_TO_SEND, PushSender, require_known_service
from boteco.push.triggers import PushMessage
from boteco.users.repository import PushSubscription

_SECONDS_TO_LIVE = {"opened": 3600, "started": 600, "nudged": 300, "waiting": 300}
_GONE = (404, 410)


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
    try:
        webpush(
            {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
            message.model_dump_json(),
            vapid_private_key=vapid,
            vapid_claims={"sub": f"mailto:{contact}"},
            ttl=_SECONDS_TO_LIVE[message.reason],
            headers={"Urgency": "high"},
            timeout=SECONDS_TO_SEND,
            requests_session=session,
        )
    except WebPushException as failure:
        if failure.response is None or failure.response.status_code not in _GONE:
            raise
        return False
    return True


def _encode(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")
