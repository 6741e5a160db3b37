"""The `boteco-admin` command."""

from pathlib import Path
from typing import Annotated

import typer

from boteco.core.errors import Refusal
from boteco_admin.installation import Installation
from boteco_client.cli.terminal import fail, print_error

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True)


@app.callback()
def choose_installation(
    context: typer.Context,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder of `boteco play`.")
    ] = None,
    project: Annotated[str | None, typer.Option(metavar="ID", help="A Firebase project.")] = None,
) -> None:
    """Back up, moderate and check an installation of Boteco."""
    if (data is None) == (project is None):
        fail("Give one of --data DIR and --project ID.")
    context.obj = context.with_resource(Installation(data, project))


def main() -> None:
    try:
        app(prog_name="boteco-admin")
    except Refusal as refusal:
        print_error(refusal.message)
        raise SystemExit(1) from None
