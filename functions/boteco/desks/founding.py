"""Starting a club: alone, or with everyone at a finished table."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from boteco.clubs import books, membership
from boteco.clubs.club import Club
from boteco.clubs.commands import CreateClub, Newcomer
from boteco.clubs.membership import MAX_CLUBS
from boteco.clubs.settings import configured
from boteco.desks.office import Office
from boteco.model import Json
from boteco.refusals import Exhausted, Refusal
from boteco.stores import filing, layout
from boteco.stores.lasting import (
    Held,
    club_writes,
    game_writes,
    load_club,
    load_player,
    player_write,
)
from boteco.stores.layout import Loaded
from boteco.stores.protocol import Write
from boteco.tables.codes import CLUB_LENGTH, new_code, parse_code
from boteco.tables.table import Table
from boteco.tables.transitions import stamped


def create(office: Office, uid: str, command: CreateClub) -> Json:
    if earlier := layout.load_creation(office.store, uid, command.id):
        return earlier
    group = None if command.table is None else office.load(parse_code(command.table))
    if group and not group.is_current:  # Its result is counted for its players first.
        office.commit(group, group.table)
        group = office.load(group.table.code)
    if group and (tie := _finished_by(group.table, uid).club):  # Someone else was quicker.
        load_club(office.store, tie.code).value.member(uid)
        return {"club": tie.code}
    code, now = new_code(office.chance, CLUB_LENGTH), office.clock()
    empty = Club(code=code, link=code, title="", admin=None, updated_at=now)
    club = configured(empty, command.title, command.time_zone, None)
    club, along = membership.join(club, uid, command, now), [admission(office, uid)]
    if group:
        club, more = _with_the_group(office, club, uid, group, now)
        along += more
    receipt = layout.receipt_write(uid, command.id, answer := {"club": code})
    office.store.commit([*club_writes(Held(empty), club), receipt, *along])
    return answer


def admission(office: Office, uid: str) -> Write:
    """Counts against the user's limit. Two at once conflict, so that it holds."""
    player = load_player(office.store, uid)
    if len(filing.clubs_of(office.store, uid, MAX_CLUBS)) >= MAX_CLUBS:
        raise Exhausted("too_many_clubs", f"Leave one of your {MAX_CLUBS} clubs first.")
    return player_write(uid, player, player.value.but(admissions=player.value.admissions + 1))


def _finished_by(table: Table, uid: str) -> Table:
    table.require_welcome(uid)
    table.seat_of(uid)
    if table.status != "finished":
        raise Refusal("not_finished", "The game is not over yet.")
    return table


def _with_the_group(
    office: Office, club: Club, founder: str, group: Loaded, now: datetime
) -> tuple[Club, list[Write]]:
    """Its people, its rules, its result, and its rematch if that is under way."""
    table, writes = group.table, []
    for uid in (each for each in table.players if each in table.members and each != founder):
        seat = table.seats[table.seat_of(uid)]
        with suppress(Exhausted):
            writes.append(admission(office, uid))
            who = Newcomer(name=seat.name, color=seat.color, avatar=seat.avatar)
            club = membership.join(club, uid, who, now)
    club = configured(club, None, None, {table.game: table.options.to_json()})
    club, game = books.entered(club, table)
    tied = [group]
    if (sequel := office.find(table.rematch)) and not (sequel.table.ended_at or sequel.table.club):
        club, tied = club.with_table(sequel.table.code, founder, now), [group, sequel]
    for each in tied:
        after = stamped(replace(each.table, club=club.tie), now)
        writes += layout.change_writes(office.store, each, after)[1]
    return club, [*writes, *game_writes(club.code, game)]
