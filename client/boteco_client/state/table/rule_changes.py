"""Says in words what a `rules` message has changed."""

from boteco.core.models import Json
from boteco.games.registry import GAMES
from boteco.tables.views import Message, TableDocument
from boteco_client.locales import Translator


def rule_changes_so_far(table: TableDocument) -> Message | None:
    """Returns the latest `rules` message, with the earlier changes that still hold."""
    latest, changes = None, Json()
    for latest in (each for each in table.chat if each.kind == "rules"):
        new = latest.changes or {}
        changes = new if "game" in new else changes | new
    return latest and latest.replace(changes=changes)


def describe_rules(t: Translator, changes: Json) -> str:
    """Leaves out any rule that a later release has added."""
    described = (_describe(t, name, value) for name, value in changes.items())
    return " · ".join(t("chat.rule", rule=it[0], value=it[1]) for it in described if it)


def _describe(t: Translator, name: str, value: object) -> tuple[str, str] | None:
    on_or_off = t("option.on" if value else "option.off")
    match name:
        case "game":
            return t("lobby.game"), t(f"{value}.title") if value in GAMES else str(value)
        case "turn_seconds":
            return t("lobby.clock"), t("table.seconds", count=value) if value else on_or_off
        case "hints":
            return t("lobby.hints"), on_or_off
        case "deck":
            return t("roti.deck"), t("chat.another_deck")
        case "length":
            return t("roti.length"), t("roti.whole_deck") if value == "all" else str(value)
    keys = (f"{game}.option.{name}" for game in GAMES)
    if (key := next((it for it in keys if t.has(f"{it}.label")), None)) is None:
        return None
    if isinstance(value, bool):
        return t(f"{key}.label"), on_or_off
    named = f"{key}.{value}.label" if value else f"{key}.zero"
    return t(f"{key}.label"), t(named) if t.has(named) else str(value)
