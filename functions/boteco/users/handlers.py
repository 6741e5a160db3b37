"""The handlers of commands about their sender: their games, their data and their account."""

from boteco.clubs.repository import clubs_naming, load_club
from boteco.core.errors import Unavailable
from boteco.core.models import Json
from boteco.migrations import upgrade_batch
from boteco.moderation.handlers import export_reports
from boteco.site.counters import load_counter
from boteco.site.quotas import quota_path
from boteco.site.suspensions import suspended_at
from boteco.tables.context import CommandContext
from boteco.tables.erasure import names_of
from boteco.tables.history import history_owners
from boteco.tables.repository import games_played_by, tables_naming
from boteco.users import deletion
from boteco.users.commands import DeleteAccount, History
from boteco.users.repository import load_user

_MAX_CLUBS_EXPORTED = 500


def get_history(context: CommandContext, uid: str, command: History) -> Json:
    context.require_account(uid)
    page, user = games_played_by(context.store, uid, command.before), load_user(context.store, uid)
    return {"games": page.summaries, "next": page.next, "totals": user.value.to_json()["totals"]}


def delete_account(context: CommandContext, uid: str, _command: DeleteAccount) -> Json:
    return {"done": deletion.delete_batch(context, uid)}


def export_data(context: CommandContext, uid: str, command: History) -> Json:
    context.require_account(uid)
    if upgrade_batch(context, deletion.UPGRADES_PER_BATCH):  # The list could miss older tables.
        raise Unavailable("unavailable", "Older tables are being upgraded. Ask again.")
    page = tables_naming(context.store, uid, command.before)
    tables = (_export_table(context, uid, each) for each in page.summaries)
    answer = {"tables": list(filter(None, tables)), "next": page.next}
    if command.before:
        return answer
    user = load_user(context.store, uid).value
    clubs = clubs_naming(context.store, uid, _MAX_CLUBS_EXPORTED)
    return answer | {
        "uid": uid,
        "totals": user.to_json()["totals"],
        "subscriptions": [each.endpoint for each in user.subscriptions],
        **({"device_link": user.ticket.appearance} if user.ticket else {}),
        "muted": sorted({it for each in user.subscriptions for it in each.muted}),
        "reports": export_reports(context.store, uid),
        **_export_limits(context, uid),
        "clubs": list(filter(None, (_export_club(context, uid, code) for code in clubs))),
    }


def _export_limits(context: CommandContext, uid: str) -> Json:
    counter = load_counter(context.store, quota_path(uid)).value
    since = suspended_at(context.store, uid)
    quota = counter.model_dump(mode="json", exclude={"format"})
    return {
        **({"quota": quota} if counter.updated_at else {}),
        **({"suspended_at": since.isoformat()} if since else {}),
    }


def _export_table(context: CommandContext, uid: str, summary: Json) -> Json | None:
    """Someone who did not play at the table is given only what they typed there."""
    table = context.tables.load(summary["table"]).table
    has_played = uid in (*table.players, *history_owners(table))
    uids = table.uids_of(uid)
    own: Json = {"names": sorted(names_of(table, uids))}
    own["messages"] = [each.to_json() for each in table.chat if each.uid in uids]
    if uids.intersection(table.title_by):
        own["title"] = table.title
    if uid in (*table.screens, *table.detached_screens):
        own["screen"] = "attached" if uid in table.screens else "detached"
    if table.real_pack and (has_played or table.owner in uids):
        own |= {"sheet": table.real_pack.sheet.to_json(), "entered": table.owner in uids}
    if not has_played and not any(own.values()):
        return None
    return (summary if has_played else {}) | {"table": table.code, "game": table.game} | own


def _export_club(context: CommandContext, uid: str, code: str) -> Json | None:
    club = load_club(context.store, code).value
    if (member := club.find_person(uid)) is None:
        return None
    own = member.model_dump(mode="json", include={"name", "color", "avatar", "has_left", "seen_at"})
    return {"title": club.title, "standing": club.standings.get(uid)} | own
