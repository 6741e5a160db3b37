"""Muting and reporting people, and the privacy page."""

import re

from tests.support.scenes.base import LONG_NAMES, SceneBuilder


def _menu_of(name):
    return re.compile(f"(Options|Opções|Opciones) .* {name}")


class StrangersScenes(SceneBuilder):
    def person_menu(self):
        return *self.lobby(), _menu_of(LONG_NAMES[0])

    def report_person(self):
        return *self.person_menu(), "moderation.report"

    def question(self):
        return *self.person_menu(), "moderation.ban"

    def chat_with_someone_muted(self):
        return *self._muting("Maximiliano Augusto de Oliveira"), "chat.title"

    def settings_with_someone_muted(self):
        return *self._muting("Anne-Sophie de la Rochefoucauld"), "action.home", "settings.title"

    def public_tables(self):
        self._table("fodinha", 2, host="Caio", listed=True, title=f"Chez {LONG_NAMES[0]}")
        return ("/",)

    def lobby_reported(self):
        def then(fixture):
            for uid in ("Bia", "Caio", "Duda"):
                self._after(uid, "report", reason="spam")(fixture)

        return (self._table("fodinha", 1, listed=True, then=then),)

    def privacy(self):
        return ("/privacy",)

    def _muting(self, name):
        """A mute outlasts its scene, so it is of someone who is in no other."""
        return self._table("fodinha", 3, names=[name, "Bia"]), _menu_of(name), "moderation.mute"
