"""Muting people. The list is in the device's profile, so it holds at every table."""

from boteco.push.commands import MAX_MUTED
from boteco.tables.views import Message, Person
from boteco_client.state.context import AppContext

# Someone can make a table announce these as often as they like.
_COMINGS_AND_GOINGS = ("away", "on_break", "back")


def is_muted(ctx: AppContext, uid: str | None) -> bool:
    return uid in ctx.device.profile.muted


def is_silenced(ctx: AppContext, message: Message) -> bool:
    return is_muted(ctx, message.name_by if message.kind in _COMINGS_AND_GOINGS else message.uid)


def mute(ctx: AppContext, who: Person) -> None:
    if len(ctx.device.profile.muted) >= MAX_MUTED:
        ctx.toasts.show(ctx.t("moderation.too_many_muted", most=MAX_MUTED))
        return
    _set_muted(ctx, who.uid, who.name)
    ctx.toasts.show(ctx.t("moderation.now_muted", name=who.name))


def unmute(ctx: AppContext, who: Person) -> None:
    _set_muted(ctx, who.uid, None)
    ctx.toasts.show(ctx.t("moderation.now_unmuted", name=who.name))


def _set_muted(ctx: AppContext, uid: str, name: str | None) -> None:
    ctx.device.set_profile_entry("muted", uid, name, keep=MAX_MUTED)
    ctx.connection.outbox.start(ctx.push.send_muted())
