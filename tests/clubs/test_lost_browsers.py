"""A member's record, and the admin's role, follow the person to a new browser."""

import pytest

from boteco.jobs import tidy
from tests.support.clubs import Regulars, recount
from tests.support.stores import paths_with
from tests.support.tables import context_at, refused

TRIO = ("Ana", "Bia", "Caio")
DAY = 24 * 3600
KEY = "ACDEFHJKMNPQRTWXY3"


@pytest.fixture
def bar():
    return Regulars().found(*TRIO)


def history_of(bar, uid):
    page = bar.ask(uid, "history")
    tables = [each["table"] for each in page["games"]]
    while page["next"]:
        page = bar.ask(uid, "history", before=page["next"])
        tables += [each["table"] for each in page["games"]]
    return tables, sum(each["games"] for each in page["totals"].values())


def test_someone_on_a_new_browser_is_given_their_record_and_their_club_games(bar):
    games = [bar.play(*TRIO) for _ in range(2)]
    old = bar.code
    private = bar.open("Bia", "Eva", seats=2, options={"lives": 1}).finish().code
    bar.order("Phone", "join_club", name="Bia")
    record, _ = bar.play("Ana", "Phone", "Caio")
    for _ in range(2):
        bar.order("Ana", "restore_member", id="once", member="Bia", to="Phone")
    expected = recount([*games, (record, list(TRIO))])
    expected["Phone"] = expected.pop("Bia")
    assert bar.document["standings"] == expected
    assert [(it.uid, it.name) for it in bar.club.present][1] == ("Phone", "Bia")
    tables, total = history_of(bar, "Phone")
    assert len(tables) == total == 3 and private not in tables
    assert bar.send("Phone", "record", table=old) == games[1][0]
    assert "Phone" in bar.store.load(f"tables/{old}").data["members"]
    assert history_of(bar, "Bia")[1] == 3, "an admin cannot take anyone's own history away"
    bar.order("Ana", "strike_game", table=bar.code)
    assert bar.document["standings"]["Phone"] == recount(games)["Bia"]


def test_a_long_history_is_passed_on_by_the_chores(bar):
    for _ in range(65):
        bar.play("Ana", "Bia")
    bar.order("Phone", "join_club", name="Bia")
    bar.order("Ana", "restore_member", member="Bia", to="Phone")
    assert history_of(bar, "Phone")[1] == 60
    for _ in range(2):
        tidy(context_at(bar.store, bar.now))
    tables, total = history_of(bar, "Phone")
    assert len(tables) == total == 65


def test_a_restore_in_mid_game_ends_as_one_sent_afterwards_would(bar):
    bar.order("Phone", "join_club", name="Bia")
    bar.sit(*TRIO).until_all_have_moved()
    afterwards = bar.clone().finish()
    for each in (bar, afterwards):
        each.order("Ana", "restore_member", member="Bia", to="Phone")
    assert "Phone" not in bar.table["members"]
    assert bar.finish().document["standings"]["Phone"]["games"] == 1
    assert history_of(bar, "Phone") == history_of(afterwards, "Phone") == ([bar.code], 1)
    [game] = bar.club.recent
    assert {bar.club.find_number(line.number).uid for line in game.lines} == {
        "Ana",
        "Phone",
        "Caio",
    }


@pytest.mark.parametrize("is_over", [False, True])
def test_two_who_have_sat_in_one_game_are_not_merged(bar, is_over):
    bar.sit(*TRIO)
    if is_over:
        bar.finish().order("Ana", "strike_game", table=bar.code)
    with refused("played_together"):
        bar.order("Ana", "restore_member", member="Bia", to="Caio")


@pytest.mark.parametrize("is_over", [False, True])
def test_a_game_in_which_they_took_over_their_own_seat_counts_once(bar, is_over):
    bar.open("Ana", "Bia", club=bar.link, seats=2, options={"lives": 4}).until_all_have_moved()
    bar.order("Phone", "join_club", name="Bia")
    bar.send("Bia", "leave")
    bar.send("Phone", "spectate", name="Bia")
    bar.send("Ana", "give_seat", seat=1, to="Phone")
    while bar.table["seats"][1]["uid"] != "Phone" or (is_over and not bar.table["result"]):
        bar.step()
    bar.order("Ana", "restore_member", member="Bia", to="Phone")
    game = bar.finish().send("Ana", "record"), ["Ana", "Phone"]
    assert bar.document["standings"] == recount([game])
    assert history_of(bar, "Phone") == ([bar.code], 1)
    [duel] = bar.order("Ana", "head_to_head", member="Ana")["rivals"]
    assert duel["above"] + duel["below"] == 1


def test_the_recovery_key_brings_the_role_and_the_record_back_once(bar):
    game = bar.play("Ana", "Bia")
    bar.order("Ana", "set_recovery_key", key=KEY)
    assert KEY not in str(bar.document)
    bar.order("Phone", "join_club", name="Ana")
    with refused("wrong_key"):
        bar.order("Bia", "claim_admin", key=bar.club.recovery_hash)
    bar.order("Phone", "claim_admin", key="acd efh jkm-npq rtw xy3\n")
    assert (bar.club.admin, bar.club.member("Phone").name) == ("Phone", "Ana")
    assert bar.document["standings"]["Phone"] == recount([game])["Ana"]
    with refused("wrong_key"):
        bar.order("Bia", "claim_admin", key=KEY)


