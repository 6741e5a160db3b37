"""Choosing a card or a bid. The first tap selects it, and the second makes the move."""

from boteco.games.cards import Card
from boteco.games.fodinha.choices import legal_bids
from boteco.games.fodinha.moves import Bid, Play
from boteco.games.fodinha.tricks import strength
from boteco.games.fodinha.views import Private, Public
from boteco_client.state.action import Action, Handler
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha.trick import unseen_card_key
from boteco_client.ui.widgets.dock import ARROWS, next_by_arrow

FodinhaScene = Scene[Public, Private]


def hand_of(scene: FodinhaScene) -> dict[str, Card | None]:
    """Returns the player's cards by their sprites' keys, weakest first. A blind one is None."""
    public, me = scene.public, scene.me
    if me is None or not public.lives[me] or public.phase not in ("bid", "play"):
        return {}
    if public.blind:
        has_played = any(each.seat == me for each in public.trick + public.last_trick)
        return {} if has_played else {unseen_card_key(public, 0, me): None}
    # The hand's document may be a moment behind the table's.
    gone = {*public.played, scene.sent.card if isinstance(scene.sent, Play) else None}
    held = sorted(set(scene.private.cards) - gone, key=lambda it: strength(it, public.vira, "suit"))
    return {f"card-{card}": card for card in held}


def is_to(scene: FodinhaScene, phase: str) -> bool:
    return scene.is_my_turn and scene.public.phase == phase


class Selection:
    def __init__(self) -> None:
        self.lifted: str | None = None
        """The key of a card, which may be lifted before the player's turn."""
        self.bid: int | None = None
        self._scene: FodinhaScene | None = None

    def on_update(self, scene: FodinhaScene) -> None:
        self._scene = scene
        if self.lifted not in hand_of(scene):
            self.lifted = None
        if scene.public.phase != "bid" or scene.me not in scene.public.turn:
            self.bid = None

    def card_handler(self, scene: FodinhaScene, key: str, card: Card | None) -> Handler:
        if is_to(scene, "play") and (scene.one_tap or key == self.lifted):
            return scene.move_action(Play(card=card))
        return Action(self._toggle, key)

    def bid_handler(self, scene: FodinhaScene, tricks: int) -> Handler:
        is_barred = tricks not in legal_bids(scene.public, scene.bottom)
        if scene.one_tap or tricks == self.bid or is_barred:
            return scene.move_action(Bid(tricks=tricks))
        return Action(self._select_bid, tricks)

    def drop(self, key: str) -> None:
        """Plays a card that was dragged to the felt. Too early, it only lifts it, and says why."""
        if (scene := self._scene) is None or key not in (hand := hand_of(scene)):
            return
        self.lifted = key
        if scene.public.phase == "bid":
            scene.refuse("bids_first")
        else:
            scene.move(Play(card=hand[key]))

    def on_key(self, scene: FodinhaScene, key: str) -> str | None:
        """An arrow selects and moves the focus, so that Enter is the second tap."""
        if is_to(scene, "bid"):
            return self._bid_by_key(scene, key)
        if is_to(scene, "deal"):
            return "deal" if key in ARROWS else None
        if key in ARROWS and (hand := list(hand_of(scene))):
            self.lifted = next_by_arrow(hand, self.lifted, key)
            return self.lifted
        return None

    def _bid_by_key(self, scene: FodinhaScene, key: str) -> str | None:
        most = scene.public.hand_size
        if key in ARROWS:
            self.bid = next_by_arrow(legal_bids(scene.public, scene.bottom), self.bid, key)
            return f"bid-button-{self.bid}"
        if not key.isdecimal():
            return None
        tricks = int(f"{self.bid or ''}{key}")
        tricks = tricks if tricks <= most else int(key)
        if 0 < 10 * tricks <= most:  # Another digit may follow.
            self.bid = tricks
            return f"bid-button-{tricks}"
        if tricks > most:
            scene.refuse("bid_out_of_range")
        else:
            scene.move(Bid(tricks=tricks))
        return None

    def _toggle(self, key: str) -> None:
        self.lifted = None if key == self.lifted else key
        if self.lifted and self._scene and is_to(self._scene, "bid"):
            self._scene.refuse("bids_first")

    def _select_bid(self, tricks: int) -> None:
        self.bid = tricks
