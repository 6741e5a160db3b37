"""This device's preferences, and the player's account."""

import json

import flet as ft

from boteco.core.models import Json
from boteco.users.commands import History
from boteco_client.locales import LANGUAGES, Words
from boteco_client.state.context import Shell
from boteco_client.state.device import PACES
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import home_bar
from boteco_client.ui.screens.settings.account import AccountPanel
from boteco_client.ui.screens.settings.push import summons_panel
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, page, pairs, panel, row
from boteco_client.ui.widgets.controls import button, choice, switch
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, text

_FOR_THE_SENSES = ("sound", "buzz", "less_motion", "four_colors")
_AT_THE_TABLE = ("plays_only_card", "deals_itself", "passes_right", "bots_talk", "explains")


def preferences(shell: Shell) -> ft.Control:
    t = shell.t

    def language(code: str) -> ft.Control:
        choose = Do(shell.device.remember, language=code)
        return choice(Words(code)("app.language"), choose, chosen=code == t.language)

    def pace(name: str) -> ft.Control:
        choose = Do(shell.device.remember, pace=name)
        return choice(t(f"settings.pace.{name}"), choose, chosen=name == shell.device.profile.pace)

    def flag(name: str) -> ft.Control:
        is_on = getattr(shell.device.profile, name)
        flip = Do(shell.device.remember, **{name: not is_on})
        return switch(t(f"settings.{name}.label"), t(f"settings.{name}.help"), flip, is_on=is_on)

    languages = pairs([row(language(code)) for code in LANGUAGES])
    return column(
        panel(heading(t("settings.title")), *languages, *map(flag, _FOR_THE_SENSES)),
        panel(
            heading(t("settings.at_the_table")),
            text(t("settings.pace.label"), bold=True),
            row(*map(pace, PACES), gap=4),
            *map(flag, _AT_THE_TABLE),
        ),
        gap=theme.GAP + 4,
    )


class Account(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell, self._account = shell, AccountPanel(shell)

    def view(self) -> ft.Control:
        shell = self._shell
        return page("settings", shell.device.size[0], self._parts(), bar=home_bar(shell, "Boteco"))

    def _parts(self) -> list[ft.Control]:
        if "then" in self._shell.navigation.route.query:  # The first page leads here, to sign in.
            return [self._account.sign_in_view()]
        return [self._account.view(), my_data_panel(self._shell)]


class Settings(Account):
    async def run(self) -> None:
        await self._shell.summons.prepare()

    def _parts(self) -> list[ft.Control]:
        return [preferences(self._shell), *summons_panel(self._shell), *super()._parts()]


def my_data_panel(shell: Shell) -> ft.Control:
    t, delete = shell.t, Do(shell.account.start, _delete, shell)
    return panel(
        heading(t("my_data.title")),
        button(t("my_data.download"), Do(_download, shell), icon=ft.Icons.DOWNLOAD),
        button(t("my_data.delete"), delete, icon=ft.Icons.DELETE_OUTLINE),
    )


async def _download(shell: Shell) -> None:
    data: Json = await _all_pages(shell) | {"email": shell.connection.identity.email}
    data["device"] = await shell.device.export()
    if shell.device_connection:
        data["device"] |= await _all_pages(shell.alone)
    text = json.dumps(data, ensure_ascii=False, indent=1)
    await shell.services.save_file(shell.t, "boteco-data.json", text)


async def _all_pages(shell: Shell) -> Json:
    data = dict(await shell.send(History(op="my_data")))
    while before := data.pop("next"):
        page = await shell.send(History(op="my_data", before=before))
        data |= {"tables": data["tables"] + page["tables"], "next": page["next"]}
    return data


async def _delete(shell: Shell) -> None:
    if await shell.is_sure("my_data.delete_sure", "my_data.delete"):
        await shell.account.delete()
