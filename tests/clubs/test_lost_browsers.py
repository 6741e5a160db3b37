"""A member's record, and the admin's role, follow the person to a new browser."""

import pytest

from boteco.jobs import tidy
from tests.support.clubs import ClubFixture, recount
from tests.support.stores import paths_with
from tests.support.tables import context_at, refused

TRIO = ("Ana", "Bia", "Caio")
DAY = 24 * 3600
KEY = "ACDEFHJKMNPQRTWXY3"


@pytest.fixture
def fixture():
    return ClubFixture().create_club(*TRIO)


def history_of(fixture, uid):
    page = fixture.ask(uid, "history")
    tables = [each["table"] for each in page["games"]]
    while page["next"]:
        page = fixture.ask(uid, "history", before=page["next"])
        tables += [each["table"] for each in page["games"]]
    return tables, sum(each["games"] for each in page["totals"].values())


def test_someone_on_a_new_browser_is_given_their_record_and_their_club_games(fixture):
    games = [fixture.play(*TRIO) for _ in range(2)]
    old = fixture.code
    private = fixture.open("Bia", "Eva", seats=2, options={"lives": 1}).finish().code
    fixture.send_to_club("Phone", "join_club", name="Bia")
    record, _ = fixture.play("Ana", "Phone", "Caio")
    for _ in range(2):
        fixture.send_to_club("Ana", "restore_member", id="once", member="Bia", to="Phone")
    expected = recount([*games, (record, list(TRIO))])
    expected["Phone"] = expected.pop("Bia")
    assert fixture.document["standings"] == expected
    assert [(it.uid, it.name) for it in fixture.club.present][1] == ("Phone", "Bia")
    tables, total = history_of(fixture, "Phone")
    assert len(tables) == total == 3 and private not in tables
    assert fixture.send("Phone", "record", table=old) == games[1][0]
    assert "Phone" in fixture.store.load(f"tables/{old}").data["members"]
    assert history_of(fixture, "Bia")[1] == 3, "an admin cannot take anyone's own history away"
    fixture.send_to_club("Ana", "strike_game", table=fixture.code)
    assert fixture.document["standings"]["Phone"] == recount(games)["Bia"]


def test_a_long_history_is_passed_on_by_the_scheduled_jobs(fixture):
    for _ in range(65):
        fixture.play("Ana", "Bia")
    fixture.send_to_club("Phone", "join_club", name="Bia")
    fixture.send_to_club("Ana", "restore_member", member="Bia", to="Phone")
    assert history_of(fixture, "Phone")[1] == 60
    for _ in range(2):
        tidy(context_at(fixture.store, fixture.now))
    tables, total = history_of(fixture, "Phone")
    assert len(tables) == total == 65


def test_a_restore_in_mid_game_ends_as_one_sent_afterwards_would(fixture):
    fixture.send_to_club("Phone", "join_club", name="Bia")
    fixture.sit(*TRIO).play_until_all_have_moved()
    afterwards = fixture.clone().finish()
    for each in (fixture, afterwards):
        each.send_to_club("Ana", "restore_member", member="Bia", to="Phone")
    assert "Phone" not in fixture.table["members"]
    assert fixture.finish().document["standings"]["Phone"]["games"] == 1
    assert history_of(fixture, "Phone") == history_of(afterwards, "Phone") == ([fixture.code], 1)
    [game] = fixture.club.recent
    assert {fixture.club.find_number(line.number).uid for line in game.lines} == {
        "Ana",
        "Phone",
        "Caio",
    }


@pytest.mark.parametrize("is_over", [False, True])
def test_two_who_have_sat_in_one_game_are_not_merged(fixture, is_over):
    fixture.sit(*TRIO)
    if is_over:
        fixture.finish().send_to_club("Ana", "strike_game", table=fixture.code)
    with refused("played_together"):
        fixture.send_to_club("Ana", "restore_member", member="Bia", to="Caio")


