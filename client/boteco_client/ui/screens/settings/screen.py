"""This device's preferences, and the player's account."""

import json

import flet as ft

from boteco import __version__
from boteco.core.models import Json
from boteco.users.commands import History
from boteco_client.locales import LANGUAGES, Translator
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.device import PACES
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import home_bar
from boteco_client.ui.screens.settings.account import AccountPanel
from boteco_client.ui.screens.settings.muted import muted_panel
from boteco_client.ui.screens.settings.push import push_panel
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, page, pairs, panel, row
from boteco_client.ui.widgets.controls import button, choice, switch
from boteco_client.ui.widgets.text import heading, muted, text

_DEVICE_FLAGS = ("sound", "buzz", "less_motion", "four_colors")
_TABLE_FLAGS = (
    "one_tap",
    "plays_only_card",
    "deals_itself",
    "passes_right",
    "bots_talk",
    "explains",
)


def preferences(ctx: AppContext) -> ft.Control:
    t = ctx.t

    def language(code: str) -> ft.Control:
        choose = Action(ctx.device.update_profile, language=code)
        return choice(Translator(code)("app.language"), choose, chosen=code == t.language)

    def pace(name: str) -> ft.Control:
        choose = Action(ctx.device.update_profile, pace=name)
        return choice(t(f"settings.pace.{name}"), choose, chosen=name == ctx.device.profile.pace)

    def flag(name: str) -> ft.Control:
        is_on = getattr(ctx.device.profile, name)
        toggle = Action(ctx.device.update_profile, **{name: not is_on})
        return switch(t(f"settings.{name}.label"), t(f"settings.{name}.help"), toggle, is_on=is_on)

    languages = pairs([row(language(code)) for code in LANGUAGES])
    return column(
        panel(heading(t("settings.title")), *languages, *map(flag, _DEVICE_FLAGS)),
        panel(
            heading(t("settings.at_the_table")),
            text(t("settings.pace.label"), bold=True),
            row(*map(pace, PACES), gap=4),
            *map(flag, _TABLE_FLAGS),
        ),
        gap=theme.GAP + 4,
    )


class AccountScreen(Screen):
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._account = ctx, AccountPanel(ctx)

    def view(self) -> ft.Control:
        ctx = self._ctx
        return page("settings", ctx.device.size[0], self._parts(), bar=home_bar(ctx, "Boteco"))

    def _parts(self) -> list[ft.Control]:
        if "then" in self._ctx.navigation.route.query:  # The landing page links here to sign in.
            return [self._account.sign_in_view()]
        return [self._account.view(), my_data_panel(self._ctx)]


class SettingsScreen(AccountScreen):
    async def run(self) -> None:
        await self._ctx.push.prepare()

    def _parts(self) -> list[ft.Control]:
        version = muted(self._ctx.t("privacy.version", version=__version__), centered=True)
        return [
            preferences(self._ctx),
            *push_panel(self._ctx),
            *muted_panel(self._ctx),
            *super()._parts(),
            version,
        ]


def my_data_panel(ctx: AppContext) -> ft.Control:
    t, delete = ctx.t, Action(ctx.account.start, _delete, ctx)
    return panel(
        heading(t("my_data.title")),
        button(
            t("privacy.title"), Action(ctx.navigation.go, "/privacy"), icon=ft.Icons.LOCK_OUTLINE
        ),
        button(t("my_data.download"), Action(_download, ctx), icon=ft.Icons.DOWNLOAD),
        button(t("my_data.delete"), delete, icon=ft.Icons.DELETE_OUTLINE),
    )


async def _download(ctx: AppContext) -> None:
    data: Json = await _all_pages(ctx) | {"email": ctx.connection.identity.email}
    data["device"] = await ctx.device.export()
    if ctx.device_connection:
        data["device"] |= await _all_pages(ctx.local)
    text = json.dumps(data, ensure_ascii=False, indent=1)
    await ctx.platform.save_file(ctx.t, "boteco-data.json", text)


async def _all_pages(ctx: AppContext) -> Json:
    data = dict(await ctx.send(History(op="my_data")))
    while before := data.pop("next"):
        page = await ctx.send(History(op="my_data", before=before))
        data |= {"tables": data["tables"] + page["tables"], "next": page["next"]}
    return data


async def _delete(ctx: AppContext) -> None:
    if await ctx.confirm("my_data.delete_sure", "my_data.delete"):
        await ctx.account.delete()