def test_with_no_key_the_regulars_confirm_who_the_admin_is(bar):
    bar.order("Phone", "join_club", name="Ana")
    with refused("too_few_regulars"):
        bar.order("Phone", "claim_admin")
    bar.play(*TRIO)
    bar.order("Phone", "claim_admin")
    for _ in range(2):
        bar.order("Bia", "confirm_admin", member="Phone")
    assert bar.club.admin == "Ana"
    bar.order("Caio", "confirm_admin", member="Phone")
    assert (bar.club.admin, bar.club.members) == ("Phone", ["Phone", "Bia", "Caio"])


def test_one_hostile_member_cannot_confirm_a_claim_with_any_number_of_new_accounts(bar):
    bar.play(*TRIO)
    socks = [f"Sock {n}" for n in range(4)]
    for uid in socks:
        bar.order(uid, "join_club", name=uid)
    bar.play("Caio", *socks)
    bar.order(socks[0], "claim_admin")
    bar.order("Caio", "confirm_admin", member=socks[0])
    for uid in socks:
        with refused("not_a_regular"):
            bar.order(uid, "confirm_admin", member=socks[0])
    assert bar.club.admin == "Ana"


@pytest.mark.parametrize("ended_by", ["dismissal", "playing", "time"])
def test_a_claim_ends_when_the_admin_shows_up_or_after_a_day(bar, ended_by):
    bar.play(*TRIO)
    bar.order("Eve", "join_club", name="Ana")
    bar.order("Eve", "claim_admin")
    if ended_by == "dismissal":
        bar.order("Ana", "dismiss_claims")
    elif ended_by == "playing":
        bar.sit("Bia", "Ana")
    else:
        bar.wait(DAY)
    with refused("no_such_claim"):
        bar.order("Bia", "confirm_admin", member="Eve")


def test_the_role_can_be_taken_from_an_admin_who_has_vanished_and_they_can_take_it_back(bar):
    bar.order("Ana", "make_admin", member="Caio")
    bar.order("Caio", "leave_club")
    assert bar.club.admin == "Ana"
    bar.wait(29 * DAY)
    bar.order("Bia", "make_admin", member="Bia")
    for op, fields in (("remove_member", {}), ("restore_member", {"to": "Bia"})):
        with refused("protected"):
            bar.order("Bia", op, member="Ana", **fields)
    bar.order("Ana", "make_admin", member="Ana")
    with refused("not_admin"):
        bar.order("Bia", "make_admin", member="Bia")


def test_an_admin_who_only_comes_to_parties_has_not_vanished(bar):
    for _ in range(5):
        bar.wait(7 * DAY)
        bar.sit("Bia", "Ana", game="roti").step()
    with refused("not_admin"):
        bar.order("Bia", "make_admin", member="Bia")


def test_nor_has_one_who_made_the_club_from_an_old_table():
    bar = Regulars().open(*TRIO, seats=3, options={"lives": 1}).finish()
    bar.wait(29 * DAY)
    bar.found("Ana", "Bia", table=bar.code)
    with refused("not_admin"):
        bar.order("Bia", "make_admin", member="Bia")


def test_sitting_at_a_party_beside_the_admins_old_seat_makes_nobody_a_regular(bar):
    bar.open("Caio", "Ana", game="roti", club=bar.link, options={"length": 3})
    for uid in ("Caio", "Ana"):
        bar.send(uid, "ready")
    bar.finish()
    for uid in ("Sock", "Sock 2", "Sock 3"):
        bar.order(uid, "join_club", name=uid)
        bar.send(uid, "join", name=uid)
    bar.send("Caio", "move", move={"type": "draw"})
    bar.finish()
    with refused("too_few_regulars"):
        bar.order("Sock", "claim_admin")


def test_an_admin_whom_the_regulars_wrongly_replaced_takes_the_club_and_the_record_back(bar):
    game = bar.play(*TRIO)
    bar.order("Eve", "join_club", name="Ana")
    bar.order("Eve", "claim_admin")
    for uid in ("Bia", "Caio"):
        bar.order(uid, "confirm_admin", member="Eve")
    bar.order("Eve", "replace_link")
    bar.order("Ana", "join_club", name="Ana")
    bar.order("Ana", "make_admin", member="Ana")
    bar.order("Ana", "restore_member", member="Eve", to="Ana")
    assert (bar.club.members, bar.document["standings"]) == (list(TRIO), recount([game]))


@pytest.mark.parametrize("op", ["chat", "move"])
def test_a_claim_ends_when_the_admin_speaks_or_moves_in_a_game(bar, op):
    bar.play(*TRIO)
    bar.sit(*TRIO)
    while bar.on_turn != "Ana":
        bar.step()
    bar.order("Eve", "join_club", name="Ana")
    bar.order("Eve", "claim_admin")
    bar.send("Ana", op, **{"text": "No"} if op == "chat" else {"move": bar.sound_move()})
    with refused("no_such_claim"):
        bar.order("Bia", "confirm_admin", member="Eve")


def test_a_lost_browsers_idle_seat_does_not_stop_a_restore(bar):
    bar.order("Phone", "join_club", name="Bia")
    bar.sit("Ana", "Bia", "Phone").send("Bia", "leave")
    bar.order("Ana", "restore_member", member="Bia", to="Phone")
    assert bar.finish().document["standings"]["Phone"]["games"] == 1


def test_deleting_the_account_takes_what_was_typed_in_its_earlier_browsers(bar):
    bar.order("one", "join_club", name="Zuleica")
    bar.open("Ana", club=bar.link, seats=2).send("one", "join", name="Zuleica")
    bar.send("one", "chat", text="My own words")
    bar.send("Ana", "call_off")
    for old, new in (("one", "two"), ("two", "three")):
        bar.order(new, "join_club", name="Zuleica")
        bar.order("Ana", "restore_member", member=old, to=new)
    assert bar.ask("three", "delete_account")["done"]
    assert not paths_with(bar.store, "Zuleica", "My own words")
