"""Where a browser can be reached. A client supplies the address, so few are believed."""

import re

from boteco.core.errors import Malformed

MAX_SUBSCRIPTIONS = 10
_PUSH_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]*"
)


def require_known_service(endpoint: str) -> None:
    if not _PUSH_SERVICES.fullmatch(endpoint):
        raise Malformed("unknown_push_service", "That is not the address of a known push service.")
