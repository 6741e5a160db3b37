"""Before the game: opening a table, choosing its rules and seats, and when it starts."""

from dataclasses import replace
from datetime import datetime

from boteco.core.commands import Request
from boteco.core.errors import Malformed, Refusal
from boteco.core.models import Json
from boteco.core.text import clean_title
from boteco.games.bots import bots_for
from boteco.games.game import AnyGame
from boteco.games.registry import get_game
from boteco.tables import (
    commands,
    listing,
    membership,
    pauses,
    permissions,
    play,
    presence,
    screens,
)
from boteco.tables.chat import announce_changes
from boteco.tables.model import TABLE_IS_OPEN_FOR, ClubSnapshot, Seat, Table, is_deleted
from boteco.tables.seats import add_seat, free_name, seat_spectator
from boteco.tables.views import BOT_NAMES, Person, Spectator


def create_table(
    command: commands.Create, request: Request, code: str, club: ClubSnapshot | None
) -> Table:
    game, uid, options = get_game(command.game), request.uid, command.options or {}
    if command.seats is not None:
        game.require_players(command.seats)
    empty = Table(
        code=code,
        game=game.name,
        title="",
        owner=uid,
        host=uid,
        options=game.parse_options(_house_rules(club, game.name) | options),
        options_by=(uid,) if options.keys() & _secret_options(game) else (),
        club=club,
        bot_by_bot=bool(command.bot_by_bot),
        fixed_seats=command.seats or (None if club else game.default_seats),
        seats=(),
        opened_at=request.now,
        updated_at=request.now,
        waiting_since=request.now,
    )
    return membership.join(_with_settings(empty, uid, command), command.as_join(code), request)


def rematch_table(table: Table, request: Request, code: str) -> Table:
    """Returns a new lobby with those who are still here. It waits for all of them to be ready."""
    uid, now, _ = request
    permissions.require_allowed(replace(table, rematch=None), uid, "rematch")
    on_break = (seat.uid for seat in table.seats if seat.on_break)
    staying = {uid, *on_break}
    seats = [seat for seat in table.seats if not seat.away or seat.uid in staying]
    is_tonight = table.ended_at is not None and now < table.ended_at + TABLE_IS_OPEN_FOR
    lobby = Table(
        code=code,
        game=table.game,
        title=table.title,
        title_by=table.title_by,
        owner=uid if is_deleted(table.owner) or table.owner in table.bans else table.owner,
        host=table.host if any(seat.uid == table.host for seat in seats) else uid,
        options=get_game(table.game).parse_options(dict(table.options)),
        options_by=table.options_by,
        options_known_to=table.options_known_to,
        fixed_seats=None,
        seats=(),
        spectators=table.spectators,
        screens=screens.carried_from(table),
        detached_screens=table.detached_screens,
        opened_at=now,
        updated_at=now,
        waiting_since=now,
        turn_seconds=table.turn_seconds,
        listed=table.listed,
        listing_block=table.listing_block,
        approved_title=table.approved_title,
        hints=table.hints,
        bot_by_bot=table.bot_by_bot,
        bans=tuple(each for each in table.bans if not is_deleted(each)),
        club=table.club if table.club and table.club.is_agreed else None,
        club_requests=table.visitors_asking,
        earlier_scores=table.scores if is_tonight else {},
        version=1,
    )
    for seat in seats:
        seat = replace(seat, away=False, has_left=False, on_break=False, arriving=False)
        lobby = add_seat(lobby, replace(seat, timeouts=0, called_winner=None))
    for each in table.spectators:
        if each.wants and len(lobby.seats) < lobby.capacity:
            lobby = seat_spectator(lobby, each)
    has_lost_deck = any(map(is_deleted, table.options_by))
    return presence.assign_host(without_secrets(lobby) if has_lost_deck else _unready(lobby), now)


def configure(table: Table, command: commands.Configure, request: Request) -> Table:
    """In mid-game, only the clock may change."""
    uid, now, _ = request
    is_clock_alone = command.model_dump(exclude_none=True).keys() == {
        "op",
        "id",
        "table",
        "turn_seconds",
    }
    if table.status == "playing" and is_clock_alone and command.turn_seconds is not None:
        permissions.require_allowed(table, uid, "set_clock")
        after = pauses.set_clock(table, command.turn_seconds, request)
        return announce_changes(after, table.manager(uid), _changed_terms(table, after), now)
    permissions.require_allowed(table, uid, "configure")
    after = _with_settings(table, request.uid, command)
    if command.game is not None and command.game != table.game:
        game = get_game(command.game)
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
    return _ask_again(table, after, table.manager(uid), now)


def start(table: Table, _command: commands.Start, request: Request) -> Table:
    """Starts the game with those who are ready. The others become spectators."""
    if table.status == "playing" and request.uid in permissions.managers(table):
        return table  # The last of them got ready while this was on its way.
    permissions.require_allowed(table, request.uid, "start")
    ready = permissions.seats_ready_for(table, request.uid)
    for seat in table.seats:
        if seat.uid and not seat.guest and seat not in ready:
            who = Spectator(uid=seat.uid, name=seat.name, color=seat.color, avatar=seat.avatar)
            table = table.with_spectator(who.replace(wants=None if seat.away else "next_game"))
    table = replace(table, seats=tuple(ready), fixed_seats=None)
    if request.uid in table.players:
        table = presence.bring_back(table, request.uid, request.now)
    return play.start(table, request)


