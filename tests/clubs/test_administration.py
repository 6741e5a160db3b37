from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from boteco.clubs.head_to_head import HeadToHead
from boteco.clubs.membership import MAX_MEMBERS, PEOPLE_KEPT
from boteco.clubs.model import Champion, LatestGame, Night, Receipt, Tally
from boteco.clubs.repository import MAX_CLUBS, club_writes
from boteco.clubs.results import CHAMPIONS_KEPT, NIGHTS_KEPT, RECENT_GAMES
from boteco.games.registry import GAMES, get_game
from boteco.jobs import sweep
from boteco.storage.documents import Versioned
from tests.support.clubs import ClubFixture, recount
from tests.support.games import NAMES
from tests.support.tables import context_at, refused

TRIO = ("Ana", "Bia", "Caio")
PERIODS = ("tonight", "season", "ever")


@pytest.fixture
def fixture():
    return ClubFixture().create_club(*TRIO)


def test_those_who_open_the_table_at_once_meet_at_it(fixture):
    def open_it(name):
        return fixture.send_to_club(name, "create", id="open", game="mentiroso", name=name)["table"]

    with ThreadPoolExecutor(3) as threads:
        [fixture.code] = set(threads.map(open_it, TRIO * 2))
    assert sorted(fixture.names) == list(TRIO) and fixture.document["table"] == fixture.code
    assert fixture.table["fixed_seats"] is None


def test_a_table_that_has_started_or_was_abandoned_is_not_waited_for(fixture):
    playing = fixture.sit("Ana", "Bia").code
    assert fixture.open("Caio", club=fixture.link).code != playing
    sweep(context_at(fixture.store, fixture.now + timedelta(days=15)))
    assert fixture.document["table"] is None


def test_house_rules_are_kept_for_each_game_and_never_a_deck(fixture):
    deck = {"cards": [{"type": "action", "content": "A secret"}]}
    rules = {"fodinha": {"lives": 2}, "onze": {"claim_seconds": 0}, "roti": {"deck": deck}}
    fixture.send_to_club("Ana", "configure_club", rules=rules, title=" Friday ")
    assert fixture.open("Bia", club=fixture.link).table["options"]["lives"] == 2
    fixture.send("Bia", "configure", game="onze")
    assert fixture.table["options"]["claim_seconds"] == 0
    assert fixture.document["title"] == "Friday" and "A secret" not in str(fixture.document)
    for code, fields in (
        ("bad_options", {"rules": {"onze": {"x": 1}}}),
        ("title_empty", {"title": " "}),
    ):
        with refused(code):
            fixture.send_to_club("Ana", "configure_club", **fields)


def test_a_finished_table_becomes_a_club_to_which_its_players_are_invited():
    fixture = ClubFixture().open(*TRIO, seats=3, options={"lives": 1})
    with refused("not_finished"):
        fixture.create_club("Bia", table=fixture.code)
    game = fixture.finish().send("Ana", "record"), list(TRIO)
    rematch = fixture.send("Ana", "rematch")["table"]
    fixture.create_club("Bia", table=fixture.code)
    assert (fixture.club.members, fixture.table["club_invited"]) == (["Bia"], ["Ana", "Caio"])
    assert list(fixture.document["standings"]) == ["Bia"] and "'name': 'Ana'" not in str(
        fixture.document
    )
    assert fixture.club.table is None, "the rematch is Ana's, who has not agreed"
    fixture.ask("Ana", "join_club", club=fixture.send("Ana", "club_of")["link"], name="Ana")
    assert (
        fixture.link == fixture.create_club("Caio", table=fixture.code).link
        and "Caio" not in fixture.club.members
    )
    fixture.send_to_club("Caio", "join_club", name="Caio")
    assert (sorted(fixture.club.members), fixture.table["club_invited"]) == (list(TRIO), [])
    assert (fixture.document["standings"], fixture.club.admin) == (recount([game]), "Bia")
    assert (fixture.club.rules["fodinha"]["lives"], fixture.club.table) == (1, rematch)
    assert fixture.ask("Ana", "history")["totals"]["fodinha"]["games"] == 1


def test_founding_a_club_gives_no_power_over_someone_elses_table_or_rematch():
    fixture = ClubFixture().open("Ana", "Eve", game="roti", seats=2, options={"length": 2}).finish()
    fixture.create_club("Eve", table=fixture.code).send_to_club("Eve", "replace_link")
    with refused("not_host"):
        fixture.send("Eve", "remove", name="Ana", ban=True)
    fixture.code = fixture.send("Eve", "rematch")["table"]
    assert (fixture.table["owner"], fixture.table["host"], fixture.table["club_title"]) == (
        "Ana",
        "Ana",
        None,
    )


