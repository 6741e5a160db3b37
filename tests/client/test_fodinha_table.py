"""What Fodinha's table says at a glance, and its presets."""

import re
from statistics import median

import flet as ft
import pytest

from boteco.games.registry import get_game
from boteco_client.locales import Translator
from boteco_client.state.table.event_history import EventHistory
from boteco_client.ui.games.fodinha.layout import FodinhaLayout
from boteco_client.ui.games.fodinha.rounds import rounds_in
from boteco_client.ui.games.fodinha.setup import PRESETS, USUAL_MOVES, minutes
from boteco_client.ui.games.setup import PlayerCount
from boteco_client.ui.widgets.card_art import Size, back
from tests.support.controls import walk
from tests.support.games import play_bot_game
from tests.support.scenes.base import ORDINARY_NAMES
from tests.support.tables import TableFixture

PLAYED_CARD = r"^(?!Vira)\w+: \w+ of \w+\."


def piece(client, key):
    return next(each for each in walk(client.page.controls[0]) if each.key == key)


async def fodinha(env, players, when, **options):
    return await env.at_position("fodinha", players, when, names=ORDINARY_NAMES, options=options)


def said(client, pattern):
    return [words for words in client.words if re.search(pattern, words)]


async def test_the_card_that_is_marked_as_winning_takes_the_trick_which_then_leaves(env):
    ana = await fodinha(env, 4, lambda p: p["round"] == 3 and len(p["trick"]) == 3 and p["turn"][0])
    before = env.table.public["tricks"]
    env.play_turn()
    await ana.wait(1)
    [taker] = [n for n, had in enumerate(before) if env.table.public["tricks"][n] > had]
    assert [words.split(":")[0] for words in said(ana, "Winning")] == [env.table.seats[taker].name]
    assert len(said(ana, PLAYED_CARD)) == 4
    await ana.wait(1)
    assert not said(ana, PLAYED_CARD)


async def test_a_tie_is_marked_on_each_equal_card(env):
    def has_two_threes(p):
        ranks = [each["card"][0] for each in p["trick"]]
        return ranks == ["3", "3"] and p["vira"][0] != "2"

    ana = await fodinha(env, 4, has_two_threes)
    assert len(said(ana, "3 of .* A tie!")) == 2 and not said(ana, "Winning")


async def test_each_seat_shows_taken_and_bid_as_figures_with_a_sign(env):
    def has_each_kind(p):
        signs = {(t > b) - (t < b) for t, b in zip(p["tricks"], p["bids"], strict=True)}
        return len(signs) == 3

    ana = await fodinha(env, 4, lambda p: p["phase"] == "play" and has_each_kind(p))
    public, signs = env.table.public, {}
    for seat, (tricks, bid) in enumerate(zip(public["tricks"], public["bids"], strict=True)):
        figures, sign = piece(ana, f"bid-{seat}").content.controls
        assert figures.value == f"{tricks}/{bid}"
        signs[(tricks > bid) - (tricks < bid)] = sign.icon
    assert len(set(signs.values())) == 3


async def test_a_player_who_is_sure_to_be_on_their_last_life_is_in_trouble(env):
    def when(p):
        return p["phase"] == "play" and p["lives"] == [2, 2, 2] and p["tricks"][1] > p["bids"][1]

    ana = await fodinha(env, 3, when, lives=2)
    assert ana.sees(re.compile("^Bia, .*close to going out"))


async def test_the_board_gives_the_bids_and_the_hand_with_their_units(env):
    ana = await fodinha(
        env, 4, lambda p: (p["round"], p["phase"]) == (3, "play") and sum(p["bids"]) == 4
    )
    assert ana.sees("Round 3: 3 cards. 4 tricks bid. next: 4 cards")


async def test_the_next_hand_has_both_sizes_while_someone_may_go_out_at_the_peak(env):
    def at_the_peak(p):
        return p["hand_size"] == 6 and p["phase"] == "bid" and all(p["lives"])

    assert (await fodinha(env, 6, at_the_peak)).sees("next: 5 or 7 cards")


async def test_a_round_ends_with_who_missed(env):
    ana = await fodinha(env, 4, lambda p: p["phase"] == "deal" and p["lost"] == [0, 0, 1, 0])
    assert [words.split(",")[0] for words in said(ana, "\N{MINUS SIGN}1 life")] == ["Caio"]
    assert ana.sees("Missed: Caio.")


async def test_the_score_sheet_has_each_round_once_and_gains_those_that_end_under_it(env):
    ana = await fodinha(env, 3, lambda p: (p["round"], p["phase"]) == (3, "play"))
    await ana.tap(re.compile(".* Scores"))
    assert [line.split(";")[0] for line in said(ana, "^\\d cards?;")] == ["2 cards", "1 card"]
    while env.table.public["phase"] == "play":
        env.play_turn()
        await ana.wait(3)
    public, [newest, *earlier] = env.table.public, said(ana, "^\\d cards?;")
    tally = Translator()("fodinha.tally", count=public["bids"][1], tricks=public["tricks"][1])
    assert f"Bia: {tally}" in newest
    assert len(earlier) == 2


