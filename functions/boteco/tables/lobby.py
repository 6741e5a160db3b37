"""Before the game: who sits where, under which house rules, and when it starts."""

from dataclasses import replace
from datetime import datetime
from operator import attrgetter
from random import Random

from boteco.core.errors import Malformed, Refusal
from boteco.core.models import Json
from boteco.core.text import clean_color, clean_name, clean_title
from boteco.games.bots import bots_for
from boteco.games.game import AnyGame
from boteco.games.registry import get_game
from boteco.tables import membership, permissions
from boteco.tables.commands import Configure, Create, Join, Settings
from boteco.tables.looks import free_color, free_name, is_free
from boteco.tables.model import DELETED, ClubSnapshot, Seat, Table

BOT_NAMES = ("Zeca", "Dona Lu", "Tião", "Cida", "Bené", "Nair", "Juca", "Dedé")


def create(command: Create, uid: str, code: str, now: datetime, club: ClubSnapshot | None) -> Table:
    game = get_game(command.game)
    if command.seats is not None:
        game.require_players(command.seats)
    empty = Table(
        code=code,
        game=game.name,
        title="",
        owner=uid,
        host=uid,
        options=game.parse_options(_house_rules(club, game.name) | (command.options or {})),
        options_by=(uid,) if _names_a_secret(game, command.options or {}) else (),
        club=club,
        bot_by_bot=bool(command.bot_by_bot),
        fixed_seats=command.seats or (None if club else game.default_seats),
        seats=(),
        updated_at=now,
        waiting_since=now,
    )
    return join(_with_settings(empty, uid, command), uid, command)


def sequel(table: Table, uid: str, code: str, now: datetime) -> Table:
    """A new lobby with those who are still here. It waits for everyone, however full it is."""
    permissions.require_allowed(replace(table, rematch=None), uid, "rematch")
    seats = [seat for seat in table.seats if not seat.away or seat.uid == uid]
    after = Table(
        code=code,
        game=table.game,
        title=table.title,
        title_by=table.title_by,
        owner=uid if table.owner.startswith(DELETED) or table.owner in table.bans else table.owner,
        host=table.host if any(seat.uid == table.host for seat in seats) else uid,
        options=get_game(table.game).parse_options(dict(table.options)),
        options_by=table.options_by,
        options_known_to=table.options_known_to,
        fixed_seats=None,
        seats=(),
        updated_at=now,
        waiting_since=now,
        turn_seconds=table.turn_seconds,
        listed=table.listed,
        hints=table.hints,
        bot_by_bot=table.bot_by_bot,
        bans=tuple(each for each in table.bans if not each.startswith(DELETED)),
        club=table.club if table.club and table.club.is_agreed else None,
        version=1,
    )
    for seat in seats:
        is_ready = bool(seat.bot or seat.guest)
        rested = replace(
            seat, away=False, has_left=False, arriving=False, timeouts=0, called_winner=None
        )
        after = _seat(after, replace(rested, ready=is_ready))
    for each in table.spectators:
        after = membership.spectate(after, each.uid, each.name)
    is_deck_erased = any(each.startswith(DELETED) for each in table.options_by)
    return without_secrets(after) if is_deck_erased else after


def configure(table: Table, uid: str, command: Configure) -> Table:
    permissions.require_allowed(table, uid, "configure")
    after = _with_settings(table, uid, command)
    if command.game not in (None, table.game):
        game = get_game(command.game or "")
        seats = tuple(
            seat
            for seat in table.seats
            if (game.seating.takes_bots or not seat.bot)
            and (game.seating.takes_guests or not seat.guest)
        )
        game.require_players(max(len(seats), game.players[0]))
        after = replace(after, game=game.name, seats=seats, fixed_seats=None)
        options = game.parse_options(_house_rules(table.club, game.name))
        after = replace(after, options=options, options_by=(), options_known_to=None)
    terms = attrgetter("game", "turn_seconds", "hints")
    return after if terms(after) == terms(table) else _ask_again(after)


def join(table: Table, uid: str, who: Create | Join, *, arriving: bool = False) -> Table:
    """Someone who is already seated keeps that seat, whenever they come back."""
    name = clean_name(who.name)
    color = "" if who.color is None else clean_color(who.color)
    if uid in table.players:
        return membership.relist(table, uid)
    permissions.require_allowed(table, uid, "join")
    table = replace(table, spectators=tuple(s for s in table.spectators if s.uid != uid))
    return _seat(table, Seat(uid=uid, name=name, color=color, avatar=who.avatar, arriving=arriving))


