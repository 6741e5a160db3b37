"""The unsaved decks on this device. Each change is applied to what is stored, card by card."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from boteco.core.models import Json
from boteco.games.roti.deck import TYPES, Deck, parse_deck
from boteco.games.roti.problems import BadDeck, Problem
from boteco_client.locales import Translator
from boteco_client.state.device import Device, TextDraft
from boteco_client.state.retry import new_id
from boteco_client.state.storage import merge_text

_KEY = "boteco.manuscript"
_BLANK: Json = {"type": TYPES[0], "content": ""}


class DeckDrafts:
    """All stored drafts.

    Each has a `name`, an `about`, its `cards` by id, the position that it was left `at`, and the
    `origin` that saving it may replace.
    """

    def __init__(self, device: Device) -> None:
        self.stored = device.stored_object(_KEY)

    def by_id(self) -> dict[str, Json]:
        """Returns the drafts, with the most recently changed last."""
        return _drafts_in(self.stored.value)

    def change(self, draft_id: str, seen: Json, change: Callable[[Json], Json]) -> None:
        """Applies `change` to the stored draft, or to `seen` if none is stored."""

        def edit(stored: Json) -> Json:
            drafts = _drafts_in(stored)
            changed = change(drafts.pop(draft_id, seen))
            return {"drafts": drafts | {draft_id: changed}}

        self.stored.edit(edit)

    def remove(self, draft_id: str, seen: Json) -> None:
        """Removes the draft, unless another tab has changed it since it was `seen`."""

        def edit(stored: Json) -> Json:
            drafts = _drafts_in(stored)
            if drafts.get(draft_id, {}) | {"at": 0} == seen | {"at": 0}:
                del drafts[draft_id]
            return {"drafts": drafts}

        self.stored.edit(edit)


def draft_title(t: Translator, draft: Json) -> str:
    title: str = draft["name"].strip() or next(iter(draft["cards"].values()))["content"].strip()
    return title[:40] or t("roti.untitled")


def numbered(cards: list[Json]) -> dict[str, Json]:
    return {str(place): card for place, card in enumerate(cards)}


def _drafts_in(stored: Json) -> dict[str, Json]:
    if "cards" not in stored:
        return dict(stored.get("drafts", {}))
    # An earlier release stored a single draft, with no origin.
    kept = {key: stored[key] for key in ("name", "about", "at")}
    return {"0": kept | {"cards": numbered(stored["cards"]), "origin": None}}


class DeckDraft:
    """The draft that is open in the editor."""

    def __init__(self, drafts: DeckDrafts, changed: Callable[[], None]) -> None:
        self._drafts, self._changed = drafts, changed
        self.start(None)
        self._is_chosen = False
        drafts.stored.subscribe(self._refresh)

    @property
    def origin(self) -> str | None:
        """The fingerprint of the saved deck that the draft began as, if there is one."""
        origin: str | None = self.data["origin"]
        return origin

    @property
    def cards(self) -> dict[str, Json]:
        cards: dict[str, Json] = self.data["cards"]
        return cards

    @property
    def card(self) -> Json:
        return self.cards[self._card_id]

    @property
    def position(self) -> int:
        return list(self.cards).index(self._card_id)

    @property
    def is_unsaved(self) -> bool:
        return self.id in self._drafts.by_id()

    async def load(self) -> None:
        """After a reload, the editor shows the draft that was changed last."""
        await self._drafts.stored.sync()
        if not self._is_chosen and (drafts := self._drafts.by_id()):
            self.resume(next(reversed(drafts)))

    def start(self, deck: Deck | None, origin: str | None = None) -> None:
        cards = [card.to_json() for card in deck.cards] if deck else [_BLANK]
        info = {"name": deck.name if deck else "", "about": deck.description if deck else ""}
        self._open(new_id(), info | {"cards": numbered(cards), "at": 0, "origin": origin})

    def resume(self, draft_id: str) -> None:
        if draft := self._drafts.by_id().get(draft_id):
            self._open(draft_id, draft)

    def store(self) -> None:
        self._change(lambda draft: draft)

    def go_to(self, place: int) -> None:
        self._show(place)
        if self.is_unsaved:
            self.store()

    def set(self, key: str, value: object) -> None:
        self._change_card(lambda card: card | {key: value})

    def add(self) -> None:
        self._insert(self.position + 1, _BLANK)

    def delete(self) -> None:
        card_id, seen = self._card_id, self.card

        def without(cards: Json) -> Json:
            # The card stays if another tab has rewritten it.
            rest = {key: card for key, card in cards.items() if (key, card) != (card_id, seen)}
            return rest or {card_id: _BLANK}

        self.deleted.append((self.position, seen))
        self._change_cards(without)
        self.store()

    def undelete(self) -> None:
        self._insert(*self.deleted.pop())

    def deck(self) -> Deck:
        """Builds the deck without its blank cards. If a card is invalid, the editor goes to it.

        Problems name a card by its place in the editor, where blank cards count too.
        """
        cards = list(self.cards.values())
        places = [place for place, card in enumerate(cards) if card["content"].strip()]
        info = {"nom": self.name.text.strip(), "description": self.data["about"]}

        def as_shown(problem: Problem) -> Problem:
            return replace(problem, card=places[problem.card - 1] + 1) if problem.card else problem

        try:
            deck = parse_deck({"info": info, "cards": [cards[place] for place in places]})
        except BadDeck as refusal:
            problem = as_shown(refusal.problem)
            self.go_to_card_of(problem)
            raise BadDeck(problem) from None
        return replace(deck, warnings=tuple(map(as_shown, deck.warnings)))

    def go_to_card_of(self, problem: Problem) -> None:
        if problem.card:
            self.go_to(problem.card - 1)

    def _open(self, draft_id: str, data: Json) -> None:
        self.id, self.data, self._is_chosen = draft_id, data, True
        self.name = TextDraft(data["name"], self._type_name)
        self.deleted: list[tuple[int, Json]] = []
        self._show(data["at"])

    def _show(self, place: int) -> None:
        self._card_id = list(self.cards)[place % len(self.cards)]
        self.text = TextDraft(self.card["content"], partial(self._type_text, self._card_id))

    def _type_name(self, name: str) -> None:
        if name != (seen := self.data["name"]):
            self._change(lambda draft: draft | {"name": merge_text(seen, name, draft["name"])})

    def _type_text(self, card_id: str, text: str) -> None:
        if card_id == self._card_id and text != (seen := self.card["content"]):
            self._change_card(lambda it: it | {"content": merge_text(seen, text, it["content"])})

    def _insert(self, place: int, card: Json) -> None:
        card_id = new_id()

        def with_it(cards: Json) -> Json:
            entries = list(cards.items())
            return dict([*entries[:place], (card_id, card), *entries[place:]])

        self._change_cards(with_it)
        self.go_to(list(self.cards).index(card_id))

    def _change_card(self, change: Callable[[Json], Json]) -> None:
        card_id, seen = self._card_id, self.card
        self._change_cards(lambda cards: cards | {card_id: change(cards.get(card_id, seen))})

    def _change_cards(self, change: Callable[[Json], Json]) -> None:
        self._change(lambda draft: draft | {"cards": change(draft["cards"])})

    def _change(self, change: Callable[[Json], Json]) -> None:
        at, self._is_chosen = self.position, True
        self._drafts.change(self.id, self.data, lambda draft: change(draft) | {"at": at})
        self._refresh()
        self._changed()

    def _refresh(self) -> None:
        """Picks up what is stored, which another tab may have changed."""
        at, self.data = self.position, self._drafts.by_id().get(self.id, self.data)
        if self._card_id not in self.cards:
            self._show(min(at, len(self.cards) - 1))
        self.name.replace(self.data["name"])
        self.text.replace(self.card["content"])
