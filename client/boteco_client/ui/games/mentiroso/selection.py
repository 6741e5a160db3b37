"""The cards that the player has chosen, by tapping, dragging or the keyboard."""

from itertools import groupby

from boteco.games.cards import RANKS, Card, rank_of
from boteco.games.game import PrivateView
from boteco.games.mentiroso.moves import Play
from boteco.games.mentiroso.views import Public
from boteco_client.ui.games import Scene
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import LIFT
from boteco_client.ui.widgets.dock import ARROWS, PROMPT_HEIGHT, next_by_arrow
from boteco_client.ui.widgets.geometry import Fan

MentirosoScene = Scene[Public, PrivateView]
_SUMMARY_HEIGHT = 76


def fan_for(scene: MentirosoScene) -> Fan:
    viewport, width = scene.viewport, scene.viewport.dock_width - theme.MARGIN
    if not scene.is_hand_only:
        return Fan(width, viewport.card_width - 6)
    above = (PROMPT_HEIGHT + (0 if viewport.is_landscape else _SUMMARY_HEIGHT)) * viewport.scale
    room = (viewport.height - above - scene.button_height - theme.GAP) / (1 + LIFT)
    return Fan.fitting(width, room, len(RANKS), viewport.widest_card * 1.2)


def stacks_of(scene: MentirosoScene) -> dict[str, list[Card]]:
    """Returns the hand by its sprites' keys. A large one has a stack for each rank."""
    sent = scene.sent.cards if isinstance(scene.sent, Play) else []
    hand, fan = [card for card in scene.private.cards if card not in sent], fan_for(scene)
    if fan.height(len(hand)) <= fan.height(len(RANKS)):
        return {f"card-{card}": [card] for card in hand}
    stacks = (list(cards) for _, cards in groupby(hand, rank_of))
    return {f"card-{cards[0]}": cards for cards in stacks}


class Selection:
    def __init__(self) -> None:
        self.cards: set[Card] = set()
        self.is_naming = False
        self._focused: str | None = None
        self._scene: MentirosoScene | None = None

    def on_update(self, scene: MentirosoScene) -> None:
        self._scene = scene
        self.cards &= set(scene.private.cards)
        self.is_naming &= scene.is_my_turn and bool(self.cards)

    def pick(self, cards: list[Card]) -> None:
        """Selects one more of these cards, or deselects them if all are selected."""
        if rest := [card for card in cards if card not in self.cards]:
            self.cards.add(rest[0])
        else:
            self.cards.difference_update(cards)

    def toggle_naming(self) -> None:
        self.is_naming = not self.is_naming

    def drop(self, key: str) -> None:
        """Plays the chosen cards with the one that was dragged. A new pile first needs its rank."""
        if (scene := self._scene) is None or not (stack := stacks_of(scene).get(key)):
            return
        if self.cards.isdisjoint(stack):
            self.cards.add(stack[0])
        if scene.is_my_turn and scene.public.rank is None:
            self.is_naming = True
        else:
            scene.move(Play(cards=sorted(self.cards), rank=scene.public.rank))

    def on_key(self, scene: MentirosoScene, key: str) -> str | None:
        """Left and right move the focus along the hand, or the ranks, and up to the buttons."""
        ranks = [f"rank-{rank}" for rank in RANKS]
        if key in ARROWS and (keys := ranks if self.is_naming else list(stacks_of(scene))):
            self._focused = next_by_arrow(keys, self._focused, key)
            return self._focused
        return "actions" if key == "Arrow Up" else None
