"""boteco-admin unlist, and boteco-admin relist"""

from collections.abc import Callable
from typing import Annotated

import typer

from boteco.core.codes import parse_code
from boteco.moderation import review
from boteco.tables.context import CommandContext
from boteco.tables.listing import listing_of
from boteco.tables.model import Table
from boteco_admin.installation import AsJson, Installation
from boteco_client.cli.terminal import print_json, print_line

Code = Annotated[str, typer.Argument(metavar="CODE", help="The table's code.")]


def unlist(context: typer.Context, code: Code, as_json: AsJson = False) -> None:
    """Take a table and its rematches off the public list. Its host cannot put them back."""
    tables = _decide(context.obj, review.unlist, code)
    codes, owner = [each.code for each in tables], tables[0].owner
    if as_json:
        print_json({"unlisted": codes, "owner": owner})
        return
    print_line(f"Unlisted {', '.join(codes)}. Those who have the link can still play.")
    print_line(f"Its owner can list another table, unless you `suspend {owner}`.")


def relist(context: typer.Context, code: Code, as_json: AsJson = False) -> None:
    """Let a hidden or unlisted table be listed again. Reports then hide it only if renamed."""
    tables = _decide(context.obj, review.relist, code)
    codes, is_listed = [each.code for each in tables], any(map(listing_of, tables))
    if as_json:
        print_json({"relisted": codes, "is_listed": is_listed})
        return
    when = "" if is_listed else " It shows whenever its host lists a lobby with a free seat."
    print_line(f"Relisted {', '.join(codes)}.{when}")


def _decide(
    installation: Installation, decision: Callable[[CommandContext, str], list[Table]], code: str
) -> list[Table]:
    """The table may be in play, so the decision can lose a race."""
    service = installation.service
    return service.retry_on_conflict(lambda: decision(service.context, parse_code(code)))
