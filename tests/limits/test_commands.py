"""`usage`, `maintenance` and `suspend`, on an installation whose service keeps running."""

import json
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from boteco.jobs import sweep
from boteco.service import HANDLERS
from boteco.site.suspensions import ALLOWED_OPS
from boteco.site.usage import recent_usage
from boteco.storage.sqlite import SqliteStore
from tests.support.admin import admin_error, admin_json, run_admin
from tests.support.clubs import ClubFixture
from tests.support.stores import empty_firestore, paths_with
from tests.support.tables import TableFixture, context_at, refused

SHORT = {"seats": 2, "options": {"lives": 1}}
on_both_stores = pytest.mark.parametrize(
    "site", ["sqlite", pytest.param("firestore", marks=pytest.mark.slow)], indirect=True
)


class Site(ClubFixture):
    def __init__(self, store, *place):
        super().__init__(store=store)
        self.place, self.now = place, datetime.now(UTC)

    def run(self, *arguments):
        return run_admin(*self.place, *arguments)

    def json(self, *arguments):
        return admin_json(*self.place, *arguments)


@pytest.fixture
def site(request, tmp_path):
    if getattr(request, "param", None) == "firestore":
        request.getfixturevalue("emulators")
        store = empty_firestore()
        yield Site(store, "--project", store.client.project)
    else:
        with closing(SqliteStore(tmp_path / "boteco.sqlite3")) as store:
            yield Site(store, "--data", str(tmp_path))


@on_both_stores
def test_usage_is_by_day_and_outlasts_the_tables(site):
    assert site.run("usage").stdout == "No table has been opened yet.\n"
    site.now = datetime(2030, 1, 1, 23, 59, tzinfo=UTC)
    site.create_club("Ana").open("Ana", "Bia", **SHORT).finish().open("Caio", "Ana", **SHORT)
    site.wait(120)
    site.finish().open("Duda")
    days = site.json("usage")["days"]
    names = "day", "tables", "games", "people", "clubs", "budget_spent"
    assert [[day[name] for name in names] for day in days] == [
        ["2030-01-01", 2, 2, 3, 1, 3],
        ["2030-01-02", 1, 0, 1, 0, 1],
    ]
    assert days[0]["estimated_cost_usd"] > days[1]["estimated_cost_usd"] > 0
    assert sweep(context_at(site.store, site.now + timedelta(days=15))) == 1
    assert site.json("usage")["days"] == days
    assert site.json("usage", "--days", "1")["days"] == days[1:]
    heading, first, *_ = site.run("usage").stdout.splitlines()
    assert first.split()[:4] == ["2030-01-01", "2", "2", "3"] and len(first) == len(heading)


def test_a_past_day_is_one_read_and_players_are_not_sent_the_figures():
    fixture = TableFixture()
    for _ in range(5):
        fixture.open("Ana", "Bia", **SHORT).finish()
    sweep(context_at(fixture.store, fixture.now + timedelta(days=2)))
    loads = fixture.store.loads
    assert [day.games for day in recent_usage(fixture.store, 30)] == [5]
    assert fixture.store.loads - loads == 1
    assert "commits" not in json.dumps([fixture.ask("Ana", op) for op in ("history", "my_data")])


@pytest.mark.parametrize("game", ["fodinha", "mentiroso", "roti"])
def test_the_estimate_of_writes_is_near_the_count(game):
    options = {"lives": 2} if game == "fodinha" else {}
    fixture = TableFixture().open("Ana", "Bia", "Caio", "Duda", game=game, seats=4, options=options)
    written = sum(map(len, fixture.finish().store.commits))
    assert recent_usage(fixture.store, 1)[0].writes == pytest.approx(written, rel=0.2)


@on_both_stores
def test_maintenance_stops_new_tables_and_lets_games_go_on(site):
    site.wait(-3600)
    site.open("Eva", "Ivo", **SHORT)
    site.wait(3600)
    site.open("Caio").open("Ana", "Bia", **SHORT)
    state = {"maintenance": True, "running_games": 1, "active_lobbies": 1}
    assert site.json("maintenance", "on") == site.json("maintenance", "status") == state
    with refused("maintenance"):
        site.open("Duda")
    site.send("Duda", "spectate", name="Duda")
    assert site.finish().table["result"]
    with refused("maintenance"):
        site.send("Ana", "rematch")
    assert site.run("maintenance", "off").stdout.startswith("Maintenance is off.\nGames running: 0")
    assert site.send("Ana", "rematch")["table"] != site.code


def test_maintenance_can_wait_for_the_last_game(site, monkeypatch):
    site.open("Ana", "Bia", **SHORT)
    monkeypatch.setattr("time.sleep", lambda _seconds: site.step())
    done = site.run("maintenance", "on", "--wait", "--json")
    assert json.loads(done.stdout)["running_games"] == 0 and "Games running: 1" in done.stderr
    assert site.table["status"] == "finished"
    assert site.run("maintenance", "off", "--wait").exit_code == 1


@on_both_stores
def test_a_suspended_user_can_only_finish_their_game_and_leave(site):
    site.create_club("Ana").open("Eve", "Ana", **SHORT).finish()
    lobby = site.open("Eve", listed=True, title="Free money").code
    site.open("Eve", "Ana", **SHORT)
    assert site.json("suspend", "Eve") == {"uid": "Eve", "suspended": True, "lobbies_left": 1}
    assert site.store.load(f"listings/{lobby}") is None
    assert [each["uid"] for each in site.json("suspensions")["suspensions"]] == ["Eve"]
    for op, fields in {
        "chat": {"table": site.code, "text": "Free money"},
        "join": {"table": lobby, "name": "Eve"},
        "spectate": {"table": lobby, "name": "Eve"},
        "create": {"game": "onze", "name": "Eve"},
        "create_club": {"title": "Free money", "name": "Eve"},
        "join_club": {"club": site.link, "name": "Eve"},
        "rematch": {"table": site.code},
    }.items():
        with refused("suspended"):
            site.ask("Eve", op, **fields)
    assert site.finish().table["result"] and site.ask("Eve", "my_data")["suspended_at"]
    assert site.run("unsuspend", "Eve").stdout == "Eve is no longer suspended.\n"
    assert site.send("Eve", "chat", text="Sorry") == {}
    assert site.run("suspensions").stdout == "Nobody is suspended.\n"


def test_a_suspension_goes_with_its_account(site):
    assert HANDLERS.keys() >= ALLOWED_OPS
    site.open("Eve").run("suspend", "Eve")
    assert site.ask("Eve", "delete_account") == {"done": True}
    assert paths_with(site.store, "Eve") == ["deletions/Eve"]


def test_a_uid_that_cannot_be_right_is_pointed_out(site):
    for command in ("suspend", "unsuspend"):
        assert "is not a uid" in admin_error(*site.place, command, "../tables/A")
    assert site.run("unsuspend", "Eev").stdout == "Eev was not suspended.\n"
    assert "No table or club names Eev" in site.run("suspend", "Eev").stderr
