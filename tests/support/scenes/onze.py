"""Onze's tables."""

import re

from tests.support.scenes.base import (
    EVERY_CONTRACT,
    FIRST_CARD,
    ORDINARY_NAMES,
    SceneBuilder,
)

TWO_SETS = ["7d", "7s", "7h", "Kd", "Ks", "Kc", "7d", "2h", "3h", "4h", "9c", "joker"]


class OnzeScenes(SceneBuilder):
    def onze_between_rounds(self):
        return (self._my_turn("onze", 8, lambda p: p["phase"] == "deal" and p["round"]),)

    def onze_eight(self):
        def when(p):
            return p["round"] == 6 and p["phase"] == "play"

        return (self._my_turn("onze", 8, when, melds=EVERY_CONTRACT),)

    def onze_four(self):
        def when(p):
            return p["phase"] == "draw" and len({meld["seat"] for meld in p["melds"]} - {0}) == 2

        return (self._my_turn("onze", 4, when),)

    def onze_six(self):
        def when(p):
            return p["round"] == 2 and p["phase"] == "draw" and min(p["hand_sizes"]) <= 3

        away = self._after("Duda", "take_break")
        return (self._my_turn("onze", 6, when, names=ORDINARY_NAMES, then=away),)

    def onze_set_aside(self):
        def when(p):
            return p["phase"] == "play" and p["hand_sizes"][0] == 12

        melds = EVERY_CONTRACT[3:6]
        route = self._my_turn("onze", 2, when, melds=melds, hand=TWO_SETS, names=ORDINARY_NAMES)
        return route, "onze.lay"

    def onze_building(self):
        return self._my_turn("onze", 3, lambda p: p["phase"] == "play"), FIRST_CARD

    def onze_extending(self):
        melds, hand = EVERY_CONTRACT[:15], ["8c", "Qd", "Kh", "joker"]
        route = self._my_turn("onze", 5, lambda p: p["phase"] == "play", melds=melds, hand=hand)
        return route, FIRST_CARD

    def onze_scores(self):
        return self._my_turn(
            "onze", 8, lambda p: p["round"] == 3, options={"claim_seconds": 0}
        ), "table.scores"

    def onze_places(self):
        melds, hand = EVERY_CONTRACT[:15], ["joker", "joker"]
        route = self._my_turn("onze", 5, lambda p: p["phase"] == "play", melds=melds, hand=hand)
        return route, FIRST_CARD, re.compile(r"^\D*\d\d (places|lugares|sitios).*")
