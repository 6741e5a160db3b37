"""What an admin chooses about a club."""

from boteco.clubs.model import Club
from boteco.clubs.nights import clean_time_zone, night_of
from boteco.core.errors import Malformed
from boteco.core.models import Json
from boteco.core.text import clean_title
from boteco.games.registry import get_game


def configured(
    club: Club, uid: str, title: str | None, time_zone: str | None, rules: dict[str, Json] | None
) -> Club:
    """What is None stays as it is, and so do the options that `rules` leaves out."""
    saved = club.rules | {
        game: _savable(game, club.rules.get(game, {}) | changes)
        for game, changes in (rules or {}).items()
    }
    if title is not None and (title := _clean_title(title)) != club.title:
        club = club.replace(title=title, title_by=(uid,))
    if time_zone is not None:
        club = club.replace(time_zone=clean_time_zone(time_zone))
        if club.recent:  # The evening goes on until the morning there.
            club = club.replace(night_ends_at=night_of(club.recent[0].finished_at, time_zone)[1])
    return club.replace(rules=saved)


def _savable(name: str, options: Json) -> Json:
    """Less any that are secret, as a deck is."""
    game = get_game(name)
    secrets = game.secrets.names if game.secrets else ()
    plain = {key: value for key, value in options.items() if key not in secrets}
    checked: Json = game.parse_options(plain).to_json()
    return {key: value for key, value in checked.items() if key not in secrets}


def _clean_title(typed: str) -> str:
    if not (title := clean_title(typed)):
        raise Malformed("title_empty", "A club needs a name.")
    return title
