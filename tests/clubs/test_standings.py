from collections import deque
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from boteco.clubs.standings import form_of, night_dates, running_totals, standings
from tests.support.clubs import ClubFixture, recount
from tests.support.tables import refused

TRIO = ("Ana", "Bia", "Caio")


@pytest.fixture
def fixture():
    return ClubFixture().create_club(*TRIO, time_zone="America/Sao_Paulo")


def games_of(fixture, period, game=None):
    return {row.member.name: row.tally.games for row in standings(fixture.club, period, game)}


def test_standings_equal_a_recount_and_bots_give_and_get_nothing(fixture):
    games = [fixture.play(*TRIO) for _ in range(3)]
    games += [fixture.play("Bia", "Caio", bots=2), fixture.play(*TRIO, game="mentiroso")]
    games.append(fixture.play("Ana", bots=1))
    assert fixture.document["standings"] == recount(games)
    assert fixture.document["table"] is None and len(fixture.club.recent) == 5
    assert games_of(fixture, "ever", "mentiroso") == dict.fromkeys(TRIO, 1)
    rows = standings(fixture.club, "ever")
    for row in rows:
        rivals = fixture.send_to_club("Bia", "head_to_head", member=row.member.uid)["rivals"]
        assert row.tally.points == sum(each["above"] for each in rivals)
    assert [row.is_last for row in rows] == [False, False, True]
    assert [len(form_of(fixture.club, each, "ever", None)) for each in fixture.club.present] == [
        4,
        5,
        5,
    ]


def test_a_guest_gives_a_point_and_is_not_ranked_nor_told_the_link(fixture):
    games = [fixture.play("Ana", "Eva") for _ in range(4)]
    assert fixture.document["standings"] == {"Ana": recount(games)["Ana"]}
    assert fixture.table["club_title"] == "Thursday" and fixture.link not in str(fixture.table)
    with refused("not_in_club"):
        fixture.send("Eva", "club_of")
    with refused("not_in_club"):
        fixture.open("Eva", club=fixture.link)


def test_a_rematch_counts_and_is_the_clubs_open_table(fixture):
    fixture.play("Ana", "Bia")
    fixture.code = fixture.send("Bia", "rematch")["table"]
    assert fixture.document["table"] == fixture.code
    fixture.send("Ana", "ready")
    fixture.send("Bia", "ready")
    fixture.finish()
    assert games_of(fixture, "ever") == {"Ana": 2, "Bia": 2}


def test_a_club_game_costs_one_more_write_a_player_and_four_for_the_club():
    def writes(fixture):
        return sum(map(len, fixture.store.commits))

    plain, club = ClubFixture(), ClubFixture().create_club(*TRIO)
    club.store.commits.clear()
    club.service.rng.seed(0)
    club.play(*TRIO)
    plain.open(*TRIO, seats=3, options={"lives": 1}).finish()
    lasting = [w.path.split("/")[0] for commit in club.store.commits for w in commit]
    assert (lasting.count("players"), lasting.count("clubs")) == (3, 4)
    assert writes(club) == writes(plain) + 4


def test_tonight_goes_by_the_clubs_clock_and_lasts_past_midnight(fixture):
    for day, hour, tonight in ((4, 1, 1), (4, 7, 2), (4, 10, 1)):  # 22:00, 04:00 and 07:00 there.
        fixture.now = datetime(2030, 1, day, hour, tzinfo=UTC)
        fixture.play("Ana", "Bia")
        assert games_of(fixture, "tonight")["Ana"] == tonight
    assert night_dates(fixture.club) == ["2030-01-03", "2030-01-04"]
    for row in standings(fixture.club, "season"):
        assert running_totals(fixture.club, row.member)[::2] == [0, row.tally.points]
    with refused("bad_time_zone"):
        fixture.send_to_club("Ana", "configure_club", time_zone="../../etc/passwd")


@pytest.mark.parametrize("seed", range(8))
def test_walking_out_never_pays(seed):
    fixture = ClubFixture(Random(seed)).create_club(*TRIO).sit(*TRIO).play_until_all_have_moved()
    fixture.send("Bia", "leave")
    fixture.finish()
    mine = fixture.document["standings"]
    assert mine["Bia"] == {"games": 1, "wins": 0, "points": 0}
    assert mine["Ana"]["points"] >= 1 <= mine["Caio"]["points"]
    assert fixture.ask("Bia", "history")["totals"]["fodinha"]["wins"] == 0


