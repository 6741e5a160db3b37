"""Waits, pauses, breaks, last rounds and latecomers."""

from tests.support.scenes.base import EVERY_CONTRACT, LONG_NAMES, ORDINARY_NAMES, SceneBuilder


class InterruptionsScenes(SceneBuilder):
    def _held_up(self, game):
        return (self._table(game, 4, lambda p: p["turn"] == [1], silence=90),)

    def fodinha_held_up(self):
        return self._held_up("fodinha")

    def mentiroso_held_up(self):
        return self._held_up("mentiroso")

    def onze_held_up(self):
        return self._held_up("onze")

    def roti_held_up(self):
        return self._held_up("roti")

    def lobby_held_up(self):
        return (self._table("fodinha", 3, silence=90),)

    def _crowded_fodinha(self, then, players=8, **fields):
        def when(p):
            return p["hand_size"] == 4 and p["phase"] == "bid"

        return self._my_turn("fodinha", players, when, options={"lives": 10}, then=then, **fields)

    def paused(self):
        pause = self._after(LONG_NAMES[0], "pause")
        return (self._crowded_fodinha(pause, hints=True, turn_seconds=90),)

    def paused_onze(self):
        def when(p):
            return p["round"] == 6 and p["phase"] == "play"

        pause = self._after(LONG_NAMES[0], "pause")
        return (self._my_turn("onze", 8, when, melds=EVERY_CONTRACT, then=pause),)

    def paused_by_itself(self):
        def everyone_goes(fixture):
            for seat in fixture.table["seats"]:
                self._after(seat["uid"], "take_break")(fixture)

        return (self._my_turn("mentiroso", 4, bool, then=everyone_goes),)

    def paused_with_two_away(self):
        def then(fixture):
            self._after("Bia", "take_break")(fixture)
            self._after("Duda", "leave")(fixture)
            self._after("Caio", "pause")(fixture)

        def when(p):
            return p["round"] > 4 and len(p["trick"]) == 3 and 1 in p["lives"] and all(p["lives"])

        return (self._my_turn("fodinha", 5, when, names=ORDINARY_NAMES, then=then),)

    def on_break(self):
        take_break = self._after(self._me, "take_break")
        return (
            self._table("fodinha", 4, lambda p: p["trick"] and p["turn"] == [1], then=take_break),
        )

    def last_round_asked(self):
        ask = self._after(LONG_NAMES[0], "last_round")
        return (self._crowded_fodinha(ask, hints=True, turn_seconds=90),)

    def last_round_thirteen(self):
        def when(p):
            return p["hand_size"] == 13 and p["phase"] == "bid"

        ask = self._after(LONG_NAMES[0], "last_round")
        return (self._my_turn("fodinha", 3, when, options={"lives": 10}, then=ask),)

    def last_round_biggest_hand(self):
        def when(p):
            return p["hand_size"] == 19 and p["phase"] == "bid"

        return (self._my_turn("fodinha", 2, when, options={"lives": 10}, then=self._agree),)

    def last_round_awaited(self):
        return (self._crowded_fodinha(self._after(self._me, "last_round"), turn_seconds=90),)

    def last_round_onze(self):
        def when(p):
            return p["phase"] == "play"

        return (
            self._my_turn("onze", 8, when, melds=EVERY_CONTRACT, then=self._agree, turn_seconds=90),
        )

    def last_round_mentiroso(self):
        def when(p):
            return p["hand_sizes"][0] >= 38 and p["rank"]

        return (self._my_turn("mentiroso", 3, when, then=self._after(LONG_NAMES[0], "last_round")),)

    def _agree(self, fixture):
        for seat in fixture.table["seats"]:
            self._after(seat["uid"], "last_round")(fixture)

    def last_round(self):
        return (self._crowded_fodinha(self._agree, players=4),)

    def _comes_late(self, uid, name="Gabi"):
        return self._after(uid, "spectate", name=name, wants="deal_in")

    def latecomer_asks(self):
        return (self._crowded_fodinha(self._comes_late("late", LONG_NAMES[6]), players=7),)

    def latecomer_invitation(self):
        return (self._crowded_fodinha(None, players=4, host="Caio"),)

    def latecomer_waiting(self):
        return (self._crowded_fodinha(self._comes_late(self._me), players=4, host="Caio"),)

    def latecomer_in_the_roster(self):
        return *self.latecomer_asks(), "action.not_now", "table.people"

    def _deal_in(self, fixture):
        self._comes_late("late")(fixture)
        self._after(self._me, "deal_in", to="late")(fixture)

    def latecomer_onze(self):
        def when(p):
            return p["phase"] == "deal" and p["round"] == 2

        return (self._table("onze", 3, when, then=self._deal_in),)

    def ended_early(self):
        def then(fixture):
            self._deal_in(fixture)
            self._agree(fixture)

        def when(p):
            return p["phase"] == "deal" and p["round"] == 3

        return (self._table("fodinha", 3, when, options={"lives": 10}, then=then),)

    def leaving(self):
        return *self.fodinha_four(), "table.people", "table.leave"
