"""Keeping the score of a real pack on one phone."""

import json
import re

import pytest

from boteco.core.errors import Exhausted
from boteco_client.state.retry import with_id
from boteco_client.state.sheet_outbox import SHEETS_KEY
from tests.support.club_scenario import start_club

THREE = ("Ana", "Bia", "Caio")
DAY = 24 * 3600


async def tap_each(client, *names):
    for name in names:
        await client.tap(str(name) if isinstance(name, int) else name)


async def add_player(client, name):
    await client.type("A name", name)
    await client.tap("Add")


async def new_sheet(env, names=THREE, game="Fodinha", rules=()):
    ana = await env.new_client()
    await tap_each(ana, "Keep score", game)
    for name in names:
        await add_player(ana, name)
    await tap_each(ana, *(["Every rule of the score", *rules] if rules else ()), "Start the sheet")
    return ana


def lives(count):
    return ["Lives: fewer"] * (5 - count)


def stored(client):
    return json.loads(client.storage[SHEETS_KEY])[client.route.split("/")[2]]


def round_named(number):
    return re.compile(f"Round {number};.*", re.DOTALL)


async def test_a_round_of_six_takes_at_most_a_tap_a_figure_and_one_more(env):
    ana = await new_sheet(env, ["Ana", "Bia", "Caio", "Duda", "Edu", "Fia"])
    assert ana.sees("Ana deals 1 card each") and ana.sees("Bia bids how many?")
    await tap_each(ana, 0, 0, 1, 0, 0, 1, 0, 0, 1)
    assert ana.sees("Ana: 4 lives") and ana.sees("Duda: 5 lives")
    await tap_each(ana, "Next round", 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 1)
    assert ana.sees("Bia deals 2 cards each") and ana.sees("1 trick was tied")
    assert stored(ana)["sheet"]["rounds"][1] == {
        "bids": [0, 2, 0, 0, 0, 0],
        "tricks": [0, 1, 0, 0, 0, 0],
    }


@pytest.mark.parametrize(("vira", "manilha"), [("7", "Q"), ("queen", "J"), ("3", "4")])
async def test_the_vira_tells_the_manilha_for_its_round(env, vira, manilha):
    ana = await new_sheet(env)
    await tap_each(ana, "Vira?", vira)
    await ana.reload()
    assert ana.buttons(f"Manilha: {manilha}")
    await tap_each(ana, 0, 0, 0, 1, "Next round")
    assert ana.buttons("Vira?")


async def test_an_impossible_figure_is_not_written_and_says_why(env):
    ana = await new_sheet(env, rules=[re.compile("Dealer must miss.*", re.DOTALL)])
    await tap_each(ana, 1, 0, "0: not allowed")
    assert ana.sees("The dealer may not make the bids add up") and ana.sees("Ana bids how many?")
    await tap_each(ana, 1, 1, "Next round", 0, 0, 0, 1, "2: not allowed")
    assert ana.sees("more tricks than were played")
    assert stored(ana)["sheet"]["rounds"][1]["tricks"] == [None, None, 1]


async def test_nothing_is_lost_to_back_a_reload_or_a_second_tab(env):
    ana = await new_sheet(env)
    other = await env.new_client(route=ana.route, storage=ana.storage)
    await tap_each(ana, 1, 0)
    await ana.back()
    await ana.reload()
    await ana.tap(re.compile("Fodinha · Round 1.*", re.DOTALL))
    assert ana.sees("Bia, Bid: 1") and ana.sees("Ana bids how many?")
    await other.tap("0")
    await ana.reload()
    assert stored(ana)["sheet"]["rounds"][0]["bids"][1:] == [1, 0]


async def test_a_correction_is_carried_through_the_later_rounds(env):
    ana = await new_sheet(env)
    await tap_each(ana, 1, 0, 0, 1, "Next round", 2, 0, 0, 2, "Next round")
    assert ana.sees("Caio: 5 lives")
    await tap_each(ana, "Scores", round_named(1), "Caio, Bid: 0", 1, "Done")
    assert ana.sees("Round 3") and ana.sees("Caio: 4 lives")


async def test_a_correction_that_puts_someone_out_flags_their_later_figures(env):
    ana = await new_sheet(env, rules=lives(1))
    await tap_each(ana, 1, 0, 0, 1, "Next round", 0, 2, 0, 0, 2, "Next round")
    await tap_each(ana, "Scores", round_named(1), "Caio, Bid: 0", 1, "Done")
    assert ana.sees("Caio is out by round 2, but has figures in it.")
    await ana.tap("Rub those figures out")
    assert ana.sees("Round 3") and ana.sees("Out: Caio")
    await tap_each(ana, "Scores", round_named(1), "Ana, Bid: 0", 1, "Done")
    assert ana.sees("The game is over before round 2.")
    await tap_each(ana, "Delete from round 2 on", "Delete from round 2 on")
    assert ana.sees("Bia wins!")


