"""Places, statistics, and who chose each move."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boteco.core.errors import Refusal
from boteco.games import registry
from boteco.games.bots import coach_for
from boteco.games.coach import review_move
from boteco.games.records import parse_record, replay, result_of
from boteco.games.registry import get_game
from boteco_client.locales import Translator
from boteco_client.locales.narration import narrate
from tests.support.clubs import ClubFixture
from tests.support.examples import examples
from tests.support.games import NAMES
from tests.support.tables import TableFixture, refused


def places_by(keys):
    return [1 + sorted(keys).index(key) for key in keys]


@examples(8)
@given(seed=st.integers(0, 2**32))
def test_in_fodinha_whoever_stayed_in_longer_places_higher(seed):
    fixture = TableFixture(Random(seed)).open(*NAMES[:5], seats=5, options={"lives": 2}).finish()
    scored = [
        event for event in fixture.send("Ana", "events")["events"] if event["type"] == "scored"
    ]
    rounds_survived = [sum(event["lives"][seat] > 0 for event in scored) for seat in range(5)]
    result, public = fixture.table["result"], fixture.table["public"]
    assert result["places"] == places_by([-rounds for rounds in rounds_survived])
    assert [each["bids"] for each in result["statistics"]] == public["bids_made"]
    assert [each["exact_bids"] for each in result["statistics"]] == public["bids_hit"]


@pytest.mark.parametrize(("game", "figure"), [("mentiroso", "hand_sizes"), ("onze", "scores")])
def test_in_mentiroso_and_onze_fewer_cards_or_points_place_higher(game, figure):
    fixture = TableFixture().open(*NAMES[:4], game=game, seats=4).finish()
    places, public = fixture.table["result"]["places"], fixture.table["public"]
    assert places == places_by(public[figure])
    assert [seat for seat, place in enumerate(places) if place == 1] == public["winners"]


def test_every_lie_that_is_caught_has_a_liar_and_a_challenger():
    fixture = TableFixture().open(*NAMES[:4], game="mentiroso", seats=4).finish()
    caught = sum(
        event["type"] == "caught_lying" for event in fixture.send("Ana", "events")["events"]
    )
    for figure in ("right_challenges", "times_caught"):
        assert sum(each[figure] for each in fixture.table["result"]["statistics"]) == caught > 0


def test_a_party_ends_with_no_result_and_later_chat_does_not_move_the_end():
    fixture = TableFixture().open("Ana", "Bia", game="roti", seats=2, options={"length": 2})
    assert fixture.table["finished_at"] is None
    ended = fixture.finish().table["updated_at"]
    fixture.wait(600)
    fixture.send("Ana", "chat", text="Again?")
    fixture.send("Bia", "leave")
    assert (fixture.table["finished_at"], fixture.table["result"]) == (ended, None)


@pytest.fixture
def given_away():
    """Zeca the bot plays three rounds and then gives way to Eva, for whom a bot plays one more."""
    fixture = TableFixture().open("Ana", seats=2, options={"lives": 10})
    fixture.send("Ana", "add_bot", level="steady")
    fixture.send("Eva", "spectate", name="Eva")
    while fixture.table["public"]["round"] < 3:
        fixture.step()
    fixture.send("Ana", "give_seat", seat=1, to="Eva")
    while fixture.names[1] != "Eva":
        fixture.step()
    fixture.send("Eva", "leave")
    while fixture.table["public"]["bids_made"][1] < 4:
        fixture.step()
    fixture.send("Eva", "resume")
    return fixture.finish()


def test_the_log_credits_each_move_to_whoever_chose_it(given_away):
    events = given_away.send("Ana", "events")["events"]
    bids = [event for event in events if event["type"] == "bid" and event["seat"] == 1]
    who = [
        narrate(Translator(), "fodinha", e, given_away.names).partition(" bids")[0] for e in bids
    ]
    assert who[:4] == ["Zeca"] * 3 + ["The bot for Eva"]
    assert who[-1] == "Eva"


def test_statistics_the_record_and_the_coach_know_the_newcomers_own_moves(given_away):
    record = given_away.send("Eva", "record")
    moments, game = list(replay(parse_record(record))), get_game("fodinha")
    assert (record["players"], moments[-1].names) == (["Ana", "Zeca"], ("Ana", "Eva"))
    [handover] = record["handovers"]
    own = [
        move
        for n, move in enumerate(record["moves"])
        if move["seat"] == 1 and n >= handover["move"] and n not in record["stand_ins"]
    ]
    statistics = given_away.table["result"]["statistics"][1]
    assert 0 < statistics["bids"] == sum(move["type"] == "bid" for move in own)
    assert statistics["bids"] <= statistics["rounds"] - 4
    assert result_of(moments).to_json() == given_away.table["result"]
    verdicts = (review_move(game, coach_for(game), moments, 1, place) for place in range(1, 70))
    for verdict in filter(None, verdicts):
        assert moments[verdict.frame_index].names[1] == "Eva"
        assert not moments[verdict.frame_index].move.by_stand_in


def test_a_game_that_is_called_off_is_announced_and_counts_for_nobody():
    fixture = TableFixture().open("Ana", "Bia", seats=2, turn_seconds=30)
    with refused("not_host"):
        fixture.send("Bia", "call_off")
    fixture.send("Ana", "call_off")
    for op in ("leave", "resume"):
        fixture.send("Bia", op)
    table = fixture.table
    assert (table["status"], table["called_off"], table["result"]) == ("finished", True, None)
    assert (table["due_at"], table["movers"], table["chat"][0]["kind"]) == (None, [], "called_off")
    with refused("game_over"):
        fixture.send(fixture.on_turn, "move", move={"type": "deal"})
    assert fixture.send("Bia", "rematch")["table"]


def test_bots_play_a_game_out_once_no_person_is_in_it():
    fixture = TableFixture().open("Ana", "Bia", seats=4, options={"lives": 10})
    for _ in range(2):
        fixture.send("Ana", "add_bot", level="steady")
    fixture.send("Eva", "spectate", name="Eva")
    fixture.send("Bia", "leave")
    with refused("still_playing"):
        fixture.send("Bia", "play_out")
    fixture.send("Ana", "leave")
    with refused("not_a_member"):
        fixture.send("Eva", "play_out")
    steps = [fixture.table["step"]]
    while fixture.send("Ana", "play_out")["status"] != "finished":
        steps.append(fixture.table["step"])
    assert steps[1] - steps[0] == 128
    assert fixture.table["result"] and fixture.send("Ana", "play_out") == {"status": "finished"}


def test_a_seat_with_no_lives_is_out_and_is_offered_to_nobody():
    fixture = TableFixture(Random(1)).open("Ana", seats=6, options={"lives": 1})
    for _ in range(5):
        fixture.send("Ana", "add_bot", level="random")
    fixture.send("Eva", "spectate", name="Eva")
    while not any(seat["out"] for seat in fixture.table["seats"][1:]):
        fixture.step()
    assert fixture.table["status"] == "playing"
    assert [seat["out"] for seat in fixture.table["seats"]] == [not n for n in fixture.state.lives]
    with refused("bad_seat"):
        fixture.send("Ana", "give_seat", seat=fixture.state.lives.index(0, 1), to="Eva")


def won_by_a_stand_in(how):
    """A game in which Bia goes, and the bot in her seat then wins by the rules."""
    for seed in count():
        fixture = ClubFixture(Random(seed)).create_club("Ana", "Bia", "Caio")
        fixture.open(
            "Ana", "Bia", "Caio", club=fixture.link, seats=3, turn_seconds=30 * (how == "clock")
        )
        while not fixture.table["public"]["bids_made"][1]:
            fixture.send(fixture.on_turn, "move", move=fixture.bot_move())
        if how == "leave":
            fixture.send("Bia", "leave")
        while fixture.table["status"] == "playing":
            if fixture.on_turn == "Bia":
                fixture.step()
            else:
                fixture.send(fixture.on_turn, "move", move=fixture.bot_move())
        if fixture.table["public"]["winners"] == [1]:
            return fixture
    raise AssertionError


@pytest.mark.parametrize("how", ["leave", "clock"])
def test_the_result_the_record_history_and_the_club_tell_one_story_of_a_walkout(how):
    fixture = won_by_a_stand_in(how)
    result, [game] = fixture.table["result"], fixture.club.recent
    assert (result["places"][1], result["left"]) == (3, [1])
    [winner] = result["winners"]
    assert result_of(list(replay(parse_record(fixture.send("Bia", "record"))))).to_json() == result
    [played] = fixture.ask("Bia", "history")["games"]
    assert [seat["place"] for seat in played["seats"]] == result["places"]
    assert [seat["won"] for seat in played["seats"]] == [n == winner for n in range(3)]
    assert [(line.place, line.left) for line in game.lines] == [(1, False), (2, False), (3, True)]
    assert fixture.document["standings"][fixture.names[winner]] == {
        "games": 1,
        "wins": 1,
        "points": 2,
    }
    assert fixture.document["standings"]["Bia"] == {"games": 1, "wins": 0, "points": 0}


def test_someone_who_walks_out_stays_above_those_who_were_already_out():
    fixture = TableFixture(Random(2)).open(*NAMES[:5], seats=5, options={"lives": 2})
    while not (out := [n for n, seat in enumerate(fixture.table["seats"]) if seat["out"]]):
        fixture.step()
    leaver, *stayers = (n for n in range(5) if n not in out)
    fixture.send(fixture.names[leaver], "leave")
    assert fixture.finish().table["result"]["places"][leaver] == 1 + len(stayers) > 2


def without_first_bids_of_nothing(game):
    def apply(state, seat, move, shuffle):
        if (move.type, state.round) == ("bid", 1) and not move.tricks:
            raise Refusal("bid_out_of_range", "A later rule.")
        return game.apply(state, seat, move, shuffle)

    return replace(game, apply=apply)


def past_its_first_round():
    fixture = TableFixture().open(*NAMES[:4], seats=4, options={"lives": 2})
    while fixture.table["public"]["round"] < 2:
        fixture.step()
    assert {"type": "bid", "seat": 0, "tricks": 0} in fixture.send("Ana", "events")["events"][:5]
    return fixture


def test_finishing_a_game_and_listing_its_events_do_not_validate_its_moves_again(monkeypatch):
    fixture, later = past_its_first_round(), without_first_bids_of_nothing(get_game("fodinha"))
    monkeypatch.setattr(registry, "_load", lambda _name: later)
    assert fixture.finish().table["result"]["winners"] == fixture.table["public"]["winners"]
    assert len(fixture.send("Ana", "events")["events"]) == fixture.table["events"][-1]["n"] - 1


def test_a_record_replays_under_the_version_of_the_rules_that_it_was_played_by(monkeypatch):
    fixture, first = past_its_first_round(), get_game("fodinha")
    second = replace(without_first_bids_of_nothing(first), version=2, earlier_versions=(first,))
    with monkeypatch.context() as release:
        release.setattr(registry, "_load", lambda _name: second)
        old = fixture.finish().send("Ana", "record")
        assert result_of(list(replay(parse_record(old)))).to_json() == fixture.table["result"]
        fixture.open("Ana", "Bia", seats=2).step()
        with refused("bid_out_of_range"):
            fixture.send(fixture.on_turn, "move", move={"type": "bid", "tricks": 0})
        fixture.send("Ana", "call_off")
        new = fixture.send("Ana", "record")
    with refused("newer_format"):
        list(replay(parse_record(new)))
