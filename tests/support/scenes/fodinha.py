"""Fodinha's tables."""

from tests.support.scenes.base import FIRST_CARD, ORDINARY_NAMES, SceneBuilder


class FodinhaScenes(SceneBuilder):
    def _fodinha(self, players, when, **options):
        return self._my_turn("fodinha", players, when, options={"lives": 10} | options)

    def fodinha_four(self):
        return (self._fodinha(4, lambda p: p["hand_size"] == 5 and len(p["trick"]) == 3, lives=5),)

    def fodinha_eight(self):
        return (
            self._fodinha(
                8, lambda p: p["hand_size"] == 4 and p["last_trick"] and len(p["trick"]) == 7
            ),
        )

    def fodinha_biggest_hand(self):
        return (self._fodinha(2, lambda p: p["hand_size"] == 19 and p["phase"] == "bid"),)

    def fodinha_thirteen(self):
        return (self._fodinha(3, lambda p: p["hand_size"] == 13 and p["phase"] == "bid"),)

    def fodinha_six(self):
        def when(p):
            return p["round"] == 4 and len(p["trick"]) == 5 and sum(p["tricks"]) == 1

        return (self._my_turn("fodinha", 6, when, names=ORDINARY_NAMES),)

    def fodinha_crowded(self):
        route = self._fodinha(4, lambda p: p["hand_size"] == 9 and len(p["played"]) == 2)
        return route, FIRST_CARD

    def fodinha_for_points(self):
        rules = {"scoring": "points", "manilhas": "fixed", "ties_carry": True}
        return (self._fodinha(4, lambda p: p["carried"] and any(p["points"]), **rules),)

    def fodinha_out(self):
        return (
            self._table(
                "fodinha", 7, lambda p: not p["lives"][0] and p["trick"], options={"lives": 2}
            ),
        )

    def fodinha_blind(self):
        return (self._fodinha(6, lambda p: p["phase"] == "bid", blind_one=True),)

    def fodinha_scored(self):
        return (self._fodinha(5, lambda p: p["phase"] == "deal" and sum(p["lost"]) > 1),)

    def fodinha_tie(self):
        def when(p):
            ranks = [each["card"][0] for each in p["trick"]]
            return len(ranks) == 3 and ranks.count("3") == 2 and p["vira"][0] != "2"

        return (self._fodinha(4, when, ties="cancel"),)
