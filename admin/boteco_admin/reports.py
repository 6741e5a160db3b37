"""boteco-admin reports, and boteco-admin review"""

import re
from datetime import UTC, datetime
from itertools import islice
from typing import Annotated

import typer

from boteco.core.codes import parse_code
from boteco.core.errors import NotFound
from boteco.core.models import Json
from boteco.moderation.model import Report
from boteco.moderation.repository import all_reports, find_report, open_reports
from boteco.moderation.review import mark_reviewed
from boteco.storage.documents import Versioned
from boteco_admin.installation import AsJson, Installation
from boteco_client.cli.terminal import print_json, print_line

_BLOCKS = {"reported": "hidden until you relist or unlist it", "unlisted": "unlisted"}
_PRINTED = {"id", "table", "updated_at", "reporter", "reasons", "uid", "name", "title", "messages"}


def reports(
    context: typer.Context,
    everything: Annotated[bool, typer.Option("--all", help="Include reviewed ones.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="Show at most this many.")] = 100,
    as_json: AsJson = False,
) -> None:
    """List the reports that are yet to be reviewed, latest first, with what was said."""
    installation: Installation = context.obj
    found = (all_reports if everything else open_reports)(installation.store)
    shown = [each.value for each in islice(found, limit)]
    has_more = next(found, None) is not None
    blocks = {code: _block_on(installation, code) for code in {each.table for each in shown}}
    if as_json:
        listed = [_as_json(each, blocks[each.table]) for each in shown]
        print_json({"reports": listed, "has_more": has_more})
        return
    for each in shown:
        _print(each, blocks[each.table])
    if has_more:
        print_line(f"These are the latest {limit}. Review them, or raise --limit.")
    elif not shown:
        print_line("There are no reports." if everything else "No report is waiting.")


def review(
    context: typer.Context,
    names: Annotated[
        list[str],
        typer.Argument(metavar="ID_OR_CODE...", help="A report, or all of those at a table."),
    ],
    as_json: AsJson = False,
) -> None:
    """Mark reports as reviewed. A hidden listing stays hidden."""
    installation: Installation = context.obj
    found = {each.value.id: each for name in names for each in _named(installation, name)}
    mark_reviewed(installation.store, found.values())
    codes = sorted({each.value.table for each in found.values()})
    hidden = [code for code in codes if _block_on(installation, code) == "reported"]
    if as_json:
        print_json({"reviewed": list(found), "still_hidden": hidden})
        return
    print_line(f"Reports marked as reviewed: {len(found)}.")
    for code in hidden:
        print_line(f"{code} is still hidden. `relist {code}` brings it back.")


def _named(installation: Installation, name: str) -> list[Versioned[Report]]:
    if re.fullmatch("[0-9a-f]{16}", name) and (found := find_report(installation.store, name)):
        return [found]
    try:
        at_table = list(open_reports(installation.store, parse_code(name)))
    except NotFound:
        at_table = []
    if not at_table:
        raise NotFound("no_such_report", f"{name} is no report, nor a table with one waiting.")
    return at_table


def _block_on(installation: Installation, code: str) -> str | None:
    loaded = installation.service.context.tables.find(code)
    return loaded.table.listing_block if loaded else None


def _as_json(report: Report, block: str | None) -> Json:
    fields = report.model_dump(mode="json", include=_PRINTED | {"is_reviewed"})
    return fields | {"listing_block": block}


def _print(report: Report, block: str | None) -> None:
    reviewed = " (reviewed)" if report.is_reviewed else ""
    about = "who opened or named the table" if report.is_of_table else f"named {report.name}"
    print_line(f"Report {report.id}, {_utc(report.updated_at)}{reviewed}")
    print_line(f"  Table:  {report.table}" + (f" ({_BLOCKS[block]})" if block else ""))
    if report.title:
        print_line(f"  Title:  {report.title}")
    print_line(f"  About:  uid {report.uid}, {about}")
    print_line(f"  From:   {f'uid {report.reporter}' if report.reporter else 'a deleted account'}")
    for reason in report.reasons:
        print_line(f"  Reason: {reason}")
    for said in report.messages:
        # The uid comes before anything that was typed, which could imitate one.
        mark = ">" if said.uid == report.uid else " "
        print_line(f"  {mark} {said.at.astimezone(UTC):%H:%M} {said.uid} {said.name}: {said.text}")
    print_line()


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
