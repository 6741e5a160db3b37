from collections import deque
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from boteco.clubs.standings import form_of, night_dates, running_totals, standings
from tests.support.clubs import Regulars, recount
from tests.support.tables import refused

TRIO = ("Ana", "Bia", "Caio")


@pytest.fixture
def bar():
    return Regulars().found(*TRIO, time_zone="America/Sao_Paulo")


def games_of(bar, period, game=None):
    return {row.member.name: row.tally.games for row in standings(bar.club, period, game)}


def test_standings_equal_a_recount_and_bots_give_and_get_nothing(bar):
    games = [bar.play(*TRIO) for _ in range(3)]
    games += [bar.play("Bia", "Caio", bots=2), bar.play(*TRIO, game="mentiroso")]
    games.append(bar.play("Ana", bots=1))
    assert bar.document["standings"] == recount(games)
    assert bar.document["table"] is None and len(bar.club.recent) == 5
    assert games_of(bar, "ever", "mentiroso") == dict.fromkeys(TRIO, 1)
    rows = standings(bar.club, "ever")
    for row in rows:
        rivals = bar.order("Bia", "head_to_head", member=row.member.uid)["rivals"]
        assert row.tally.points == sum(each["above"] for each in rivals)
    assert [row.is_last for row in rows] == [False, False, True]
    assert [len(form_of(bar.club, each, "ever", None)) for each in bar.club.present] == [4, 5, 5]


def test_a_guest_gives_a_point_and_is_not_ranked_nor_told_the_link(bar):
    games = [bar.play("Ana", "Eva") for _ in range(4)]
    assert bar.document["standings"] == {"Ana": recount(games)["Ana"]}
    assert bar.table["club_title"] == "Thursday" and bar.link not in str(bar.table)
    with refused("not_in_club"):
        bar.send("Eva", "club_of")
    with refused("not_in_club"):
        bar.open("Eva", club=bar.link)


def test_a_rematch_counts_and_is_the_clubs_open_table(bar):
    bar.play("Ana", "Bia")
    bar.code = bar.send("Bia", "rematch")["table"]
    assert bar.document["table"] == bar.code
    bar.send("Ana", "ready")
    bar.send("Bia", "ready")
    bar.finish()
    assert games_of(bar, "ever") == {"Ana": 2, "Bia": 2}


def test_a_game_costs_one_more_write_a_player_and_four():
    def writes(bar):
        return sum(map(len, bar.store.commits))

    plain, club = Regulars(), Regulars().found(*TRIO)
    club.store.commits.clear()
    club.service.rng.seed(0)
    club.play(*TRIO)
    plain.open(*TRIO, seats=3, options={"lives": 1}).finish()
    lasting = [w.path.split("/")[0] for commit in club.store.commits for w in commit]
    assert (lasting.count("players"), lasting.count("clubs")) == (3, 4)
    assert writes(club) == writes(plain) + 4


def test_tonight_goes_by_the_clubs_clock_and_lasts_past_midnight(bar):
    for day, hour, tonight in ((4, 1, 1), (4, 7, 2), (4, 10, 1)):  # 22:00, 04:00 and 07:00 there.
        bar.now = datetime(2030, 1, day, hour, tzinfo=UTC)
        bar.play("Ana", "Bia")
        assert games_of(bar, "tonight")["Ana"] == tonight
    assert night_dates(bar.club) == ["2030-01-03", "2030-01-04"]
    for row in standings(bar.club, "season"):
        assert running_totals(bar.club, row.member)[::2] == [0, row.tally.points]
    with refused("bad_time_zone"):
        bar.order("Ana", "configure_club", time_zone="../../etc/passwd")


@pytest.mark.parametrize("seed", range(8))
def test_walking_out_never_pays(seed):
    bar = Regulars(Random(seed)).found(*TRIO).sit(*TRIO).until_all_have_moved()
    bar.send("Bia", "leave")
    bar.finish()
    mine = bar.document["standings"]
    assert mine["Bia"] == {"games": 1, "wins": 0, "points": 0}
    assert mine["Ana"]["points"] >= 1 <= mine["Caio"]["points"]
    assert bar.ask("Bia", "history")["totals"]["fodinha"]["wins"] == 0


