"""Reporting a person or a table to whoever runs the site."""

from boteco.moderation.commands import SendReport
from boteco.tables.views import Person
from boteco_client.state.context import AppContext


async def report_person(ctx: AppContext, table: str, who: Person) -> None:
    if reason := await _ask_why(ctx, ctx.t("moderation.why_person", name=who.name)):
        await ctx.send(SendReport(table=table, reason=reason, name=who.name, uid=who.uid))
        ctx.toasts.show(ctx.t("moderation.reported"))


async def report_table(ctx: AppContext, table: str) -> None:
    if reason := await _ask_why(ctx, ctx.t("moderation.why_table")):
        await ctx.send(SendReport(table=table, reason=reason))
        ctx.device.set_profile_entry("reported", table, True)
        ctx.toasts.show(ctx.t("moderation.reported"))


async def _ask_why(ctx: AppContext, question: str) -> str | None:
    """Returns a word that is the same in every language, for the operator to read."""
    reasons = {ctx.t(f"moderation.reason.{each}"): each for each in ("spam", "abuse", "other")}
    return reasons.get(await ctx.toasts.ask(question, *reasons) or "")