async def test_a_latecomer_comes_between_rounds_with_the_fewest_lives(env):
    ana = await new_sheet(env)
    await tap_each(ana, 1, 1, "Players and rules")
    await add_player(ana, "Duda")
    assert ana.sees("Finish this round first") and ana.field("A name").value == "Duda"
    await tap_each(ana, "Close", 0, 1, "Players and rules", "Add")
    assert ana.sees("Round 2") and ana.sees("Duda: 4 lives")
    await tap_each(ana, "Last round", "After this round", 0, 0, 2, 0, 0, 0, 2, "See the result")
    assert ana.sees("Ana, Bia share the win") and ana.sees("Played with a real pack.")
    await ana.tap("Share")
    assert "Place 3: Duda, 4 lives" in ana.page_events["picture"]["text"]


async def test_nobody_comes_late_once_someone_is_out(env):
    ana = await new_sheet(env, rules=lives(1))
    await tap_each(ana, 1, 1, 0, 1, "Players and rules")
    await add_player(ana, "Duda")
    assert ana.sees("too late") and len(stored(ana)["players"]) == 3


async def test_onzes_points_are_typed_and_its_rematch_passes_the_deal(env):
    ana = await new_sheet(env, THREE[:2], "Onze")
    assert ana.sees("Ana deals 11 cards each") and ana.sees("Contract: 2 sets")
    await tap_each(ana, 9, 9, 9, "Write it down")
    assert ana.sees("more points than all the cards are worth")
    await tap_each(ana, 0, 4, 7, "Erase a digit", 2, "Write it down", "Next round")
    await ana.press_key("1", "5", "Enter", "0")
    assert ana.sees("Bia: 57 points")
    await tap_each(ana, "Last round", "Now")
    assert ana.sees("Ana wins!")
    await tap_each(ana, "Rematch", "Start the sheet")
    assert ana.sees("Bia deals 11 cards each")


async def test_a_new_sheet_is_like_the_last_unless_a_club_led_to_it(env):
    ana = (await start_club(env, "Bia")).ana
    club_page = ana.route
    await tap_each(ana, "Keep score", "Fodinha", "No club")
    for name in ("Zé", "Duda"):
        await add_player(ana, name)
    await tap_each(ana, "Start the sheet", "My sheets", "Onze")
    assert (stored(ana)["club"], len(stored(ana)["players"])) == (None, 2)
    await ana.go(club_page)
    await tap_each(ana, "Keep score", "Fodinha")
    assert (stored(ana)["club"], stored(ana)["players"]) == (club_page.removeprefix("/c/"), [])


async def test_a_slip_that_ends_the_game_loses_no_latecomer_and_no_agreed_round(env):
    ana = await new_sheet(env, rules=lives(1))
    await tap_each(ana, 1, 0, 0, 1, "Last round", "After one more round", "Players and rules")
    await add_player(ana, "Duda")
    await tap_each(ana, "Scores", round_named(1), "Caio, Bid: 0", 1, "Ana, Bid: 0", 1)
    await tap_each(ana, "Ana, Bid: 1", 0, "Caio, Bid: 1", 0, "Done")
    assert stored(ana)["sheet"]["ended_early"] and ana.sees("Duda: 1 life")


async def test_the_players_can_be_put_right_after_the_first_figure(env):
    ana = await new_sheet(env, ["Ana", "joao", "Caio"])
    await tap_each(ana, 1, "Players and rules", "Change joao")
    await add_player(ana, "Joao")
    await tap_each(ana, "Clear round 1", "Clear round 1", "Remove Caio")
    await add_player(ana, "Duda")
    assert [each["name"] for each in stored(ana)["players"]] == ["Ana", "Joao", "Duda"]
    assert stored(ana)["sheet"]["from_rounds"] == [1, 1, 1]


async def test_a_keyboard_writes_figures_of_one_digit_at_once_and_of_two(env):
    ana = await new_sheet(env, rules=["The largest"])
    await ana.press_key("1", "2", "3", "1", "Enter")
    assert stored(ana)["sheet"]["rounds"][0]["bids"] == [1, 12, 3]


async def test_a_typed_figure_is_kept_when_the_next_cell_is_tapped(env):
    ana = await new_sheet(env, game="Onze")
    await tap_each(ana, 4, 2, "Caio, Points: blank", 0)
    assert stored(ana)["sheet"]["rounds"][0]["points"] == [42, None, 0]


async def finished_in_a_club(env):
    """Ana has no signal from before the sheet is started. Bia wins."""
    club = await start_club(env, "Bia", "Caio")
    club.send(club.ana.uid, "configure_club", rules={"fodinha": {"lives": 1}})
    await club.ana.wait()
    club.ana.network.cut()
    await tap_each(club.ana, "Keep score")
    await club.ana.reload()
    await tap_each(club.ana, "Fodinha", "Ana", "Bia")
    await add_player(club.ana, "Zé")
    await tap_each(club.ana, "Start the sheet", 1, 1, 1, 1, "See the result")
    assert club.ana.sees("Bia wins!") and club.ana.sees("so not ranked: Zé")
    return club


