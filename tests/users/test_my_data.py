import json
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from boteco.games.records import parse_record, replay, result_of
from boteco.jobs import sweep, tidy
from boteco.storage.sqlite import SqliteStore
from boteco_client.backends.embedded import WatchedStore
from tests.support.clubs import ClubFixture
from tests.support.stores import everything, paths_with
from tests.support.tables import context_at, refused

NAME, WORDS = "Zuleica", "My own words"
FCM = "https://fcm.googleapis.com/fcm/send/x"


def delete(fixture, uid):
    calls = 1
    while not fixture.ask(uid, "delete_account")["done"]:
        calls += 1
    return calls


@pytest.fixture
def fixture():
    return ClubFixture().create_club("Ana", "Bia")


def seat_ana(fixture, *others, game="fodinha", **fields):
    fixture.code = fixture.send("uid", "create", game=game, name=NAME, **fields)["table"]
    for other in others:
        fixture.send(other, "join", name=other)
    fixture.wait(10)
    fixture.send("uid", "chat", text=WORDS)
    return fixture


@pytest.mark.parametrize("game", ["fodinha", "mentiroso", "roti"])
def test_my_name_and_words_go_and_everyone_elses_record_stays_whole(fixture, game):
    fixture.send_to_club("uid", "join_club", name=NAME)
    fixture.send_to_club("Ana", "make_admin", member="uid")
    seat_ana(fixture, "Ana", "Bia", game=game, seats=3, club=fixture.link)
    fixture.send("Ana", "chat", text="Hello")
    record, result = fixture.finish().send("Ana", "record"), fixture.table["result"]
    theirs = {uid: each for uid, each in fixture.document["standings"].items() if uid != "uid"}
    history = fixture.ask("Ana", "history")
    delete(fixture, "uid")
    assert not paths_with(fixture.store, NAME, WORDS)
    assert (fixture.document["standings"], fixture.club.admin) == (theirs, "Ana")
    assert (fixture.table["result"], fixture.table["chat"][0]["text"]) == (result, "Hello")
    after = fixture.send("Ana", "record")
    assert after == json.loads(json.dumps(record).replace(NAME, "?"))
    outcome = result_of(list(replay(parse_record(after))))
    assert (outcome and outcome.to_json()) == result
    now, expected = (
        fixture.ask("Ana", "history"),
        json.loads(json.dumps(history).replace(NAME, "?")),
    )
    for page in (now, expected):
        page["games"][0]["counts_for"] = page["games"][0]["counts_for"].get("Ana")
    assert now == expected


def test_deletion_reaches_wherever_i_have_been_and_a_game_goes_on_without_me(fixture):
    seat_ana(fixture, "Ana").send("uid", "leave")
    fixture.open("Ana", "Bia").send("uid", "spectate", name=NAME)
    seat_ana(fixture, "Ana", seats=2, options={"lives": 3}).send("uid", "leave")
    fixture.send("Bia", "spectate", name="Bia")
    fixture.send("Ana", "give_seat", seat=0, to="Bia")
    fixture.finish()
    for _ in range(22):
        seat_ana(fixture, "Ana", seats=2, options={"lives": 1}).finish()
    fixture.send_to_club("uid", "join_club", name=NAME)
    seat_ana(fixture, "Ana", "Bia", seats=3, options={"lives": 1}, club=fixture.link).step()
    assert delete(fixture, "uid") == 2
    fixture.finish()
    assert not paths_with(fixture.store, NAME, WORDS)
    assert set(fixture.document["standings"]) == {"Ana", "Bia"}
    assert fixture.store.load("players/uid") is None


