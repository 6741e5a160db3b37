"""What the player can do now, and what each tap or drop means."""

from collections import Counter

from boteco.core.errors import Refusal
from boteco.core.models import Input, Json
from boteco.games.cards import Card
from boteco.games.game import PrivateView
from boteco.games.onze.choices import claim_for, extensions, places_for
from boteco.games.onze.contracts import arrange, find_contract
from boteco.games.onze.moves import Deal, Discard, Draw, End, Extend, Group, Kind, Lay
from boteco.games.onze.views import Public
from boteco_client.state.action import Action, Handler
from boteco_client.ui.games import Scene
from boteco_client.ui.games.onze.hand import Hand, Key, card_of

OnzeScene = Scene[Public, PrivateView]
Place = tuple[int, End]
"""One end of a meld on the table."""
PICKUPS = ("draw", "take", "claim")
"""The ways to get a card. Each takes two taps, unless the player has chosen one."""


class OnzeActions:
    """It lasts as long as the table, so that its bound methods compare equal between paints."""

    scene: OnzeScene

    def __init__(self) -> None:
        self.hand, self._round = Hand(), 0
        self.pickup: str | None = None
        """The one of `PICKUPS` that has had its first tap."""
        self.open_places: list[Place] = []
        """The places that are shown in place of the table, for the player to choose one."""
        self.unread_round: Public | None = None
        """The end of a round, which stays on screen until the player leaves it."""
        self._read_round = 0
        self._moment: object = None
        self._saved: Json = {}

    def on_update(self, scene: OnzeScene) -> None:
        self.scene, public, me = scene, scene.public, scene.me
        if public.round != self._round:
            notes = scene.notes if scene.notes.get("round") == public.round else {}
            self.hand, self._round = Hand.from_notes(notes), public.round
        if (moment := (public.turn, public.phase, public.discard)) != self._moment:
            self._moment, self.pickup = moment, None
        if me is None:
            self.unread_round = None
            return
        if public.caught and public.round > self._read_round:
            self.unread_round = None if public.sheet[-1].points[me] is None else public
        # The hand's document may come a moment before or after the table's.
        if len(scene.private.cards) == public.hand_sizes[me]:
            is_from_discard = scene.event["type"] in ("took", "claimed")
            self.hand.hold(scene.private.cards, "discard" if is_from_discard else "stock")
            if self.has_melded:
                self.hand.built = []
            self._save()
        if not set(self.open_places) <= set(self.places):
            self.open_places = []

    @property
    def public(self) -> Public:
        return self.scene.public

    @property
    def finished_round(self) -> Public | None:
        """The view at the end of the round whose sheet is shown in place of the table."""
        public = self.public
        return public if public.phase in ("deal", "over") and public.sheet else self.unread_round

    @property
    def can_draw(self) -> bool:
        return self.scene.is_my_turn and self.public.phase == "draw"

    @property
    def can_play(self) -> bool:
        return self.scene.is_my_turn and self.public.phase == "play"

    @property
    def has_melded(self) -> bool:
        return self.public.has_melded(self.scene.bottom)

    @property
    def picked(self) -> Card | None:
        return card_of(self.hand.selected[0]) if len(self.hand.selected) == 1 else None

    @property
    def needed(self) -> list[Kind]:
        """The contract's melds that are not yet set aside."""
        built = Counter(group.kind for group, _ in self.hand.built)
        return list((Counter(self.public.contract) - built).elements())

    @property
    def places(self) -> list[Place]:
        """Where the picked card may go."""
        card = self.picked
        return places_for(self.public, self.scene.bottom, card) if card and self.can_play else []

    def deal(self) -> None:
        self.leave_round()
        self.scene.move(Deal())

    def leave_round(self) -> None:
        if self.unread_round:
            self._read_round, self.unread_round = self.unread_round.round, None

    def draw_from_stock(self) -> Handler | None:
        return self._pick_up("draw", Draw(source="stock")) if self.can_draw else None

    def take_offer(self) -> Handler | None:
        if self.can_draw:
            return self._pick_up("take", Draw(source="discard"))
        claim = claim_for(self.public, self.scene.bottom)
        return self._pick_up("claim", claim) if claim and self.scene.can_move else None

    def discard(self) -> Handler | None:
        card = self.picked
        return self.scene.move_action(Discard(card=card)) if card and self.can_play else None

    def lay(self) -> Handler | None:
        """The first tap sets aside what the contract still needs, and the second lays it all."""
        if not self.can_play or self.has_melded:
            return None
        loose = tuple(map(card_of, self.hand.loose))
        if (found := find_contract(loose, self.needed, self.public.options)) is None:
            return None
        if found and not self.scene.one_tap:
            return Action(self._set_aside, found)
        return self.scene.move_action(Lay(melds=[group for group, _ in self.hand.built] + found))

    def toggle_places(self) -> None:
        self.open_places = [] if self.open_places else self.places

    def describe_meld(self, meld: int) -> str:
        laid = self.public.melds[meld]
        return f"{self.scene.t.cards(laid.cards)} ({self.scene.names[laid.seat]})"

    def drop_on_meld(self, meld: int, key: Key) -> None:
        """If the card fits both ends, the player is asked which."""
        self._select([key])
        ends = [place for place in self.places if place[0] == meld]
        if self.can_draw:
            self.scene.refuse("draw_first")
        elif len(ends) > 1:
            self.open_places = ends
        else:  # A move that is not allowed shows its refusal.
            tried = extensions(self.public, self.scene.bottom, card_of(key))
            here = [it for it in tried if isinstance(it.move, Extend) and it.move.meld == meld]
            self.scene.move(min(here, key=lambda it: bool(it.refusal_code)).move)

    def drop_on_discards(self, key: Key) -> None:
        self._select([key])
        if self.can_draw:
            self.scene.refuse("draw_first")
        else:
            self.scene.move(Discard(card=card_of(key)))

    def drop_on_my_place(self, key: Key) -> None:
        if key not in self.hand.selected:
            self.toggle(key)

    def drop_on_card(self, target: Key, key: Key) -> None:
        self.hand.put(key, self.hand.order.index(target))
        self._save()

    def toggle(self, key: Key) -> None:
        take_back = self.scene.take_back
        if take_back:
            take_back()
        is_one_at_a_time = take_back or self.has_melded
        self._select([it for it in self.hand.selected if it == key or not is_one_at_a_time])
        self.hand.toggle(key)

    def clear_selection(self) -> None:
        self._select([])

    def meld_problem(self) -> str | None:
        """Says why the selected cards are not one of the melds that are still needed."""
        try:
            self._selected_meld()
        except Refusal as refusal:
            return self.scene.t.refusal(refusal, "onze")
        return None

    def build(self) -> None:
        if self.meld_problem() is None:
            self._set_aside([self._selected_meld()])

    def unbuild(self, number: int) -> None:
        del self.hand.built[number : number + 1]
        self._save()

    def shift(self, key: Key, by: int) -> None:
        loose = self.hand.loose
        if (place := loose.index(key) + by) in range(len(loose)):
            self.drop_on_card(loose[place], key)

    def sort(self) -> None:
        self.hand.sort()
        self._save()

    def _pick_up(self, pickup: str, move: Input) -> Handler:
        is_meant = self.scene.one_tap or pickup == self.pickup
        return self.scene.move_action(move) if is_meant else Action(self._choose_pickup, pickup)

    def _choose_pickup(self, pickup: str) -> None:
        self.pickup = pickup

    def _select(self, keys: list[Key]) -> None:
        self.hand.selected, self.open_places, self.pickup = keys, [], None

    def _selected_meld(self) -> Group:
        return arrange(list(map(card_of, self.hand.selected)), self.public.options, self.needed)

    def _set_aside(self, groups: list[Group]) -> None:
        for group in groups:
            self.hand.set_aside(group)
        self._save()

    def _save(self) -> None:
        """Saves only this tab's own changes, so that an idle tab does not undo another's."""
        if (notes := {"round": self._round} | self.hand.to_notes()) != self._saved:
            self._saved = notes
            self.scene.save_notes(notes)
