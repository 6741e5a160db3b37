"""The two environment variables that turn notices on."""

from collections.abc import Mapping

from boteco.push.sender import Bell

KEY, CONTACT = "BOTECO_PUSH_KEY", "BOTECO_PUSH_CONTACT"


def bell_from(environment: Mapping[str, str]) -> Bell | None:
    if not (environment.get(KEY) and environment.get(CONTACT)):
        return None
    from boteco.push.webpush import bell_with

    return bell_with(environment[KEY], environment[CONTACT])