def test_my_data_has_my_games_words_and_clubs_and_no_card(fixture):
    fixture.send_to_club("uid", "join_club", name=NAME)
    seat_ana(fixture, "Ana", seats=2, options={"lives": 1}, club=fixture.link).finish()
    finished = fixture.code
    seat_ana(fixture, "Ana", seats=2).step()
    fixture.send("Ana", "chat", text="Not hers")
    data = fixture.ask("uid", "my_data")
    tables = {each["table"]: each for each in data["tables"]}
    assert [each["messages"][0]["text"] for each in tables.values()] == [WORDS] * 2
    assert set(tables[fixture.code]) == {"table", "game", "names", "messages"}
    assert [seat["name"] for seat in tables[finished]["seats"]] == [NAME, "Ana"]
    assert (data["clubs"][0]["name"], data["totals"]["fodinha"]["games"]) == (NAME, 1)
    assert "Not hers" not in str(data) and fixture.link not in str(data)


def test_a_name_is_found_however_many_have_come_since_and_a_namesake_keeps_theirs(fixture):
    fixture.open("Ana", "Bia", game="roti").send("uid", "join", name=NAME)
    for uid in ("Ana", "Bia", "uid"):
        fixture.send(uid, "ready")
    fixture.send("Ana", "remove", name=NAME)
    for number in range(110):
        fixture.send("Eve", "spectate", name=f"Eve {number}")
        fixture.send("Eve", "leave")
        fixture.wait(1)
    fixture.send("other", "join", name=NAME)
    delete(fixture, "uid")
    arrivals = fixture.send("Ana", "events", types=["left", "sat"])["events"]
    assert [(it["type"], it["name"]) for it in arrivals] == [("left", "?"), ("sat", NAME)]
    assert fixture.names == ["Ana", "Bia", NAME]


def test_a_token_that_is_still_valid_brings_nothing_back(fixture):
    fixture.send_to_club("uid", "join_club", name=NAME)
    seat_ana(fixture, "Ana", seats=2)
    delete(fixture, "uid")
    before, here = everything(fixture.store), {"table": fixture.code}
    for op, fields in (
        ("join", here | {"name": NAME}),
        ("spectate", here | {"name": NAME}),
        ("chat", here | {"text": WORDS}),
        ("leave", here),
        ("create", {"game": "onze", "name": NAME}),
        ("create_club", {"title": WORDS, "name": NAME}),
        ("join_club", {"club": fixture.link, "name": NAME}),
        ("subscribe", {"endpoint": FCM, "p256dh": "A" * 87, "auth": "A" * 22}),
    ):
        with refused("account_deleted"):
            fixture.ask("uid", op, **fields)
    assert delete(fixture, "uid") == 1 and everything(fixture.store) == before


def test_the_scheduled_jobs_finish_a_deletion_that_its_sender_only_began(fixture):
    for _ in range(25):
        seat_ana(fixture, "Ana")
    assert fixture.ask("uid", "delete_account") == {"done": False}
    deleted = []
    tidy(context_at(fixture.store, fixture.now, deleted.append))
    assert deleted == ["uid"] and not paths_with(fixture.store, NAME, WORDS)


def test_a_club_that_everyone_has_left_is_kept_for_two_weeks(fixture):
    fixture.play("Ana", "Bia")
    fixture.send_to_club("Ana", "replace_link")
    for uid in ("Ana", "Bia"):
        fixture.send_to_club(uid, "leave_club")
    sweep(context_at(fixture.store, fixture.now + timedelta(days=13)))
    assert fixture.club.people
    sweep(context_at(fixture.store, fixture.now + timedelta(days=15)))
    assert not [
        path for path in paths_with(fixture.store, fixture.link) if not path.startswith("tables/")
    ]
    fixture.code = fixture.send("Ana", "rematch")["table"]
    assert (fixture.table["title"], fixture.table["club_title"]) == ("Thursday", None)


def test_the_sqlite_files_hold_none_of_a_deleted_users_text(tmp_path):
    with closing(SqliteStore(tmp_path / "boteco.sqlite3")) as store:
        fixture = ClubFixture(store=store)
        fixture.service = replace(fixture.service, delete_user=WatchedStore(store).delete_user)
        seat_ana(fixture, "Ana", seats=2, options={"lives": 1}).finish()
        delete(fixture, "uid")
        raw = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"Ana" in raw and NAME.encode() not in raw and WORDS.encode() not in raw