def set_avatar(table: Table, uid: str, avatar: str) -> Table:
    number = table.seat_of(uid)
    return table.with_seat(number, replace(table.seats[number], avatar=avatar))


def set_ready(table: Table, uid: str, *, ready: bool) -> Table:
    mine = table.seats[table.seat_of(uid)]
    if ready and table.status == "playing":
        return table  # The last seat was filled while this was on its way.
    permissions.require_lobby(table)
    seats = (replace(seat, ready=ready) if seat is mine else seat for seat in table.seats)
    return replace(table, seats=tuple(seats))


def set_options(table: Table, uid: str, changes: Json) -> Table:
    permissions.require_allowed(table, uid, "set_options")
    options = table.rules.parse_options(dict(table.options) | changes)
    if options == table.options:
        return table
    if _names_a_secret(table.rules, changes):
        table = replace(table, options_by=(uid,), options_known_to=None)
    return _ask_again(replace(table, options=options))


def with_club_rules(table: Table, club: ClubSnapshot) -> Table:
    """A lobby starts again from its club's house rules when the admin changes them."""
    rules = _house_rules(club, table.game)
    # They are compared once parsed, because older releases saved them without some defaults.
    parse = table.rules.parse_options
    if parse(rules) == parse(_house_rules(table.club, table.game)):
        return replace(table, club=club)
    secrets = table.rules.secrets.names if table.rules.secrets else ()
    options = parse(rules | {it: getattr(table.options, it) for it in secrets})
    after = replace(table, club=club, options=options)
    return after if options == table.options else _ask_again(after)


def without_secrets(table: Table) -> Table:
    """Returns the lobby with its secret options, such as a deck, as they are by default."""
    secrets = table.rules.secrets.names if table.rules.secrets else ()
    options = table.rules.parse_options({k: v for k, v in table.options if k not in secrets})
    return _ask_again(replace(table, options=options, options_by=(), options_known_to=None))


def add_bot(table: Table, uid: str, level: str) -> Table:
    permissions.require_allowed(table, uid, "add_bot")
    levels = bots_for(table.rules)
    if level not in levels:
        raise Malformed("unknown_level", f"The bots are: {', '.join(levels)}.")
    name = next((name for name in BOT_NAMES if is_free(table, name)), BOT_NAMES[0])
    return _seat(table, Seat(bot=level, name=name, ready=True))


def add_guest(table: Table, uid: str, name: str) -> Table:
    permissions.require_allowed(table, uid, "add_guest")
    return _seat(table, Seat(uid=uid, added_by=uid, name=clean_name(name), ready=True, guest=True))


def reorder(table: Table, uid: str, names: list[str] | None, rng: Random) -> Table:
    permissions.require_allowed(table, uid, "reorder")
    if names is None:
        return replace(table, seats=tuple(rng.sample(table.seats, len(table.seats))))
    if sorted(names) != sorted(seat.name for seat in table.seats):
        raise Refusal("seats_changed", "Name everyone who is seated now, once each.")
    return replace(table, seats=tuple(sorted(table.seats, key=lambda seat: names.index(seat.name))))


def can_start(table: Table) -> bool:
    if any(seat.arriving and not seat.away for seat in table.seats):
        return False
    is_agreed = bool(table.players) and all(seat.ready or seat.away for seat in table.seats)
    return len(table.seats) >= table.seats_needed and (is_agreed or table.fixed_seats is not None)


def _house_rules(club: ClubSnapshot | None, game: str) -> Json:
    return club.rules.get(game, {}) if club else {}


def _names_a_secret(game: AnyGame, options: Json) -> bool:
    return game.secrets is not None and not options.keys().isdisjoint(game.secrets.names)


def _with_settings(table: Table, uid: str, settings: Settings) -> Table:
    changes = settings.model_dump(include=set(Settings.model_fields), exclude_none=True)
    if (title := clean_title(changes.pop("title", table.title))) != table.title:
        is_own = title and not (table.club and title == table.club.title)
        changes |= {"title": title, "title_by": (uid,)} if is_own else {"title": "", "title_by": ()}
    return replace(table, **changes)


def _ask_again(table: Table) -> Table:
    """People agreed to the old terms."""
    seats = (replace(seat, ready=seat.bot is not None or seat.guest) for seat in table.seats)
    return replace(table, seats=tuple(seats))


def _seat(table: Table, seat: Seat) -> Table:
    seat = replace(seat, name=free_name(table, seat.name), color=free_color(table, seat.color))
    return replace(table, seats=(*table.seats, seat))
