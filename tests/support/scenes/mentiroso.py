"""Mentiroso's tables."""

from tests.support.scenes.base import FIRST_CARD, SceneBuilder


class MentirosoScenes(SceneBuilder):
    def mentiroso_naming(self):
        route = self._my_turn("mentiroso", 4, lambda p: not p["rank"] and not p["showdown"])
        return route, FIRST_CARD, "mentiroso.play_as"

    def mentiroso_reveal(self):
        def when(p):
            return p["showdown"] and len(p["showdown"]["cards"]) >= 3

        return (self._my_turn("mentiroso", 8, when),)

    def mentiroso_biggest_hand(self):
        return (self._my_turn("mentiroso", 3, lambda p: p["hand_sizes"][0] >= 38 and p["rank"]),)

    def mentiroso_eight(self):
        return (self._my_turn("mentiroso", 8, lambda p: p["pile_size"] > 5),)
