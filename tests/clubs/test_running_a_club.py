from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from pydantic_core import to_json

from boteco.clubs.club import Tally
from boteco.clubs.membership import MAX_CLUBS, MAX_MEMBERS, PEOPLE_KEPT
from boteco.sweep import sweep
from tests.support.clubs import Regulars, recount
from tests.support.tables import refused

TRIO = ("Ana", "Bia", "Caio")


@pytest.fixture
def bar():
    return Regulars().found(*TRIO)


def test_those_who_open_the_table_at_once_meet_at_it(bar):
    def open_it(name):
        return bar.order(name, "create", id="open", game="mentiroso", name=name)["table"]

    with ThreadPoolExecutor(3) as threads:
        [bar.code] = set(threads.map(open_it, TRIO * 2))
    assert sorted(bar.names) == list(TRIO) and bar.document["table"] == bar.code
    assert bar.table["fixed_seats"] is None


def test_a_table_that_has_started_or_was_abandoned_is_not_waited_for(bar):
    playing = bar.sit("Ana", "Bia").code
    assert bar.open("Caio", club=bar.link).code != playing
    sweep(bar.store, bar.now + timedelta(days=15))
    assert bar.document["table"] is None


def test_house_rules_are_kept_for_each_game_and_never_a_deck(bar):
    deck = {"cards": [{"type": "action", "content": "A secret"}]}
    rules = {"fodinha": {"lives": 2}, "onze": {"claim_seconds": 0}, "roti": {"deck": deck}}
    bar.order("Ana", "configure_club", rules=rules, title=" Friday ")
    assert bar.open("Bia", club=bar.link).table["options"]["lives"] == 2
    bar.send("Bia", "configure", game="onze")
    assert bar.table["options"]["claim_seconds"] == 0
    assert bar.document["title"] == "Friday" and "A secret" not in str(bar.document)
    for code, fields in (
        ("bad_options", {"rules": {"onze": {"x": 1}}}),
        ("title_empty", {"title": " "}),
    ):
        with refused(code):
            bar.order("Ana", "configure_club", **fields)


def test_a_finished_table_becomes_one_club_with_its_rules_and_its_result():
    bar = Regulars().open(*TRIO, seats=3, options={"lives": 1})
    with refused("not_finished"):
        bar.found("Bia", table=bar.code)
    game = bar.finish().send("Ana", "record"), list(TRIO)
    rematch = bar.send("Ana", "rematch")["table"]
    assert bar.found("Bia", table=bar.code).link == bar.found("Caio", table=bar.code).link
    assert sorted(bar.club.members) == list(TRIO) and bar.club.admin == "Bia"
    assert bar.document["standings"] == recount([game])
    assert (bar.club.rules["fodinha"]["lives"], bar.club.table) == (1, rematch)
    assert bar.ask("Ana", "history")["totals"]["fodinha"]["games"] == 1


@pytest.mark.parametrize(
    ("op", "fields"),
    [
        ("configure_club", {"title": "Mine"}),
        ("remove_member", {"member": "Caio"}),
        ("make_admin", {"member": "Bia"}),
        ("restore_member", {"member": "Caio", "to": "Bia"}),
        ("replace_link", {}),
        ("strike_game", {"table": "AAAAAAAAA"}),
        ("close_season", {}),
    ],
)
def test_it_is_for_the_admin_to(bar, op, fields):
    for uid, code in (("Bia", "not_admin"), ("Eva", "not_in_club")):
        with refused(code):
            bar.order(uid, op, **fields)


def test_someone_removed_stays_out_and_a_replaced_link_lets_nobody_in(bar):
    bar.order("Ana", "remove_member", member="Caio")
    with refused("removed_from_club"):
        bar.order("Caio", "join_club", name="Caio")
    with refused("not_in_club"):
        bar.order("Caio", "club_games")
    second, third = (bar.order("Ana", "replace_link")["link"] for _ in range(2))
    for link in (bar.link, second):
        with refused("club_not_found"):
            bar.order("Eva", "join_club", club=link, name="Eva")
        with refused("club_not_found"):
            bar.order("Eva", "peek_club", club=link)
    assert bar.order("Eva", "peek_club", club=third) == {
        "title": "Thursday",
        "names": ["Ana", "Bia"],
    }
    bar.order("Eva", "join_club", club=third.lower(), name="bia")
    assert [each.name for each in bar.club.present] == ["Ana", "Bia", "bia 2"]
    assert bar.order("Bia", "club_games")["games"] == []


def test_the_role_passes_on_and_can_be_taken_from_an_admin_who_has_vanished(bar):
    bar.order("Ana", "make_admin", member="Caio")
    bar.order("Caio", "leave_club")
    assert bar.club.admin == "Ana"
    bar.wait(29 * 24 * 3600)
    bar.order("Bia", "make_admin", member="Bia")
    with refused("not_admin"):
        bar.order("Ana", "make_admin", member="Ana")


def test_a_late_copy_of_a_join_does_not_undo_leaving(bar):
    bar.order("Eva", "join_club", id="join", name="Eva")
    bar.order("Eva", "leave_club")
    bar.order("Eva", "join_club", id="join", name="Eva")
    assert bar.club.members == list(TRIO)


def test_someone_on_a_new_browser_is_given_their_record_back(bar):
    games = [bar.play(*TRIO) for _ in range(2)]
    bar.order("Phone", "join_club", name="Bia")
    record, _ = bar.play("Ana", "Phone", "Caio")
    bar.order("Ana", "restore_member", member="Bia", to="Phone")
    expected = recount([*games, (record, list(TRIO))])
    expected["Phone"] = expected.pop("Bia")
    assert bar.document["standings"] == expected
    assert [(it.uid, it.name) for it in bar.club.present][1] == ("Phone", "Bia")
    bar.order("Ana", "strike_game", table=bar.code)
    assert bar.document["standings"]["Phone"] == recount(games)["Bia"]


def test_the_limits_refuse_and_a_club_at_its_fullest_fits_a_document(bar):
    for n in range(PEOPLE_KEPT + 5):
        bar.order(f"{n}", "join_club", name=f"{n:ã>32}")
        if n < PEOPLE_KEPT + 8 - MAX_MEMBERS:
            bar.order(f"{n}", "leave_club")
    with refused("club_full"):
        bar.order("Eva", "join_club", name="Eva")
    for _ in range(MAX_CLUBS):
        bar.ask("Eva", "create_club", title="Another", name="Eva")
    with refused("too_many_clubs"):
        bar.ask("Eva", "create_club", title="Another", name="Eva")
    numbers = [str(each.number) for each in bar.club.people]
    tally = Tally(games=9999, beat=dict.fromkeys(numbers, 9999))
    board = {game: dict.fromkeys(numbers, tally) for game in ("fodinha", "mentiroso", "onze")}
    fullest = bar.club.but(boards=dict.fromkeys(("tonight", "season", "ever"), board))
    # Firestore counts a key, a byte and eight for each number.
    assert len(numbers) == PEOPLE_KEPT and 1.2 * len(to_json(fullest)) < 2**20 - 200_000
