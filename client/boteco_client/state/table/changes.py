"""Words for the changes at a table that have no chat message of their own."""

from collections.abc import Iterator

from boteco.tables.views import TableDocument
from boteco_client.locales import Translator


def describe_changes(
    t: Translator, before: TableDocument, after: TableDocument, me: str
) -> Iterator[str]:
    if me in before.club_requests and me in after.club_members:
        yield t("club.table.joined", title=after.club_title)
    if after.screens.keys() - before.screens.keys():
        is_playing = after.status == "playing" and after.seat_of(me) is not None
        yield t("tv.attached_in_game" if is_playing else "tv.attached")
    elif before.screens and not after.screens:
        yield t("tv.gone")
    if not before.status == after.status == "playing":
        return
    if before.last_round_votes and not (after.last_round_votes or after.last_round):
        yield t("table.last_round_declined")
    if after.host == me:
        for each in after.spectators:
            has_banner = each.wants == "deal_in" and after.can_deal_in
            if each.uid not in before.members and not has_banner:
                key = "table.came_for_next_game" if each.wants else "table.came_to_watch"
                yield t(key, name=each.name)
