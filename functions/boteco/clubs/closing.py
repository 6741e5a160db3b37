"""What a finished game changes beyond its table. It is all in one commit, and so counts once."""

from boteco.clubs import results
from boteco.clubs.repository import club_writes, find_club, game_writes, load_player, player_write
from boteco.clubs.tables import with_club_facts
from boteco.storage.store import Store, Write
from boteco.tables.model import DELETED, Table


def closing_writes(store: Store, before: Table, after: Table) -> tuple[Table, list[Write]]:
    """Returns the table as its club now knows it, and the writes to the club and to totals."""
    writes: list[Write] = []
    has_just_finished = after.status == "finished" and before.status != "finished"
    if has_just_finished and after.club and (held := find_club(store, after.club.code)):
        after = with_club_facts(after, held.value)
        club, game = results.entered(held.value.without_table(after.code), after)
        present = {seat.uid for seat in after.seats if not seat.away}
        seen = (it.replace(seen_at=after.updated_at) for it in club.present if it.uid in present)
        club = club.with_people(*seen)
        if club != held.value:
            writes += club_writes(held, club.replace(updated_at=after.updated_at))
        writes += game_writes(store, club, [(None, game)] if game else [])
    counted = before.counts_for
    for uid, part in after.counts_for.items():
        if uid not in counted and not uid.startswith(DELETED):
            player = load_player(store, uid)
            writes.append(player_write(uid, player, player.value.counting(after.game, part)))
    return after, writes


def clearing_writes(store: Store, deleted: Table) -> list[Write]:
    held = find_club(store, deleted.club.code) if deleted.club else None
    if held is None or held.value.table != deleted.code:
        return []
    return club_writes(held, held.value.without_table(deleted.code))
