"""boteco-admin backup"""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from boteco.core.formats import FORMAT
from boteco.storage.documents import UNFINISHED_RESTORE
from boteco_admin.dumps import sqlite
from boteco_admin.dumps.entries import Entry
from boteco_admin.dumps.file import LAYOUT, Header, write_backup
from boteco_admin.installation import AsJson, Installation
from boteco_admin.progress import track
from boteco_client.cli.terminal import fail, print_json, print_line


def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Such as boteco.jsonl.gz.")],
    as_json: AsJson = False,
) -> None:
    """Save everything stored, as of one moment. Games may go on meanwhile."""
    installation: Installation = context.obj
    header = Header(
        boteco_backup=LAYOUT,
        format=FORMAT,
        taken_at=datetime.now(UTC),
        project=installation.project,
    )
    contents = write_backup(file, header, track(_entries_of(installation), "Documents saved"))
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size} | contents.to_json())
    else:
        print_line(f"Saved {installation.name} in {file}: {contents}.")
        print_line("It holds the hands of running games, so only you can read it. Keep it so.")


def _entries_of(installation: Installation) -> Iterator[Entry]:
    if installation.folder:
        yield from sqlite.read_entries(installation.database_file)
        return
    from boteco_admin.dumps import firestore  # Google's libraries take a second to load.

    for entry in firestore.read_entries(installation.firestore):
        if entry.path == UNFINISHED_RESTORE:
            fail(f"A restore into {installation.name} has not finished. Run it again first.")
        yield entry
