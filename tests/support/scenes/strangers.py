"""Muting and reporting people, and the privacy page."""

import re

from tests.support.scenes.base import LONG_NAMES, SceneBuilder

_MENU = re.compile(f"(Options|Opções|Opciones) .* {LONG_NAMES[0]}")


class StrangersScenes(SceneBuilder):
    def person_menu(self):
        return *self.lobby(), _MENU

    def report_person(self):
        return *self.person_menu(), "moderation.report"

    def question(self):
        return *self.person_menu(), "moderation.ban"

    def privacy(self):
        return ("/privacy",)
