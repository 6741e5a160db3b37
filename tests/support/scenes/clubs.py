"""A club's pages, and History."""

import re
from datetime import UTC, datetime, timedelta
from random import Random

from tests.support.clubs import ClubFixture, give_keys
from tests.support.scenes.base import (
    LONG_NAMES,
    SceneBuilder,
)


class ClubsScenes(SceneBuilder):
    def history(self):
        self._club(games=2)
        return ("/history",)

    def _club(self, games, admin=None, then=lambda fixture: None):
        fixture, people = ClubFixture(Random(next(self._ids))), [self._me, *LONG_NAMES[:6]]
        fixture.level = "random"  # Their games are shorter.
        fixture.create_club(
            admin or self._me, *people[1:], name="Ana", title="La bande du jeudi soir, au comptoir"
        )
        for n in range(games):
            fixture.now = datetime.now(UTC) - timedelta(days=7 * ((games - 1 - n) // 2), hours=1)
            game, players = ("mentiroso", 3) if n == 3 else ("fodinha", 7 - n % 3)
            fixture.play(*people[:players], game=game)
            if n == 1:
                fixture.send_to_club(self._me, "close_season")
        then(fixture)
        self._copy_from(fixture)
        return f"/c/{fixture.link}"

    def club(self):
        return (self._club(games=9),)

    def club_of_twelve(self):
        def then(fixture):
            people = [f"Sócio {letter}" for letter in "ABCDEFGHIJK"]
            for uid in people:
                fixture.send_to_club(uid, "join_club", name=uid)
            for _ in range(2):
                fixture.play(*people[:7])
                people = people[4:] + people[:4]

        return (self._club(games=1, then=then),)

    def club_games(self):
        return (f"{self._club(games=2)}/games",)

    def club_member(self):
        return self._club(games=1), re.compile(r".* Wolfgang .*, \d+ (point|ponto|punto).*")

    def club_game(self):
        route = self._club(games=1)
        return route, re.compile(r"Fodinha.*\d{4}, .*", re.DOTALL)

    def club_people(self):
        return self._club(games=1), "club.people.title"

    def club_settings(self):
        return self._club(games=1), "club.settings.title"

    def club_key(self):
        return f"{self._club(games=1)}/recovery", "club.recovery.make"

    def _claimed(self, fixture):
        fixture.send_to_club(self._me, "make_admin", member=LONG_NAMES[0])
        fixture.send_to_club(LONG_NAMES[0], "set_recovery_key", key="A" * 18)
        fixture.send_to_club("new", "join_club", name=LONG_NAMES[0])
        fixture.send_to_club("new", "claim_admin")

    def club_claim(self):
        return (self._club(games=1, then=self._claimed),)

    def club_recovery(self):
        return (f"{self._club(games=1, then=self._claimed)}/recovery",)

    def club_before_a_game(self):
        return (self._club(games=0),)

    def club_invitation(self):
        return (self._club(games=0, admin="Caio"),)

    def club_imported(self):
        fixture, admin = ClubFixture(Random(next(self._ids))), LONG_NAMES[0]
        fixture.create_club(admin, "Bia", title="La bande du jeudi soir, au comptoir")
        fixture.play(admin, "Bia")
        links = give_keys(fixture.store, fixture.link, datetime.now(UTC))
        self._copy_from(fixture)
        return (links[admin],)

    def new_club(self):
        return ("/new/club",)
