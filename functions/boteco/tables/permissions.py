"""Who may do what at a table. The service enforces this, and the table's document publishes it."""

from collections.abc import Callable
from datetime import datetime, timedelta

from boteco.core.errors import Exhausted, Forbidden, Malformed, Refusal
from boteco.tables.model import Seat, Table, is_deleted
from boteco.tables.views import Permissions, Person

SILENCE = timedelta(seconds=60)
PAUSE_ALLOWANCE = timedelta(minutes=10)
"""How long one person may hold the others in one game, over all of their pauses."""
MAX_BANS = 100
MAX_ARRIVALS = 1000
"""How many may join one party, as the author of each name is stored."""


def require_allowed(table: Table, uid: str, op: str) -> None:
    """Refuses an op that names nobody else, unless this user may send it now."""
    table.require_online()
    CHECKS[op](table, uid)


def permissions_of(table: Table, uid: str) -> Permissions:
    if table.real_pack:
        return Permissions()
    ops = tuple(op for op, check in CHECKS.items() if _passes(check, table, uid))
    if uid not in managers(table) and not table.seating.takes_guests:
        return Permissions(ops=ops)
    everyone: list[Seat | Person] = [*table.seats, *table.spectators]
    seats = tuple(n for n in range(len(table.seats)) if _passes(require_giving, table, uid, n))
    seatless = tuple(each.uid for each in table.spectators if may_take_a_seat(table, each.uid))
    people = (each for each in everyone if user_in(each))
    screens = tuple(table.screens) if uid in managers(table) else ()
    return Permissions(
        ops=ops,
        remove=tuple(it.name for it in everyone if _passes(require_removal, table, uid, it)),
        ban=tuple(it.name for it in people if _passes(require_ban, table, uid, it)),
        give_seat=seats,
        give_seat_to=seatless if seats else (),
        deal_in=seatless if uid in managers(table) and can_deal_in(table) else (),
        detach_screen=screens,
        ban_screen=tuple(each for each in screens if _passes(require_screen_ban, table, each)),
    )


def managers(table: Table) -> set[str]:
    """Returns those with the host's powers: the host, the owner, and the club's admin."""
    here = {table.host, table.owner}.intersection(table.members)
    return here | {table.admin} if table.admin else here


def earliest_bot_takeover(table: Table, seat: int) -> datetime:
    """Returns when the others may go on without the person in a seat that is awaited."""
    last_seen = table.active_at.get(table.seats[seat].uid or "", table.waiting_since)
    after_silence = max(table.waiting_since, last_seen) + SILENCE
    return max(after_silence, table.turn_ends_at or after_silence)


def require_removal(table: Table, uid: str, who: Seat | Person) -> None:
    """A manager removes anyone who is not protected, and anyone removes their own guests."""
    if not (isinstance(who, Seat) and who.guest and who.uid == uid):
        _require_power_over(table, uid, who)
    if isinstance(who, Seat):
        _require_open_seating(table)
        if must_keep_seat(table, who):
            raise Refusal("bad_seats", "The game cannot go on with fewer players.")


def require_ban(table: Table, uid: str, who: Seat | Person) -> None:
    _require_power_over(table, uid, who)
    if table.status == "playing":  # Otherwise a losing host could clear the table.
        _require_admin_if_any(table, uid)
    elif isinstance(who, Seat):
        _require_open_seating(table)
    if who.uid in table.bans or is_deleted(who.uid or ""):
        raise Refusal("no_such_name", "Nobody of that name is at this table now.")
    _require_room_for_ban(table)


def require_screen_ban(table: Table, screen: str) -> None:
    """Someone whose browser is also at the table is banned by name, under the rules for that."""
    if screen in (*table.players, *table.members, table.owner, table.admin):
        raise Forbidden("protected", "That screen is the browser of someone at this table.")
    _require_room_for_ban(table)


def must_keep_seat(table: Table, seat: Seat) -> bool:
    """Whether the game cannot do without it, so that a ban leaves it away instead."""
    if table.match is None or not table.seating.stays_open:
        return table.match is not None
    is_last_phone = table.players == (user_in(seat),)
    return is_last_phone or len(table.seats) == table.rules.players[0]


def require_giving(table: Table, uid: str, seat: int) -> None:
    require_manager(table, uid)
    if table.status != "playing" or table.rules.is_between_deals is None:
        raise Refusal("not_in_this_game", "A seat is given only in a game that has a next deal.")
    if seat not in range(len(table.seats)) or not table.bot_in(seat) or table.is_out(seat):
        raise Malformed("bad_seat", "Name a seat that a bot is playing.")
    if table.seats[seat].uid and not table.seats[seat].has_left:  # It is as final as a ban.
        _require_admin_if_any(table, uid)


