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
from tests.support.clubs import Regulars, recount
from tests.support.games import NAMES
from tests.support.tables import context_at, refused

TRIO = ("Ana", "Bia", "Caio")
PERIODS = ("tonight", "season", "ever")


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
    sweep(context_at(bar.store, bar.now + timedelta(days=15)))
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


def test_a_finished_table_becomes_a_club_to_which_its_players_are_invited():
    bar = Regulars().open(*TRIO, seats=3, options={"lives": 1})
    with refused("not_finished"):
        bar.found("Bia", table=bar.code)
    game = bar.finish().send("Ana", "record"), list(TRIO)
    rematch = bar.send("Ana", "rematch")["table"]
    bar.found("Bia", table=bar.code)
    assert (bar.club.members, bar.table["club_invited"]) == (["Bia"], ["Ana", "Caio"])
    assert list(bar.document["standings"]) == ["Bia"] and "'name': 'Ana'" not in str(bar.document)
    assert bar.club.table is None, "the rematch is Ana's, who has not agreed"
    bar.ask("Ana", "join_club", club=bar.send("Ana", "club_of")["link"], name="Ana")
    assert bar.link == bar.found("Caio", table=bar.code).link and "Caio" not in bar.club.members
    bar.order("Caio", "join_club", name="Caio")
    assert (sorted(bar.club.members), bar.table["club_invited"]) == (list(TRIO), [])
    assert (bar.document["standings"], bar.club.admin) == (recount([game]), "Bia")
    assert (bar.club.rules["fodinha"]["lives"], bar.club.table) == (1, rematch)
    assert bar.ask("Ana", "history")["totals"]["fodinha"]["games"] == 1


def test_founding_a_club_gives_no_power_over_someone_elses_table_or_rematch():
    bar = Regulars().open("Ana", "Eve", game="roti", seats=2, options={"length": 2}).finish()
    bar.found("Eve", table=bar.code).order("Eve", "replace_link")
    with refused("not_host"):
        bar.send("Eve", "remove", name="Ana", ban=True)
    bar.code = bar.send("Eve", "rematch")["table"]
    assert (bar.table["owner"], bar.table["host"], bar.table["club_title"]) == ("Ana", "Ana", None)


def test_a_rematch_and_an_open_lobby_have_todays_rules_and_title(bar):
    bar.open("Bia", "Caio", club=bar.link, seats=2, title="Thursday", options={"lives": 1}).finish()
    rules = {"fodinha": {"lives": 2}, "onze": {"claim_seconds": 0}}
    bar.order("Ana", "configure_club", title="Friday", rules=rules)
    bar.code = bar.send("Caio", "rematch")["table"]
    assert (bar.table["title"], bar.table["options"]["lives"]) == ("Friday", 2)
    bar.send("Caio", "ready")
    bar.order("Ana", "configure_club", title="Sunday", rules={"fodinha": {"lives": 3}})
    assert (bar.table["club_title"], bar.table["options"]["lives"]) == ("Sunday", 3)
    assert not bar.seat("Caio")["ready"]
    bar.send("Bia", "configure", game="onze")
    assert bar.table["options"]["claim_seconds"] == 0


def test_a_removed_member_is_out_of_the_clubs_lobby_and_its_rematch(bar):
    finished = bar.sit("Caio", "Bia").finish().code
    lobby = bar.open("Caio", "Bia", club=bar.link).code
    bar.order("Ana", "remove_member", member="Caio")
    bar.order("Ana", "replace_link")
    assert (bar.names, bar.table["host"], bar.table["owner"]) == (["Bia"], "Bia", "Ana")
    for op in ("join", "spectate"):
        with refused("removed_from_club"):
            bar.send("Caio", op, name="Caio")
    bar.code = bar.send("Caio", "rematch", table=finished)["table"]
    assert (bar.names, bar.table["club_title"], bar.club.table) == (["Caio"], None, lobby)
    bar.code = bar.send("Bia", "rematch", table=finished)["table"]
    assert (bar.names, bar.table["club_title"]) == (["Bia"], "Thursday")


