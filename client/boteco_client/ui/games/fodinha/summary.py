"""What takes the felt's place beside a shared screen: the player's own seat, and the vira."""

import math

from boteco.games.fodinha.moves import Play
from boteco.games.fodinha.tricks import manilhas
from boteco_client.ui.games.fodinha.bid_pad import height_needed
from boteco_client.ui.games.fodinha.boards import boards
from boteco_client.ui.games.fodinha.seat import seat_pieces
from boteco_client.ui.games.fodinha.selection import FodinhaScene
from boteco_client.ui.games.fodinha.trick import unseen_card_key
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import ASPECT
from boteco_client.ui.widgets.cards import NewLayer, Piece, Sprite
from boteco_client.ui.widgets.felt import positioned_text
from boteco_client.ui.widgets.geometry import Box, spread
from boteco_client.ui.widgets.seat_positions import ROW_HEIGHT, nameplate

_PLATE_WIDTH, _ROW_WIDTH, _LARGEST_SCALE = 108, 326, 1.8
_NAME_HEIGHT, _WIDEST_OTHER, _MOST_IN_A_ROW = 18, 96, 4
_BLIND_SHARE = 0.58


def summary_height(scene: FodinhaScene) -> float:
    """It leaves room for the bids, or in a blind round for the others' cards."""
    public, width = scene.public, scene.viewport.dock_width
    if public.blind and public.phase in ("bid", "play"):
        return _BLIND_SHARE * scene.viewport.height
    row = ROW_HEIGHT * _scale_for(width) + theme.GAP
    if public.phase != "bid" or public.bids[scene.bottom] is not None:
        return row
    large = height_needed(public.hand_size, width - theme.GAP, scene.button_height)
    is_low = large < 2.5 * scene.button_height
    return (
        row + theme.GAP + (large if is_low else height_needed(public.hand_size, width - theme.GAP))
    )


class Summary:
    def __init__(self, scene: FodinhaScene, box: Box) -> None:
        self._scene, self.box, self._scale = scene, box, _scale_for(box.width)
        row, rest = box.split(ROW_HEIGHT * self._scale + theme.GAP)
        plate = Box.around(*row.center, _PLATE_WIDTH * self._scale, (ROW_HEIGHT - 5) * self._scale)
        self._plate = nameplate(plate, self._scale)
        self.middle, self.dealer = rest.inset(theme.GAP / 2, 0), self._plate.face

    def draw(self) -> list[Piece]:
        scene = self._scene
        return [
            *seat_pieces(scene, scene.bottom, self._plate),
            *boards(scene, self.box, self._plate.box, self._scale),
            NewLayer(),
            *self._others(),
            *self._sent(),
        ]

    def _others(self) -> list[Piece]:
        """The shared screen cannot show the cards of a blind round, so each phone does."""
        scene, public, area = self._scene, self._scene.public, self.middle
        cards = {each.seat: each.card for each in scene.private.others}
        seats = [seat for seat in scene.order if seat in cards]
        if not (seats and public.blind and public.phase in ("bid", "play")):
            return []
        rows = math.ceil(len(seats) / _MOST_IN_A_ROW)
        each_row = math.ceil(len(seats) / rows)
        across, down = area.width / each_row, area.height / rows
        name_height = _NAME_HEIGHT * scene.viewport.scale
        width = min(across - 6, (down - name_height - 6) / ASPECT, _WIDEST_OTHER * self._scale)
        pieces: list[Piece] = []
        for number, y in enumerate(spread(area.center[1], rows, down)):
            in_row = seats[number * each_row : (number + 1) * each_row]
            for seat, x in zip(in_row, spread(area.center[0], len(in_row), across), strict=True):
                cell = Box.around(x, y, across - 4, name_height + width * ASPECT + 2)
                line, below = cell.split(name_height)
                name, card = scene.names[seat], cards[seat]
                pieces += [
                    positioned_text(f"holder-{seat}", line, name, theme.CHALK, bold=True),
                    Sprite(
                        unseen_card_key(public, 0, seat),
                        card,
                        below.card(width),
                        scene.t("fodinha.holds", seat=name, card=scene.t.card(card)),
                        is_manilha=card in manilhas(public.vira),
                    ),
                ]
        return pieces

    def _sent(self) -> list[Piece]:
        """The card that the player has just played flies off towards the screen."""
        sent = self._scene.sent
        if not (isinstance(sent, Play) and sent.card):
            return []
        away = self._plate.box.card(self._scene.viewport.card_width)
        return [Sprite(f"card-{sent.card}", sent.card, away, opacity=0)]


def _scale_for(width: float) -> float:
    return min(max(1, width / _ROW_WIDTH), _LARGEST_SCALE)
