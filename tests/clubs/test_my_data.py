import json
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from boteco.games.records import parse_record, replay, result_of
from boteco.jobs import sweep, tidy
from boteco.storage.sqlite import SqliteStore
from boteco_client.backends.embedded import WatchedStore
from tests.support.clubs import Regulars
from tests.support.stores import everything, paths_with
from tests.support.tables import context_at, refused

NAME, WORDS = "Zuleica", "My own words"
FCM = "https://fcm.googleapis.com/fcm/send/x"


def delete(bar, uid):
    calls = 1
    while not bar.ask(uid, "delete_account")["done"]:
        calls += 1
    return calls


@pytest.fixture
def bar():
    return Regulars().found("Ana", "Bia")


def seat_her(bar, *others, game="fodinha", **fields):
    bar.code = bar.send("uid", "create", game=game, name=NAME, **fields)["table"]
    for other in others:
        bar.send(other, "join", name=other)
    bar.wait(10)
    bar.send("uid", "chat", text=WORDS)
    return bar


@pytest.mark.parametrize("game", ["fodinha", "mentiroso", "roti"])
def test_my_name_and_words_go_and_everyone_elses_record_stays_whole(bar, game):
    bar.order("uid", "join_club", name=NAME)
    bar.order("Ana", "make_admin", member="uid")
    seat_her(bar, "Ana", "Bia", game=game, seats=3, club=bar.link)
    bar.send("Ana", "chat", text="Hello")
    record, result = bar.finish().send("Ana", "record"), bar.table["result"]
    theirs = {uid: each for uid, each in bar.document["standings"].items() if uid != "uid"}
    history = bar.ask("Ana", "history")
    delete(bar, "uid")
    assert not paths_with(bar.store, NAME, WORDS)
    assert (bar.document["standings"], bar.club.admin) == (theirs, "Ana")
    assert (bar.table["result"], bar.table["chat"][0]["text"]) == (result, "Hello")
    after = bar.send("Ana", "record")
    assert after == json.loads(json.dumps(record).replace(NAME, "?"))
    outcome = result_of(list(replay(parse_record(after))))
    assert (outcome and outcome.to_json()) == result
    now, expected = bar.ask("Ana", "history"), json.loads(json.dumps(history).replace(NAME, "?"))
    for page in (now, expected):
        page["games"][0]["counts_for"] = page["games"][0]["counts_for"].get("Ana")
    assert now == expected


def test_it_reaches_wherever_i_have_been_and_a_game_goes_on_without_me(bar):
    seat_her(bar, "Ana").send("uid", "leave")
    bar.open("Ana", "Bia").send("uid", "spectate", name=NAME)
    seat_her(bar, "Ana", seats=2, options={"lives": 3}).send("uid", "leave")
    bar.send("Bia", "spectate", name="Bia")
    bar.send("Ana", "give_seat", seat=0, to="Bia")
    bar.finish()
    for _ in range(22):
        seat_her(bar, "Ana", seats=2, options={"lives": 1}).finish()
    bar.order("uid", "join_club", name=NAME)
    seat_her(bar, "Ana", "Bia", seats=3, options={"lives": 1}, club=bar.link).step()
    assert delete(bar, "uid") == 2
    bar.finish()
    assert not paths_with(bar.store, NAME, WORDS)
    assert set(bar.document["standings"]) == {"Ana", "Bia"}
    assert bar.store.load("players/uid") is None


def test_my_data_has_my_games_words_and_clubs_and_no_card(bar):
    bar.order("uid", "join_club", name=NAME)
    seat_her(bar, "Ana", seats=2, options={"lives": 1}, club=bar.link).finish()
    finished = bar.code
    seat_her(bar, "Ana", seats=2).step()
    bar.send("Ana", "chat", text="Not hers")
    data = bar.ask("uid", "my_data")
    tables = {each["table"]: each for each in data["tables"]}
    assert [each["messages"][0]["text"] for each in tables.values()] == [WORDS] * 2
    assert set(tables[bar.code]) == {"table", "game", "names", "messages"}
    assert [seat["name"] for seat in tables[finished]["seats"]] == [NAME, "Ana"]
    assert (data["clubs"][0]["name"], data["totals"]["fodinha"]["games"]) == (NAME, 1)
    assert "Not hers" not in str(data) and bar.link not in str(data)


def test_a_name_is_found_however_many_have_come_since_and_a_namesake_keeps_theirs(bar):
    bar.open("Ana", "Bia", game="roti").send("uid", "join", name=NAME)
    for uid in ("Ana", "Bia", "uid"):
        bar.send(uid, "ready")
    bar.send("Ana", "remove", name=NAME)
    for number in range(110):
        bar.send("Eve", "spectate", name=f"Eve {number}")
        bar.send("Eve", "leave")
    bar.send("other", "join", name=NAME)
    delete(bar, "uid")
    arrivals = bar.send("Ana", "events", types=["left", "sat"])["events"]
    assert [(it["type"], it["name"]) for it in arrivals] == [("left", "?"), ("sat", NAME)]
    assert bar.names == ["Ana", "Bia", NAME]


def test_a_token_that_is_still_valid_brings_nothing_back(bar):
    bar.order("uid", "join_club", name=NAME)
    seat_her(bar, "Ana", seats=2)
    delete(bar, "uid")
    before, here = everything(bar.store), {"table": bar.code}
    for op, fields in (
        ("join", here | {"name": NAME}),
        ("spectate", here | {"name": NAME}),
        ("chat", here | {"text": WORDS}),
        ("leave", here),
        ("create", {"game": "onze", "name": NAME}),
        ("create_club", {"title": WORDS, "name": NAME}),
        ("join_club", {"club": bar.link, "name": NAME}),
        ("subscribe", {"endpoint": FCM, "p256dh": "A" * 87, "auth": "A" * 22}),
    ):
        with refused("account_deleted"):
            bar.ask("uid", op, **fields)
    assert delete(bar, "uid") == 1 and everything(bar.store) == before


def test_the_chores_finish_a_deletion_that_its_sender_only_began(bar):
    for _ in range(25):
        seat_her(bar, "Ana")
    assert bar.ask("uid", "delete_account") == {"done": False}
    deleted = []
    tidy(context_at(bar.store, bar.now, deleted.append))
    assert deleted == ["uid"] and not paths_with(bar.store, NAME, WORDS)


def test_a_club_that_everyone_has_left_is_kept_for_two_weeks(bar):
    bar.play("Ana", "Bia")
    bar.order("Ana", "replace_link")
    for uid in ("Ana", "Bia"):
        bar.order(uid, "leave_club")
    sweep(context_at(bar.store, bar.now + timedelta(days=13)))
    assert bar.club.people
    sweep(context_at(bar.store, bar.now + timedelta(days=15)))
    assert not [path for path in paths_with(bar.store, bar.link) if not path.startswith("tables/")]
    bar.code = bar.send("Ana", "rematch")["table"]
    assert (bar.table["title"], bar.table["club_title"]) == ("Thursday", None)


def test_the_files_hold_none_of_it_either(tmp_path):
    with closing(SqliteStore(tmp_path / "boteco.sqlite3")) as store:
        bar = Regulars(store=store)
        bar.service = replace(bar.service, delete_user=WatchedStore(store).delete_user)
        seat_her(bar, "Ana", seats=2, options={"lives": 1}).finish()
        delete(bar, "uid")
        raw = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"Ana" in raw and NAME.encode() not in raw and WORDS.encode() not in raw
