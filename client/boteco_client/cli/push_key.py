"""boteco push-key"""

import re
from typing import Annotated

import typer

from boteco.push.settings import CONTACT, KEY
from boteco_client.cli.terminal import fail, print_line


def push_key(
    email: Annotated[
        str | None, typer.Argument(help="Where a push service can reach you.", show_default=False)
    ] = None,
) -> None:
    """Print a new secret key for push notifications.

    With an e-mail address, print the two settings that turn them on in `boteco play`.
    """
    from boteco.push.webpush import new_key

    if email is None:
        print_line(new_key())
        return
    if not re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", email, re.ASCII):
        fail(f"{email} is not an e-mail address.")
    print_line(f"{KEY}={new_key()}")
    print_line(f"{CONTACT}={email}")
