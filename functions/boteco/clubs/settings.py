"""What an admin chooses about a club: its title, time zone and house rules."""

from functools import cache
from zoneinfo import available_timezones

from boteco.clubs.commands import ConfigureClub
from boteco.clubs.model import Club
from boteco.clubs.results import night_of
from boteco.core.commands import Request
from boteco.core.errors import Malformed
from boteco.core.models import Json
from boteco.core.text import clean_title
from boteco.games.registry import get_game

_time_zones = cache(available_timezones)


def configure(club: Club, command: ConfigureClub, request: Request) -> Club:
    """A setting that the command leaves out stays as it is."""
    club.require_admin(request.uid)
    club = with_rules(club, command.rules or {})
    if command.title is not None:
        club = with_title(club, request.uid, command.title)
    return with_time_zone(club, command.time_zone)


def with_title(club: Club, uid: str, typed: str) -> Club:
    if not (title := clean_title(typed)):
        raise Malformed("title_empty", "A club needs a name.")
    return club if title == club.title else club.replace(title=title, title_by=(uid,))


def with_time_zone(club: Club, name: str | None) -> Club:
    if name is None:
        return club
    if name not in _time_zones():  # It is not opened to check it, as a zone's name is a path.
        raise Malformed("bad_time_zone", "Name a time zone, as in America/Sao_Paulo.")
    if club.recent:  # The evening goes on until the morning in the new zone.
        club = club.replace(night_ends_at=night_of(club.recent[0].finished_at, name)[1])
    return club.replace(time_zone=name)


def with_rules(club: Club, changes: dict[str, Json]) -> Club:
    rules = {
        game: _public_rules(game, club.rules.get(game, {}) | it) for game, it in changes.items()
    }
    return club.replace(rules=club.rules | rules)


def _public_rules(name: str, options: Json) -> Json:
    """Checks a game's options, and drops those that are secret, as a deck is."""
    game = get_game(name)
    secrets = game.secrets.names if game.secrets else ()
    plain = {key: value for key, value in options.items() if key not in secrets}
    checked: Json = game.parse_options(plain).to_json()
    return {key: value for key, value in checked.items() if key not in secrets}
