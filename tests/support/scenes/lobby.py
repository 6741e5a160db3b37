"""Lobbies and invitations."""

from datetime import UTC, datetime
from random import Random

from tests.support.clubs import ClubFixture
from tests.support.scenes.base import (
    LONG_NAMES,
    SceneBuilder,
)


class LobbyScenes(SceneBuilder):
    def lobby_tonight(self):
        def then(fixture):
            fixture.code = self._after("Bia", "rematch")(fixture)["table"]
            self._after(LONG_NAMES[0], "ready")(fixture)
            codes.append(fixture.code)

        codes, names = [], [LONG_NAMES[0], "Bia", "Duda"]
        self._table("fodinha", 4, lambda p: p["phase"] == "over", names=names, then=then)
        return (f"/t/{codes[0]}",)

    def lobby_new_rules(self):
        def then(fixture):
            self._after(self._me, "join", name="Eu")(fixture)
            self._after("Caio", "set_options", options={"lives": 3, "ties": "suit"})(fixture)
            self._after("Caio", "configure", turn_seconds=45)(fixture)

        return (self._table("fodinha", 3, host="Caio", then=then),)

    def _club_lobby(self, member, visitor, asks):
        fixture = ClubFixture(Random(next(self._ids)))
        fixture.now = datetime.now(UTC)
        fixture.create_club(member, name="Ana", title="La bande du jeudi soir, au comptoir")
        fixture.code = fixture.send(
            member, "create", game="fodinha", name="Ana", club=fixture.link
        )["table"]
        fixture.send(visitor, "join", name=LONG_NAMES[0])
        fixture.send(visitor, "ask_to_join", ask=asks)
        self._copy_from(fixture)
        return f"/t/{fixture.code}"

    def lobby_visitor(self):
        return (self._club_lobby("Caio", self._me, asks=False),)

    def lobby_visitor_asks(self):
        return (self._club_lobby(self._me, "Caio", asks=True),)

    def lobby(self):
        return (
            self._table("fodinha", 7, title="La revanche du vendredi soir, chez Marie-Charlotte"),
        )

    def invitation(self):
        return (self._table("fodinha", 4, host="Caio"),)