def test_someone_who_comes_back_or_leaves_once_out_has_not_walked_out(fixture):
    fixture.sit(*TRIO).send("Bia", "leave")
    fixture.send("Bia", "resume")
    while not (out := [seat["uid"] for seat in fixture.table["seats"] if seat["out"]]):
        fixture.step()
    fixture.send(out[0], "leave")
    game = fixture.finish().send("Ana", "record"), list(TRIO)
    assert fixture.document["standings"] == recount([game])
    assert not any(line.left for line in fixture.club.recent[0].lines)


def test_a_seat_that_is_taken_over_counts_for_both_who_played_it(fixture):
    fixture.open(
        "Ana", "Bia", club=fixture.link, seats=2, options={"lives": 3}
    ).play_until_all_have_moved()
    fixture.send("Bia", "leave")
    fixture.send("Caio", "spectate", name="Caio")
    fixture.send("Ana", "give_seat", seat=1, to="Caio")
    assert fixture.finish().names == ["Ana", "Caio"]
    assert games_of(fixture, "ever") == dict.fromkeys(TRIO, 1)
    assert fixture.document["standings"]["Bia"] == {"games": 1, "wins": 0, "points": 0}


def test_a_game_counts_under_the_membership_that_it_was_dealt_with(fixture):
    fixture.sit(*TRIO, "Eva").play_until_all_have_moved()
    fixture.send_to_club("Bia", "leave_club")
    fixture.send_to_club("Eva", "join_club", name="Eva")
    fixture.finish().send_to_club("Bia", "join_club", name="Bia")
    assert games_of(fixture, "ever") == dict.fromkeys(TRIO, 1)


def test_someone_who_never_came_to_a_rematch_has_not_played_it(fixture):
    fixture.play(*TRIO)
    fixture.code = fixture.send("Ana", "rematch")["table"]
    for uid in ("Ana", "Bia"):
        fixture.send(uid, "ready")
    fixture.wait(60)
    fixture.send("Ana", "hand_to_bot", seat=2)
    assert fixture.finish().table["result"]["places"][2] == 3
    assert games_of(fixture, "ever") == {"Ana": 2, "Bia": 2, "Caio": 1}
    history = fixture.ask("Caio", "history")
    assert len(history["games"]) == history["totals"]["fodinha"]["games"] == 1


def test_accounts_that_sit_down_and_leave_give_no_point(fixture):
    crowd = [f"Sock {n}" for n in range(7)]
    fixture.sit("Ana", *crowd)
    for uid in crowd:
        fixture.send(uid, "leave")
    assert (fixture.finish().document["standings"], fixture.club.recent) == ({}, ())


def test_a_change_of_time_zone_does_not_make_two_evenings_one(fixture):
    fixture.send_to_club("Ana", "configure_club", time_zone="Australia/Sydney")
    fixture.now = datetime(2030, 1, 3, 23, tzinfo=UTC)  # The 4th in Sydney, the 3rd in São Paulo.
    first = fixture.sit("Ana", "Bia").finish().code
    fixture.send_to_club("Ana", "configure_club", time_zone="America/Sao_Paulo")
    fixture.wait(600)
    fixture.play("Ana", "Bia")
    assert games_of(fixture, "tonight")["Ana"] == 2
    fixture.wait(24 * 3600)
    fixture.play("Ana", "Caio")
    tonight = fixture.club.boards["tonight"]
    fixture.send_to_club("Ana", "strike_game", table=first)
    assert fixture.club.boards["tonight"] == tonight
    assert games_of(fixture, "tonight") == {"Ana": 1, "Caio": 1}


def test_a_members_form_is_their_own_last_five_of_the_period(fixture):
    def bars(period):
        return [
            each.finished_at
            for each in form_of(fixture.club, fixture.club.member("Caio"), period, None)
        ]

    hers = []
    for people in [("Ana", "Caio")] * 7 + [("Ana", "Bia")] * 21:
        fixture.wait(60)
        fixture.play(*people)
        hers += [(fixture.now, fixture.code)] if "Caio" in people else []
    times = [at for at, _ in hers]
    assert bars("tonight") == bars("ever") == times[2:]
    fixture.send_to_club("Ana", "strike_game", table=hers[-1][1])
    assert bars("ever") == times[1:-1]
    fixture.send_to_club("Ana", "close_season")
    fixture.wait(24 * 3600)
    fixture.play("Ana", "Caio")
    assert bars("tonight") == bars("season") == [fixture.now]
    assert bars("ever") == [*times[2:-1], fixture.now]


