"""Who may do what at a table."""

import pytest

from boteco.tables.membership import MAX_SPECTATORS
from tests.support.clubs import ClubFixture
from tests.support.tables import TableFixture, refused


@pytest.fixture
def club():
    return ClubFixture().create_club("Ana", "Bia", "Caio", "Duda")


@pytest.mark.parametrize("seat", [1, 3], ids=["an absent friend's", "a bot's"])
def test_a_hand_of_mentiroso_is_given_to_nobody(seat):
    fixture = TableFixture().open("Ana", "Bia", "Caio", game="mentiroso")
    fixture.send("Ana", "add_bot", level="steady")
    fixture.send("Bia", "leave")
    fixture.send("Ana2", "spectate", name="Ana2")
    assert fixture.table["permissions"]["Ana"]["give_seat"] == []
    with refused("not_in_this_game"):
        fixture.send("Ana", "give_seat", seat=seat, to="Ana2")


def test_whoever_takes_an_onze_seat_does_not_see_what_was_left_in_it():
    fixture = TableFixture().open("Ana", "Bia", "Caio", game="onze", seats=3)
    while fixture.table["public"]["phase"] != "deal" or not fixture.table["public"]["round"]:
        fixture.step()
    public = fixture.table["public"]
    seat = next(n for n in (1, 2) if n not in public["turn"] and public["hand_sizes"][n])
    fixture.send(fixture.names[seat], "leave")
    fixture.send("Eva", "spectate", name="Eva")
    fixture.send("Ana", "give_seat", seat=seat, to="Eva")
    assert (fixture.hand("Eva")["cards"], fixture.hand("Eva")["earlier"]) == ([], [])
    fixture.step()
    assert len(fixture.hand("Eva")["cards"]) == 11


def test_someone_who_has_played_cannot_swap_to_another_seat():
    fixture = TableFixture().open("Ana", "Bia", seats=3, options={"lives": 9})
    fixture.send("Ana", "add_bot", level="steady")
    fixture.play_until_all_have_moved().send("Bia", "leave")
    fixture.send("Eva", "spectate", name="Eva")
    fixture.send("Ana", "give_seat", seat=1, to="Eva")
    while "Eva" not in fixture.names:
        fixture.step()
    fixture.send("Bia", "spectate", name="Bia")
    with refused("bad_seat"):
        fixture.send("Ana", "give_seat", seat=2, to="Bia")


def test_someone_who_is_talking_in_a_lobby_is_not_gone_on_without():
    fixture = TableFixture().open("Ana", "Eve", "Bia", listed=True)
    fixture.send("Ana", "ready")
    for _ in range(7):
        fixture.wait(10)
        fixture.send("Ana", "chat", text="Anyone else?")
    with refused("too_soon"):
        fixture.send("Eve", "hand_to_bot", seat=0)


def test_the_hosts_role_is_only_lent_and_the_owner_cannot_be_removed():
    fixture = TableFixture().open("Ana", "Eve", "Bia")
    fixture.wait(60)
    fixture.send("Eve", "hand_to_bot", seat=0)
    assert (fixture.table["host"], fixture.table["permissions"]["Eve"]["ban"]) == ("Eve", ["Bia"])
    for ban in (False, True):
        with refused("protected"):
            fixture.send("Eve", "remove", name="Ana", ban=ban)
    fixture.send("Ana", "chat", text="I am here")
    assert (fixture.table["host"], fixture.seat("Ana")["away"]) == ("Ana", False)
    with refused("not_host"):
        fixture.send("Eve", "remove", name="Bia")


def test_an_owner_who_left_gets_into_a_full_table_and_runs_it():
    fixture = TableFixture().open("Ana", "Eve")
    fixture.send("Ana", "leave")
    for _ in range(7):
        fixture.send("Eve", "add_bot", level="steady")
    for number in range(MAX_SPECTATORS):
        fixture.send(f"Watcher {number}", "spectate", name="Watcher")
    fixture.send("Ana", "spectate", name="Ana")
    fixture.send("Ana", "remove", name="Eve", ban=True)
    fixture.send("Ana", "join", name="Ana")
    assert fixture.table["host"] == "Ana"


def test_a_running_clock_protects_its_turn():
    fixture = TableFixture().open("Ana", "Bia", seats=2, turn_seconds=600)
    [seat] = fixture.table["awaited"]
    rival = fixture.names[1 - seat]
    assert fixture.table["seats"][seat]["hand_to_bot_at"] == fixture.table["turn_ends_at"]
    fixture.wait(599)
    with refused("too_soon"):
        fixture.send(rival, "hand_to_bot", seat=seat)
    fixture.wait(1)
    fixture.send(rival, "hand_to_bot", seat=seat)


def test_in_a_clubs_game_only_the_admin_bans_and_may_ban_the_owner(club):
    club.sit("Bia", "Ana", "Caio")
    assert club.table["permissions"]["Bia"]["ban"] == []
    for name, code in (("Ana", "protected"), ("Caio", "not_admin")):
        with refused(code):
            club.send("Bia", "remove", name=name, ban=True)
    club.send("Ana", "remove", name="Bia", ban=True)
    assert club.table["members"] == ["Ana", "Caio"]


def test_the_admin_runs_a_clubs_table_without_sitting_at_it(club):
    club.open("Bia", "Caio", "Duda", club=club.link)
    club.send("Ana", "set_options", options={"lives": 2})
    club.send("Ana", "remove", name="Bia")
    for uid in ("Caio", "Duda"):
        club.send(uid, "ready")
    club.send("Ana", "call_off")
    assert (club.table["chat"][-1]["name"], club.table["called_off"]) == ("Ana", True)


def test_the_admin_calls_a_game_off_after_leaving_and_coming_back(club):
    club.sit("Ana", "Bia").send("Ana", "leave")
    assert "call_off" not in club.table["permissions"]["Bia"]["ops"]
    club.send("Ana", "resume")
    club.send("Ana", "call_off")


def test_the_admins_powers_at_a_table_pass_on_with_the_role(club):
    club.sit("Bia", "Ana", "Caio")
    club.send_to_club("Ana", "make_admin", member="Caio")
    allowed = [uid for uid, it in club.table["permissions"].items() if "call_off" in it["ops"]]
    assert allowed == ["Caio"]


def test_in_a_clubs_game_only_the_admin_gives_away_the_seat_of_someone_who_has_not_left(club):
    club.open(
        "Bia", "Caio", club=club.link, seats=2, options={"lives": 5}
    ).play_until_all_have_moved()
    while club.on_turn != "Caio":
        club.step()
    club.wait(60)
    club.send("Bia", "hand_to_bot", seat=1)
    club.send("Bia2", "spectate", name="Bia2")
    with refused("not_admin"):
        club.send("Bia", "give_seat", seat=1, to="Bia2")
    club.send("Ana", "give_seat", seat=1, to="Bia2")
    assert club.finish().send("Caio", "record")["handovers"] and "Caio" in club.table["members"]
