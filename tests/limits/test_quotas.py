"""What one person, and the whole site, may open in a day."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from boteco.core.errors import Exhausted
from boteco.core.retention import ABANDONED_AFTER
from boteco.core.settings import Settings, read_settings
from boteco.jobs import sweep
from boteco.site import budget, quotas
from boteco.tables.repository import MAX_OPEN_TABLES
from tests.support.clubs import ClubFixture
from tests.support.processes import ROOT
from tests.support.stores import empty_firestore, everything, paths_with
from tests.support.tables import context_at, refused

DAY = 24 * 3600
LARGE_DECK = {"deck": {"cards": [{"content": f"{n} " + "a" * 980} for n in range(250)]}}


def site(store=None, **settings):
    return ClubFixture(store=store, settings=Settings(**settings))


def reads_to_refuse(fixture, code, uid):
    before, loads = everything(fixture.store), fixture.store.loads
    with refused(code):
        fixture.open(uid)
    assert everything(fixture.store) == before
    return fixture.store.loads - loads


def test_the_settings_file_has_the_default_limits():
    shipped = read_settings(ROOT / "functions/settings.toml")
    daily = {name for name in Settings.model_fields if name.startswith("daily_")}
    assert daily <= shipped.model_fields_set
    assert shipped.model_dump(include=daily) == Settings().model_dump(include=daily)


def test_a_persons_tables_for_a_day_include_those_left_and_rematches():
    fixture = site(daily_tables_per_person=3)
    first = fixture.ask("Ana", "create", id="first", game="onze", name="Ana")
    fixture.open("Ana").send("Ana", "leave")
    fixture.open("Ana", "Bia", seats=2).send("Ana", "call_off")
    fixture.service = replace(fixture.service)
    with refused("quota_spent"):
        fixture.send("Ana", "rematch")
    assert reads_to_refuse(fixture, "quota_spent", "Ana") <= 5
    assert fixture.ask("Ana", "create", id="first", game="onze", name="Ana") == first
    assert fixture.send("Bia", "rematch") == fixture.send("Ana", "rematch")
    fixture.wait(DAY)
    assert fixture.open("Ana").table["status"] == "lobby"


def test_a_persons_clubs_for_a_day_include_those_left():
    fixture = site(daily_clubs_per_person=2)
    for _ in range(2):
        fixture.create_club("Ana").send_to_club("Ana", "leave_club")
    with refused("quota_spent"):
        fixture.create_club("Ana")
    assert fixture.create_club("Bia", "Ana").document["members"] == ["Bia", "Ana"]


def test_changes_to_clubs_and_accounts_have_a_quota_but_leaving_has_none(monkeypatch):
    monkeypatch.setattr(quotas, "DAILY_CHANGES_PER_PERSON", 2)
    fixture = site().create_club("Ana", "Bia", "Caio")
    for _ in range(2):
        fixture.send_to_club("Ana", "replace_link")
    with refused("quota_spent"):
        fixture.send_to_club("Ana", "configure_club", title="Friday")
    with refused("quota_spent"):
        endpoint = "https://fcm.googleapis.com/fcm/send/a"
        fixture.ask("Ana", "subscribe", endpoint=endpoint, p256dh="A" * 87, auth="A" * 22)
    fixture.send_to_club("Ana", "remove_member", member="Bia")
    fixture.send_to_club("Ana", "leave_club")
    assert fixture.document["members"] == ["Caio"]


@pytest.mark.parametrize("how", ["create", "set_options", "rematch"])
def test_a_large_deck_counts_as_several_tables(how):
    fixture = site(daily_tables_per_person=11)

    def party():
        fixture.open(
            "Ana", game="roti", seats=2, options={} if how == "set_options" else LARGE_DECK
        )
        if how == "set_options":
            fixture.send("Ana", "set_options", options=LARGE_DECK)
        fixture.send("Ana", "add_guest", name="Zé")
        fixture.send("Ana", "call_off")

    party()
    fixture.send("Ana", "rematch") if how == "rematch" else party()
    with refused("quota_spent"):
        party()


def test_a_game_called_off_before_its_first_move_is_not_kept():
    fixture = site().open("Ana", "Bia", seats=2)
    fixture.step()
    fixture.send("Ana", "call_off")
    played = fixture.code
    fixture.open("Ana", "Bia", game="roti", seats=2, options=LARGE_DECK).send("Ana", "call_off")
    assert sweep(context_at(fixture.store, fixture.now + ABANDONED_AFTER)) == 0
    assert sweep(context_at(fixture.store, fixture.now + ABANDONED_AFTER + timedelta(1))) == 1
    assert paths_with(fixture.store, fixture.code) == []
    assert [it["table"] for it in fixture.ask("Ana", "history")["games"]] == [played]


def test_rematches_count_as_open_tables_and_one_too_many_costs_few_reads():
    fixture = site(daily_tables_per_person=200)
    fixture.open("Ana", "Bia", seats=2).send("Ana", "call_off")
    finished = fixture.code
    for _ in range(MAX_OPEN_TABLES):
        fixture.open("Ana", "Bia", seats=2).send("Ana", "call_off")
        lobby = fixture.send("Ana", "rematch")
        fixture.wait(1)
    with refused("too_many_tables"):
        fixture.send("Ana", "rematch", table=finished)
    assert reads_to_refuse(fixture, "too_many_tables", "Ana") <= 7
    fixture.send("Ana", "leave", **lobby)
    assert fixture.send("Ana", "rematch", table=finished) != lobby


def test_once_the_budget_is_spent_only_new_tables_and_clubs_are_refused():
    fixture = site(daily_budget=11).create_club("Ana", "Bia")
    for number in range(9):
        fixture.service = replace(fixture.service)
        fixture.open(f"Guest {number}")
    fixture.open("Ana", club=fixture.link, options={"lives": 1})
    assert reads_to_refuse(fixture, "site_full", "Eva") <= 13
    assert reads_to_refuse(fixture, "site_full", "Ivo") <= 5
    with refused("site_full"):
        fixture.ask("Eva", "create_club", title="Friday", name="Eva")
    fixture.send_to_club("Caio", "join_club", name="Caio")
    joined = fixture.send("Bia", "create", game="fodinha", name="Bia", club=fixture.link)
    assert joined == {"table": fixture.code}
    for uid in ("Ana", "Bia"):
        fixture.send(uid, "ready")
    assert fixture.finish().table["result"]
    with refused("site_full"):
        fixture.send("Ana", "rematch")
    fixture.wait(DAY)
    assert fixture.send("Ana", "rematch") != joined


def test_the_sites_changes_to_clubs_have_a_budget_too(monkeypatch):
    monkeypatch.setattr(budget, "_LEAST_CHANGES", 0)
    fixture = site(daily_budget=1).create_club("Ana", "Bia", "Caio", "Duda", "Eva", "Gil")
    with refused("site_full"):
        fixture.send_to_club("Ivo", "join_club", name="Ivo")


def test_eight_tables_a_second_write_no_counter_twice_in_a_second():
    fixture = site()
    for _ in range(3):
        fixture.store.commits = []
        for number in range(8):
            fixture.service = replace(fixture.service)
            fixture.open(f"Guest {number}")
        written = Counter(write.path for commit in fixture.store.commits for write in commit)
        assert [count for path, count in written.items() if path.startswith("budget/")] == [1] * 8
        fixture.wait(1)


@pytest.mark.parametrize("store", ["sqlite", pytest.param("firestore", marks=pytest.mark.slow)])
def test_instances_that_race_spend_exactly_the_budget_and_the_quota(store, request):
    if store == "firestore":
        request.getfixturevalue("emulators")
    fixture = site(
        empty_firestore() if store == "firestore" else None,
        daily_budget=12,
        daily_tables_per_person=3,
    )

    def create(number, uid):
        command = {"op": "create", "id": f"{number}", "game": "onze", "name": "Eve"}
        with suppress(Exhausted):
            return replace(fixture.service).handle(uid, command)

    with ThreadPoolExecutor(4) as pool:
        by_one = list(filter(None, pool.map(create, range(6), ["Eve"] * 6)))
        by_many = list(filter(None, pool.map(create, range(14), "abcdefghijklmn")))
    assert (len(by_one), len(by_many)) == (3, 9)
    assert fixture.store.count_index("secret", "owner:Eve") == 3
    assert fixture.store.count_index("secret", "owner:nobody") == 0


def test_a_persons_counter_is_in_their_data_and_goes_after_its_day():
    fixture = site().create_club("Ana").open("Ana")
    spent = fixture.ask("Ana", "my_data")["quota"]["spent"]
    assert spent == {"tables": 1, "clubs": 1, "changes": 0, "reports": 0}
    sweep(context_at(fixture.store, fixture.now + timedelta(hours=23)))
    assert "quota" in fixture.ask("Ana", "my_data")
    sweep(context_at(fixture.store, fixture.now + timedelta(days=1)))
    assert "quota" not in fixture.ask("Ana", "my_data")


def test_a_device_has_no_limit_and_keeps_no_counter():
    nothing = Settings(daily_budget=0, daily_tables_per_person=0)
    fixture = ClubFixture(settings=nothing, has_limits=False)
    for _ in range(MAX_OPEN_TABLES + 1):
        fixture.open("Ana")
    for number in range(150):
        fixture.send("Ana", "configure", title=f"{number}")
    assert {path.split("/")[0] for path in everything(fixture.store)} == {"tables", "receipts"}
