"""Optimistic updates: documents as they will be once the player's choices reach the server.

A switch or a stepper works from the value on screen. If that were the server's, the second of two
taps on a slow connection would start from the same value as the first.
"""

from collections.abc import Iterable

from boteco.clubs.commands import ConfigureClub
from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco.tables.commands import Configure, Ready, Reorder, SetAvatar, SetOptions, Settings
from boteco.tables.views import TableDocument

SettingChange = SetOptions | Configure | Ready | Reorder | SetAvatar | ConfigureClub
"""A command that sets a value, so that the last one counts."""


def table_with_choices(
    table: TableDocument, uid: str, choices: Iterable[SettingChange]
) -> TableDocument:
    for choice in choices:
        if not isinstance(choice, ConfigureClub) and choice.table == table.code:
            table = _with_choice(table, uid, choice)
    return table


def chosen_club_rules(club: str, game: str, choices: Iterable[SettingChange]) -> Json:
    own = (each for each in choices if isinstance(each, ConfigureClub) and each.club == club)
    return {k: v for each in own for k, v in (each.rules or {}).get(game, {}).items()}


def _with_choice(table: TableDocument, uid: str, choice: SettingChange) -> TableDocument:
    match choice:
        case SetAvatar():
            return _with_own_seat(table, uid, avatar=choice.avatar)
        case _ if table.status != "lobby":
            return table
        case Ready():
            return _with_own_seat(table, uid, ready=choice.ready)
        case SetOptions():
            known = get_game(table.game).options_type.model_fields  # The game may have changed.
            changes = {name: value for name, value in choice.options.items() if name in known}
            return table.replace(options=table.options | changes)
        case Configure():  # A change of game is shown only once the server confirms it.
            settings = choice.model_dump(include=set(Settings.model_fields), exclude_none=True)
            return table.replace(**settings)
        case Reorder(names=list(names)):
            return _reordered(table, names)
    return table


def _with_own_seat(table: TableDocument, uid: str, **changes: object) -> TableDocument:
    own = table.seat_of(uid)
    seats = (seat.replace(**changes) if n == own else seat for n, seat in enumerate(table.seats))
    return table.replace(seats=tuple(seats))


def _reordered(table: TableDocument, names: list[str]) -> TableDocument:
    if sorted(names) != sorted(seat.name for seat in table.seats):
        return table
    return table.replace(
        seats=tuple(sorted(table.seats, key=lambda seat: names.index(seat.name))),
        awaited=tuple(sorted(names.index(table.seats[number].name) for number in table.awaited)),
    )