def set_ready(table: Table, command: commands.Ready, request: Request) -> Table:
    table, own = presence.bring_back(table, request.uid, request.now), table.seat_of(request.uid)
    if command.ready and table.status == "playing":  # The game started while this was on its way.
        return play.play_on(table, request)
    permissions.require_lobby(table)
    return table.with_seat(own, replace(table.seats[own], ready=command.ready))


def set_options(table: Table, command: commands.SetOptions, request: Request) -> Table:
    permissions.require_allowed(table, request.uid, "set_options")
    options = table.rules.parse_options(dict(table.options) | command.options)
    if options == table.options:
        return table
    after = replace(table, options=options)
    if command.options.keys() & _secret_options(table.rules):
        after = replace(after, options_by=(request.uid,), options_known_to=None)
    return _ask_again(table, after, table.manager(request.uid), request.now)


def add_bot(table: Table, command: commands.AddBot, request: Request) -> Table:
    permissions.require_allowed(table, request.uid, "add_bot")
    levels = bots_for(table.rules)
    if command.level not in levels:
        raise Malformed("unknown_level", f"The bots are: {', '.join(levels)}.")
    name = next((name for name in BOT_NAMES if free_name(table, name) == name), BOT_NAMES[0])
    return add_seat(table, Seat(bot=command.level, name=name, ready=True))


def reorder(table: Table, command: commands.Reorder, request: Request) -> Table:
    permissions.require_allowed(table, request.uid, "reorder")
    if (names := command.names) is None:
        return replace(table, seats=tuple(request.rng.sample(table.seats, len(table.seats))))
    if sorted(names) != sorted(seat.name for seat in table.seats):
        raise Refusal("seats_changed", "Name everyone who is seated now, once each.")
    return replace(table, seats=tuple(sorted(table.seats, key=lambda seat: names.index(seat.name))))


def with_club_rules(table: Table, club: ClubSnapshot, now: datetime) -> Table:
    """Returns the lobby under its club's house rules, if the admin has changed those."""
    rules = _house_rules(club, table.game)
    # They are compared once parsed, because older releases saved them without some defaults.
    parse = table.rules.parse_options
    if parse(rules) == parse(_house_rules(table.club, table.game)):
        return replace(table, club=club)
    secrets = {name: getattr(table.options, name) for name in _secret_options(table.rules)}
    after = replace(table, club=club, options=parse(rules | secrets))
    assert club.admin is not None
    return _ask_again(table, after, club.admin, now)


def without_secrets(table: Table) -> Table:
    """Returns the lobby with its secret options, such as a deck, as they are by default."""
    secrets = _secret_options(table.rules)
    options = table.rules.parse_options({k: v for k, v in table.options if k not in secrets})
    return _unready(replace(table, options=options, options_by=(), options_known_to=None))


def finish_change(before: Table, after: Table, request: Request) -> Table:
    """Does what follows any change to a table: its game may start, and its host may change."""
    if after.status == "lobby":
        if (after.seats, after.options) != (before.seats, before.options):
            after = replace(after, waiting_since=request.now)
        if _can_start(after):
            after = play.start(after, request)
    return presence.assign_host(after, request.now).bump_version(request.now)


def _can_start(table: Table) -> bool:
    if any(seat.arriving and not seat.away for seat in table.seats):
        return False
    is_agreed = bool(table.players) and all(seat.ready or seat.away for seat in table.seats)
    return len(table.seats) >= table.seats_needed and (is_agreed or table.fixed_seats is not None)


def _house_rules(club: ClubSnapshot | None, game: str) -> Json:
    return club.rules.get(game, {}) if club else {}


def _secret_options(game: AnyGame) -> tuple[str, ...]:
    return game.secrets.names if game.secrets else ()


def _with_settings(table: Table, uid: str, settings: commands.Settings) -> Table:
    changes = settings.model_dump(include=set(commands.Settings.model_fields), exclude_none=True)
    if (title := clean_title(changes.pop("title", table.title))) != table.title:
        is_own = title and not (table.club and title == table.club.title)
        changes |= {"title": title, "title_by": (uid,)} if is_own else {"title": "", "title_by": ()}
    table = replace(table, **changes)
    if settings.listed:
        listing.require_unblocked(table)
    if table.listed and (settings.listed or settings.title is not None):
        listing.require_no_link(table)
    return table


def _ask_again(before: Table, after: Table, who: Person, now: datetime) -> Table:
    """If the terms of the game have changed, says how, and asks everyone to be ready again."""
    changes = _changed_terms(before, after)
    return announce_changes(_unready(after), who, changes, now) if changes else after


def _changed_terms(before: Table, after: Table) -> Json:
    """Returns each new value. For a secret option, such as a deck, it is only True."""
    settings = ("game", "turn_seconds", "hints")
    changes = {
        it: getattr(after, it) for it in settings if getattr(after, it) != getattr(before, it)
    }
    if after.game == before.game and after.options != before.options:
        old, secrets = before.options.to_json(), _secret_options(after.rules)
        for name, value in after.options.to_json().items():
            if value != old.get(name):
                changes[name] = True if name in secrets else value
    return changes


def _unready(table: Table) -> Table:
    """Asks everyone with a phone to be ready again, as they agreed to other terms."""
    seats = (replace(seat, ready=seat.bot is not None or seat.guest) for seat in table.seats)
    return replace(table, seats=tuple(seats))
