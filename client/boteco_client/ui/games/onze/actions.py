"""What the player can do now, and what each tap or drop means."""

from boteco.core.errors import Refusal
from boteco.games.cards import Card
from boteco.games.game import PrivateView
from boteco.games.onze.choices import claim_for, extensions, places_for
from boteco.games.onze.contracts import arrange, find_contract
from boteco.games.onze.moves import Discard, Draw, End, Extend, Lay
from boteco.games.onze.views import Public
from boteco_client.state.action import Handler
from boteco_client.ui.games import Scene
from boteco_client.ui.games.onze.hand import Hand, Key, card_of


class OnzeActions:
    """It lasts as long as the table, so that its bound methods compare equal between paints."""

    scene: Scene[Public, PrivateView]

    def __init__(self) -> None:
        self.hand, self._round = Hand(), 0
        self.sorts_by_suit = True
        self._choosing_for: list[Key] = []

    def on_update(self, scene: Scene[Public, PrivateView]) -> None:
        self.scene, public = scene, scene.public
        if public.round != self._round:
            self.hand, self._round = Hand(), public.round
        # The hand's document may come a moment before or after the table's.
        if scene.me is not None and len(scene.private.cards) == public.hand_sizes[scene.me]:
            is_this_round = scene.notes.get("round") == public.round
            self.hand.hold(scene.private.cards, scene.notes["order"] if is_this_round else [])
            self._save_order()

    @property
    def public(self) -> Public:
        return self.scene.public

    @property
    def can_play(self) -> bool:
        return self.scene.is_my_turn and self.public.phase == "play"

    @property
    def has_melded(self) -> bool:
        return self.public.has_melded(self.scene.bottom)

    @property
    def picked(self) -> Card | None:
        return card_of(self.hand.selected[0]) if len(self.hand.selected) == 1 else None

    def draw_from_stock(self) -> Handler | None:
        can_draw = self.scene.is_my_turn and self.public.phase == "draw"
        return self.scene.move_action(Draw(source="stock")) if can_draw else None

    def take_offer(self) -> Handler | None:
        if self.draw_from_stock():
            return self.scene.move_action(Draw(source="discard"))
        claim = claim_for(self.public, self.scene.bottom)
        return self.scene.move_action(claim) if claim and self.scene.can_move else None

    def discard(self, card: Card | None) -> Handler | None:
        return self.scene.move_action(Discard(card=card)) if card and self.can_play else None

    def lay(self) -> Handler | None:
        """Lays the melds that the player has built, completing the contract from the hand."""
        if not self.can_play or self.has_melded:
            return None
        melds = [group for group, _ in self.hand.built]
        rest = list(self.public.contract)
        for group in melds:
            rest.remove(group.kind)
        found = find_contract(tuple(map(card_of, self.hand.loose)), rest, self.public.options)
        return None if found is None else self.scene.move_action(Lay(melds=melds + found))

    def places(self, card: Card | None) -> list[tuple[int, End]]:
        return places_for(self.public, self.scene.bottom, card) if card and self.can_play else []

    @property
    def is_choosing_a_place(self) -> bool:
        return self._choosing_for == self.hand.selected and bool(self.places(self.picked))

    def toggle_places(self) -> None:
        self._choosing_for = [] if self.is_choosing_a_place else list(self.hand.selected)

    def describe_meld(self, meld: int) -> str:
        laid = self.public.melds[meld]
        return f"{self.scene.t.cards(laid.cards)} ({self.scene.names[laid.seat]})"

    def drop_on_meld(self, meld: int, key: Key) -> None:
        """If the card fits both ends, it is only selected, and the dock offers both."""
        self.hand.selected = [key]
        if self._must_draw_first():
            return
        ends = extensions(self.public, self.scene.bottom, card_of(key))
        tried = [each for each in ends if isinstance(each.move, Extend) and each.move.meld == meld]
        fitting = [each for each in tried if not each.refusal_code]
        if len(fitting) < 2:  # A move that is not allowed shows its refusal.
            self.scene.move((fitting or tried)[-1].move)

    def drop_on_discards(self, key: Key) -> None:
        self.hand.selected = [key]
        if self.can_play:
            self.scene.move(Discard(card=card_of(key)))

    def drop_on_my_place(self, key: Key) -> None:
        if key not in self.hand.selected:
            self.toggle(key)

    def drop_on_card(self, target: Key, key: Key) -> None:
        self.rearrange(key, self.hand.order.index(target))

    def toggle(self, key: Key) -> None:
        self._choosing_for = []
        if take_back := self.scene.take_back:
            take_back()
            self.hand.selected = [other for other in self.hand.selected if other == key]
        if self.has_melded and key not in self.hand.selected:
            self.hand.selected = []
        self.hand.toggle(key)

    def meld_problem(self) -> str | None:
        """Says why the selected cards are not one of the melds that are still needed."""
        t = self.scene.t
        try:
            kind = arrange([card_of(key) for key in self.hand.selected], self.public.options).kind
        except Refusal as refusal:
            return t.refusal(refusal, "onze")
        built = sum(group.kind == kind for group, _ in self.hand.built)
        return None if built < self.public.contract.count(kind) else t("onze.not_needed")

    def build(self) -> None:
        if self.meld_problem() is None:
            keys, self.hand.selected = self.hand.selected, []
            self.hand.built.append((arrange(list(map(card_of, keys)), self.public.options), keys))

    def unbuild(self, number: int) -> None:
        del self.hand.built[number : number + 1]

    def rearrange(self, key: Key, place: int) -> None:
        self.hand.put(key, place)
        self._save_order()

    def sort(self) -> None:
        self.hand.sort(by_suit=self.sorts_by_suit)
        self.sorts_by_suit = not self.sorts_by_suit
        self._save_order()

    def _must_draw_first(self) -> bool:
        if must := self.draw_from_stock() is not None:
            self.scene.refuse("draw_first")
        return must

    def _save_order(self) -> None:
        self.scene.save_notes({"round": self._round, "order": list(map(card_of, self.hand.order))})
