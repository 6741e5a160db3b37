"""Before the game: who sits where, under which house rules, and when it starts."""

from dataclasses import replace
from datetime import datetime

from boteco.bots import bots_for
from boteco.games.registry import game_named
from boteco.model import Json
from boteco.refusals import Forbidden, Malformed, Refusal
from boteco.tables.commands import Create
from boteco.tables.table import Seat, Table
from boteco.tables.text import COLORS, clean_color, clean_name, clean_title

BOT_NAMES = ("Zeca", "Dona Lu", "Tião", "Cida", "Bené", "Nair", "Juca", "Dedé")


def create(command: Create, uid: str, code: str, now: datetime) -> Table:
    game = game_named(command.game)
    if command.seats is not None:
        game.require_players(command.seats)
    empty = Table(
        code=code,
        game=game.name,
        title=clean_title(command.title or ""),
        host=uid,
        options=game.parse_options(command.options or {}).to_json(),
        fixed_seats=command.seats or game.default_seats,
        seats=(),
        updated_at=now,
    )
    return join(empty, uid, command.name, command.color)


def join(table: Table, uid: str, name: str, color: str | None) -> Table:
    """Someone who is already seated keeps that seat, whenever they come back."""
    name = clean_name(name)
    color = _free_color(table) if color is None else clean_color(color)
    if uid in table.members:
        return table
    return _seat(table, Seat(uid=uid, name=name, color=color))


def set_ready(table: Table, uid: str, *, ready: bool) -> Table:
    mine = table.seats[table.seat_of(uid)]
    if ready and table.status == "playing":
        return table  # The last seat was filled while this was on its way.
    _require_lobby(table)
    seats = (replace(seat, ready=ready) if seat is mine else seat for seat in table.seats)
    return replace(table, seats=tuple(seats))


def set_options(table: Table, uid: str, changes: Json) -> Table:
    _require_host(table, uid)
    options = table.rules.parse_options(table.options | changes).to_json()
    if options == table.options:
        return table
    # People agreed to the old rules, so they are asked again.
    seats = (replace(seat, ready=seat.bot is not None or seat.guest) for seat in table.seats)
    return replace(table, options=options, seats=tuple(seats))


def add_bot(table: Table, uid: str, level: str) -> Table:
    _require_host(table, uid)
    if table.rules.party:
        raise Refusal("not_in_this_game", "This game seats no bots.")
    levels = bots_for(table.rules)
    if level not in levels:
        raise Malformed("unknown_level", f"The bots are: {', '.join(levels)}.")
    taken = {seat.name for seat in table.seats}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    return _seat(table, Seat(bot=level, name=name, color=_free_color(table), ready=True))


def add_guest(table: Table, uid: str, name: str) -> Table:
    table.seat_of(uid)
    if not table.rules.party:
        raise Refusal("not_in_this_game", "In this game everyone needs a device of their own.")
    guest = Seat(uid=uid, name=clean_name(name), color=_free_color(table), ready=True, guest=True)
    return _seat(table, guest)


def remove(table: Table, uid: str, seat: int) -> Table:
    """The host removes anyone else, and anyone removes their own guests."""
    table.seat_of(uid)
    if seat not in range(len(table.seats)) or seat == table.seat_of(uid):
        raise Malformed("bad_seat", "Name a seat that is taken, and not your own.")
    gone = table.seats[seat]
    if uid not in (table.host, gone.uid):
        raise _not_host()
    _require_open_seating(table)
    orphaned = None if gone.guest else gone.uid
    rest = table.seats[:seat] + table.seats[seat + 1 :]
    seats = (replace(s, uid=table.host) if s.guest and s.uid == orphaned else s for s in rest)
    return replace(table, seats=tuple(seats))


def can_start(table: Table) -> bool:
    if table.fixed_seats is not None:
        return len(table.seats) == table.fixed_seats
    return len(table.seats) in table.rules.players and all(seat.ready for seat in table.seats)


def _seat(table: Table, seat: Seat) -> Table:
    if len(table.seats) == (table.fixed_seats or table.rules.players[-1]):
        raise Refusal("table_full", "Every seat at this table is taken.")
    _require_open_seating(table)
    return replace(table, seats=(*table.seats, seat))


def _free_color(table: Table) -> str:
    taken = {seat.color for seat in table.seats}
    return next((color for color in COLORS if color not in taken), COLORS[0])


def _require_open_seating(table: Table) -> None:
    if not table.rules.party:
        _require_lobby(table)


def _not_host() -> Forbidden:
    return Forbidden("not_host", "Only the host may do that.")


def _require_lobby(table: Table) -> None:
    if table.status != "lobby":
        raise Refusal("already_started", "The game at this table has already started.")


def _require_host(table: Table, uid: str) -> None:
    table.seat_of(uid)
    if uid != table.host:
        raise _not_host()
    _require_lobby(table)