def test_a_rematch_and_an_open_lobby_have_todays_rules_and_title(fixture):
    fixture.open(
        "Bia", "Caio", club=fixture.link, seats=2, title="Thursday", options={"lives": 1}
    ).finish()
    rules = {"fodinha": {"lives": 2}, "onze": {"claim_seconds": 0}}
    fixture.send_to_club("Ana", "configure_club", title="Friday", rules=rules)
    fixture.code = fixture.send("Caio", "rematch")["table"]
    assert (fixture.table["title"], fixture.table["options"]["lives"]) == ("Friday", 2)
    fixture.send("Caio", "ready")
    fixture.send_to_club("Ana", "configure_club", title="Sunday", rules={"fodinha": {"lives": 3}})
    assert (fixture.table["club_title"], fixture.table["options"]["lives"]) == ("Sunday", 3)
    assert not fixture.seat("Caio")["ready"]
    fixture.send("Bia", "configure", game="onze")
    assert fixture.table["options"]["claim_seconds"] == 0


def test_a_removed_member_is_out_of_the_clubs_lobby_and_its_rematch(fixture):
    finished = fixture.sit("Caio", "Bia").finish().code
    lobby = fixture.open("Caio", "Bia", club=fixture.link).code
    fixture.send_to_club("Ana", "remove_member", member="Caio")
    fixture.send_to_club("Ana", "replace_link")
    assert (fixture.names, fixture.table["host"], fixture.table["owner"]) == (["Bia"], "Bia", "Ana")
    for op in ("join", "spectate"):
        with refused("removed_from_club"):
            fixture.send("Caio", op, name="Caio")
    fixture.code = fixture.send("Caio", "rematch", table=finished)["table"]
    assert (fixture.names, fixture.table["club_title"], fixture.club.table) == (
        ["Caio"],
        None,
        lobby,
    )
    fixture.code = fixture.send("Bia", "rematch", table=finished)["table"]
    assert (fixture.names, fixture.table["club_title"]) == (["Bia"], "Thursday")


@pytest.mark.parametrize("when", ["at once", "beside an open table", "days later"])
def test_a_visitor_opens_the_clubs_rematch_only_to_carry_its_evening_on(fixture, when):
    finished = fixture.sit("Caio", "Bia").finish().code
    fixture.send_to_club("Caio", "leave_club")
    lobby = fixture.open("Ana", club=fixture.link).code if when == "beside an open table" else None
    fixture.wait(3 * 24 * 3600 * (when == "days later"))
    fixture.code = fixture.send("Caio", "rematch", table=finished)["table"]
    if when == "at once":
        assert (fixture.club.table, fixture.table["host"], fixture.table["owner"]) == (
            fixture.code,
            "Bia",
            "Ana",
        )
    else:
        assert (fixture.club.table, fixture.table["club_title"], fixture.names) == (
            lobby,
            None,
            ["Caio"],
        )


def test_a_member_finds_the_club_by_any_link_and_a_resend_gets_its_first_answer(fixture):
    second = fixture.send_to_club("Ana", "replace_link")["link"]
    first_answer = fixture.send_to_club("Ana", "replace_link", club=second, id="once")
    fixture.send_to_club("Ana", "replace_link")
    assert fixture.send_to_club("Ana", "replace_link", club=second, id="once") == first_answer
    assert fixture.send_to_club("Bia", "peek_club", club=second)["title"] == "Thursday"


def test_a_crowd_passing_through_does_not_push_out_a_record(fixture):
    game = fixture.play(*TRIO)
    fixture.send_to_club("Bia", "leave_club")
    for number in range(PEOPLE_KEPT + 5):
        fixture.wait(1)
        fixture.send_to_club(f"{number}", "join_club", name="Eve")
        fixture.send_to_club(f"{number}", "leave_club")
    fixture.send_to_club("Bia", "join_club", name="Bia")
    assert fixture.document["standings"] == recount([game])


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
        ("set_recovery_key", {"key": "A" * 18}),
        ("dismiss_claims", {}),
    ],
)
def test_only_the_admin_may_send(fixture, op, fields):
    for uid, code in (("Bia", "not_admin"), ("Eva", "not_in_club")):
        with refused(code):
            fixture.send_to_club(uid, op, **fields)


