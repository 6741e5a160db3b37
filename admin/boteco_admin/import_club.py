"""boteco-admin import-club"""

import os
from contextlib import closing
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from boteco.clubs import imports
from boteco.clubs.model import Club
from boteco.clubs.repository import all_games, club_writes, find_club, load_club
from boteco.jobs import finish_jobs
from boteco.service import TableService
from boteco.storage.documents import Versioned, scan_all
from boteco.storage.sqlite import SqliteStore
from boteco.storage.store import Store
from boteco.tables.repository import open_tables_of
from boteco_admin.dumps import sqlite
from boteco_admin.dumps.file import open_backup
from boteco_admin.dumps.writing import write_entries
from boteco_admin.installation import AsJson, Installation
from boteco_admin.progress import track
from boteco_admin.restore import BackupFile
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.cli.data_folder import database_in
from boteco_client.cli.play import DEFAULT_PORT
from boteco_client.cli.terminal import fail, print_error, print_json, print_line
from boteco_client.state.navigation import find_club_code


def import_club(
    context: typer.Context,
    file: BackupFile,
    code: Annotated[str, typer.Argument(metavar="CODE", help="The club's code or link.")],
    site: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where players open Boteco, if not the usual address."),
    ] = None,
    new_links: Annotated[
        bool,
        typer.Option(
            "--new-links", help="For a club that is here: replace the links that are still unused."
        ),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Bring one club out of a backup, and print a link for each member to claim their record."""
    installation: Installation = context.obj
    site = _site_of(installation, site)
    with (
        open_backup(file) as backup,
        sqlite.temporary_database(backup) as database,
        closing(SqliteStore(database)) as source,
    ):
        finish_jobs(TableService(source).context)  # Someone may have been deleting their account.
        original = _find_in_backup(source, code, file)
        target = _open_or_create(installation)
        here = find_club(target.store, original.code)
        if here and not new_links:
            fail(
                f"“{here.value.title}” is already in {installation.name}. To replace the links"
                " that are still unused, give --new-links."
            )
        if here is None:
            _copy_games(source, database, target.store, original.code)
        left_behind = 0 if here else len(open_tables_of(source, original.code))
    now = target.clock()
    club = here.value if here else imports.without_tables(original)
    club, keys = imports.with_new_keys(club, original, now, target.rng)
    # The club's own document goes last, so an interrupted import shows nothing, and can be redone.
    target.store.commit(club_writes(here or Versioned(club.replace(link="", old_links=())), club))
    _print_links(club, keys, site, left_behind, as_json)


def _site_of(installation: Installation, given: str | None) -> str:
    folder = installation.folder
    if given is not None:
        url = urlsplit(given)
        if url.scheme not in ("http", "https") or not url.netloc or url.path.strip("/"):
            fail("--site takes the site's address, such as https://cards.example.com.")
        return f"{url.scheme}://{url.netloc}"
    if folder:
        return f"http://127.0.0.1:{DEFAULT_PORT}"
    is_emulated = "FIRESTORE_EMULATOR_HOST" in os.environ
    return EMULATORS.site if is_emulated else f"https://{installation.project}.web.app"


def _open_or_create(installation: Installation) -> TableService:
    if installation.folder and not database_in(installation.folder).exists():
        installation.folder.mkdir(parents=True, exist_ok=True)
        SqliteStore(database_in(installation.folder)).close()
    return installation.service


def _find_in_backup(source: Store, typed: str, file: Path) -> Club:
    code = find_club_code(typed)
    if found := code and find_club(source, code):
        if not found.value.members:
            fail(f"Everyone has left “{found.value.title}”, so nobody could claim it.")
        return found.value
    clubs = [load_club(source, each.code).value for each in scan_all(source, "clubs")]
    print_error(f"{file} has no club “{typed}”. It has {'these:' if clubs else 'none at all.'}")
    for club in clubs:
        print_error(f"{club.code}  {club.title}")
    raise typer.Exit(1)


def _copy_games(source: Store, database: Path, target: Store, code: str) -> None:
    """Copies all that is under the club, and the table of each of its games."""
    club = f"clubs/{code}"
    roots = {club, *(f"tables/{game.table}" for game in all_games(source, code))}
    entries = (it for it in sqlite.read_entries(database) if it.root in roots and it.path != club)
    write_entries(target, track(entries, "Documents copied"))


def _print_links(
    club: Club, keys: dict[int, str], site: str, left_behind: int, as_json: bool
) -> None:
    members = [
        {
            "name": each.name,
            "is_admin": each.uid == club.admin,
            "link": f"{site}/claim/{club.code}-{keys[each.number]}",
        }
        for each in club.present
        if each.number in keys
    ]
    invitation = f"{site}/c/{club.link}"
    if as_json:
        about = {"club": club.code, "title": club.title, "link": invitation}
        print_json(about | {"members": members, "open_tables_left_behind": left_behind})
        return
    print_line(f"“{club.title}” is at {invitation}")
    if left_behind:
        print_line(f"Its tables that were still open stay behind: {left_behind}.")
    if not members:
        print_line("Every member has claimed their record.")
        return
    days = imports.KEYS_LAST.days
    print_line(f"Send each person their own link, in private. It works once, for {days} days.")
    for each in members:
        print_line(f"{each['link']}  {each['name']}{' (admin)' if each['is_admin'] else ''}")
