"""A line of JSON for each thing done. It never holds a move, a name, a table's code or a token."""

import json
import logging

LOGGER = logging.getLogger("boteco.service")


def log(event: str, **fields: str | int | float) -> None:
    if LOGGER.isEnabledFor(logging.INFO):
        LOGGER.info(json.dumps({"severity": "INFO", "message": event, **fields}))
