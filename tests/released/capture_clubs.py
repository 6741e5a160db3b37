"""The part of a capture that format 1 did not have: a club, histories and a deleted account."""

from datetime import timedelta

SHORT = {"lives": 1}
DECK = {"info": {"nom": "Gil's own"}, "cards": [{"content": "Gil's card for {j1}", "count": 9}]}


class ClubStory:
    def __init__(self, evening):
        self.evening, self.host = evening, evening.host
        self.club = evening.ask(
            self.host, "create_club", title="Clube", name="Ana", time_zone="America/Sao_Paulo"
        )["club"]
        for uid in ("bia", "caio", "duda"):
            self.order(uid, "join_club", name=uid.title())

    def order(self, uid, op, **fields):
        return self.evening.ask(uid, op, club=self.club, **fields)

    def sit(self, *others, game="fodinha", options=SHORT, seats=None):
        evening = self.evening
        fields = {"game": game, "options": options, "seats": seats or 1 + len(others)}
        evening.code = evening.send(
            self.host, "create", name="Ana", title="Clube", club=self.club, **fields
        )["table"]
        for uid in others:
            evening.send(uid, "join", name=uid.title())

    def play(self, *others, **fields):
        self.sit(*others, **fields)
        self.evening.play()

    def tables(self):
        """Leaves a table in each state, and yields its name."""
        evening = self.evening
        for _ in range(2):
            self.play("bia", "duda")
        yield "club-first-season"
        self.order(self.host, "close_season")
        for _ in range(3):
            evening.now += timedelta(days=7)
            self.play("bia", "caio", "eva")
            self.play("bia", "caio", game="mentiroso", options={})
        self.order(self.host, "strike_game", table=evening.code)
        self.sit("bia", "caio", options={"lives": 3})
        evening.play(8)
        evening.send("bia", "leave")
        evening.play()
        yield "club-walk-out"
        self.order("duda2", "join_club", name="Duda")
        self.play("duda2")
        self.order(self.host, "restore_member", member="duda", to="duda2")
        self.order("zed", "join_club", name="Zed")
        self.play("zed")
        evening.code = evening.send("zed", "create", game="roti", name="Zed", title="Zed's")[
            "table"
        ]
        evening.send("zed", "add_guest", name="Zed's friend")
        evening.ask("zed", "delete_account")
        self.order(self.host, "replace_link")
        self.sit("bia", "caio", options={"lives": 4})
        evening.play(8)
        evening.send("caio", "leave")
        evening.play(6)
        yield "club-playing"
        self.sit("bia", seats=3)
        evening.send("caio", "create", game="fodinha", name="Caio", club=self.club)
        evening.play(2)
        yield "club-met-at"
        fields = {"game": "roti", "name": "Gil", "title": "Gil's party", "options": {"deck": DECK}}
        evening.code = evening.send("gil", "create", **fields)["table"]
        evening.send(self.host, "join", name="Ana")
        evening.send("gil", "add_guest", name="Gil's friend")
        evening.play(3)
        evening.send("hugo", "join", name="Hugo")
        evening.play(4)
        evening.send("gil", "remove", name="Hugo")
        for number in range(101):
            evening.send("eva", "spectate", name=f"Eva {number}")
            evening.send("eva", "leave")
        yield "party-after-a-removal"

    def answers(self):
        """What the release told people."""
        ask = self.evening.ask
        people = (self.host, "bia", "caio", "duda", "duda2", "eva")
        return {
            "code": self.club,
            "games": self.order(self.host, "club_games")["games"],
            "histories": {uid: ask(uid, "history") for uid in people},
        }