def may_take_a_seat(table: Table, spectator: str) -> bool:
    """Someone who has played in this game may not, or they could swap a losing seat."""
    holders = table.match.holders if table.match else ()
    has_played = any(each.uid == spectator and each.has_moved for each in holders)
    promised = [seat.heir.uid for seat in table.seats if seat.heir]
    promised += (each.uid for each in table.spectators if each.is_accepted)
    return not has_played and spectator not in promised


def can_deal_in(table: Table) -> bool:
    return _passes(require_room_for_latecomer, table)


def require_room_for_latecomer(table: Table) -> None:
    if table.rules.late_join is None:
        raise Refusal("not_in_this_game", "Nobody is dealt in late in this game.")
    require_playing(table)
    if not table.rules.late_join.is_allowed(table.state):
        raise Refusal("too_late_to_join", "It is too late in this game to be dealt in.")
    promised = sum(each.is_accepted for each in table.spectators)
    if len(table.seats) + promised >= table.rules.players[-1]:
        raise Refusal("table_full", "Every seat at this table is taken.")


def seats_ready_for(table: Table, starter: str) -> list[Seat]:
    """Returns the seats that `start` would play with. Sending it counts as being ready."""
    here = (seat for seat in table.seats if not (seat.guest or seat.away or seat.arriving))
    # A table that starts as soon as it is full asks nobody to be ready.
    ready = {starter, *(seat.uid for seat in here if seat.ready or table.fixed_seats)}
    return [seat for seat in table.seats if seat.uid in ready]


def require_unpaused(table: Table) -> None:
    if table.paused:
        raise Refusal("paused", "The table is paused.")


def require_manager(table: Table, uid: str) -> None:
    if uid not in managers(table):
        table.require_seated(uid)
        raise Forbidden("not_host", "Only the host may do that.")


def require_playing(table: Table) -> None:
    if table.match is None:
        raise Refusal("not_started", "The game has not started.")
    if table.status != "playing":
        raise Refusal("game_over", "The game is over.")


def require_lobby(table: Table) -> None:
    if table.status != "lobby":
        raise Refusal("already_started", "The game at this table has already started.")


def _check_lobby_change(table: Table, uid: str) -> None:
    require_manager(table, uid)
    require_lobby(table)


def _check_start(table: Table, uid: str) -> None:
    _check_lobby_change(table, uid)
    ready = seats_ready_for(table, uid)
    needed = max(table.rules.players[0], table.rules.players_needed(table.options))
    if len(ready) < needed or not any(seat.uid for seat in ready):
        raise Refusal("too_few_ready", f"The game needs {needed} who are ready.")


def _check_set_clock(table: Table, uid: str) -> None:
    require_manager(table, uid)
    require_playing(table)


def _check_pause(table: Table, uid: str) -> None:
    table.require_seated(uid)
    require_playing(table)
    require_unpaused(table)
    is_spent = table.pause_seconds_used.get(uid, 0) >= PAUSE_ALLOWANCE.total_seconds()
    if is_spent and any(seat.uid not in (None, uid) and not seat.has_left for seat in table.seats):
        raise Exhausted("too_many_pauses", "You have used your pauses. Another player may pause.")


def _check_unpause(table: Table, uid: str) -> None:
    """Any player may too, from the pause's `anyone_at`."""
    if table.paused is None:
        raise Refusal("not_paused", "The table is not paused.")
    if uid not in managers(table):
        table.require_seated(uid)
        if table.paused.by not in (None, uid):
            raise Refusal("too_soon", "For five minutes, only whoever paused or the host may.")


def _require_still_in(table: Table, uid: str) -> None:
    own = table.seat_of(uid)
    require_playing(table)
    if table.is_out(own):
        raise Refusal("already_out", "That is for those who are still in the game.")


def _check_last_round(table: Table, uid: str) -> None:
    table.require_seated(uid)
    if table.rules.last_round is None:
        raise Refusal("not_in_this_game", "This game has no last round.")
    _require_still_in(table, uid)
    if table.is_last_round:
        raise Refusal("already_agreed", "This is already the last round.")


def _check_ask_to_join(table: Table, uid: str) -> None:
    if all(each.uid != uid for each in table.people):
        raise Forbidden("not_a_member", "You are not at this table.")
    if table.club is None or table.admin is None or uid in table.club.members:
        raise Refusal("not_a_visitor", "That is for a visitor at a club's table.")


def _check_add_bot(table: Table, uid: str) -> None:
    _check_lobby_change(table, uid)
    _require_bots(table)
    _require_free_seat(table)


