"""Terminal output that escapes control characters, as names come from other people."""

import json
import sys
from typing import NoReturn, TextIO

import typer

from boteco.core.text import is_control


def print_line(line: str = "", stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    shown = "".join(ascii(each)[1:-1] if is_control(each) else each for each in line)
    encoding = stream.encoding or "utf-8"
    print(shown.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def print_json(value: object) -> None:
    """Writes UTF-8 whatever the locale, as JSON requires."""
    line = json.dumps(value, ensure_ascii=False)
    sys.stdout.buffer.write(
        (json.dumps(value) if any(map(is_control, line)) else line).encode() + b"\n"
    )


def print_error(line: str) -> None:
    print_line(line, sys.stderr)


def fail(line: str) -> NoReturn:
    print_error(line)
    raise typer.Exit(1)