def test_someone_who_comes_back_or_leaves_once_out_has_not_walked_out(bar):
    bar.sit(*TRIO).send("Bia", "leave")
    bar.send("Bia", "resume")
    while not (out := [seat["uid"] for seat in bar.table["seats"] if seat["out"]]):
        bar.step()
    bar.send(out[0], "leave")
    game = bar.finish().send("Ana", "record"), list(TRIO)
    assert bar.document["standings"] == recount([game])
    assert not any(line.left for line in bar.club.recent[0].lines)


def test_a_seat_that_is_taken_over_counts_for_both_who_played_it(bar):
    bar.open("Ana", "Bia", club=bar.link, seats=2, options={"lives": 3}).until_all_have_moved()
    bar.send("Bia", "leave")
    bar.send("Caio", "spectate", name="Caio")
    bar.send("Ana", "give_seat", seat=1, to="Caio")
    assert bar.finish().names == ["Ana", "Caio"]
    assert games_of(bar, "ever") == dict.fromkeys(TRIO, 1)
    assert bar.document["standings"]["Bia"] == {"games": 1, "wins": 0, "points": 0}


def test_a_game_counts_under_the_membership_that_it_was_dealt_with(bar):
    bar.sit(*TRIO, "Eva").until_all_have_moved()
    bar.order("Bia", "leave_club")
    bar.order("Eva", "join_club", name="Eva")
    bar.finish().order("Bia", "join_club", name="Bia")
    assert games_of(bar, "ever") == dict.fromkeys(TRIO, 1)


def test_someone_who_never_came_to_a_rematch_has_not_played_it(bar):
    bar.play(*TRIO)
    bar.code = bar.send("Ana", "rematch")["table"]
    for uid in ("Ana", "Bia"):
        bar.send(uid, "ready")
    bar.wait(60)
    bar.send("Ana", "hand_to_bot", seat=2)
    assert bar.finish().table["result"]["places"][2] == 3
    assert games_of(bar, "ever") == {"Ana": 2, "Bia": 2, "Caio": 1}
    history = bar.ask("Caio", "history")
    assert len(history["games"]) == history["totals"]["fodinha"]["games"] == 1


def test_accounts_that_sit_down_and_leave_give_no_point(bar):
    crowd = [f"Sock {n}" for n in range(7)]
    bar.sit("Ana", *crowd)
    for uid in crowd:
        bar.send(uid, "leave")
    assert (bar.finish().document["standings"], bar.club.recent) == ({}, ())


def test_a_change_of_time_zone_does_not_make_two_evenings_one(bar):
    bar.order("Ana", "configure_club", time_zone="Australia/Sydney")
    bar.now = datetime(2030, 1, 3, 23, tzinfo=UTC)  # The 4th in Sydney, the 3rd in São Paulo.
    first = bar.sit("Ana", "Bia").finish().code
    bar.order("Ana", "configure_club", time_zone="America/Sao_Paulo")
    bar.wait(600)
    bar.play("Ana", "Bia")
    assert games_of(bar, "tonight")["Ana"] == 2
    bar.wait(24 * 3600)
    bar.play("Ana", "Caio")
    tonight = bar.club.boards["tonight"]
    bar.order("Ana", "strike_game", table=first)
    assert bar.club.boards["tonight"] == tonight
    assert games_of(bar, "tonight") == {"Ana": 1, "Caio": 1}


def test_a_members_bars_are_their_own_last_five_of_the_period(bar):
    def bars(period):
        return [
            each.finished_at for each in form_of(bar.club, bar.club.member("Caio"), period, None)
        ]

    hers = []
    for people in [("Ana", "Caio")] * 7 + [("Ana", "Bia")] * 21:
        bar.wait(60)
        bar.play(*people)
        hers += [(bar.now, bar.code)] if "Caio" in people else []
    times = [at for at, _ in hers]
    assert bars("tonight") == bars("ever") == times[2:]
    bar.order("Ana", "strike_game", table=hers[-1][1])
    assert bars("ever") == times[1:-1]
    bar.order("Ana", "close_season")
    bar.wait(24 * 3600)
    bar.play("Ana", "Caio")
    assert bars("tonight") == bars("season") == [bar.now]
    assert bars("ever") == [*times[2:-1], bar.now]


