import json

import pytest

from boteco.games.records import parse_record, replay, result_of
from tests.support.clubs import Regulars

NAME, WORDS = "Zuleica", "My own words"


def everything(bar):
    rows = bar.store._db.execute("SELECT data FROM documents").fetchall()
    return "".join(data for (data,) in rows)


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
    assert NAME not in everything(bar) and WORDS not in everything(bar)
    assert (bar.document["standings"], bar.club.admin) == (theirs, "Ana")
    assert (bar.table["result"], bar.table["chat"][0]["text"]) == (result, "Hello")
    after = bar.send("Ana", "record")
    assert after == json.loads(json.dumps(record).replace(NAME, "?"))
    outcome = result_of(list(replay(parse_record(after))))
    assert (outcome and outcome.to_json()) == result
    assert bar.ask("Ana", "history") == json.loads(json.dumps(history).replace(NAME, "?"))
    assert bar.ask("uid", "history") == {"games": [], "next": None, "totals": {}}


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
    assert NAME not in everything(bar) and WORDS not in everything(bar)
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
