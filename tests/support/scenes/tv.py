"""A shared screen, and phones that leave the felt to one."""

from datetime import UTC, datetime

from tests.support.scenes.base import EVERY_CONTRACT, FIRST_CARD, LONG_NAMES, ORDINARY_NAMES
from tests.support.scenes.clubs import ClubsScenes
from tests.support.scenes.fodinha import FodinhaScenes
from tests.support.scenes.lobby import LobbyScenes
from tests.support.scenes.mentiroso import MentirosoScenes
from tests.support.scenes.roti import RotiScenes


def on_tv(route, *_presses):
    return (f"/tv/{route.rpartition('/')[2]}",)


class TvScenes(FodinhaScenes, MentirosoScenes, RotiScenes, LobbyScenes, ClubsScenes):
    def tv_keypad(self):
        return ("/tv",)

    def tv_lobby_tonight(self):
        return on_tv(*self.lobby_tonight())

    def tv_fodinha(self):
        def when(p):
            return p["round"] == 4 and len(p["trick"]) == 5 and sum(p["tricks"]) == 1

        def then(fixture):
            self._after(self._me, "configure", turn_seconds=600)(fixture)

        return on_tv(self._my_turn("fodinha", 6, when, names=ORDINARY_NAMES, then=then))

    def tv_fodinha_paused(self):
        pause = self._after(LONG_NAMES[0], "pause")
        return on_tv(self._my_turn("fodinha", 8, lambda p: len(p["trick"]) == 7, then=pause))

    def tv_mentiroso(self):
        return on_tv(*self.mentiroso_reveal())

    def tv_onze(self):
        melds = EVERY_CONTRACT[:15]
        route = self._my_turn("onze", 6, lambda p: p["discard"], melds=melds, names=ORDINARY_NAMES)
        return on_tv(route)

    def tv_onze_between_rounds(self):
        return on_tv(self._table("onze", 4, lambda p: p["phase"] == "deal" and p["round"]))

    def tv_roti(self):
        return on_tv(*self.roti_card())

    def tv_result(self):
        return on_tv(
            self._table("fodinha", 6, lambda p: p["phase"] == "over", options={"lives": 2})
        )

    def tv_club(self):
        def then(fixture):
            fixture.now = datetime.now(UTC)
            fixture.play(*LONG_NAMES[:6])

        return on_tv(self._club(games=0, then=then))

    def tv_detached(self):
        def then(fixture):
            self._after(self._me, "attach_screen")(fixture)
            self._after("Caio", "detach_screen", screen=self._me)(fixture)

        return on_tv(self._table("fodinha", 2, host="Caio", then=then))

    def _attach(self):
        """Each has its own uid, as a phone remembers its choice by that."""
        return self._after(f"screen-{next(self._ids)}", "attach_screen", has_sound=True)

    def _hand_only(self, game, players, when, **fields):
        return self._my_turn(game, players, when, then=self._attach(), **fields), "tv.hand_only"

    def lobby_with_screen(self):
        return (self._table("fodinha", 2, then=self._attach()),)

    def lobby_screen_guide(self):
        return (self._table("fodinha", 2) + "/tv",)

    def hand_only_bid(self):
        def when(p):
            return p["hand_size"] == 5 and p["phase"] == "bid"

        return self._hand_only("fodinha", 4, when, hints=True, turn_seconds=600)

    def hand_only_biggest(self):
        def when(p):
            return p["hand_size"] == 19 and p["phase"] == "bid"

        return self._hand_only("fodinha", 2, when, options={"lives": 10})

    def hand_only_blind(self):
        return self._hand_only(
            "fodinha", 8, lambda p: p["phase"] == "bid", options={"blind_one": True}
        )

    def hand_only_mentiroso(self):
        return self._hand_only("mentiroso", 4, lambda p: p["pile_size"] > 2)

    def hand_only_naming(self):
        scene = self._hand_only("mentiroso", 4, lambda p: not p["rank"] and not p["showdown"])
        return *scene, FIRST_CARD, "mentiroso.play_as"

    def hand_only_onze(self):
        return self._hand_only("onze", 4, lambda p: p["phase"] == "draw" and not p["melds"])

    def hand_only_melds(self):
        melds, hand = EVERY_CONTRACT[:15], ["8c", "Qd", "Kh", "joker"]
        scene = self._hand_only("onze", 6, lambda p: p["phase"] == "play", melds=melds, hand=hand)
        return *scene, FIRST_CARD

    def hand_only_roti(self):
        return self._hand_only("roti", 3, lambda p: p["in_force"], names=ORDINARY_NAMES)
