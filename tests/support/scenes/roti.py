"""Rôti's tables, decks and editor."""

from tests.support.scenes.base import SceneBuilder


class RotiScenes(SceneBuilder):
    def roti_card(self):
        return (
            self._my_turn(
                "roti", 8, lambda p: len(p["in_force"]) >= 4, options={"deck": "comptoir"}
            ),
        )

    def roti_decks(self):
        return "/", ("roti.title", "home.with_friends")

    def roti_editor(self):
        return *self.roti_decks(), "roti.edit"
