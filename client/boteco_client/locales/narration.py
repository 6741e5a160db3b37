"""An event, in words."""

from collections.abc import Sequence

from boteco.model import Json
from boteco_client.locales import Words


def narrate(t: Words, game: str, event: Json, names: Sequence[str]) -> str:
    """Fills the string `GAME.event.TYPE` from the event's fields, spelt out by their names."""
    if event["type"] == "started":
        return t("event.started")
    values = {field: _spell(t, field, value, names) for field, value in event.items()}
    return t(f"{game}.event.{event['type']}", **values)


def verdict(t: Words, winners: Sequence[int], names: Sequence[str]) -> str:
    if not winners:
        return t("result.draw")
    return t("result.won", count=len(winners), names=", ".join(names[seat] for seat in winners))


def _spell(t: Words, field: str, value: object, names: Sequence[str]) -> object:
    match field, value:
        case "seat" | "accused", int():
            return names[value]
        case "card" | "vira", str():
            return t.card(value)
        case "rank", str():
            return t(f"ranks.{value}")
        case "cards", list():
            return ", ".join(map(t.card, value))
        case "lives" | "points", list():
            return ", ".join(f"{name} {each}" for name, each in zip(names, value, strict=True))
    return value
