"""Firebase's errors, as refusals."""

import json
from contextlib import suppress
from http import HTTPStatus

from boteco.core.errors import (
    Exhausted,
    Failed,
    Forbidden,
    Malformed,
    NotFound,
    Refusal,
    Unauthenticated,
    Unavailable,
)
from boteco.core.models import Json

_KINDS = {
    kind.status: kind
    for kind in (Exhausted, Failed, Forbidden, Malformed, NotFound, Unauthenticated, Unavailable)
}
# A timeout, a rate limit and the three gateway errors.
_TRANSIENT_STATUSES = (408, 429, 502, 503, 504)
# Auth's REST interface and its JavaScript SDK spell each reason differently.
_ACCOUNT_REASONS: dict[tuple[type[Refusal], str], str] = {
    (Refusal, "email_taken"): "EMAIL_EXISTS email-already-in-use credential-already-in-use",
    (Malformed, "weak_password"): "WEAK_PASSWORD MISSING_PASSWORD weak-password missing-password "
    "PASSWORD_DOES_NOT_MEET_REQUIREMENTS password-does-not-meet-requirements",
    (Malformed, "bad_email"): "INVALID_EMAIL MISSING_EMAIL invalid-email missing-email",
    (Unauthenticated, "wrong_password"): "INVALID_PASSWORD INVALID_LOGIN_CREDENTIALS "
    "EMAIL_NOT_FOUND wrong-password invalid-credential user-not-found",
    (Unauthenticated, "signed_out"): "INVALID_REFRESH_TOKEN INVALID_ID_TOKEN TOKEN_EXPIRED "
    "USER_NOT_FOUND USER_DISABLED PROJECT_NUMBER_MISMATCH user-token-expired user-disabled "
    "invalid-user-token invalid-refresh-token no-user",
    (Exhausted, "too_fast"): "TOO_MANY_ATTEMPTS_TRY_LATER too-many-requests",
    (Unavailable, "unavailable"): "network-request-failed timeout",
    (Unavailable, "server_busy"): "QUOTA_EXCEEDED quota-exceeded server-busy",
}


def answer_from(http_status: int, body: str) -> Json:
    """Returns the callable function's answer, or raises its refusal."""
    reply = json_object(body)
    if "result" in reply:
        answer: Json = reply["result"]
        return answer
    match reply.get("error"):
        case {"status": status, "message": message, "details": {"code": code}}:
            raise refusal_from_status(status, message, code)
    if http_status == HTTPStatus.UNAUTHORIZED:
        raise Unauthenticated("unauthenticated", "The function did not accept the token.")
    if http_status in _TRANSIENT_STATUSES:
        raise server_busy(http_status)
    if http_status < HTTPStatus.BAD_REQUEST:  # A Wi-Fi network's sign-in page does this.
        raise Unavailable("unavailable", "Something other than Firebase answered.")
    raise Failed("internal", f"The function answered {http_status}.")


def refusal_from_status(status: str, message: str, code: str | None) -> Refusal:
    kind = _KINDS.get(status.lower().replace("_", "-"), Refusal)
    return kind(code or kind.status, message)


def account_refusal(reason: str) -> Refusal:
    """Converts Auth's reason, which the REST interface may follow with an explanation."""
    known = (
        kind(code, reason)
        for (kind, code), reasons in _ACCOUNT_REASONS.items()
        if reason.partition(" ")[0] in reasons.split()
    )
    return next(known, Unauthenticated("unauthenticated", reason))


def sign_out_reason_from(reason: str) -> str:
    """Of Auth's reasons for no longer accepting a user, only one says that they were deleted."""
    return "account_deleted" if reason.startswith("USER_NOT_FOUND") else "signed_out"


def server_busy(http_status: int) -> Unavailable:
    return Unavailable("server_busy", f"Firebase answered {http_status}.")


def json_object(body: str) -> Json:
    """Returns an empty object for anything else, such as a proxy's error page."""
    with suppress(ValueError):
        if isinstance(reply := json.loads(body), dict):
            return reply
    return {}
