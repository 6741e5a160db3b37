"""Writing to a terminal, where other people's text must stay text."""

import sys
from typing import NoReturn, TextIO

import typer

from boteco.tables.text import is_control


def say(line: str = "", stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    shown = "".join(ascii(each)[1:-1] if is_control(each) else each for each in line)
    encoding = stream.encoding or "utf-8"
    print(shown.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def complain(line: str) -> None:
    say(line, sys.stderr)


def fail(line: str) -> NoReturn:
    complain(line)
    raise typer.Exit(1)
