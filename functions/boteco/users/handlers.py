"""Commands about their sender: what they have played, and all that is kept of them."""

from boteco.clubs.repository import load_club, load_player
from boteco.core.errors import Unavailable
from boteco.core.models import Json
from boteco.migrations import upgrade_some
from boteco.storage import indexes
from boteco.tables.context import CommandContext
from boteco.tables.erasure import names_of
from boteco.tables.history import history_owners
from boteco.tables.migrations import upgraded_summary
from boteco.users import deletion
from boteco.users.commands import DeleteAccount, History, PlayerCommand

_CLUBS_TOLD = 500


def answer(context: CommandContext, uid: str, command: PlayerCommand) -> Json:
    if isinstance(command, DeleteAccount):
        return {"done": deletion.delete_account(context, uid)}
    context.require_account(uid)
    if command.op == "my_data":
        return _my_data(context, uid, command)
    summaries, position = indexes.games_played_by(context.store, uid, command.before)
    games = list(map(upgraded_summary, summaries))
    totals = load_player(context.store, uid).value.to_json()["totals"]
    return {"games": games, "next": position, "totals": totals}


def _my_data(context: CommandContext, uid: str, command: History) -> Json:
    if upgrade_some(context.store, deletion.UPGRADES_A_CALL):  # Or the list could miss tables.
        raise Unavailable("unavailable", "Older tables are being upgraded. Ask again.")
    summaries, position = indexes.tables_naming(context.store, uid, command.before)
    parts = (_my_part(context, uid, each) for each in summaries)
    page = {"tables": list(filter(None, parts)), "next": position}
    if command.before:
        return page
    player = load_player(context.store, uid).value
    clubs = indexes.clubs_of(context.store, uid, _CLUBS_TOLD, past_too=True)
    return page | {
        "uid": uid,
        "totals": player.to_json()["totals"],
        "subscriptions": [each.endpoint for each in player.subscriptions],
        "clubs": list(filter(None, (_my_standing(context, uid, code) for code in clubs))),
    }


def _my_part(context: CommandContext, uid: str, summary: Json) -> Json | None:
    """Someone who was only there for a while is told only of themselves."""
    table = context.load(summary["table"]).table
    has_played = uid in (*table.players, *history_owners(table))
    own: Json = {"names": sorted(names_of(table, uid))}
    own["messages"] = [each.to_json() for each in table.chat if each.uid == uid]
    own |= {"title": table.title} if uid in table.title_by else {}
    if not has_played and not any(own.values()):
        return None
    return (summary if has_played else {}) | {"table": table.code, "game": table.game} | own


def _my_standing(context: CommandContext, uid: str, code: str) -> Json | None:
    club = load_club(context.store, code).value
    if (me := club.known_as(uid)) is None:
        return None
    looks = me.model_dump(mode="json", include={"name", "color", "avatar", "has_left", "seen_at"})
    return {"title": club.title, "standing": club.standings.get(uid)} | looks