def test_head_to_head_goes_by_period_and_game_and_follows_a_strike(fixture):
    def rivals(**fields):
        rivals = fixture.send_to_club("Caio", "head_to_head", member="Ana", **fields)["rivals"]
        return {each["member"]: each["above"] + each["below"] for each in rivals}

    fixture.play(*TRIO, game="mentiroso")
    assert len(set(fixture.table["result"]["places"])) == 3
    fixture.send_to_club("Ana", "close_season")
    assert (rivals(), rivals(period="season")) == ({"Bia": 1, "Caio": 1}, {})
    assert (rivals(period="tonight"), rivals(game="onze")) == (rivals(), {})
    fixture.send_to_club("Ana", "strike_game", table=fixture.code)
    assert rivals() == {}


def test_only_the_admin_may_call_a_clubs_game_off(fixture):
    with refused("not_admin"):
        fixture.sit("Bia", "Caio").send("Bia", "call_off")
    fixture.sit("Ana", "Bia").send("Ana", "call_off")
    assert (fixture.document["standings"], fixture.document["table"]) == ({}, None)


def test_a_struck_game_counts_nowhere_until_it_is_put_back(fixture):
    first = fixture.play(*TRIO)
    before = fixture.club
    second = fixture.play(*TRIO)
    for _ in range(2):
        fixture.send_to_club("Ana", "strike_game", table=fixture.code)
    assert (fixture.club.boards, fixture.club.nights) == (before.boards, before.nights)
    assert [each["struck"] for each in fixture.send_to_club("Bia", "club_games")["games"]].count(
        True
    ) == 1
    fixture.send_to_club("Ana", "strike_game", table=fixture.code, struck=False)
    assert fixture.document["standings"] == recount([first, second])


def test_a_season_keeps_its_champion_and_a_resend_closes_no_second(fixture):
    games = [fixture.play(*TRIO) for _ in range(3)]
    best = standings(fixture.club, "season")[0]
    fixture.send_to_club("Ana", "close_season", id="close")
    with refused("empty_season"):
        fixture.send_to_club("Ana", "close_season")
    games.append(fixture.play(*TRIO))
    fixture.send_to_club("Ana", "close_season", id="close")
    [champion] = fixture.club.champions
    assert best.member.number in champion.numbers and champion.points == best.tally.points
    assert (fixture.club.season, games_of(fixture, "season")["Ana"]) == (2, 1)
    assert fixture.document["standings"] == recount(games)


def test_every_game_of_a_club_and_of_mine_is_listed_a_page_at_a_time(fixture):
    codes = []
    for _ in range(23):
        fixture.wait(60)
        fixture.play("Ana", "Bia")
        codes.insert(0, fixture.code)
    for op, fields in (("club_games", {"club": fixture.link}), ("history", {})):
        first = fixture.ask("Bia", op, **fields)
        rest = fixture.ask("Bia", op, before=first["next"], **fields)
        assert [each["table"] for each in first["games"] + rest["games"]] == codes
        assert (len(first["games"]), rest["next"]) == (20, None)
    totals, mine = first["totals"]["fodinha"], fixture.document["standings"]["Bia"]
    assert (totals["games"], totals["wins"]) == (23, mine["wins"])
    winners = fixture.table["public"]["winners"]
    assert [seat["won"] for seat in first["games"][0]["seats"]] == [n in winners for n in (0, 1)]


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_result_counts_once_if_the_server_dies_at_the_last_commit(fixture, is_stored):
    commit, sent = fixture.sit(*TRIO).store.commit, []

    def die_at_the_end(writes):
        if not any(each.path.startswith("clubs/") for each in writes):
            return commit(writes)
        if is_stored:
            commit(writes)
        raise SystemExit

    def step():
        sent.append((fixture.on_turn, {"id": f"move {len(sent)}", "move": fixture.bot_move()}))
        fixture.send(sent[-1][0], "move", **sent[-1][1])

    fixture.store.commit = die_at_the_end
    with pytest.raises(SystemExit):
        deque(iter(step, True))
    fixture.store.commit = commit
    for _ in range(2):
        fixture.service = replace(fixture.service)
        fixture.send(sent[-1][0], "move", **sent[-1][1])
    assert fixture.document["standings"] == recount([(fixture.send("Ana", "record"), list(TRIO))])


def test_two_tables_that_end_at_once_both_count(fixture):
    other = copy(fixture.sit("Ana", "Bia"))
    commit = fixture.sit("Bia", "Caio").store.commit

    def lose_the_race(writes):
        if any(each.path.startswith("clubs/") for each in writes):
            fixture.store.commit = commit
            other.finish()
        return commit(writes)

    fixture.store.commit = lose_the_race
    fixture.finish()
    games = [(it.send("Bia", "record"), it.names) for it in (fixture, other)]
    assert fixture.document["standings"] == recount(games)
    assert fixture.ask("Bia", "history")["totals"]["fodinha"]["games"] == 2
