"""A deck that is being written. Every change is kept on the device until it is saved."""

from collections.abc import Callable
from dataclasses import replace

from boteco.games.roti.deck import TYPES, Deck, deck_from
from boteco.games.roti.problems import BadDeck
from boteco.model import Json
from boteco_client.session.device import Device, Draft

_KEY = "boteco.manuscript"


class Manuscript:
    def __init__(self, device: Device, changed: Callable[[], None]) -> None:
        self._stored, self._changed = device.saved(_KEY), changed
        self._open({})

    @property
    def is_unsaved(self) -> bool:
        return bool(self._stored.value)

    @property
    def card(self) -> Json:
        return self.cards[self.at]

    async def load(self) -> None:
        await self._stored.sync()
        if self.is_unsaved and self._stored.value != self._to_json():
            self._open(self._stored.value)

    def start(self, deck: Deck | None) -> None:
        self.forget()
        cards = [card.to_json() for card in deck.cards] if deck else []
        info = {"name": deck.name, "source": deck.name, "about": deck.description} if deck else {}
        self._open(info | {"cards": cards})

    def forget(self) -> None:
        self._stored.edit(lambda _: {})

    def turn_to(self, place: int) -> None:
        self._show(place)
        if self.is_unsaved:
            self._keep()

    def set(self, key: str, value: object) -> None:
        self.cards[self.at] = self.card | {key: value}
        self._keep()

    def add(self) -> None:
        self._insert(self.at + 1, _blank())

    def delete(self) -> None:
        self.deleted.append((self.at, self.cards.pop(self.at)))
        self.turn_to(min(self.at, len(self.cards) - 1))
        self._keep()

    def undelete(self) -> None:
        self._insert(*self.deleted.pop())

    def deck(self) -> Deck:
        """Blank cards are left out. A card at fault is turned to, and named as it is shown."""
        places = [place for place, card in enumerate(self.cards) if card["content"].strip()]
        info = {"nom": self.name.text.strip(), "description": self._about}
        try:
            return deck_from({"info": info, "cards": [self.cards[place] for place in places]})
        except BadDeck as refusal:
            if not refusal.problem.card:
                raise
            self.turn_to(places[refusal.problem.card - 1])
            raise BadDeck(replace(refusal.problem, card=self.at + 1)) from None

    def _insert(self, place: int, card: Json) -> None:
        self.cards.insert(place, card)
        self.turn_to(min(place, len(self.cards) - 1))
        self._keep()

    def _open(self, written: Json) -> None:
        self.name = Draft(written.get("name", ""), lambda _: self._keep())
        self.source: str | None = written.get("source")
        """The name of the deck that it began as."""
        self._about = written.get("about", "")
        self.cards: list[Json] = list(written.get("cards") or [_blank()])
        self.deleted: list[tuple[int, Json]] = []
        self._show(written.get("at", 0))

    def _show(self, place: int) -> None:
        self.at = place % len(self.cards)
        self.text = Draft(self.card["content"], lambda text: self.set("content", text))

    def _to_json(self) -> Json:
        info = {"name": self.name.text, "source": self.source, "about": self._about}
        return info | {"cards": self.cards[:], "at": self.at}

    def _keep(self) -> None:
        written = self._to_json()
        self._stored.edit(lambda _: written)
        self._changed()


def _blank() -> Json:
    return {"type": TYPES[0], "content": ""}
