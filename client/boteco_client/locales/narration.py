"""Turns events, hints and results into sentences."""

from collections.abc import Iterable, Sequence
from unicodedata import bidirectional

from boteco.core.models import Json
from boteco_client.locales import Translator

_MAX_NAME_LENGTH = 14


def narrate(
    t: Translator, game: str, event: Json, names: Sequence[str], me: int | None = None
) -> str:
    """Fills in `GAME.event.TYPE`, or a variant that is named after one of the event's fields.

    If the event is about `me`, it prefers the same name under `GAME.you` or `GAME.to_you`.
    """
    if event["type"] == "started":
        return t("event.started")
    if not t.has(key := f"{game}.event.{event['type']}"):
        return ""
    is_current = tuple(event.get("names", names)) == tuple(names)
    names = [_isolate_direction(name) for name in event.get("names", names)]
    values = _translate_fields(t, event, names)
    key = _variant(t, key, values)
    if event.get("stand_in"):
        values["seat"] = t("event.stand_in", name=values.get("seat"))
    elif me is not None and is_current:
        voice = "you" if event.get("seat") == me else "to_you" if event.get("accused") == me else ""
        personal = key.replace(".event.", f".{voice}.")
        key = personal if t.has(personal) else key
    return t(key, **values)


def advise(t: Translator, game: str, move: Json) -> str:
    """Fills in `GAME.advice.TYPE`, or a variant named after a field or value of the move."""
    values = _translate_fields(t, move, ())
    return t(_variant(t, f"{game}.advice.{move['type']}", [*values, *values.values()]), **values)


def explain(t: Translator, game: str, hint: Json) -> str:
    """Describes a hint's move, followed by `GAME.reason.REASON` with its chance."""
    advice, key = advise(t, game, hint["move"]), f"{game}.reason.{hint.get('reason')}"
    if not t.has(key):
        return advice
    return f"{advice} {t(key, chance=_describe_chance(t, hint['chance'] or 0))}"


def describe_winners(t: Translator, winners: Sequence[int], names: Sequence[str]) -> str:
    if not winners:
        return t("result.draw")
    listed = ", ".join(_isolate_direction(names[seat]) for seat in winners)
    return t("result.won", count=len(winners), names=listed)


def _describe_chance(t: Translator, chance: float) -> str:
    """A chance is an estimate, so it is never said to be nothing or certain."""
    match round(10 * chance):
        case 0:
            return t("chance.least")
        case 10:
            return t("chance.most")
        case tenths:
            return t("chance.tenths", count=tenths)


def _variant(t: Translator, key: str, words: Iterable[object]) -> str:
    return next(filter(t.has, (f"{key}_{word}" for word in words)), key)


def _translate_fields(t: Translator, fields: Json, names: Sequence[str]) -> Json:
    given = ((field, value) for field, value in fields.items() if value is not None)
    return {field: _translate_field(t, field, value, names) for field, value in given}


def _isolate_direction(name: str) -> str:
    """Stops a right-to-left name from reordering the numbers that follow it."""
    is_right_to_left = any(bidirectional(letter) in ("R", "AL") for letter in name)
    return name + "\N{LEFT-TO-RIGHT MARK}" if is_right_to_left else name


def _translate_field(t: Translator, field: str, value: object, names: Sequence[str]) -> object:
    match field, value:
        case "seat" | "accused", int() if value < len(names):  # In a party game, seats come and go.
            return names[value]
        case "card" | "vira", str():
            return t.card(value)
        case "hand_size", int():
            return t("table.cards", count=value)
        case "tricks", int():
            return t("table.tricks", count=value)
        case "rank", str():
            return t(f"ranks.{value}")
        case "cards", list():
            return t.cards(value)
        case "lives" | "points", list() if len(value) <= len(names):  # Someone may have sat since.
            return ", ".join(f"{name} {each}" for name, each in zip(names, value, strict=False))
    return value


def shorten_name(name: str) -> str:
    return name if len(name) <= _MAX_NAME_LENGTH else f"{name[: _MAX_NAME_LENGTH - 1]}…"
