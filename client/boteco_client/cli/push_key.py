"""boteco push-key"""

import re
from typing import Annotated

import typer

from boteco.push.settings import CONTACT, KEY
from boteco_client.cli.terminal import fail, print_line


def push_key(
    email: Annotated[str, typer.Argument(help="Where a push service can reach you.")],
) -> None:
    """Print the two settings that turn push notifications on, with a new secret key."""
    from boteco.push.webpush import new_key

    if not re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", email, re.ASCII):
        fail(f"{email} is not an e-mail address.")
    print_line(f"{KEY}={new_key()}")
    print_line(f"{CONTACT}={email}")
