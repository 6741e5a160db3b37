"""Someone who sat down from the first page, and whose app is still loading."""

from tests.support.clubs import ClubFixture
from tests.support.tables import TableFixture, refused


def test_a_full_table_waits_for_a_loading_player_and_starts_when_they_arrive():
    fixture = TableFixture().open("Ana", seats=2)
    fixture.send("Bia", "join", name="Bia", arriving=True)
    assert (fixture.table["status"], fixture.table["awaited"]) == ("lobby", [1])
    assert fixture.seat("Bia")["arriving"]
    fixture.send("Bia", "resume")
    assert (fixture.table["status"], fixture.seat("Bia")["arriving"]) == ("playing", False)
    assert fixture.table["chat"] == []


def test_one_who_never_arrives_can_be_gone_on_without_and_still_has_the_seat():
    fixture = TableFixture().open("Ana", seats=2)
    fixture.send("Bia", "join", name="Bia", arriving=True)
    with refused("too_soon"):
        fixture.send("Ana", "hand_to_bot", seat=1)
    fixture.wait(60)
    fixture.send("Ana", "hand_to_bot", seat=1)
    assert fixture.table["status"] == "playing"
    fixture.send("Bia", "resume")
    assert (fixture.seat("Bia")["away"], fixture.seat("Bia")["arriving"]) == (False, False)


def test_at_a_party_a_loading_players_clock_starts_only_when_they_arrive():
    fixture = TableFixture().open("Ana", "Caio", game="roti", turn_seconds=20)
    for each in ("Ana", "Caio"):
        fixture.send(each, "ready")
    fixture.send("Bia", "join", name="Bia", arriving=True)
    while fixture.on_turn != "Bia":
        fixture.send(fixture.on_turn, "move", move={"type": "draw"})
    assert fixture.table["due_at"] is None
    fixture.wait(300)
    fixture.send("Bia", "resume")
    fixture.wait(19)
    fixture.send("Ana", "tick")
    assert fixture.on_turn == "Bia"
    fixture.wait(1)
    fixture.send("Ana", "tick")
    assert fixture.on_turn != "Bia"


def test_a_peek_names_the_host_only_if_asked_wherever_they_sit():
    fixture = TableFixture().open("Ana", "Bia")
    fixture.send("Ana", "reorder", names=["Bia", "Ana"])
    assert "host" not in fixture.send("Eva", "peek")
    assert fixture.send("Eva", "peek", with_host=True)["host"] == "Ana"


def test_a_clubs_link_shows_its_open_table_to_members_alone():
    fixture = ClubFixture().create_club("Ana", "Bia")

    def seen_by(uid):
        return fixture.send_to_club(uid, "peek_club", with_table=True)

    assert (seen_by("Bia")["is_member"], seen_by("Bia")["table"]) == (True, None)
    fixture.open("Ana", club=fixture.link, seats=None)
    table = seen_by("Bia")["table"]
    assert table == {"code": fixture.code} | fixture.send("Bia", "peek", with_host=True)
    assert not table["is_member"] and not table["starts_when_full"]
    assert seen_by("Ana")["table"]["is_member"]
    assert (seen_by("Eva")["is_member"], seen_by("Eva")["table"]) == (False, None)
