"""Web Push itself. Its library is slow to import, so only a server with a key does."""

from base64 import urlsafe_b64encode
from functools import partial

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPushException, webpush

from boteco.push.sender import SECONDS_TO_SEND, PushSender
from boteco.push.subscriptions import require_known_service
from boteco.push.triggers import PushMessage
from boteco.users.model import PushSubscription

_SECONDS_TO_LIVE = {"opened": 3600, "started": 600, "nudged": 300, "waiting": 300}
_GONE = (404, 410)


def new_key() -> str:
    return _encoded(
        ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value.to_bytes(32)
    )


def sender_with_key(key: str, contact: str, session: requests.Session | None = None) -> PushSender:
    vapid, session = Vapid.from_raw(key.encode()), session or requests.Session()
    session.max_redirects = 0  # One could lead anywhere.
    public = vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return PushSender(_encoded(public), partial(_post, session, vapid, contact))


def _post(
    session: requests.Session, vapid: Vapid, contact: str, to: PushSubscription, notice: PushMessage
) -> bool:
    require_known_service(to.endpoint)
    try:
        webpush(
            {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
            notice.model_dump_json(),
            vapid_private_key=vapid,
            vapid_claims={"sub": f"mailto:{contact}"},
            ttl=_SECONDS_TO_LIVE[notice.reason],
            headers={"Urgency": "high"},
            timeout=SECONDS_TO_SEND,
            requests_session=session,
        )
    except WebPushException as failure:
        if failure.response is None or failure.response.status_code not in _GONE:
            raise
        return False
    return True


def _encoded(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")