def test_someone_removed_stays_out_and_a_replaced_link_lets_nobody_in(fixture):
    fixture.send_to_club("Ana", "remove_member", member="Caio")
    with refused("removed_from_club"):
        fixture.send_to_club("Caio", "join_club", name="Caio")
    with refused("not_in_club"):
        fixture.send_to_club("Caio", "club_games")
    second, third = (fixture.send_to_club("Ana", "replace_link")["link"] for _ in range(2))
    for link in (fixture.link, second):
        with refused("club_not_found"):
            fixture.send_to_club("Eva", "join_club", club=link, name="Eva")
        with refused("club_not_found"):
            fixture.send_to_club("Eva", "peek_club", club=link)
    assert fixture.send_to_club("Eva", "peek_club", club=third) == {
        "title": "Thursday",
        "names": ["Ana", "Bia"],
    }
    fixture.send_to_club("Eva", "join_club", club=third.lower(), name="bia")
    assert [each.name for each in fixture.club.present] == ["Ana", "Bia", "bia 2"]
    assert fixture.send_to_club("Bia", "club_games")["games"] == []


def test_a_late_copy_of_a_join_does_not_undo_leaving(fixture):
    fixture.send_to_club("Eva", "join_club", id="join", name="Eva")
    fixture.send_to_club("Eva", "leave_club")
    fixture.send_to_club("Eva", "join_club", id="join", name="Eva")
    assert fixture.club.members == list(TRIO)


def test_the_limits_refuse_and_a_club_at_its_fullest_fits_a_document(fixture):
    for n in range(PEOPLE_KEPT + 5):
        fixture.send_to_club(f"{n}", "join_club", name=f"{n:ã>32}")
        if n < PEOPLE_KEPT + 8 - MAX_MEMBERS:
            fixture.send_to_club(f"{n}", "leave_club")
    with refused("club_full"):
        fixture.send_to_club("Eva", "join_club", name="Eva")
    for _ in range(MAX_CLUBS):
        fixture.ask("Eva", "create_club", title="Another", name="Eva")
    with refused("too_many_clubs"):
        fixture.ask("Eva", "create_club", title="Another", name="Eva")
    assert len(fixture.club.people) == PEOPLE_KEPT
    [document, *_] = club_writes(Versioned(fixture.club), fullest_club(fixture))
    pairs = {f"{one}>{other}": 9999 for one in range(900, 980) for other in range(900, 980)}
    rivals = HeadToHead(counts=dict.fromkeys(PERIODS, pairs))
    assert max(firestore_size(document.data), len(rivals.model_dump_json())) < 2**20 / 2


def fullest_club(fixture):
    """Everyone has played every game that has a result, in every period."""
    eight = ClubFixture().create_club(*NAMES)
    eight.play(*NAMES, game="mentiroso")
    [game] = eight.club.recent
    numbers = [each.number for each in fixture.club.people]
    keys, games = list(map(str, numbers)), [it for it in GAMES if get_game(it).scoring]
    tally = Tally(games=9999, statistics=game.lines[0].tally.statistics)
    bars = (LatestGame(finished_at=fixture.now, season=1, place=1, points=7, won=True),) * 5
    champion = Champion(season=1, closed_at=fixture.now, numbers=numbers[:8], points=1)
    return fixture.club.replace(
        boards=dict.fromkeys(PERIODS, dict.fromkeys(games, dict.fromkeys(keys, tally))),
        latest=dict.fromkeys(games, dict.fromkeys(keys, bars)),
        nights=(Night(date=game.night, game=game.game, points=dict.fromkeys(keys, 1)),)
        * NIGHTS_KEPT,
        recent=(game,) * RECENT_GAMES,
        champions=(champion,) * CHAMPIONS_KEPT,
        answers=(Receipt(digest="0" * 16, link=fixture.link),) * 64,
    )


def firestore_size(value):
    """Returns a value's size, by the rules in Firestore's documentation."""
    if isinstance(value, dict):
        return sum(firestore_size(key) + firestore_size(each) for key, each in value.items())
    if isinstance(value, list | tuple):
        return sum(map(firestore_size, value))
    return len(value.encode()) + 1 if isinstance(value, str) else 8


def test_a_member_changes_their_own_name_and_keeps_their_record(fixture):
    fixture.play("Ana", "Bia")
    before, standings = fixture.club.member("Bia"), fixture.club.standings
    for typed, shown in ((" Beatriz ", "Beatriz"), ("beatriz", "beatriz"), ("ANA", "ANA 2")):
        fixture.send_to_club("Bia", "set_member_profile", name=typed)
        assert fixture.club.member("Bia").name == shown
    assert fixture.club.member("Bia").color == before.color and fixture.club.standings == standings
    for uid, name, code in (("Bia", " ", "name_empty"), ("Zé", "Zé", "not_in_club")):
        with refused(code):
            fixture.send_to_club(uid, "set_member_profile", name=name)
