"""A callable function's error, turned back into the refusal that it carries."""

from boteco.refusals import Forbidden, Malformed, NotFound, Refusal, Unauthenticated, Unavailable

_KINDS = {
    kind.status: kind for kind in (Forbidden, Malformed, NotFound, Unauthenticated, Unavailable)
}


def refusal_from(status: str, message: str, code: str | None) -> Refusal:
    status = status.lower().replace("_", "-")
    if code is not None:
        return _KINDS.get(status, Refusal)(code, message)
    if status == Unauthenticated.status:
        return Unauthenticated("unauthenticated", message)
    return Unavailable("unavailable", message)
