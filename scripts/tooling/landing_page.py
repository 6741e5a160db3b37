"""What the landing page takes from the client: its strings, colours and pictures."""

import json
from pathlib import Path
from urllib.parse import quote

from boteco.core.models import Json
from boteco.core.site import Site
from boteco.core.text import COLORS
from boteco.games.registry import GAMES, get_game
from boteco_client.locales import LANGUAGES, Translator, for_scripts
from boteco_client.state.privacy import operator_section, storage_sections
from boteco_client.ui.games import emblem_for, lessons_for
from boteco_client.ui.widgets import illustrations, theme

_STRING_PREFIXES = """
action. app. club.invitation. color. home.tagline identity. invitation. landing. privacy.title
status.sending
"""
_REFUSAL_PREFIXES = """
account_deleted already_started bad_text banned club_ internal name_ newer_format quota_spent
removed_from_club site_full suspended table_full table_not_found table_spent too_fast too_many_clubs
too_many_spectators unavailable
"""
_COLORS = ("NIGHT", "WOOD", "WOOD_LIGHT", "CHALK", "CHALK_DIM", "ACCENT", "DEALER_RED")


def build_constants() -> Json:
    game_prefixes = (f"{game}.{key}" for game in GAMES for key in ("title", "pitch", "lesson."))
    refusals = (f"refusal.{code}" for code in _REFUSAL_PREFIXES.split())
    return {
        "strings": for_scripts(*_STRING_PREFIXES.split(), *game_prefixes, *refusals),
        "colors": {name: shade for name, shade in COLORS.items() if name != "red"},
        "games": {
            game: {
                "maxPlayers": get_game(game).players[-1],
                "lessons": list(lessons_for(game)),
            }
            for game in GAMES
        },
    }


def css_variables() -> str:
    """Returns the theme as the variables that landing.css uses."""
    values = {name.lower().replace("_", "-"): getattr(theme, name) for name in _COLORS}
    for name, picture in (("planks", theme.wood()), ("awning", illustrations.striped(2))):
        stretched = picture.replace("<svg", '<svg preserveAspectRatio="none"', 1)
        values[name] = f'url("data:image/svg+xml,{quote(stretched)}")'
    return f":root{{{''.join(f'--{name}:{value};' for name, value in values.items())}}}"


def draw_pictures(folder: Path) -> None:
    folder.mkdir()
    for game in GAMES:
        for name, picture in (
            {game: illustrations.fan(emblem_for(game))} | lessons_for(game)
        ).items():
            (folder / f"{name}.svg").write_text(picture, encoding="utf-8")


def write_privacy_pages(folder: Path, site: Site) -> None:
    folder.mkdir()
    for t in map(Translator, LANGUAGES):
        sections = [operator_section(t, site), *storage_sections(t, on_firebase=True)]
        (folder / f"{t.language}.json").write_text(json.dumps([it._asdict() for it in sections]))
