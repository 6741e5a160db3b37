"""Rôti's tables, decks and editor."""

import re

from tests.support.scenes.base import ORDINARY_NAMES, SceneBuilder


class RotiScenes(SceneBuilder):
    def roti_card(self):
        return (
            self._my_turn(
                "roti", 8, lambda p: len(p["in_force"]) >= 4, options={"deck": "comptoir"}
            ),
        )

    def roti_first_card(self):
        return (self._my_turn("roti", 3, lambda p: not p["drawn"], names=ORDINARY_NAMES),)

    def roti_many_rules(self):
        def when(p):
            return len(p["in_force"]) >= 14 and p["turn"] == [1]

        leaves = self._after("Duda", "take_break")
        options = {"deck": "saideira"}
        return (self._table("roti", 6, when, names=ORDINARY_NAMES, options=options, then=leaves),)

    def roti_every_rule(self):
        return *self.roti_many_rules(), re.compile(r"^(See|Ver|Voir) \w+ \d+ .*")

    def roti_decks(self):
        return "/", ("roti.title", "home.with_friends")

    def roti_editor(self):
        return *self.roti_decks(), "roti.edit"
