"""Firebase's errors, as refusals."""

from boteco.refusals import (
    Exhausted,
    Failed,
    Forbidden,
    Malformed,
    NotFound,
    Refusal,
    Unauthenticated,
    Unavailable,
)

_KINDS = {
    kind.status: kind
    for kind in (Exhausted, Failed, Forbidden, Malformed, NotFound, Unauthenticated, Unavailable)
}


def refusal_from(status: str, message: str, code: str | None) -> Refusal:
    status = status.lower().replace("_", "-")
    if code is not None:
        return _KINDS.get(status, Refusal)(code, message)
    if status == Unauthenticated.status:
        return Unauthenticated("unauthenticated", message)
    return Unavailable("unavailable", message)


def account_refusal(reason: str) -> Refusal:
    """From Auth's REST interface or its JavaScript SDK, which spell reasons differently."""
    said = reason.upper().replace("-", "_")
    if "EMAIL_EXISTS" in said or "ALREADY_IN_USE" in said:
        return Refusal("email_taken", reason)
    if "WEAK_PASSWORD" in said or "MISSING_PASSWORD" in said:
        return Malformed("weak_password", reason)
    if "INVALID_EMAIL" in said or "MISSING_EMAIL" in said:
        return Malformed("bad_email", reason)
    if any(
        word in said for word in ("PASSWORD", "CREDENTIAL", "EMAIL_NOT_FOUND", "USER_NOT_FOUND")
    ):
        return Unauthenticated("wrong_password", reason)
    if "NETWORK" in said:
        return Unavailable("unavailable", reason)
    return Unauthenticated("unauthenticated", reason)