@pytest.mark.parametrize("is_over", [False, True])
def test_a_game_in_which_they_took_over_their_own_seat_counts_once(fixture, is_over):
    fixture.open(
        "Ana", "Bia", club=fixture.link, seats=2, options={"lives": 4}
    ).play_until_all_have_moved()
    fixture.send_to_club("Phone", "join_club", name="Bia")
    fixture.send("Bia", "leave")
    fixture.send("Phone", "spectate", name="Bia")
    fixture.send("Ana", "give_seat", seat=1, to="Phone")
    while fixture.table["seats"][1]["uid"] != "Phone" or (is_over and not fixture.table["result"]):
        fixture.step()
    fixture.send_to_club("Ana", "restore_member", member="Bia", to="Phone")
    game = fixture.finish().send("Ana", "record"), ["Ana", "Phone"]
    assert fixture.document["standings"] == recount([game])
    assert history_of(fixture, "Phone") == ([fixture.code], 1)
    [duel] = fixture.send_to_club("Ana", "head_to_head", member="Ana")["rivals"]
    assert duel["above"] + duel["below"] == 1


def test_the_recovery_key_brings_the_role_and_the_record_back_once(fixture):
    game = fixture.play("Ana", "Bia")
    fixture.send_to_club("Ana", "set_recovery_key", key=KEY)
    assert KEY not in str(fixture.document)
    fixture.send_to_club("Phone", "join_club", name="Ana")
    with refused("wrong_key"):
        fixture.send_to_club("Bia", "claim_admin", key=fixture.club.recovery_hash)
    fixture.send_to_club("Phone", "claim_admin", key="acd efh jkm-npq rtw xy3\n")
    assert (fixture.club.admin, fixture.club.member("Phone").name) == ("Phone", "Ana")
    assert fixture.document["standings"]["Phone"] == recount([game])["Ana"]
    with refused("wrong_key"):
        fixture.send_to_club("Bia", "claim_admin", key=KEY)


def test_with_no_key_the_regulars_confirm_who_the_admin_is(fixture):
    fixture.send_to_club("Phone", "join_club", name="Ana")
    with refused("too_few_regulars"):
        fixture.send_to_club("Phone", "claim_admin")
    fixture.play(*TRIO)
    fixture.send_to_club("Phone", "claim_admin")
    for _ in range(2):
        fixture.send_to_club("Bia", "confirm_admin", member="Phone")
    assert fixture.club.admin == "Ana"
    fixture.send_to_club("Caio", "confirm_admin", member="Phone")
    assert (fixture.club.admin, fixture.club.members) == ("Phone", ["Phone", "Bia", "Caio"])


def test_one_hostile_member_cannot_confirm_a_claim_with_any_number_of_new_accounts(fixture):
    fixture.play(*TRIO)
    socks = [f"Sock {n}" for n in range(4)]
    for uid in socks:
        fixture.send_to_club(uid, "join_club", name=uid)
    fixture.play("Caio", *socks)
    fixture.send_to_club(socks[0], "claim_admin")
    fixture.send_to_club("Caio", "confirm_admin", member=socks[0])
    for uid in socks:
        with refused("not_a_regular"):
            fixture.send_to_club(uid, "confirm_admin", member=socks[0])
    assert fixture.club.admin == "Ana"


@pytest.mark.parametrize("ended_by", ["dismissal", "playing", "time"])
def test_a_claim_ends_when_the_admin_shows_up_or_after_a_day(fixture, ended_by):
    fixture.play(*TRIO)
    fixture.send_to_club("Eve", "join_club", name="Ana")
    fixture.send_to_club("Eve", "claim_admin")
    if ended_by == "dismissal":
        fixture.send_to_club("Ana", "dismiss_claims")
    elif ended_by == "playing":
        fixture.sit("Bia", "Ana")
    else:
        fixture.wait(DAY)
    with refused("no_such_claim"):
        fixture.send_to_club("Bia", "confirm_admin", member="Eve")


def test_the_role_can_be_taken_from_an_admin_who_has_vanished_and_they_can_take_it_back(fixture):
    fixture.send_to_club("Ana", "make_admin", member="Caio")
    fixture.send_to_club("Caio", "leave_club")
    assert fixture.club.admin == "Ana"
    fixture.wait(29 * DAY)
    fixture.send_to_club("Bia", "make_admin", member="Bia")
    for op, fields in (("remove_member", {}), ("restore_member", {"to": "Bia"})):
        with refused("protected"):
            fixture.send_to_club("Bia", op, member="Ana", **fields)
    fixture.send_to_club("Ana", "make_admin", member="Ana")
    with refused("not_admin"):
        fixture.send_to_club("Bia", "make_admin", member="Bia")


