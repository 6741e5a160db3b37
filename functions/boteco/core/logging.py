"""Structured logs. A line never holds a move, a name, a table's code or a token."""

import json
import logging
from traceback import format_tb

LOGGER = logging.getLogger("boteco.service")


def log(event: str, level: int = logging.INFO, /, **fields: str | int | float) -> None:
    if LOGGER.isEnabledFor(level):
        line = {"severity": logging.getLevelName(level), "message": event, **fields}
        LOGGER.log(level, json.dumps(line))


def log_crash(event: str, error: Exception) -> None:
    """Logs the error's type and stack, but not its message, which may quote a hand."""
    frames = "".join(format_tb(error.__traceback__))
    stack = f"Traceback (most recent call last):\n{frames}{type(error).__name__}"
    log(event, logging.ERROR, stack_trace=stack)