def _check_add_guest(table: Table, uid: str) -> None:
    table.require_seated(uid)
    if not table.seating.takes_guests:
        raise Refusal("not_in_this_game", "In this game everyone needs a device of their own.")
    _require_free_seat(table)


def _check_join(table: Table, uid: str) -> None:
    if uid not in table.players:
        _require_free_seat(table)


def _check_call_off(table: Table, uid: str) -> None:
    require_manager(table, uid)
    require_playing(table)
    if table.rules.scoring and len(table.players) > 1:  # Otherwise a host could escape a loss.
        _require_admin_if_any(table, uid)


def _check_play_out(table: Table, uid: str) -> None:
    table.require_seated(uid)
    _require_bots(table)
    require_playing(table)
    require_unpaused(table)
    if any(each.is_accepted for each in table.spectators):
        raise Refusal("still_playing", "Someone is about to be dealt in.")
    for number, seat in enumerate(table.seats):
        if (seat.heir or not table.bot_in(number)) and not table.is_out(number):
            raise Refusal("still_playing", "Someone is still in the game.")


def _check_call_winner(table: Table, uid: str) -> None:
    own = table.seat_of(uid)
    require_playing(table)
    if not table.is_out(own) or table.seats[own].called_winner is not None:
        raise Refusal("cannot_call", "Only someone who is out calls the winner, and only once.")


def _check_rematch(table: Table, uid: str) -> None:
    """A player opens it, and then any member may follow."""
    if table.rematch:
        table.require_member(uid)
    else:
        _require_player_of_finished_game(table, uid)


def _check_record(table: Table, uid: str) -> None:
    """It shows every hand, so it is for the game's players, once it is over."""
    if uid not in table.counts_for:
        _require_player_of_finished_game(table, uid)


def _check_create_club(table: Table, uid: str) -> None:
    _require_player_of_finished_game(table, uid)
    if table.club and uid not in (*table.club.members, *table.club.invited):
        raise Forbidden("not_in_club", "That table is already a club's.")


def _require_player_of_finished_game(table: Table, uid: str) -> None:
    table.require_seated(uid)
    if table.status != "finished":
        raise Refusal("not_finished", "The game is not over yet.")


CHECKS: dict[str, Callable[[Table, str], None]] = {
    "join": _check_join,
    "configure": _check_lobby_change,
    "set_options": _check_lobby_change,
    "reorder": _check_lobby_change,
    "add_bot": _check_add_bot,
    "add_guest": _check_add_guest,
    "start": _check_start,
    "set_clock": _check_set_clock,
    "pause": _check_pause,
    "unpause": _check_unpause,
    "take_break": _require_still_in,
    "last_round": _check_last_round,
    "ask_to_join": _check_ask_to_join,
    "call_off": _check_call_off,
    "play_out": _check_play_out,
    "call_winner": _check_call_winner,
    "rematch": _check_rematch,
    "record": _check_record,
    "create_club": _check_create_club,
}


def _require_power_over(table: Table, uid: str, who: Seat | Person) -> None:
    user = user_in(who)
    if user == uid:
        raise Malformed("bad_seat", "Name someone other than yourself.")
    require_manager(table, uid)
    if user and (user == table.admin or (user == table.owner and uid != table.admin)):
        raise Forbidden("protected", "The table's owner and the club's admin cannot be removed.")


def _require_room_for_ban(table: Table) -> None:
    if len(table.bans) >= MAX_BANS:
        raise Exhausted("too_many_bans", f"At most {MAX_BANS} may be banned from a table.")


def _require_admin_if_any(table: Table, uid: str) -> None:
    if table.admin not in (None, uid):
        raise Forbidden("not_admin", "During a club's game, only its admin may do that.")


def _require_free_seat(table: Table) -> None:
    has_seen_too_many = table.match and len(table.match.authors) >= MAX_ARRIVALS
    if len(table.seats) >= table.capacity or has_seen_too_many:
        raise Refusal("table_full", "Every seat at this table is taken.")
    _require_open_seating(table)


def _require_open_seating(table: Table) -> None:
    if not table.seating.stays_open:
        require_lobby(table)


def _require_bots(table: Table) -> None:
    if not table.seating.takes_bots:
        raise Refusal("not_in_this_game", "This game seats no bots.")


def user_in(who: Seat | Person) -> str | None:
    """Returns the uid of the person themselves, which a bot or a guest does not have."""
    return None if isinstance(who, Seat) and who.guest else who.uid


def _passes(check: Callable[..., None], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Refusal:
        return False
    return True
