"""Latecomers, and ending a game early with a last round."""

import pytest

from boteco.games.records import parse_record, replay, result_of
from boteco_client.locales import Translator
from boteco_client.locales.narration import narrate
from tests.support.clubs import ClubFixture
from tests.support.tables import TableFixture, refused

PEOPLE = ("Ana", "Bia", "Caio")


def under_way(game="fodinha", people=PEOPLE, **options):
    fixture = TableFixture().open(*people, game=game, seats=len(people), options=options)
    return fixture.play_until_all_have_moved()


def agree(fixture, people=PEOPLE):
    for uid in people:
        fixture.send(uid, "last_round")


def play_until_seated(fixture, name):
    while name not in fixture.names:
        fixture.step()


def replayed_result(fixture):
    return result_of(list(replay(parse_record(fixture.send("Ana", "record"))))).to_json()


@pytest.mark.parametrize("game", ["fodinha", "mentiroso", "onze"])
def test_an_agreed_last_round_ends_with_a_result_that_counts_and_replays(game):
    fixture = under_way(game)
    agree(fixture, PEOPLE[:2])
    assert (fixture.table["last_round"], fixture.table["last_round_awaited"]) == (False, ["Caio"])
    fixture.send("Caio", "last_round")
    assert fixture.table["last_round"]
    result = fixture.finish().table["result"]
    assert result["ended_early"] and result == replayed_result(fixture)
    assert fixture.send("Ana", "record")["ended_early"]
    assert fixture.ask("Bia", "history")["totals"][game]["games"] == 1


def test_one_no_ends_the_asking_and_those_who_are_away_are_not_waited_for():
    fixture = under_way()
    agree(fixture, PEOPLE[:2])
    fixture.send("Caio", "last_round", agree=False)
    assert fixture.table["last_round_votes"] == []
    agree(fixture, PEOPLE[:2])
    fixture.send("Caio", "leave")
    assert fixture.table["last_round"]


def test_the_events_around_a_latecomers_arrival_are_told_with_names():
    fixture = under_way()
    fixture.send("Duda", "spectate", name="Duda")
    fixture.send("Ana", "deal_in", to="Duda")
    play_until_seated(fixture, "Duda")
    for events in (fixture.table["events"], fixture.send("Ana", "events")["events"]):
        scored, sat = (narrate(Translator(), "fodinha", it, fixture.names) for it in events[-2:])
        assert scored.startswith("Lives left: Ana ") and "Duda" not in scored
        assert sat == "Duda comes late and is dealt in."


def test_no_player_makes_the_tables_own_moves():
    fixture = under_way()
    for move in ({"type": "last_round"}, {"type": "sit", "name": "Eva"}):
        with refused("bad_move"):
            fixture.send(fixture.on_turn, "move", move=move)


def test_a_last_round_that_loses_the_race_with_the_end_is_refused():
    fixture = under_way(lives=2)
    agree(fixture, PEOPLE[:2])
    while fixture.table["status"] == "playing":
        fixture.step()
    with refused("game_over"):
        fixture.send("Caio", "last_round")


@pytest.mark.parametrize("game", ["fodinha", "onze"])
def test_a_latecomer_is_seated_at_the_next_deal_and_their_game_counts(game):
    fixture = ClubFixture().create_club(*PEOPLE, "Eva")
    fixture.open(*PEOPLE, game=game, seats=3, club=fixture.link).step()
    assert fixture.send("Eva", "peek")["can_deal_in"]
    fixture.send("Eva", "spectate", name="Eva", wants="deal_in", avatar="toucan")
    assert fixture.table["permissions"]["Ana"]["deal_in"] == ["Eva"]
    with refused("not_host"):
        fixture.send("Bia", "deal_in", to="Eva")
    fixture.send("Ana", "deal_in", to="Eva")
    assert fixture.store.load(f"tables/{fixture.code}/hands/Eva") is None
    play_until_seated(fixture, "Eva")
    assert (fixture.hand("Eva")["seat"], fixture.hand("Eva")["cards"]) == (3, [])
    assert (fixture.seat("Eva")["avatar"], fixture.table["spectators"]) == ("toucan", [])
    agree(fixture.play_until_all_have_moved(), (*PEOPLE, "Eva"))
    assert fixture.finish().table["result"] == replayed_result(fixture)
    assert fixture.document["standings"]["Eva"]["games"] == 1


def test_of_two_latecomers_for_one_seat_the_second_is_refused():
    fixture = TableFixture().open(*"ABCDEFG", seats=7)
    fixture.step()
    for name in ("Eva", "Ivo"):
        fixture.send(name, "spectate", name=name, wants="deal_in")
    fixture.send("A", "deal_in", to="Eva")
    assert not fixture.table["can_deal_in"]
    with refused("table_full"):
        fixture.send("A", "deal_in", to="Ivo")


def test_a_latecomer_whom_the_game_overtakes_is_told_and_sits_at_the_rematch():
    fixture = TableFixture().open(*PEOPLE, seats=3)
    fixture.step()
    fixture.send("Eva", "spectate", name="Eva", wants="deal_in")
    fixture.send("Ivo", "spectate", name="Ivo")
    fixture.send("Ana", "deal_in", to="Eva")
    agree(fixture)
    assert fixture.table["chat"][-1]["kind"] == "too_late"
    with refused("too_late_to_join"):
        fixture.send("Ana", "deal_in", to="Eva")
    fixture.code = fixture.finish().send("Ana", "rematch")["table"]
    assert fixture.names == [*PEOPLE, "Eva"]
    assert [each["name"] for each in fixture.table["spectators"]] == ["Ivo"]


def test_a_latecomers_arrival_does_not_show_an_heir_what_was_left_in_their_seat():
    fixture = TableFixture().open(*PEOPLE, game="onze", seats=3)
    fixture.step()
    for name in ("Eva", "Ivo"):
        fixture.send(name, "spectate", name=name)
    fixture.send("Bia", "leave")
    fixture.send("Ana", "give_seat", seat=1, to="Eva")
    fixture.send("Ana", "deal_in", to="Ivo")
    play_until_seated(fixture, "Ivo")
    assert fixture.table["public"]["phase"] == "deal" and fixture.table["public"]["hand_sizes"][1]
    assert fixture.hand("Eva")["cards"] == fixture.hand("Ivo")["cards"] == []


def test_nobody_is_dealt_in_to_mentiroso():
    fixture = under_way("mentiroso")
    fixture.send("Eva", "spectate", name="Eva")
    with refused("not_in_this_game"):
        fixture.send("Ana", "deal_in", to="Eva")
