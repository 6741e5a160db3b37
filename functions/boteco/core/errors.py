"""The errors that a command can be answered with. A refused command changes nothing."""

from typing import ClassVar


class Refusal(Exception):
    """`code` is stable and clients translate it; `message` is English, for developers."""

    status: ClassVar[str] = "failed-precondition"
    """The status in the Firebase callable protocol."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Malformed(Refusal):
    status = "invalid-argument"


class NotFound(Refusal):
    status = "not-found"


class Forbidden(Refusal):
    status = "permission-denied"


class Unauthenticated(Refusal):
    status = "unauthenticated"


class Exhausted(Refusal):
    status = "resource-exhausted"


class Unavailable(Refusal):
    """The command may or may not have been applied: send it again with the same `id`."""

    status = "unavailable"


class Failed(Refusal):
    """The fault is the server's, and sending the command again is unlikely to help."""

    status = "internal"
