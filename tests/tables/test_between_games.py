"""Between games: tonight's score, starting without someone, new rules, and a club's visitors."""

from collections import Counter

from tests.support.clubs import ClubFixture
from tests.support.tables import TableFixture, refused

PEOPLE = ("Ana", "Bia", "Caio")


def test_tonights_score_adds_up_a_run_of_rematches_and_lapses_by_another_day():
    fixture, points = TableFixture().open(*PEOPLE, options={"lives": 1}), Counter()
    for _ in range(2):
        for uid in PEOPLE:
            fixture.send(uid, "ready")
        places = fixture.finish().table["result"]["places"]
        for uid, own in zip(fixture.names, places, strict=True):
            points[uid] += sum(other > own for other in places)
        tomorrow = fixture.clone()
        fixture.code = fixture.send("Ana", "rematch")["table"]
    tonight = {uid: (it["games"], it["points"]) for uid, it in fixture.table["tonight"].items()}
    assert tonight == {uid: (2, points[uid]) for uid in PEOPLE}
    tomorrow.wait(24 * 3600)
    tomorrow.code = tomorrow.send("Ana", "rematch")["table"]
    assert tomorrow.table["tonight"] == {}


def test_the_host_starts_with_those_who_are_ready_and_the_others_watch():
    fixture = TableFixture().open(*PEOPLE)
    with refused("too_few_ready"):
        fixture.send("Ana", "start")
    fixture.send("Caio", "ready")
    with refused("not_host"):
        fixture.send("Caio", "start")
    fixture.send("Ana", "start")
    assert (fixture.table["status"], fixture.names) == ("playing", ["Ana", "Caio"])
    assert fixture.table["permissions"]["Ana"]["deal_in"] == ["Bia"]


def test_a_change_of_rules_says_what_changed_and_never_quotes_a_deck():
    fixture = TableFixture().open(*PEOPLE)
    fixture.send("Ana", "set_options", options={"lives": 2})
    fixture.send("Ana", "set_options", options={"lives": 3, "ties": "suit"})
    fixture.send("Ana", "configure", turn_seconds=20, title="No term of the game")
    [message] = fixture.table["chat"]
    assert (message["kind"], message["name"]) == ("rules", "Ana")
    assert message["changes"] == {"lives": 3, "ties": "suit", "turn_seconds": 20}
    fixture.send("Ana", "configure", game="roti")
    fixture.send("Ana", "set_options", options={"deck": {"cards": [{"content": "Secret"}]}})
    assert fixture.table["chat"][-1]["changes"] == {"game": "roti", "deck": True}


def test_a_change_of_the_clubs_rules_is_announced_in_its_lobby():
    fixture = ClubFixture().create_club("Ana", "Bia")
    fixture.open("Bia", club=fixture.link)
    fixture.send_to_club("Ana", "configure_club", rules={"fodinha": {"lives": 2}})
    message = fixture.table["chat"][-1]
    assert (message["name"], message["changes"]) == ("Ana", {"lives": 2})


def test_a_visitor_asks_to_join_the_club_and_any_member_at_the_table_admits_them():
    fixture = ClubFixture().create_club("Ana", "Bia")
    fixture.open("Bia", "Eva", "Ivo", club=fixture.link)
    with refused("no_such_request"):
        fixture.send("Bia", "admit_visitor", member="Eva")
    fixture.send("Eva", "ask_to_join")
    assert fixture.table["club_requests"] == ["Eva"]
    for visitor in ("Eva", "Ivo"):
        with refused("not_in_club"):
            fixture.send(visitor, "admit_visitor", member="Eva")
    fixture.send("Bia", "admit_visitor", member="Eva")
    assert fixture.document["members"] == ["Ana", "Bia", "Eva"]
    assert (fixture.table["club_requests"], fixture.table["club_members"]) == ([], ["Bia", "Eva"])
    with refused("not_a_visitor"):
        fixture.send("Eva", "ask_to_join")


def test_a_peek_says_what_a_newcomer_can_do():
    fixture = TableFixture().open("Ana", "Bia", seats=3)
    seen = fixture.send("Eva", "peek")
    assert (seen["free_seats"], seen["colors"]) == (1, ["blue", "orange"])
    fixture.send("Caio", "join", name="Caio")
    assert fixture.send("Eva", "peek")["free_seats"] == 0
    assert fixture.ask("Eva", "clock") == {"now": fixture.now.isoformat()}


def test_a_table_that_waits_to_be_full_can_start_with_those_who_are_there():
    fixture = TableFixture().open(*PEOPLE, seats=5)
    fixture.send("Duda", "join", name="Duda", arriving=True)
    fixture.send("Ana", "start")
    assert fixture.table["status"] == "playing" and list(fixture.names) == list(PEOPLE)
