"""Rôti at a table: guests, names that come and go, and a deck that stays secret."""

from collections import Counter
from dataclasses import replace

from boteco.games.roti import moves
from boteco.games.roti.deck import parse_deck
from boteco_client.locales import Translator
from boteco_client.locales.narration import narrate
from tests.support.games import final_view
from tests.support.tables import TableFixture, refused

DRAW = {"type": "draw"}


def party(*cards, guests=("Caio",), **options):
    deck = {"info": {"nom": "Test"}, "cards": [{"type": "action"} | card for card in cards]}
    fixture = TableFixture().open("Ana", "Bia", game="roti", options={"deck": deck} | options)
    for name in guests:
        fixture.send("Bia", "add_guest", name=name)
    for person in ("Ana", "Bia"):
        fixture.send(person, "ready")
    return fixture


def draw(fixture, by="Ana"):
    fixture.send(by, "move", move=DRAW)
    return "".join(span["text"] for span in fixture.table["public"]["card"]["spans"])


def test_rules_hold_through_the_last_card_and_a_second_pass_is_full_again_without_them():
    fixture = party({"content": "a", "count": 3, "type": "role"}, {"content": "b", "type": "regle"})
    for _ in range(2):
        drawn = []
        for count in range(1, 5):
            drawn.append(draw(fixture))
            assert len(fixture.table["public"]["in_force"]) == count
        assert (Counter(drawn), fixture.table["status"]) == ({"a": 3, "b": 1}, "finished")


def test_a_role_waits_for_someone_who_steps_away():
    def holders():
        return {role["name"] for role in fixture.table["public"]["in_force"]}

    fixture = party({"content": "a", "count": 6, "type": "role"})
    for _ in range(3):
        draw(fixture)
    fixture.send("Ana", "take_break")
    assert holders() == {"Bia", "Caio"}
    fixture.send("Ana", "resume")
    assert holders() == {"Ana", "Bia", "Caio"}


def test_rules_that_lapse_for_lack_of_room_are_counted():
    fixture = party({"content": "a" * 1000, "count": 60, "type": "regle"})
    for _ in range(60):
        draw(fixture)
    public = fixture.table["public"]
    assert public["lapsed"] == 60 - len(public["in_force"]) > 0
    draw(fixture)
    assert fixture.table["public"]["lapsed"] == 0


def test_a_card_for_more_players_than_there_are_is_left_out():
    fixture = party({"content": "{j2}"}, {"content": "{j3}"}, guests=())
    assert fixture.table["public"]["cards_left"] == 1
    assert {draw(fixture), fixture.table["public"]["card"]["name"]} == {"Ana", "Bia"}


def test_the_host_or_whoever_holds_the_seat_draws_and_skips_move_the_turn():
    fixture = party({"content": "a", "count": 9, "skipTurn": 2}, length=7)
    for _ in range(6):
        [seat] = fixture.table["public"]["turn"]
        if seat == 0:
            with refused("not_your_turn"):
                draw(fixture, "Bia")
        draw(fixture, "Bia" if seat else "Ana")
        assert fixture.table["public"]["turn"] == [(seat + 2) % 3]
    assert fixture.table["public"]["cards_left"] == 1


def test_names_come_and_go_mid_game_and_a_leaver_takes_their_roles():
    fixture = party({"content": "a", "count": 6, "type": "role"})
    for _ in range(3):
        draw(fixture)
    fixture.send("Duda", "join", name="Duda")
    fixture.send("Ana", "remove", seat=1)
    holders = {(role["name"], role["seat"]) for role in fixture.table["public"]["in_force"]}
    assert holders == {("Ana", 0), ("Caio", 1)}
    assert [seat["uid"] for seat in fixture.table["seats"]] == ["Ana", "Ana", "Duda"]
    with refused("bad_move"):
        fixture.send("Duda", "move", move={"type": "leave"})
    assert final_view(fixture.finish().send("Ana", "record")) == fixture.table["public"]
    told = [
        narrate(Translator(), "roti", event, ["Ana"])
        for event in fixture.send("Ana", "events")["events"]
    ]
    assert told[3:5] == ["Duda sits down.", "Bia leaves."]


def test_a_deck_is_written_once_and_never_where_it_can_be_read():
    fixture = party(*({"content": f"secret {n}"} for n in range(300)))
    shown = draw(fixture)
    writes = [write for commit in fixture.store.commits for write in commit]
    holding = [w.path for w in writes if "secret " in str(w.data).replace(shown, "")]
    assert holding == [f"tables/{fixture.code}/secret/options"]


def test_the_server_checks_a_deck_too():
    with refused("bad_deck"):
        party({"content": "a", "count": 2001})
    with refused("bad_deck"):
        TableFixture().open("Ana", game="roti", options={"deck": "../../main"})


def test_the_biggest_roles_still_fit_in_a_document():
    fixture = party({"content": "{b}" * 333, "count": 30, "type": "role"})
    for _ in range(29):
        draw(fixture)
    assert max(len(str(write.data)) for write in fixture.store.commits[-1]) < 500_000


def test_a_deck_is_parsed_once_by_each_instance_and_again_when_it_changes(monkeypatch):
    def deck(word):
        return {"cards": [{"content": f"{word} {n}"} for n in range(300)]}

    fixture = TableFixture().open("Ana", "Bia", game="roti", options={"deck": deck("old")})
    first, second, parsed = fixture.service, replace(fixture.service), []
    monkeypatch.setattr(moves, "parse_deck", lambda raw: parsed.append(raw) or parse_deck(raw))
    for fixture.service, op, fields in [
        (second, "chat", {"text": "Hello"}),
        (second, "set_options", {"options": {"deck": deck("new")}}),
        (first, "ready", {}),
    ]:
        fixture.send("Ana", op, **fields)
    fixture.send("Bia", "ready")
    for fixture.service in (first, second) * 3:
        assert draw(fixture).startswith("new")
    assert [raw["cards"][0]["content"] for raw in parsed] == ["old 0", "new 0", "new 0"]
