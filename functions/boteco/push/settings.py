"""The two environment variables that turn push messages on."""

import re
from collections.abc import Mapping

from boteco.push.sender import PushSender

KEY, CONTACT = "BOTECO_PUSH_KEY", "BOTECO_PUSH_CONTACT"


def has_push_key(environment: Mapping[str, str]) -> bool:
    return bool(environment.get(KEY) and environment.get(CONTACT))


def sender_from_environment(environment: Mapping[str, str]) -> PushSender | None:
    if not has_push_key(environment):
        return None
    key = environment[KEY].strip()  # A secret that was piped to the Firebase CLI keeps its newline.
    # The library would take a key that was cut short as a small number, which anyone could find.
    if not re.fullmatch(r"[A-Za-z0-9_-]{43}=?", key):
        raise ValueError(f"{KEY} is not a key that `boteco push-key` made.")
    from boteco.push.webpush import sender_with_key  # Its library is slow to import.

    return sender_with_key(key, environment[CONTACT])
