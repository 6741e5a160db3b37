"""Who may do what at a table."""

import pytest

from boteco.tables.membership import MAX_SPECTATORS
from tests.support.clubs import Regulars
from tests.support.tables import Bar, refused


@pytest.fixture
def club():
    return Regulars().found("Ana", "Bia", "Caio", "Duda")


@pytest.mark.parametrize("seat", [1, 3], ids=["an absent friend's", "a bot's"])
def test_a_hand_of_mentiroso_is_given_to_nobody(seat):
    bar = Bar().open("Ana", "Bia", "Caio", game="mentiroso")
    bar.send("Ana", "add_bot", level="steady")
    bar.send("Bia", "leave")
    bar.send("Ana2", "spectate", name="Ana2")
    assert bar.table["permissions"]["Ana"]["give_seat"] == []
    with refused("not_in_this_game"):
        bar.send("Ana", "give_seat", seat=seat, to="Ana2")


def test_whoever_takes_an_onze_seat_does_not_see_what_was_left_in_it():
    bar = Bar().open("Ana", "Bia", "Caio", game="onze", seats=3)
    while bar.table["public"]["phase"] != "deal" or not bar.table["public"]["round"]:
        bar.step()
    public = bar.table["public"]
    seat = next(n for n in (1, 2) if n not in public["turn"] and public["hand_sizes"][n])
    bar.send(bar.names[seat], "leave")
    bar.send("Eva", "spectate", name="Eva")
    bar.send("Ana", "give_seat", seat=seat, to="Eva")
    assert (bar.hand("Eva")["cards"], bar.hand("Eva")["earlier"]) == ([], [])
    bar.step()
    assert len(bar.hand("Eva")["cards"]) == 11


def test_someone_who_has_played_cannot_swap_to_another_seat():
    bar = Bar().open("Ana", "Bia", seats=3, options={"lives": 9})
    bar.send("Ana", "add_bot", level="steady")
    bar.until_all_have_moved().send("Bia", "leave")
    bar.send("Eva", "spectate", name="Eva")
    bar.send("Ana", "give_seat", seat=1, to="Eva")
    while "Eva" not in bar.names:
        bar.step()
    bar.send("Bia", "spectate", name="Bia")
    with refused("bad_seat"):
        bar.send("Ana", "give_seat", seat=2, to="Bia")


def test_someone_who_is_talking_in_a_lobby_is_not_gone_on_without():
    bar = Bar().open("Ana", "Eve", "Bia", listed=True)
    bar.send("Ana", "ready")
    for _ in range(7):
        bar.wait(10)
        bar.send("Ana", "chat", text="Anyone else?")
    with refused("too_soon"):
        bar.send("Eve", "hand_to_bot", seat=0)


def test_the_hosts_role_is_only_lent_and_the_owner_cannot_be_removed():
    bar = Bar().open("Ana", "Eve", "Bia")
    bar.wait(60)
    bar.send("Eve", "hand_to_bot", seat=0)
    assert (bar.table["host"], bar.table["permissions"]["Eve"]["ban"]) == ("Eve", ["Bia"])
    for ban in (False, True):
        with refused("protected"):
            bar.send("Eve", "remove", name="Ana", ban=ban)
    bar.send("Ana", "chat", text="I am here")
    assert (bar.table["host"], bar.seat("Ana")["away"]) == ("Ana", False)
    with refused("not_host"):
        bar.send("Eve", "remove", name="Bia")


def test_an_owner_who_left_gets_into_a_full_table_and_runs_it():
    bar = Bar().open("Ana", "Eve")
    bar.send("Ana", "leave")
    for _ in range(7):
        bar.send("Eve", "add_bot", level="steady")
    for number in range(MAX_SPECTATORS):
        bar.send(f"Watcher {number}", "spectate", name="Watcher")
    bar.send("Ana", "spectate", name="Ana")
    bar.send("Ana", "remove", name="Eve", ban=True)
    bar.send("Ana", "join", name="Ana")
    assert bar.table["host"] == "Ana"


def test_a_running_clock_protects_its_turn():
    bar = Bar().open("Ana", "Bia", seats=2, turn_seconds=600)
    [seat] = bar.table["awaited"]
    rival = bar.names[1 - seat]
    assert bar.table["seats"][seat]["hand_to_bot_at"] == bar.table["turn_ends_at"]
    bar.wait(599)
    with refused("too_soon"):
        bar.send(rival, "hand_to_bot", seat=seat)
    bar.wait(1)
    bar.send(rival, "hand_to_bot", seat=seat)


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


def test_and_calls_a_game_off_after_leaving_and_coming_back(club):
    club.sit("Ana", "Bia").send("Ana", "leave")
    assert "call_off" not in club.table["permissions"]["Bia"]["ops"]
    club.send("Ana", "resume")
    club.send("Ana", "call_off")


def test_the_powers_go_with_the_role(club):
    club.sit("Bia", "Ana", "Caio")
    club.order("Ana", "make_admin", member="Caio")
    allowed = [uid for uid, it in club.table["permissions"].items() if "call_off" in it["ops"]]
    assert allowed == ["Caio"]


def test_in_a_clubs_game_only_the_admin_gives_away_the_seat_of_someone_who_has_not_left(club):
    club.open("Bia", "Caio", club=club.link, seats=2, options={"lives": 5}).until_all_have_moved()
    while club.on_turn != "Caio":
        club.step()
    club.wait(60)
    club.send("Bia", "hand_to_bot", seat=1)
    club.send("Bia2", "spectate", name="Bia2")
    with refused("not_admin"):
        club.send("Bia", "give_seat", seat=1, to="Bia2")
    club.send("Ana", "give_seat", seat=1, to="Bia2")
    assert club.finish().send("Caio", "record")["handovers"] and "Caio" in club.table["members"]