def test_head_to_head_goes_by_period_and_game_and_follows_a_strike(bar):
    def duels(**fields):
        rivals = bar.order("Caio", "head_to_head", member="Ana", **fields)["rivals"]
        return {each["member"]: each["above"] + each["below"] for each in rivals}

    bar.play(*TRIO, game="mentiroso")
    assert len(set(bar.table["result"]["places"])) == 3
    bar.order("Ana", "close_season")
    assert (duels(), duels(period="season")) == ({"Bia": 1, "Caio": 1}, {})
    assert (duels(period="tonight"), duels(game="onze")) == (duels(), {})
    bar.order("Ana", "strike_game", table=bar.code)
    assert duels() == {}


def test_only_the_admin_may_call_a_clubs_game_off(bar):
    with refused("not_admin"):
        bar.sit("Bia", "Caio").send("Bia", "call_off")
    bar.sit("Ana", "Bia").send("Ana", "call_off")
    assert (bar.document["standings"], bar.document["table"]) == ({}, None)


def test_a_struck_game_counts_nowhere_until_it_is_put_back(bar):
    first = bar.play(*TRIO)
    before = bar.club
    second = bar.play(*TRIO)
    for _ in range(2):
        bar.order("Ana", "strike_game", table=bar.code)
    assert (bar.club.boards, bar.club.nights) == (before.boards, before.nights)
    assert [each["struck"] for each in bar.order("Bia", "club_games")["games"]].count(True) == 1
    bar.order("Ana", "strike_game", table=bar.code, struck=False)
    assert bar.document["standings"] == recount([first, second])


def test_a_season_keeps_its_champion_and_a_resend_closes_no_second(bar):
    games = [bar.play(*TRIO) for _ in range(3)]
    best = standings(bar.club, "season")[0]
    bar.order("Ana", "close_season", id="close")
    with refused("empty_season"):
        bar.order("Ana", "close_season")
    games.append(bar.play(*TRIO))
    bar.order("Ana", "close_season", id="close")
    [champion] = bar.club.champions
    assert best.member.number in champion.numbers and champion.points == best.tally.points
    assert (bar.club.season, games_of(bar, "season")["Ana"]) == (2, 1)
    assert bar.document["standings"] == recount(games)


def test_every_game_of_a_club_and_of_mine_is_listed_a_page_at_a_time(bar):
    codes = []
    for _ in range(23):
        bar.wait(60)
        bar.play("Ana", "Bia")
        codes.insert(0, bar.code)
    for op, fields in (("club_games", {"club": bar.link}), ("history", {})):
        first = bar.ask("Bia", op, **fields)
        rest = bar.ask("Bia", op, before=first["next"], **fields)
        assert [each["table"] for each in first["games"] + rest["games"]] == codes
        assert (len(first["games"]), rest["next"]) == (20, None)
    totals, mine = first["totals"]["fodinha"], bar.document["standings"]["Bia"]
    assert (totals["games"], totals["wins"]) == (23, mine["wins"])
    winners = bar.table["public"]["winners"]
    assert [seat["won"] for seat in first["games"][0]["seats"]] == [n in winners for n in (0, 1)]


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_result_counts_once_if_the_server_dies_at_the_last_commit(bar, is_stored):
    commit, sent = bar.sit(*TRIO).store.commit, []

    def die_at_the_end(writes):
        if not any(each.path.startswith("clubs/") for each in writes):
            return commit(writes)
        if is_stored:
            commit(writes)
        raise SystemExit

    def step():
        sent.append((bar.on_turn, {"id": f"move {len(sent)}", "move": bar.sound_move()}))
        bar.send(sent[-1][0], "move", **sent[-1][1])

    bar.store.commit = die_at_the_end
    with pytest.raises(SystemExit):
        deque(iter(step, True))
    bar.store.commit = commit
    for _ in range(2):
        bar.service = replace(bar.service)
        bar.send(sent[-1][0], "move", **sent[-1][1])
    assert bar.document["standings"] == recount([(bar.send("Ana", "record"), list(TRIO))])


def test_two_tables_that_end_at_once_both_count(bar):
    other = copy(bar.sit("Ana", "Bia"))
    commit = bar.sit("Bia", "Caio").store.commit

    def lose_the_race(writes):
        if any(each.path.startswith("clubs/") for each in writes):
            bar.store.commit = commit
            other.finish()
        return commit(writes)

    bar.store.commit = lose_the_race
    bar.finish()
    games = [(it.send("Bia", "record"), it.names) for it in (bar, other)]
    assert bar.document["standings"] == recount(games)
    assert bar.ask("Bia", "history")["totals"]["fodinha"]["games"] == 2
