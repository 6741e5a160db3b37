"""The bots, their hints and the coach."""

import json
from collections import Counter
from itertools import chain, islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boteco.games.bots import bots_for, coach_for
from boteco.games.coach import review_move
from boteco.games.fodinha.bots.knowledge import Knowledge
from boteco.games.fodinha.bots.sampling import sample_deals
from boteco.games.records import parse_record, replay
from boteco.games.registry import GAMES, get_game
from boteco_client.cli.simulate import wilson_interval
from boteco_client.locales import Translator
from boteco_client.locales.narration import advise, explain
from tests.games.kits import kit_for
from tests.support.examples import examples
from tests.support.games import final_view, play_bot_game
from tests.support.processes import boteco
from tests.support.tables import RecordedRandom, TableFixture, refused

CARD_GAMES = [name for name in GAMES if "sharp" in bots_for(get_game(name))]


@pytest.mark.parametrize("game", CARD_GAMES)
def test_hints_are_legal_moves_with_a_translated_reason(game):
    fixture = TableFixture(Random(1)).open("Ana", "Bia", "Caio", game=game, seats=3, hints=True)
    for _ in range(60):
        if fixture.table["due_at"]:
            fixture.step()
        elif fixture.table["status"] == "playing":
            hint = fixture.send(fixture.on_turn, "hint")
            advice = advise(Translator(), game, hint["move"])
            assert advice and explain(Translator(), game, hint).startswith(f"{advice} ")
            assert 0 <= (hint["chance"] or 0) <= 1
            fixture.send(fixture.on_turn, "move", move=hint["move"])


def test_a_hint_gives_the_odds_that_the_bot_found():
    deal = {"first": 1, "shuffles": [["5c", "4d", "3s", "3h", "4c"]]}
    options = {"max_hand": 2, "first_hand": "largest"}
    fixture = TableFixture(RecordedRandom(deal)).open(
        "Ana", "Bia", seats=2, hints=True, options=options
    )
    fixture.send("Bia", "move", move={"type": "deal"})
    bidding = fixture.send("Ana", "hint")
    assert (bidding["move"]["tricks"], bidding["reason"]) == (1, "exact")
    assert bidding["chance"] > 0.9
    for name in ("Ana", "Bia"):
        fixture.send(name, "move", move={"type": "bid", "tricks": 1})
    assert explain(Translator(), "fodinha", fixture.send("Ana", "hint")) in (
        "Play the 5 of clubs. It wins nearly every time.",
        "Play the 4 of diamonds. It lets this trick go nearly every time, which suits your bid.",
    )


def test_there_are_no_hints_unless_the_host_allows_them():
    fixture = TableFixture().open("Ana", "Bia", seats=2)
    with refused("no_hints"):
        fixture.send(fixture.on_turn, "hint")


def test_the_coach_judges_by_what_could_be_seen_and_not_by_how_it_turned_out():
    def review_bid(rivals_card):
        moves = [{"seat": 1, "type": "deal"}, {"seat": 0, "type": "bid", "tricks": 0}]
        record = {"game": "fodinha", "players": ["Ana", "Bia"], "first": 1, "moves": moves}
        frames = list(replay(parse_record(record | {"shuffles": [["5h", rivals_card, "4c"]]})))
        game = get_game("fodinha")
        found = (review_move(game, coach_for(game), frames, 0, at) for at in range(1, len(frames)))
        return list(filter(None, found))

    [review] = review_bid("5c")
    assert (review.better, review.cost > 0.8) == ({"type": "bid", "tricks": 1}, True)
    assert review_bid("6d") == [review]


def test_simulate_repeats_from_a_seed_and_counts_wins_by_bot():
    command = ["simulate", "mentiroso", "--bots", "random,sharp,random"]
    command += ["--games", "6", "--seed", "3", "--json"]
    first, second = (json.loads(boteco(*command).stdout) for _ in range(2))
    assert first == second
    assert (first["games"], sum(first["wins"]), max(first["wins"])) == (6, 6, first["wins"][1])
    assert "no bot called" in boteco("simulate", "onze", "--bots", "steady,genius").stderr


def test_a_mentiroso_game_between_sharp_bots_ends():
    game = get_game("mentiroso")
    for seed in range(12):
        *_, (state, _) = islice(play_bot_game(game, ["sharp"] * 4, {}, seed), 2000)
        assert state.winners


def test_confidence_intervals_are_wilson_intervals():
    assert wilson_interval(50, 100) == (0.4038, 0.5962)


@pytest.mark.parametrize("game", CARD_GAMES)
@examples(6)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_sharp_moves_legally_at_any_size_under_any_house_rules(game, data, seed):
    rules = get_game(game)
    levels = ["sharp"] * data.draw(st.sampled_from(rules.players))
    positions = play_bot_game(rules, levels, data.draw(kit_for(game).OPTIONS), seed)
    state, record = list(islice(positions, 60 if game == "fodinha" else 200))[-1]
    assert final_view(record) == rules.public_view(state).to_json()


@examples(10)
@given(options=kit_for("fodinha").OPTIONS, players=st.integers(2, 8), seed=st.integers(0, 2**32))
def test_a_sampled_deal_has_unplayed_cards_in_hands_of_the_right_sizes(options, players, seed):
    game = get_game("fodinha")
    for state, _ in islice(play_bot_game(game, ["steady"] * players, options, seed), 150):
        if state.phase == "bid" or (state.phase == "play" and not game.public_view(state).blind):
            knowledge = Knowledge(game.public_view(state), game.private_view(state, state.turn[0]))
            hands = next(sample_deals(knowledge, Random(0)))
            living = [hand for hand, lives in zip(state.hands, state.lives, strict=True) if lives]
            assert list(map(len, hands)) == list(map(len, living))
            assert Counter(chain(*hands)) <= Counter(knowledge.pool)


def fodinha_views(cards, bid, **options):
    """Returns Ana's views once Bia has bid."""
    moves = [{"seat": 0, "type": "deal"}, {"seat": 1, "type": "bid", "tricks": bid}]
    record = {"game": "fodinha", "players": ["Ana", "Bia"], "first": 0, "options": options}
    *_, frame = replay(parse_record(record | {"moves": moves, "shuffles": [cards]}))
    return frame.public, frame.private(0)


@pytest.mark.parametrize(("rivals_bid", "mine"), [(0, 1), (1, 0)])
def test_sharp_reads_a_rivals_card_from_their_bid(rivals_bid, mine):
    views = fodinha_views(["Kh", "Kd", "4c"], rivals_bid)
    assert bots_for(get_game("fodinha"))["sharp"](*views, Random(0)).tricks == mine


@pytest.mark.parametrize(("rivals_bid", "mine"), [(0, 1), (1, 0)])
def test_blind_sharp_reads_its_own_card_from_a_rivals_bid(rivals_bid, mine):
    views = fodinha_views(["Kh", "Kd", "4c"], rivals_bid, blind_one=True)
    assert bots_for(get_game("fodinha"))["sharp"](*views, Random(0)).tricks == mine


def test_onze_recalls_the_cards_that_others_took_until_they_play_them():
    game = get_game("onze")
    remembered = 0
    for state, _ in islice(play_bot_game(game, ["steady"] * 3, {}, 1), 200):
        pickups = game.bot_view(state, 0).pickups
        remembered += len(pickups)
        for seat in (1, 2):
            known = Counter(each.card for each in pickups if each.seat == seat)
            assert known <= Counter(state.hands[seat])
    assert remembered
