"""This device's preferences, and the player's account."""

import flet as ft

from boteco_client.locales import LANGUAGES, Words
from boteco_client.screens.frames import home_bar
from boteco_client.screens.settings.account import AccountPanel
from boteco_client.screens.settings.my_data import my_data_panel
from boteco_client.screens.settings.summons import summons_panel
from boteco_client.session.device import PACES
from boteco_client.shell import Screen, Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, page, pairs, panel, row
from boteco_client.widgets.controls import choice, switch
from boteco_client.widgets.lettering import heading, text
from boteco_client.widgets.taps import Do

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
