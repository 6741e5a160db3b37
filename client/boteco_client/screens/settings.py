"""This device's preferences, and the player's account."""

from functools import partial

import flet as ft

from boteco_client.locales import LANGUAGES, Words
from boteco_client.screens.account import AccountPanel
from boteco_client.screens.frames import home_bar
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import page, pairs, panel, row
from boteco_client.widgets.controls import choice, switch
from boteco_client.widgets.lettering import heading


def preferences(shell: Shell) -> ft.Control:
    t = shell.t

    def language(code: str) -> ft.Control:
        choose = partial(shell.remember, language=code)
        return choice(Words(code)("app.language"), choose, chosen=code == t.language)

    def flag(name: str) -> ft.Control:
        is_on = getattr(shell.profile, name)
        flip = partial(shell.remember, **{name: not is_on})
        return switch(t(f"settings.{name}.label"), t(f"settings.{name}.help"), flip, is_on=is_on)

    languages = pairs([row(language(code)) for code in LANGUAGES])
    flags = map(flag, ("sound", "less_motion", "four_colors"))
    return panel(heading(t("settings.title")), *languages, *flags)


class Settings:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._account, self._words = shell, AccountPanel(shell), shell.t

    def view(self) -> ft.Control:
        shell = self._shell
        if shell.t != self._words:  # A field keeps the label that it was made with.
            self._account, self._words = AccountPanel(shell), shell.t
        return page(
            "settings",
            shell.size[0],
            [preferences(shell), self._account.view()],
            bar=home_bar(shell, "Boteco"),
        )
