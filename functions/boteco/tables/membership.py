"""The commands by which people come to a table, leave it, or are sent from it."""

from dataclasses import replace

from boteco.core.commands import Request
from boteco.core.errors import Exhausted, Malformed, Refusal
from boteco.core.text import clean_color, clean_name
from boteco.tables import commands, permissions, play, presence
from boteco.tables.chat import announce
from boteco.tables.model import Seat, Table
from boteco.tables.seats import add_seat, free_name
from boteco.tables.views import Person, Spectator

MAX_SPECTATORS = 20


def join(table: Table, command: commands.Join, request: Request) -> Table:
    """Seats the sender. Someone who is already seated keeps that seat, whenever they come back."""
    uid, name = request.uid, clean_name(command.name)
    color = "" if command.color is None else clean_color(command.color)
    if uid in table.players:
        return presence.undo_forget(table, uid)
    permissions.require_allowed(table, uid, "join")
    table = table.without_spectator(uid)
    arriving = bool(command.arriving)
    seat = Seat(uid=uid, name=name, color=color, avatar=command.avatar, arriving=arriving)
    return play.after_arrival(add_seat(table, seat), request)


def add_guest(table: Table, command: commands.AddGuest, request: Request) -> Table:
    uid = request.uid
    table = presence.bring_back(table, uid, request.now)
    permissions.require_allowed(table, uid, "add_guest")
    seat = Seat(uid=uid, added_by=uid, name=clean_name(command.name), ready=True, guest=True)
    return play.after_arrival(add_seat(table, seat), request)


def set_avatar(table: Table, command: commands.SetAvatar, request: Request) -> Table:
    number = table.seat_of(request.uid)
    return table.with_seat(number, replace(table.seats[number], avatar=command.avatar))


def spectate(table: Table, command: commands.Spectate, request: Request) -> Table:
    """Makes the sender a spectator. One who is already watching changes what they want."""
    uid, name = request.uid, clean_name(command.name)
    color = "" if command.color is None else clean_color(command.color)
    if known := table.spectator(uid):
        is_accepted = known.is_accepted and command.wants == "deal_in"
        return table.with_spectator(known.replace(wants=command.wants, is_accepted=is_accepted))
    if uid in (*table.players, *table.counts_for, *table.members):
        return presence.undo_forget(table, uid)
    if len(table.spectators) >= MAX_SPECTATORS and uid not in (table.owner, table.admin):
        raise Exhausted("too_many_spectators", f"At most {MAX_SPECTATORS} may watch a table.")
    spectator = Spectator(
        uid=uid,
        name=free_name(table, name),
        color=color,
        avatar=command.avatar,
        wants=command.wants,
    )
    return table.with_spectator(spectator)


def deal_in(table: Table, command: commands.DealIn, request: Request) -> Table:
    """Promises a spectator a new seat, which they get between deals."""
    permissions.require_manager(table, request.uid)
    who = table.spectator(command.to)
    if who and who.is_accepted:
        return table
    permissions.require_room_for_latecomer(table)
    if who is None or not permissions.may_take_a_seat(table, who.uid):
        raise Malformed("bad_seat", "Name a spectator who has had no seat in this game.")
    accepted = who.replace(wants="deal_in", is_accepted=True)
    return play.play_on(table.with_spectator(accepted), request)


def ask_to_join_club(table: Table, command: commands.AskToJoin, request: Request) -> Table:
    others = tuple(uid for uid in table.visitors_asking if uid != request.uid)
    if not command.ask:
        table.require_member(request.uid)
        return replace(table, club_requests=others)
    permissions.require_allowed(table, request.uid, "ask_to_join")
    return replace(table, club_requests=(*others, request.uid))


def leave(table: Table, command: commands.Leave, request: Request) -> Table:
    """With `forget`, the sender also stops being a member, even where their seat is kept."""
    table = presence.leave(table, request.uid, request.now)
    if command.op == "forget" and request.uid in table.members:
        table = replace(table, forgotten_by=(*table.forgotten_by, request.uid))
    if table.status == "playing" and any(seat.on_break for seat in table.contenders):
        table = presence.pause_if_unattended(table, request.now)
    return play.play_on(table, request)


def resume(table: Table, _command: commands.Resume, request: Request) -> Table:
    return play.play_on(presence.bring_back(table, request.uid, request.now), request)


def hand_to_bot(table: Table, command: commands.HandToBot, request: Request) -> Table:
    table.require_seated(request.uid)
    permissions.require_unpaused(table)
    number = command.seat if command.name is None else table.find_seat(command.seat, command.name)
    silent = table.seats[number].uid if number in table.awaited else None
    if silent is None:
        raise Refusal("not_awaited", "The table is not waiting for anyone in that seat.")
    if request.now < permissions.earliest_bot_takeover(table, number):
        raise Refusal("too_soon", "Wait until they have been silent, and their clock has run out.")
    return play.play_on(presence.send_away(table, silent, request.now), request)


def give_seat(table: Table, command: commands.GiveSeat, request: Request) -> Table:
    """Promises a seat to a spectator, who gets it between deals."""
    permissions.require_manager(table, request.uid)
    number = command.seat if command.name is None else table.find_seat(command.seat, command.name)
    permissions.require_giving(table, request.uid, number)
    who = table.spectator(command.to)
    if who is None or not permissions.may_take_a_seat(table, who.uid):
        raise Malformed("bad_seat", "Name a spectator who has had no seat in this game.")
    heir = Person(uid=who.uid, name=who.name)
    table = table.with_seat(number, replace(table.seats[number], heir=heir))
    return play.play_on(
        announce(table, "promised", heir, request.now, table.seats[number]), request
    )


def remove(table: Table, command: commands.Remove, request: Request) -> Table:
    uid, now, _ = request
    if uid not in permissions.managers(table):
        table.require_seated(uid)  # This comes first, so that a stranger learns no name.
    who = _find_person(table, command)
    if command.ban and (user := permissions.user_in(who)):
        permissions.require_ban(table, uid, who)
        table = announce(replace(table, bans=(*table.bans, user)), "banned", who, now)
        table = table.without_screen(user)
        if isinstance(who, Seat) and permissions.must_keep_seat(table, who):
            return play.play_on(presence.mark_away(table, user), request)
    else:
        permissions.require_removal(table, uid, who)
    if isinstance(who, Person):
        return presence.leave(table, who.uid, now)
    number = table.seats.index(who)
    return play.after_removal(_without_seat(table, number, uid), number, request)


def _find_person(table: Table, command: commands.Remove) -> Seat | Person:
    watcher = next((each for each in table.spectators if each.name == command.name), None)
    if watcher and (command.seat is None or all(s.name != command.name for s in table.seats)):
        return watcher
    return table.seats[table.find_seat(command.seat, command.name)]


def _without_seat(table: Table, number: int, remover: str) -> Table:
    """The seat's guests pass to whoever removed it, or else to another player, or else go too."""
    user = permissions.user_in(table.seats[number])
    rest = table.seats[:number] + table.seats[number + 1 :]
    phones = [seat for seat in rest if permissions.user_in(seat)]
    phones.sort(key=lambda seat: (seat.uid != remover, seat.away))
    seats = (
        replace(seat, uid=phones[0].uid, away=phones[0].away, timeouts=0)
        if seat.guest and seat.uid == user
        else seat
        for seat in rest
        if phones or not seat.guest
    )
    forgotten_by = tuple(uid for uid in table.forgotten_by if uid != user)
    return replace(table, seats=tuple(seats), forgotten_by=forgotten_by)