@pytest.mark.parametrize("when", ["at once", "beside an open table", "days later"])
def test_a_visitor_opens_the_clubs_rematch_only_to_carry_its_evening_on(bar, when):
    finished = bar.sit("Caio", "Bia").finish().code
    bar.order("Caio", "leave_club")
    lobby = bar.open("Ana", club=bar.link).code if when == "beside an open table" else None
    bar.wait(3 * 24 * 3600 * (when == "days later"))
    bar.code = bar.send("Caio", "rematch", table=finished)["table"]
    if when == "at once":
        assert (bar.club.table, bar.table["host"], bar.table["owner"]) == (bar.code, "Bia", "Ana")
    else:
        assert (bar.club.table, bar.table["club_title"], bar.names) == (lobby, None, ["Caio"])


def test_a_member_finds_the_club_by_any_link_and_a_resend_gets_its_first_answer(bar):
    second = bar.order("Ana", "replace_link")["link"]
    first_answer = bar.order("Ana", "replace_link", club=second, id="once")
    bar.order("Ana", "replace_link")
    assert bar.order("Ana", "replace_link", club=second, id="once") == first_answer
    assert bar.order("Bia", "peek_club", club=second)["title"] == "Thursday"


def test_a_crowd_passing_through_does_not_push_out_a_record(bar):
    game = bar.play(*TRIO)
    bar.order("Bia", "leave_club")
    for number in range(PEOPLE_KEPT + 5):
        bar.wait(1)
        bar.order(f"{number}", "join_club", name="Eve")
        bar.order(f"{number}", "leave_club")
    bar.order("Bia", "join_club", name="Bia")
    assert bar.document["standings"] == recount([game])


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


def test_a_late_copy_of_a_join_does_not_undo_leaving(bar):
    bar.order("Eva", "join_club", id="join", name="Eva")
    bar.order("Eva", "leave_club")
    bar.order("Eva", "join_club", id="join", name="Eva")
    assert bar.club.members == list(TRIO)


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
    assert len(bar.club.people) == PEOPLE_KEPT
    [document, *_] = club_writes(Versioned(bar.club), at_its_fullest(bar))
    pairs = {f"{one}>{other}": 9999 for one in range(900, 980) for other in range(900, 980)}
    duels = HeadToHead(counts=dict.fromkeys(PERIODS, pairs))
    assert max(firestore_size(document.data), len(duels.model_dump_json())) < 2**20 / 2


def at_its_fullest(bar):
    """Everyone has played every game that has a result, in every period."""
    eight = Regulars().found(*NAMES)
    eight.play(*NAMES, game="mentiroso")
    [game] = eight.club.recent
    numbers = [each.number for each in bar.club.people]
    keys, games = list(map(str, numbers)), [it for it in GAMES if get_game(it).scoring]
    tally = Tally(games=9999, statistics=game.lines[0].tally.statistics)
    bars = (LatestGame(finished_at=bar.now, season=1, place=1, points=7, won=True),) * 5
    champion = Champion(season=1, closed_at=bar.now, numbers=numbers[:8], points=1)
    return bar.club.replace(
        boards=dict.fromkeys(PERIODS, dict.fromkeys(games, dict.fromkeys(keys, tally))),
        latest=dict.fromkeys(games, dict.fromkeys(keys, bars)),
        nights=(Night(date=game.night, game=game.game, points=dict.fromkeys(keys, 1)),)
        * NIGHTS_KEPT,
        recent=(game,) * RECENT_GAMES,
        champions=(champion,) * CHAMPIONS_KEPT,
        answers=(Receipt(digest="0" * 16, link=bar.link),) * 64,
    )


def firestore_size(value):
    """By the rules that Firestore documents."""
    if isinstance(value, dict):
        return sum(firestore_size(key) + firestore_size(each) for key, each in value.items())
    if isinstance(value, list | tuple):
        return sum(map(firestore_size, value))
    return len(value.encode()) + 1 if isinstance(value, str) else 8
