"""Every screen at its fullest, set up in a store."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain, count
from random import Random

from boteco.games.onze.melds import PACK
from boteco.storage.store import Write
from boteco.tables import repository
from boteco.tables.match import MatchRunner, new_match
from boteco.tables.results import ResultBuilder
from tests.support.clubs import ClubFixture
from tests.support.games import play_bot_game
from tests.support.tables import RecordedRandom, TableFixture, load_table

LONG_NAMES = [
    "Marie-Charlotte de Villefranche",
    "Wolfgang Maximilian 🎺",
    "李明",
    "محمد",
    "Дмитрий",
    "Bia",
    "नेहा",
]

ORDINARY_NAMES = ["Bia", "Caio", "Duda", "Tião", "Gabi"]

FIRST_CARD = object()
EVERY_CONTRACT = [
    {"seat": seat, "kind": kind, "cards": cards.split()}
    for seat in range(8)
    for kind, cards in (("run", "9h 10h joker Qh"), ("run", "4c 5c 6c 7c"), ("set", "Kd Ks Kc"))
]


def name_for(keys, t):
    """Of the button that a scene means."""
    if keys is FIRST_CARD:
        return re.compile(f"^({'|'.join(map(t.card, PACK))})$")
    if isinstance(keys, re.Pattern):
        return keys
    return t(keys) if isinstance(keys, str) else ": ".join(map(t, keys))


def played(table, until, level):
    """The table at the first position, of any game between bots, that suits."""
    game, names = table.rules, [seat.name for seat in table.seats]
    options = table.options.to_json()
    games = (play_bot_game(game, [level] * len(names), options, seed) for seed in range(2000))
    record = next(
        r for state, r in chain.from_iterable(games) if until(game.public_view(state).to_json())
    )
    rng = RecordedRandom(record)
    turns = MatchRunner(replace(table, match=new_match(table, table.updated_at, rng)), rng)
    for entry in record["moves"]:
        turns.play(entry["seat"], game.parse_move({k: v for k, v in entry.items() if k != "seat"}))
    table = replace(table, match=turns.match(), status="playing" if turns.turn else "finished")
    if turns.turn:
        return table
    result = ResultBuilder(game, table.match.holders).result(table.state, (), ())
    return replace(table, result=result, ended_at=table.updated_at)


class Scenes:
    """Each public method returns a route, and the keys of the buttons to press there."""

    def __init__(self, store, me, seed=0):
        self._store, self._me, self._ids = store, me, count(seed)

    def _table(
        self,
        game,
        players,
        until=None,
        melds=None,
        hand=None,
        level="steady",
        host=None,
        silence=0,
        names=LONG_NAMES,
        then=None,
        **fields,
    ):
        fixture = TableFixture(Random(next(self._ids)))
        fixture.now = datetime.now(UTC) - timedelta(seconds=silence)
        fields |= {"seats": players} if until else {}
        fixture.code = fixture.send(host or self._me, "create", game=game, name="Ana", **fields)[
            "table"
        ]
        for name in names[: players - 1]:
            fixture.send(name, "join", name=name)
        for name, text in zip(
            names[: players - 1], ("Bonsoir ! 🍺", "À toi 👩‍👩‍👧 ♠ ★"), strict=False
        ):
            fixture.send(name, "chat", text=text)
        if silence and not until:
            fixture.send(self._me, "ready")
        table = load_table(fixture.store, fixture.code)
        table = replace(played(table, until, level) if until else table, creation_receipts=())
        if melds:  # No round lasts until all eight have laid, but the screen must allow for it.
            state = table.rules.dump_state(table.state) | {"melds": melds}
            if hand:
                state["hands"][0] = table.match.hands[0][-1].view["cards"] = hand
            state = table.rules.load_state(state, table.options)
            table = replace(table, match=replace(table.match, state=state))
        after = TableFixture(Random(next(self._ids)) if then else None)
        after.code, after.now = fixture.code, fixture.now
        after.store.commit(repository.creation_writes(table))
        if then:
            then(after)
        self._copy_from(after)
        return f"/t/{fixture.code}"

    def _copy_from(self, fixture):
        writes = (write for commit in fixture.store.commits for write in commit)
        self._store.commit(list({it.path: Write(it.path, it.data) for it in writes}.values()))

    def _my_turn(self, game, players, when, **fields):
        return self._table(game, players, lambda p: p["turn"] == [0] and when(p), **fields)

    def _fodinha(self, players, when, **options):
        return self._my_turn("fodinha", players, when, options={"lives": 10} | options)

    def fodinha_four(self):
        return (self._fodinha(4, lambda p: p["hand_size"] == 5 and len(p["trick"]) == 3, lives=5),)

    def fodinha_eight(self):
        return (
            self._fodinha(8, lambda p: p["hand_size"] == 4 and p["last_trick"] and not p["trick"]),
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

    def talk(self):
        return *self.fodinha_six(), "chat.title"

    def score_sheet(self):
        return *self.result(), "table.scores"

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

    def _after(self, uid, op, /, **fields):
        """Returns a `then` that sends one command. Its id is not one that the table has seen."""
        return lambda fixture: fixture.send(uid, op, id=f"scene {op}", **fields)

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

    def leaving(self):
        return *self.fodinha_four(), "table.people", "table.leave"

    def question(self):
        return *self.lobby(), re.compile(r"^(Remover?|Retirer|Quitar a) Marie-Charlotte.*")

    def onze_between_rounds(self):
        return (self._my_turn("onze", 8, lambda p: p["phase"] == "deal" and p["round"]),)

    def fodinha_blind(self):
        return (self._fodinha(6, lambda p: p["phase"] == "bid", blind_one=True),)

    def fodinha_scored(self):
        return (self._fodinha(5, lambda p: p["phase"] == "deal" and sum(p["lost"]) > 1),)

    def fodinha_tie(self):
        return (self._fodinha(4, lambda p: p["last_trick"] and not any(p["tricks"] + p["trick"])),)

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

    def onze_eight(self):
        def when(p):
            return p["round"] == 6 and p["phase"] == "play"

        return (self._my_turn("onze", 8, when, melds=EVERY_CONTRACT),)

    def onze_four(self):
        def when(p):
            return p["phase"] == "draw" and len({meld["seat"] for meld in p["melds"]} - {0}) == 2

        return (self._my_turn("onze", 4, when),)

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

    def new_table(self):
        return "/", ("fodinha.title", "home.with_friends")

    def lobby(self):
        return (
            self._table("fodinha", 7, title="La revanche du vendredi soir, chez Marie-Charlotte"),
        )

    def invitation(self):
        return (self._table("fodinha", 4, host="Caio"),)

    def no_such_table(self):
        return ("/t/AAAAAAAAA",)

    def wrong_link(self):
        return ("/t/nope",)

    def result(self):
        return (self._table("fodinha", 8, lambda p: p["phase"] == "over", options={"lives": 3}),)

    def replay(self):
        return *self.result(), "result.replay", *["replay.round_on"] * 2

    def replay_onze(self):
        route = self._table("onze", 4, lambda p: p["phase"] == "over")
        return (
            route,
            "result.replay",
            "replay.round_on",
            "replay.previous",
            "replay.previous",
            "replay.previous",
        )

    def replay_mentiroso(self):
        route = self._table("mentiroso", 5, lambda p: p["phase"] == "over")
        return route, "result.replay", "replay.round_on", "replay.previous"

    def replay_coached(self):
        route = self._table("fodinha", 4, lambda p: p["phase"] == "over", level="random")
        return route, "result.replay", "coach.next_mark"

    def chat(self):
        return *self.talk(), "chat.everything"

    def players(self):
        return *self.fodinha_blind(), "table.people"

    def log(self):
        return *self.fodinha_scored(), "table.people", "table.log"

    def rules(self):
        return *self.fodinha_blind(), "table.rules"

    def how_to_play(self):
        return ("/rules/fodinha",)

    def guided(self):
        return "/guided/fodinha", "learn.next", "learn.next"

    def faces(self):
        return "/", "identity.face"

    def onze_places(self):
        melds, hand = EVERY_CONTRACT[:15], ["joker", "joker"]
        route = self._my_turn("onze", 5, lambda p: p["phase"] == "play", melds=melds, hand=hand)
        return route, FIRST_CARD, re.compile(r"^\D*\d\d (places|lugares|sitios).*")

    def against_bots(self):
        return ("/bots/fodinha",)

    def account(self):
        return ("/account",)

    def home_screen_guide(self):
        return "/transfer/home_screen", "account.make_link"

    def paste_link(self):
        return ("/device",)

    def settings(self):
        return ("/settings",)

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

    def club_member(self):
        return *self.club(), re.compile(r".* Wolfgang .*, \d+ (point|ponto|punto).*")

    def club_game(self):
        route = self._club(games=1)
        return route, re.compile(r"Fodinha.*\d{4}-.*", re.DOTALL)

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

    def new_club(self):
        return ("/new/club",)

    def home(self):
        return ("/",)


NAMES = [name for name in vars(Scenes) if not name.startswith("_")]
