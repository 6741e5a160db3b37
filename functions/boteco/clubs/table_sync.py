"""A club's tables. Each command but a move meets the club as it is today."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from boteco.clubs import membership
from boteco.clubs.model import Club
from boteco.clubs.repository import Versioned, club_writes, find_club, load_club
from boteco.clubs.tables import synced, tie_to, was_removed
from boteco.core.models import Json
from boteco.storage import indexes
from boteco.storage.store import Conflict, Write
from boteco.tables import commands, transitions
from boteco.tables.context import CommandContext
from boteco.tables.model import Table
from boteco.tables.receipts import earlier_answer
from boteco.tables.repository import LoadedTable

# These are too frequent to read the club for, and nothing about the club decides them.
_PLAY = commands.MakeMove | commands.Wave | commands.Tick | commands.PlayOut | commands.Chat
_SEEN_WITHIN = timedelta(days=1)


def needs_club(table: Table, uid: str, command: commands.Change) -> bool:
    if table.club is None:
        return False
    ends_a_claim = table.club.has_claims and uid == table.admin
    return not isinstance(command, commands.Tick if ends_a_claim else _PLAY)


def club_of(context: CommandContext, table: Table) -> Versioned[Club] | None:
    return find_club(context.store, table.club.code) if table.club else None


def apply(
    context: CommandContext, loaded: LoadedTable, uid: str, command: commands.Change, *along: Write
) -> tuple[Table, Json]:
    """Applies a command to a table, whether or not it is a club's."""
    table, held, now = loaded.table, None, context.clock()
    if (earlier := earlier_answer(table, uid, command.id)) is not None:
        return table, earlier
    if needs_club(table, uid, command):
        held = club_of(context, table)
        is_new = isinstance(command, commands.Join | commands.Spectate) and uid not in table.players
        table = synced(table, held.value if held else None, now, uid if is_new else None)
        if is_new and held and table.admin and was_removed(held.value, uid):
            raise membership.removed_from_club()
    after, answer = transitions.change(table, uid, command, now, context.rng)
    if after is table:
        return loaded.table, answer
    context.commit(loaded, after, *along)
    if held:
        _note_seen(context, held, uid)
    return after, answer


def sync(
    context: CommandContext, loaded: LoadedTable, club: Club | None, changed: Table | None = None
) -> Table:
    """Stores the table as the club now has it. A finished one keeps its place in lists."""
    table, now = loaded.table, context.clock()
    if (after := synced(changed or table, club, now)) == table:
        return table
    if table.status == "finished":
        after = replace(after, version=table.version + 1)
    else:
        after = transitions.concluded(table, after, now, context.rng)
    context.commit(loaded, after)
    return after


def sync_all(context: CommandContext, club: Club) -> None:
    """After a change to a club, so that those at its tables see it at once."""
    codes = {club.table, *indexes.open_tables_of(context.store, club.code)}
    for loaded in filter(None, map(context.find, sorted(filter(None, codes)))):
        sync(context, loaded, club)
    if (first := context.find(club.first_table)) and sync(context, first, club).admin:
        _adopt_rematch(context, first.table, club.code)


def _adopt_rematch(context: CommandContext, first: Table, code: str) -> None:
    """The rematch of the table that a club was made from, once that table's owner has joined."""
    sequel, held, now = context.find(first.rematch), load_club(context.store, code), context.clock()
    if sequel is None or sequel.table.status != "lobby" or sequel.table.club:
        return
    if sequel.table.owner in held.value.members:
        tied = replace(sequel.table, club=tie_to(held.value, sequel.table.owner))
        after = transitions.stamped(synced(tied, held.value, now), now)
        context.commit(sequel, after, *club_writes(held, held.value.with_table(after.code, now)))


def _note_seen(context: CommandContext, held: Versioned[Club], uid: str) -> None:
    """At most one write a member a day, unless it is the admin's answer to a claim."""
    club, now = held.value, context.clock()
    if uid not in club.members:
        return
    is_challenged = uid == club.admin and any(each.claimed_admin_at for each in club.present)
    if is_challenged or now > club.member(uid).seen_at + _SEEN_WITHIN:
        with suppress(Conflict):  # Their next command tries again.
            context.store.commit(club_writes(held, membership.seen(club, [uid], now)))
