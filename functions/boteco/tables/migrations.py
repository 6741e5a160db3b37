"""Upgrades a table's secret document from each released format to the next.

These steps work on its JSON. `match_migration.py` adds what has to come from its log.
"""

from collections.abc import Callable
from datetime import datetime

from boteco.core.commands import creation_receipt, digest
from boteco.core.formats import FORMAT
from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco.tables.model import UNKNOWN_AUTHOR

_INTERIM_FIELDS = ("version", "updated_at", "due_at", "window", "waiting_since", "turn_ends_at")


def upgrade_json(table: Json, written_in: int, shown: Json) -> Json:
    """`shown` is the document that its members read."""
    for old in range(written_in, FORMAT):
        for step in _STEPS[old]:
            table = table | step(table)
    return table | _interim_changes(table, shown)


def upgrade_summary(game: Json) -> Json:
    """Returns a line of History in today's format, without loading its table."""
    counts_for: Json = {
        seat["starter"]: {"uid": seat["starter"], "seat": number, "member": None, "statistics": {}}
        | {key: seat[key] for key in ("name", "place", "won", "left")}
        for number, seat in enumerate(game["seats"])
        if seat.get("starter")
    }
    return {"counts_for": counts_for} | game


def _interim_changes(table: Json, shown: Json) -> Json:
    """Format 2 stored a change to the claim window in the members' document alone."""
    latest = shown if shown["version"] > table["version"] else table
    receipts = {uid: dict(own) for uid, own in table["receipts"].items()}
    for each in latest.get("interim_receipts", ()):
        receipts.setdefault(each["uid"], {})[each["digest"]] = {}
    return {key: latest[key] for key in _INTERIM_FIELDS if key in latest} | {"receipts": receipts}


def _receipts_by_user(table: Json) -> Json:
    receipts: Json = {}
    for each in table["receipts"]:
        receipts.setdefault(each["uid"], {})[digest(each["id"])] = each["answer"]
    return {"receipts": receipts}


def _guests_away(table: Json) -> Json:
    away = {seat["uid"]: seat["away"] for seat in table["seats"] if not seat["guest"]}
    return {"seats": [s | {"away": away[s["uid"]]} if s["guest"] else s for s in table["seats"]]}


def _ended_at(table: Json) -> Json:
    """Its last move set `waiting_since`; a party that has drawn again shows it by its `step`."""
    match = table["match"] or {"state": {}, "step": 0}
    has_gone_again = "drawn" in match["state"] and match["step"] > len(match["state"]["drawn"])
    if table["status"] != "finished" and not has_gone_again:
        return {}
    return {
        "ended_at": min(table["waiting_since"], table["updated_at"], key=datetime.fromisoformat)
    }


def _options_known_to(table: Json) -> Json:
    if table["match"] is None:
        return {}
    seats = (seat for seat in table["seats"] if seat["name"] in table["match"]["names"])
    return {"options_known_to": [seat["uid"] for seat in seats if seat["uid"]]}


def _starters(table: Json) -> Json:
    if (match := table["match"]) is None:
        return {}
    starters = [
        seat["uid"] if seat["name"] == name and not seat["guest"] else None
        for seat, name in zip(table["seats"], match["names"], strict=False)
    ]
    return {"match": match | {"starters": starters}}


def _handovers(table: Json) -> Json:
    """Format 1 did not store when a seat was given, so its new holder is credited from now."""
    match = table["match"]
    if table["status"] != "playing" or not match["hands"]:
        return {}
    given = [
        {"move": None, "shuffles": [], "handover": [number, seat["name"]]}
        for number, (seat, name) in enumerate(zip(table["seats"], match["names"], strict=True))
        if seat["name"] != name
    ]
    return {"match": match | {"log": match["log"] + given}}


def authors_by_name(table: Json) -> dict[str, str | None]:
    """Returns who typed each name, as far as format 2 kept it. Nobody typed a bot's."""
    people = [each for each in table["chat"] if each["uid"]]
    people += [*table.get("departed", ()), *table["spectators"], *table["seats"]]
    return {each["name"]: each["uid"] for each in people}


def _owner(table: Json) -> Json:
    """A rematch did not store who opened the first table, so its host becomes its owner."""
    created_by = table.get("created_by")
    return {
        "owner": created_by[0] if created_by else table["host"],
        "creation_receipts": [creation_receipt(*created_by)] if created_by else [],
    }


def _authors(table: Json) -> Json:
    authors, club = authors_by_name(table), table.get("club")
    title = "" if club and table["title"] == club["title"] else table["title"]

    def attribute(message: Json) -> Json:
        names_a_seat = message["kind"] != "said" and message["text"]
        return message | {
            "name_by": message["uid"] or authors.get(message["name"], UNKNOWN_AUTHOR),
            "text_by": authors.get(message["text"], UNKNOWN_AUTHOR) if names_a_seat else None,
        }

    return {
        "title": title,
        "title_by": [table["owner"]] if title else [],
        "options_by": [table["owner"]] if get_game(table["game"]).secrets else [],
        "chat": list(map(attribute, table["chat"])),
        "seats": [s | {"added_by": s["uid"]} if s["guest"] else s for s in table["seats"]],
    }


def _old_result(table: Json) -> Json:
    return {"result": None, "result_by_seat": table.get("result")}


_STEPS: dict[int, list[Callable[[Json], Json]]] = {
    1: [
        _receipts_by_user,
        _guests_away,
        _ended_at,
        _options_known_to,
        _starters,
        _handovers,
    ],
    2: [_owner, _authors, _old_result],
}
"""By the format that they upgrade from. Each step returns the fields that it changes."""
