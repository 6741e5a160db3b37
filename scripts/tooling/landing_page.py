"""What the static site's first page takes from the client: its words, colours and pictures."""

from pathlib import Path
from urllib.parse import quote

from boteco.core.models import Json
from boteco.core.text import COLORS
from boteco.games.registry import GAMES, get_game
from boteco_client.locales import for_scripts
from boteco_client.ui.games import emblem_for, lessons_for
from boteco_client.ui.widgets import illustrations, theme

_WORDS = """
action. app. club.door. color. home.tagline identity. invitation. landing. status.sending
"""
_REFUSALS = """
account_deleted already_started bad_text banned club_ internal name_ newer_format
removed_from_club table_full table_not_found too_many_clubs too_many_spectators unavailable
"""
_COLORS = ("NIGHT", "WOOD", "WOOD_LIGHT", "CHALK", "CHALK_DIM", "ACCENT", "DEALER_RED")


def facts() -> Json:
    of_games = (f"{game}.{key}" for game in GAMES for key in ("title", "pitch", "lesson."))
    refusals = (f"refusal.{code}" for code in _REFUSALS.split())
    return {
        "strings": for_scripts(*_WORDS.split(), *of_games, *refusals),
        "colors": {name: shade for name, shade in COLORS.items() if name != "red"},
        "games": {
            game: {
                "staysOpen": get_game(game).seating.stays_open,
                "lessons": list(lessons_for(game)),
            }
            for game in GAMES
        },
    }


def variables() -> str:
    """For landing.css."""
    values = {name.lower().replace("_", "-"): getattr(theme, name) for name in _COLORS}
    for name, picture in (("planks", theme.wood()), ("awning", illustrations.striped(2))):
        stretchy = picture.replace("<svg", '<svg preserveAspectRatio="none"', 1)
        values[name] = f'url("data:image/svg+xml,{quote(stretchy)}")'
    return f":root{{{''.join(f'--{name}:{value};' for name, value in values.items())}}}"


def draw_pictures(folder: Path) -> None:
    folder.mkdir()
    for game in GAMES:
        for name, picture in (
            {game: illustrations.fan(emblem_for(game))} | lessons_for(game)
        ).items():
            (folder / f"{name}.svg").write_text(picture, encoding="utf-8")
