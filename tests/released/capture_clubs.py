"""The part of a capture that format 1 did not have: a club, histories and a deleted account."""

from datetime import timedelta

SHORT = {"lives": 1}
DECK = {"info": {"nom": "Gil's own"}, "cards": [{"content": "Gil's card for {j1}", "count": 9}]}


class ClubScenario:
    def __init__(self, scenario):
        self.scenario, self.host = scenario, scenario.host
        self.club = scenario.ask(
            self.host, "create_club", title="Clube", name="Ana", time_zone="America/Sao_Paulo"
        )["club"]
        for uid in ("bia", "caio", "duda"):
            self.send_to_club(uid, "join_club", name=uid.title())

    def send_to_club(self, uid, op, **fields):
        return self.scenario.ask(uid, op, club=self.club, **fields)

    def open_table(self, *others, game="fodinha", options=SHORT, seats=None):
        scenario = self.scenario
        fields = {"game": game, "options": options, "seats": seats or 1 + len(others)}
        scenario.code = scenario.send(
            self.host, "create", name="Ana", title="Clube", club=self.club, **fields
        )["table"]
        for uid in others:
            scenario.send(uid, "join", name=uid.title())

    def play(self, *others, **fields):
        self.open_table(*others, **fields)
        self.scenario.play()

    def create_tables(self):
        """Creates tables in different states, and yields each one's name while it is current."""
        scenario = self.scenario
        for _ in range(2):
            self.play("bia", "duda")
        yield "club-first-season"
        self.send_to_club(self.host, "close_season")
        for _ in range(3):
            scenario.now += timedelta(days=7)
            self.play("bia", "caio", "eva")
            self.play("bia", "caio", game="mentiroso", options={})
        self.send_to_club(self.host, "strike_game", table=scenario.code)
        self.open_table("bia", "caio", options={"lives": 3})
        scenario.play(8)
        scenario.send("bia", "leave")
        scenario.play()
        yield "club-walk-out"
        self.send_to_club("duda2", "join_club", name="Duda")
        self.play("duda2")
        self.send_to_club(self.host, "restore_member", member="duda", to="duda2")
        self.send_to_club("zed", "join_club", name="Zed")
        self.play("zed")
        scenario.code = scenario.send("zed", "create", game="roti", name="Zed", title="Zed's")[
            "table"
        ]
        scenario.send("zed", "add_guest", name="Zed's friend")
        scenario.ask("zed", "delete_account")
        self.send_to_club(self.host, "replace_link")
        self.open_table("bia", "caio", options={"lives": 4})
        scenario.play(8)
        scenario.send("caio", "leave")
        scenario.play(6)
        yield "club-playing"
        self.open_table("bia", seats=3)
        scenario.send("caio", "create", game="fodinha", name="Caio", club=self.club)
        scenario.play(2)
        yield "club-met-at"
        fields = {"game": "roti", "name": "Gil", "title": "Gil's party", "options": {"deck": DECK}}
        scenario.code = scenario.send("gil", "create", **fields)["table"]
        scenario.send(self.host, "join", name="Ana")
        scenario.send("gil", "add_guest", name="Gil's friend")
        scenario.play(3)
        scenario.send("hugo", "join", name="Hugo")
        scenario.play(4)
        scenario.send("gil", "remove", name="Hugo")
        for number in range(101):
            scenario.send("eva", "spectate", name=f"Eva {number}")
            scenario.send("eva", "leave")
        yield "party-after-a-removal"

    def answers(self):
        """Returns what the release answers about the club and each person's history."""
        ask = self.scenario.ask
        people = (self.host, "bia", "caio", "duda", "duda2", "eva")
        return {
            "code": self.club,
            "games": self.send_to_club(self.host, "club_games")["games"],
            "histories": {uid: ask(uid, "history") for uid in people},
        }
