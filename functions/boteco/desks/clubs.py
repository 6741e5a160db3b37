"""Commands about a club."""

from datetime import datetime

from boteco.clubs import books, commands, membership
from boteco.clubs.club import Club, ClubGlimpse
from boteco.clubs.settings import configured
from boteco.desks import founding
from boteco.desks.office import Office
from boteco.model import Json
from boteco.refusals import Forbidden
from boteco.stores import filing
from boteco.stores.lasting import club_writes, game_writes, load_club, load_game
from boteco.stores.protocol import Write
from boteco.tables.codes import CLUB_LENGTH, new_code, no_such_club, parse_club_code, parse_code
from boteco.tables.receipts import digest

_RECEIPTS_KEPT = 64


def answer(office: Office, uid: str, command: commands.ClubCommand) -> Json:
    if isinstance(command, commands.CreateClub):
        return founding.create(office, uid, command)
    if isinstance(command, commands.ClubOf):
        return _club_of(office, uid, command)
    held = load_club(office.store, code := parse_club_code(command.club))
    club, receipt = held.value, digest(f"{uid} {command.id}")
    if receipt in club.receipts:
        return _told(club, uid)
    if code != club.link and uid not in club.members:
        raise no_such_club()
    if isinstance(command, commands.PeekClub):
        return ClubGlimpse(title=club.title, names=tuple(it.name for it in club.present)).to_json()
    if isinstance(command, commands.ClubGames):
        club.member(uid)
        games, position = filing.games_of(office.store, club.code, command.before)
        return {"games": games, "next": position}
    if isinstance(command, commands.LeaveClub) and uid not in club.members:
        return {}
    now = office.clock()
    club, along = _changed(office, club, uid, command, now)
    if uid in club.members:
        club = club.with_people(club.member(uid).but(seen_at=now))
    club = club.but(updated_at=now, receipts=(*club.receipts, receipt)[-_RECEIPTS_KEPT:])
    office.store.commit([*club_writes(held, club), *along])
    return _told(club, uid)


def _changed(
    office: Office, club: Club, uid: str, command: commands.ClubChange, now: datetime
) -> tuple[Club, list[Write]]:
    match command:
        case commands.JoinClub():
            along = [] if uid in club.members else [founding.admission(office, uid)]
            return membership.join(club, uid, command, now), along
        case commands.LeaveClub():
            return membership.leave(club, uid), []
        case commands.MakeAdmin():
            return membership.make_admin(club, uid, command.member, now), []
    club.require_admin(uid)
    match command:
        case commands.ConfigureClub():
            return configured(club, command.title, command.time_zone, command.rules), []
        case commands.RemoveMember():
            return membership.remove(club, command.member), []
        case commands.RestoreMember():
            return membership.restore(club, command.member, command.to), []
        case commands.ReplaceLink():
            return club.but(link=new_code(office.chance, CLUB_LENGTH), barred=()), []
        case commands.CloseSeason():
            return books.next_season(club, now), []
    game = load_game(office.store, club.code, parse_code(command.table))
    club, game = books.with_strike(club, game, struck=command.struck)
    return club, game_writes(club.code, game)


def _club_of(office: Office, uid: str, command: commands.ClubOf) -> Json:
    tie = office.load(parse_code(command.table)).table.club
    if tie is None:
        raise Forbidden("not_in_club", "That table is no club's.")
    club = load_club(office.store, tie.code).value
    club.member(uid)
    return _told(club, uid)


def _told(club: Club, uid: str) -> Json:
    return {"club": club.code, "link": club.link} if uid in club.members else {}
