"""boteco-admin restore"""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from boteco.core.errors import Refusal
from boteco.core.formats import FORMAT
from boteco.site import maintenance
from boteco.storage.documents import UNFINISHED_RESTORE
from boteco.storage.sqlite import read_all
from boteco.storage.store import Write
from boteco_admin.dumps import sqlite
from boteco_admin.dumps.file import Backup, open_backup
from boteco_admin.dumps.writing import commit_patiently, write_entries
from boteco_admin.installation import AsJson, Installation
from boteco_admin.progress import track
from boteco_client.cli.data_folder import database_in
from boteco_client.cli.terminal import fail, print_error, print_json, print_line

BackupFile = Annotated[Path, typer.Argument(metavar="FILE", help="A file that `backup` wrote.")]


def restore(
    context: typer.Context,
    file: BackupFile,
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete all that the installation holds now.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check a backup, and then put it in an empty installation."""
    installation: Installation = context.obj
    restore_into = _restore_folder if installation.folder else _restore_project
    with open_backup(file) as backup:
        restore_into(installation, backup, replace)
    warning = _warning_about_users(backup.header.project, installation.project)
    is_closed = backup.contents.is_in_maintenance
    if as_json:
        about = backup.header.model_dump(mode="json", include={"taken_at"})
        notes = {"maintenance": is_closed, "warning": warning}
        print_json(about | backup.contents.to_json() | notes)
        return
    when = f"{backup.header.taken_at:%Y-%m-%d %H:%M} UTC"
    print_line(f"Restored {installation.name} as of {when}: {backup.contents}.")
    if is_closed:
        print_line("Maintenance is on, as it was then. `maintenance off` allows new tables.")
    if warning:
        print_line(warning)


def _restore_folder(installation: Installation, backup: Backup, replace: bool) -> None:
    assert installation.folder is not None
    installation.folder.mkdir(parents=True, exist_ok=True)
    installation.lock_folder("Its pages would go on showing the old tables.")
    file = database_in(installation.folder)
    if file.exists():
        # Opening it also moves its log into it, so an interruption from here on loses nothing.
        try:
            with closing(read_all(file)) as documents:
                is_empty = _is_empty(path for path, _ in documents)
        except Refusal as refusal:
            if not replace:
                fail(f"Cannot read {file}. {refusal.message} Give --replace to overwrite it.")
        else:
            if not (is_empty or replace):
                _fail_as_not_empty(installation)
    sqlite.replace_database(file, backup)


def _restore_project(installation: Installation, backup: Backup, replace: bool) -> None:
    """Firestore cannot do it in one commit, so a document marks the work until it is finished."""
    from boteco_admin.dumps import firestore  # Google's libraries take a second to load.

    store = installation.firestore
    mark = {"format": FORMAT, "backup": backup.header.taken_at.isoformat()}
    unfinished = store.load(UNFINISHED_RESTORE)
    is_second_try = unfinished is not None and unfinished.data == mark
    if not (replace or is_second_try or _is_empty(firestore.read_paths(store))):
        _fail_as_not_empty(installation)
    with ExitStack() as stack:
        entries, total = backup.entries(), backup.contents.documents
        # The site would upgrade a club as soon as it was written, and count it without its games.
        if backup.contents.needs_upgrade:
            upgraded = stack.enter_context(sqlite.temporary_database(backup))
            entries, total = sqlite.read_entries(upgraded), 0
        try:
            commit_patiently(store, [Write(UNFINISHED_RESTORE, mark)])
            maintenance.switch(store, datetime.now(UTC), on=True)
            firestore.delete_all(store, kept=(UNFINISHED_RESTORE, maintenance.MAINTENANCE_PATH))
            write_entries(store, track(entries, "Documents restored", total))
            reopen = [] if backup.contents.is_in_maintenance else [maintenance.MAINTENANCE_PATH]
            commit_patiently(store, [Write(path, None) for path in (UNFINISHED_RESTORE, *reopen)])
        except BaseException:
            print_error(f"{installation.name} is only partly restored. Run the same command again.")
            raise


def _is_empty(paths: Iterable[str]) -> bool:
    """A new installation's scheduled jobs write under `chores/` before anyone has come."""
    return all(path.startswith("chores/") or path == maintenance.MAINTENANCE_PATH for path in paths)


def _fail_as_not_empty(installation: Installation) -> NoReturn:
    fail(f"{installation.name} is not empty. Back it up, and give --replace to overwrite it.")


def _warning_about_users(source: str | None, target: str | None) -> str | None:
    """Each is a project, or None for `boteco play`."""
    if source == target:
        return None
    if source and target:
        return (
            f"Its players sign in to {source}. Bring them with `firebase auth:export` and"
            " `firebase auth:import`."
        )
    return (
        "Firebase and `boteco play` do not share sign-ins, so every player arrives here as someone"
        " new. `import-club FILE CODE --new-links` gives a club's members their records back."
    )
