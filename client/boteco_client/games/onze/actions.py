"""What I can do now, and what each tap or drop means."""

from boteco.games.cards import Card
from boteco.games.onze.choices import claim_for, places_for
from boteco.games.onze.contracts import arrange, find_contract
from boteco.games.onze.moves import Discard, Draw, End, Extend, Lay
from boteco.games.onze.views import Public
from boteco.refusals import Refusal
from boteco_client.games import Scene
from boteco_client.games.onze.hand import Hand, Key, card_of
from boteco_client.widgets.controls import Handler


class Actions:
    def __init__(self, scene: Scene, public: Public, hand: Hand) -> None:
        self.scene, self.public, self.hand = scene, public, hand
        self.is_my_turn = scene.me in public.turn and scene.move is not None
        self.can_play = self.is_my_turn and public.phase == "play"
        self.has_melded = public.has_melded(scene.bottom)
        self.picked = card_of(hand.selected[0]) if len(hand.selected) == 1 else None

    def draw_from_stock(self) -> Handler | None:
        can_draw = self.is_my_turn and self.public.phase == "draw"
        return self.scene.sends(Draw(source="stock")) if can_draw else None

    def take_offer(self) -> Handler | None:
        public = self.public
        if self.is_my_turn and public.phase == "draw":
            return self.scene.sends(Draw(source="discard"))
        claim = claim_for(public, self.scene.bottom)
        return self.scene.sends(claim) if claim else None

    def discard(self, card: Card | None) -> Handler | None:
        return self.scene.sends(Discard(card=card)) if card and self.can_play else None

    def lay(self) -> Handler | None:
        """The melds that I have built if they make the contract, or else any that my hand holds."""
        if not self.can_play or self.has_melded:
            return None
        melds = [group for group, _ in self.hand.built]
        rest = list(self.public.contract)
        for group in melds:
            rest.remove(group.kind)
        found = find_contract(tuple(map(card_of, self.hand.loose)), rest, self.public.options)
        return None if found is None else self.scene.sends(Lay(melds=melds + found))

    def places(self, card: Card | None) -> list[tuple[int, End]]:
        return places_for(self.public, self.scene.bottom, card) if card and self.can_play else []

    def spelt(self, meld: int) -> str:
        laid = self.public.melds[meld]
        return f"{self.scene.t.cards(laid.cards)} ({self.scene.names[laid.seat]})"

    def extend(self, meld: int, end: End, card: Card) -> None:
        if self.scene.move:
            self.scene.move(Extend(meld=meld, card=card, end=end))

    def drop_on_meld(self, meld: int, key: Key) -> None:
        """With two ends to choose from, the card is only selected, and the dock offers both."""
        self.hand.selected = [key]
        ends = [end for number, end in self.places(card_of(key)) if number == meld]
        if len(ends) == 1:
            self.extend(meld, ends[0], card_of(key))
        self.scene.repaint()

    def drop_on_discards(self, key: Key) -> None:
        if discard := self.discard(card_of(key)):
            self.hand.selected = [key]
            discard()

    def drop_on_my_place(self, key: Key) -> None:
        if key not in self.hand.selected:
            self.toggle(key)

    def drop_on_card(self, target: Key, key: Key) -> None:
        self.rearrange(key, self.hand.order.index(target))

    def toggle(self, key: Key) -> None:
        if self.has_melded and key not in self.hand.selected:
            self.hand.selected = []
        self.hand.toggle(key)
        self.scene.repaint()

    def obstacle(self) -> str | None:
        """Why the selected cards are not one of the melds that I still need."""
        t = self.scene.t
        try:
            kind = arrange([card_of(key) for key in self.hand.selected], self.public.options).kind
        except Refusal as refusal:
            return t.refusal(refusal, "onze")
        built = sum(group.kind == kind for group, _ in self.hand.built)
        return None if built < self.public.contract.count(kind) else t("onze.not_needed")

    def build(self) -> None:
        if self.obstacle() is None:
            keys, self.hand.selected = self.hand.selected, []
            self.hand.built.append((arrange(list(map(card_of, keys)), self.public.options), keys))
            self.scene.repaint()

    def unbuild(self, number: int) -> None:
        del self.hand.built[number : number + 1]
        self.scene.repaint()

    def rearrange(self, key: Key, place: int) -> None:
        self.hand.put(key, place)
        self.scene.repaint()

    def sort(self, *, by_suit: bool) -> None:
        self.hand.sort(by_suit=by_suit)
        self.scene.repaint()
