"""The unsaved decks on this device. Each change is applied to what is stored, card by card."""

from collections.abc import Callable

from boteco.core.models import Json
from boteco_client.locales import Words
from boteco_client.session.device import Device

_KEY = "boteco.manuscript"


class DeckDrafts:
    """A draft has a `name`, an `about`, its `cards` by id, the place that it was left `at`, and
    the `origin` that saving it may replace.
    """

    def __init__(self, device: Device) -> None:
        self.stored = device.saved(_KEY)

    def by_id(self) -> dict[str, Json]:
        """The one that was changed last comes last."""
        return _drafts_in(self.stored.value)

    def change(self, draft_id: str, seen: Json, change: Callable[[Json], Json]) -> None:
        """`seen` is changed instead if the draft is new, or another tab has removed it."""

        def edit(stored: Json) -> Json:
            drafts = _drafts_in(stored)
            changed = change(drafts.pop(draft_id, seen))
            return {"drafts": drafts | {draft_id: changed}}

        self.stored.edit(edit)

    def remove(self, draft_id: str, seen: Json) -> None:
        """Unless another tab has written in it since it was `seen`."""

        def edit(stored: Json) -> Json:
            drafts = _drafts_in(stored)
            if drafts.get(draft_id, {}) | {"at": 0} == seen | {"at": 0}:
                del drafts[draft_id]
            return {"drafts": drafts}

        self.stored.edit(edit)


def draft_title(t: Words, draft: Json) -> str:
    title: str = draft["name"].strip() or next(iter(draft["cards"].values()))["content"].strip()
    return title[:40] or t("roti.untitled")


def numbered(cards: list[Json]) -> dict[str, Json]:
    return {str(place): card for place, card in enumerate(cards)}


def _drafts_in(stored: Json) -> dict[str, Json]:
    if "cards" not in stored:
        return dict(stored.get("drafts", {}))
    # An earlier release kept one draft. It did not say which deck it came from, only the name.
    kept = {key: stored[key] for key in ("name", "about", "at")}
    return {"0": kept | {"cards": numbered(stored["cards"]), "origin": None}}
