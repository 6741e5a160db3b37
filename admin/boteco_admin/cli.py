"""The `boteco-admin` command."""

from pathlib import Path
from typing import Annotated

import typer

from boteco_admin.backup import backup
from boteco_admin.doctor import doctor
from boteco_admin.failures import ExplainingGroup
from boteco_admin.import_club import import_club
from boteco_admin.installation import Installation
from boteco_admin.maintenance import maintenance
from boteco_admin.reports import reports, review
from boteco_admin.restore import restore
from boteco_admin.suspend import suspend, suspensions, unsuspend
from boteco_admin.unlist import relist, unlist
from boteco_admin.usage import usage

app = typer.Typer(
    cls=ExplainingGroup, add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True
)
app.command()(backup)
app.command()(restore)
app.command()(import_club)
app.command()(reports)
app.command()(review)
app.command()(unlist)
app.command()(relist)
app.command()(usage)
app.command()(maintenance)
app.command()(suspend)
app.command()(unsuspend)
app.command()(suspensions)


@app.callback()
def choose_installation(
    context: typer.Context,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder of `boteco play`.")
    ] = None,
    project: Annotated[str | None, typer.Option(metavar="ID", help="A Firebase project.")] = None,
) -> None:
    """Back up, moderate and check an installation of Boteco."""
    context.obj = context.with_resource(Installation(data, project))


app.command()(doctor)


def main() -> None:
    app(prog_name="boteco-admin")