async def test_a_wide_screen_has_the_score_sheet_and_the_chat_beside_the_table(env):
    ana = await fodinha(env, 3, lambda p: (p["round"], p["phase"], p["turn"]) == (3, "bid", [0]))
    assert not ana.sees("Bonsoir")
    await ana.resize((1280, 800))
    await ana.wait()
    assert ana.sees("Bia: Bonsoir") and len(said(ana, "^\\d cards?;")) == 2
    assert ana.buttons("Bid 0 tricks")


async def test_looking_back_shows_whose_each_card_was_and_has_nothing_to_play(env):
    def when(p):
        return p["round"] == 3 and p["last_trick"] and p["trick"] and p["turn"] == [0]

    ana = await fodinha(env, 3, when)
    public, t = env.table.public, Translator()
    await ana.tap("Look back")
    last = [
        f"{env.table.seats[it['seat']].name}: {t.card(it['card'])}." for it in public["last_trick"]
    ]
    assert ana.sees("Looking back") and ana.sees("Round 3: 3 cards")
    assert said(ana, PLAYED_CARD)[-3:] == last and not ana.buttons(re.compile(".* of .*"))
    await ana.press_key("Arrow Right", "Enter")
    await ana.tap("Earlier round")
    assert ana.sees("Round 2: 2 cards") and len(said(ana, PLAYED_CARD)) == 6
    assert env.table.public == public


async def test_a_deal_arrives_face_down_and_only_the_players_own_cards_turn_over(env):
    def faces():
        arts = (it.src for key in keys for it in walk(piece(ana, key)) if isinstance(it, ft.Image))
        return {art.decode() not in map(back, Size) for art in arts}

    ana = await fodinha(env, 3, lambda p: (p["round"], p["phase"], p["turn"]) == (1, "deal", [1]))
    env.play_turn()
    await ana.until_drawn("dealt-2")
    keys = [it.key for it in walk(ana.page.controls[0]) if re.match(r"card-\w+$", str(it.key))]
    keys = [key for key in keys if piece(ana, key).opacity]
    assert len(keys) == 2 and faces() == {False}
    await ana.wait(0.7)
    assert faces() == {True}
    keys = ["dealt-1", "dealt-2"]
    assert faces() == {False}


async def test_the_score_sheet_of_a_long_game_has_every_round():
    async def send(command):
        return fixture.send("Bia", "events", **({"types": command.types} if command.types else {}))

    fixture = TableFixture().open("Bia", seats=5, options={"lives": 8})
    for _ in range(4):
        fixture.send("Bia", "add_bot", level="steady")
    fixture.finish()
    assert len(fixture.send("Bia", "events")["events"]) == 1000
    history = EventHistory(fixture.code, send)
    history.add(fixture.table["events"][-1])
    assert not history.is_complete
    await history.complete(FodinhaLayout.scoring_events)
    rounds, public = rounds_in(history.events), fixture.table["public"]
    assert len(rounds) == public["round"] and history.is_complete
    exact = [sum(n in it.bids and it.bids[n] == it.tricks[n] for it in rounds) for n in range(5)]
    assert exact == public["bids_hit"]


async def test_a_preset_is_one_tap_and_the_next_table_starts_from_it(env):
    ana = await env.host_table("Bia")
    assert not ana.buttons("Lives: more") and ana.sees("Times are for 2 players.")
    await ana.tap(re.compile("The bar's, about .* min"))
    rules = env.table.options
    assert (rules["dealer_must_miss"], rules["blind_one"], rules["ties"]) == (True, True, "cancel")
    await ana.go("/new/fodinha")
    await ana.tap("Open the table")
    env.code = ana.route.rpartition("/")[2]
    assert env.table.options == rules
    await ana.tap(re.compile("Classic, .*"))
    assert not env.table.options["blind_one"]


async def test_a_rule_that_no_preset_has_is_never_folded_away(env):
    ana = await env.host_table(options={"lives": 3})
    assert ana.buttons("Lives: more") and not ana.sees("Sudden death")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_presets_length_is_that_of_real_games(preset):
    game, rules = get_game("fodinha"), PRESETS[preset]
    lengths = (
        sum(1 for _ in play_bot_game(game, ["steady"] * 4, rules, seed)) for seed in range(15)
    )
    assert median(lengths) == pytest.approx(USUAL_MOVES[preset][2], rel=0.3)


def test_six_people_need_three_quarters_of_an_hour_or_ten_minutes():
    assert [minutes(preset, PlayerCount(6)) for preset in ("classic", "quick")] == [45, 10]