def test_an_admin_who_only_comes_to_parties_has_not_vanished(fixture):
    for _ in range(5):
        fixture.wait(7 * DAY)
        fixture.sit("Bia", "Ana", game="roti").step()
    with refused("not_admin"):
        fixture.send_to_club("Bia", "make_admin", member="Bia")


def test_an_admin_who_made_the_club_from_an_old_table_has_not_vanished():
    fixture = ClubFixture().open(*TRIO, seats=3, options={"lives": 1}).finish()
    fixture.wait(29 * DAY)
    fixture.create_club("Ana", "Bia", table=fixture.code)
    with refused("not_admin"):
        fixture.send_to_club("Bia", "make_admin", member="Bia")


def test_sitting_at_a_party_beside_the_admins_old_seat_makes_nobody_a_regular(fixture):
    fixture.open("Caio", "Ana", game="roti", club=fixture.link, options={"length": 3})
    for uid in ("Caio", "Ana"):
        fixture.send(uid, "ready")
    fixture.finish()
    for uid in ("Sock", "Sock 2", "Sock 3"):
        fixture.send_to_club(uid, "join_club", name=uid)
        fixture.send(uid, "join", name=uid)
    fixture.send("Caio", "move", move={"type": "draw"})
    fixture.finish()
    with refused("too_few_regulars"):
        fixture.send_to_club("Sock", "claim_admin")


def test_an_admin_whom_the_regulars_wrongly_replaced_takes_the_club_and_the_record_back(fixture):
    game = fixture.play(*TRIO)
    fixture.send_to_club("Eve", "join_club", name="Ana")
    fixture.send_to_club("Eve", "claim_admin")
    for uid in ("Bia", "Caio"):
        fixture.send_to_club(uid, "confirm_admin", member="Eve")
    fixture.send_to_club("Eve", "replace_link")
    fixture.send_to_club("Ana", "join_club", name="Ana")
    fixture.send_to_club("Ana", "make_admin", member="Ana")
    fixture.send_to_club("Ana", "restore_member", member="Eve", to="Ana")
    assert (fixture.club.members, fixture.document["standings"]) == (list(TRIO), recount([game]))


@pytest.mark.parametrize("op", ["chat", "move"])
def test_a_claim_ends_when_the_admin_speaks_or_moves_in_a_game(fixture, op):
    fixture.play(*TRIO)
    fixture.sit(*TRIO)
    while fixture.on_turn != "Ana":
        fixture.step()
    fixture.send_to_club("Eve", "join_club", name="Ana")
    fixture.send_to_club("Eve", "claim_admin")
    fixture.send("Ana", op, **{"text": "No"} if op == "chat" else {"move": fixture.bot_move()})
    with refused("no_such_claim"):
        fixture.send_to_club("Bia", "confirm_admin", member="Eve")


def test_a_lost_browsers_idle_seat_does_not_stop_a_restore(fixture):
    fixture.send_to_club("Phone", "join_club", name="Bia")
    fixture.sit("Ana", "Bia", "Phone").send("Bia", "leave")
    fixture.send_to_club("Ana", "restore_member", member="Bia", to="Phone")
    assert fixture.finish().document["standings"]["Phone"]["games"] == 1


def type_and_lose_two_browsers(fixture):
    fixture.send_to_club("one", "join_club", name="Zuleica")
    fixture.open("Ana", club=fixture.link, seats=2).send("one", "join", name="Zuleica")
    fixture.send("one", "chat", text="My own words")
    fixture.send("Ana", "call_off")
    for old, new in (("one", "two"), ("two", "three")):
        fixture.send_to_club(new, "join_club", name="Zuleica")
        fixture.send_to_club("Ana", "restore_member", member=old, to=new)


def test_my_data_has_what_was_typed_in_my_earlier_browsers(fixture):
    type_and_lose_two_browsers(fixture)
    [table] = fixture.ask("three", "my_data")["tables"]
    assert table["names"] == ["Zuleica"]
    assert [each["text"] for each in table["messages"]] == ["My own words"]


def test_deleting_the_account_takes_what_was_typed_in_its_earlier_browsers(fixture):
    type_and_lose_two_browsers(fixture)
    assert fixture.ask("three", "delete_account")["done"]
    assert not paths_with(fixture.store, "Zuleica", "My own words")