async def test_a_sheet_kept_offline_reaches_its_club_once_for_the_evening_of_the_game(env):
    club = await finished_in_a_club(env)
    ana, played_at = club.ana, env.service.clock()
    await ana.tap("Enter it in the club")
    assert ana.sees("It will go to the club by itself") and not ana.buttons("Players and rules")
    before_sending = {key: it for key, it in ana.storage.items() if key != "boteco.browser_id"}
    await ana.close()
    await ana.wait(DAY)
    ana.network.restore()
    await ana.open("/")
    await ana.until("Your sheet is now in the club.")
    again = await env.new_client(storage=before_sending)
    await again.until("Your sheet is now in the club.")
    [game] = club.club.recent
    assert abs((game.finished_at - played_at).total_seconds()) < 10
    assert club.club.standings["Bia"] == {"games": 1, "wins": 1, "points": 2}

    await tap_each(ana, "History", re.compile("Fodinha · Bia wins!.*real pack.*", re.DOTALL))
    assert ana.sees("Entered by Ana") and ana.sees("Round 1; Ana: Bid 1, Took 0")
    await ana.go(f"/t/{game.table}")
    await ana.tap("See the sheet")
    await ana.go(f"/c/{club.code}")
    await ana.tap(re.compile("Fodinha · Bia wins!.*real pack.*", re.DOTALL))
    assert ana.sees("entered by Ana")
    await ana.tap(re.compile("Strike.*"))
    assert club.club.standings == {}


async def enter_online(club):
    club.ana.network.restore()
    await club.ana.wait(30)
    await club.ana.tap("Enter it in the club")
    return club.club.recent[0]


async def test_a_correction_the_next_day_does_not_move_the_game(env):
    club = await finished_in_a_club(env)
    ana, played_at = club.ana, env.service.clock()
    await ana.wait(DAY / 2)
    await tap_each(ana, "Scores", round_named(1), "Zé, Bid: 1", 0, "Done", "Next round", 2)
    await tap_each(ana, "Last round", "Now, without this round")
    assert abs(((await enter_online(club)).finished_at - played_at).total_seconds()) < 10


async def test_members_are_followed_through_a_new_name_a_merge_and_joining_late(env):
    club = await finished_in_a_club(env)
    club.send(club.club.admin, "restore_member", member="Caio", to="Bia")
    club.send("Bia", "set_member_profile", name="Beatriz")
    await enter_online(club)
    assert club.club.standings["Bia"]["wins"] == 1
    club.send("Zé", "join_club", name="Zé")
    await club.ana.wait()
    await club.ana.tap("Rematch")
    players = [(each["name"], each["member"]) for each in stored(club.ana)["players"]]
    assert players == [("Ana", 1), ("Beatriz", 3), ("Zé", 4)]
    await club.ana.back()
    assert club.ana.sees("The club has this game.")


async def test_a_member_who_has_deleted_their_account_is_entered_with_no_name(env):
    club = await finished_in_a_club(env)
    env.service.handle("Bia", with_id({"op": "delete_account"}))
    env.code = (await enter_online(club)).table
    assert [seat.name for seat in env.table.seats] == ["Ana", "—", "Zé"]
    await club.ana.tap("Rematch")
    assert [each["name"] for each in stored(club.ana)["players"]] == ["Ana", "Zé"]


async def test_a_limit_only_delays_a_sheet(env):
    club = await finished_in_a_club(env)
    club.ana.network.restore()
    await club.ana.wait(30)
    club.ana.network.failure = Exhausted("site_full", "")
    await club.ana.tap("Enter it in the club")
    assert stored(club.ana)["refusal"] == "site_full"
    club.ana.network.restore()
    await club.ana.until("The club has this game.", seconds=400)


async def test_a_sheet_that_the_club_refuses_is_given_back(env):
    club = await finished_in_a_club(env)
    await club.ana.tap("Enter it in the club")
    club.send("Bia", "leave_club")
    club.ana.network.restore()
    await club.ana.until("The sheet was not entered, and is still here.")
    await club.ana.until("so not ranked: Bia, Zé")
    await club.ana.tap("Enter it in the club")
    assert club.ana.sees("The club has this game.") and list(club.club.standings) == [club.ana.uid]


async def test_a_sheet_is_discarded_only_after_a_question(env):
    ana = await new_sheet(env)
    await tap_each(ana, 1, "My sheets", "Discard the sheet: Fodinha · Round 1", "Cancel")
    assert json.loads(ana.storage[SHEETS_KEY])
    await tap_each(ana, "Discard the sheet: Fodinha · Round 1", "Discard the sheet")
    assert json.loads(ana.storage[SHEETS_KEY]) == {}
