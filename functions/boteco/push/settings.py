"""The two environment variables that turn push messages on."""

from collections.abc import Mapping

from boteco.push.sender import PushSender

KEY, CONTACT = "BOTECO_PUSH_KEY", "BOTECO_PUSH_CONTACT"


def has_push_key(environment: Mapping[str, str]) -> bool:
    return bool(environment.get(KEY) and environment.get(CONTACT))


def sender_from_environment(environment: Mapping[str, str]) -> PushSender | None:
    if not has_push_key(environment):
        return None
    from boteco.push.webpush import sender_with_key  # Its library is slow to import.

    # A secret that was piped to the Firebase CLI keeps its newline.
    return sender_with_key(environment[KEY].strip(), environment[CONTACT])
