"""What a player can do about another person at their table."""

from collections.abc import Awaitable, Callable
from functools import partial

from boteco.core.text import reads_as_deleted
from boteco.tables.commands import Remove
from boteco.tables.views import Person
from boteco_client.state.context import AppContext
from boteco_client.state.muting import is_muted, mute, unmute
from boteco_client.state.reporting import report_person
from boteco_client.state.table.session import TableSession


def has_menu(ctx: AppContext, who: Person) -> bool:
    return who.uid != ctx.uid and not reads_as_deleted(who.name)


async def open_person_menu(ctx: AppContext, session: TableSession, who: Person) -> None:
    t, table, allowed = ctx.t, session.table, session.permissions
    actions: dict[str, Callable[[], Awaitable[object] | None]] = {}
    if is_muted(ctx, who.uid):
        actions[t("moderation.unmute")] = partial(unmute, ctx, who)
    else:
        actions[t("moderation.mute")] = partial(mute, ctx, who)
    actions[t("moderation.report")] = partial(report_person, ctx, table.code, who)
    # A message may be from someone who has left, and whose name another person has taken.
    here = {(each.uid, each.name) for each in table.seats}
    here |= {(each.uid, each.name) for each in table.spectators}
    if (who.uid, who.name) in here:
        remove = Remove(table=table.code, name=who.name)
        if who.name in allowed.remove:
            actions[t("moderation.remove")] = partial(ctx.send, remove)
        if who.name in allowed.ban:
            actions[t("moderation.ban")] = partial(_ban, ctx, remove)
    answer = await ctx.toasts.ask(who.name, *actions, destructive=t("moderation.ban"))
    if answer and (work := actions[answer]()):
        await work


async def _ban(ctx: AppContext, remove: Remove) -> None:
    if await ctx.confirm("lobby.ban_sure", "lobby.ban", name=remove.name):
        await ctx.send(remove.replace(ban=True))
