"""One seat: its lives as bottle caps, and its tricks as slots for its bid."""

from boteco.games.fodinha.views import Private, Public
from boteco_client.locales import Translator
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha import tokens
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece, Sprite
from boteco_client.ui.widgets.felt import positioned_image, positioned_text
from boteco_client.ui.widgets.geometry import Box, spread
from boteco_client.ui.widgets.players import SeatStatus, cards_held, player
from boteco_client.ui.widgets.seat_positions import Nameplate

_FALL = 70


def seat_pieces(scene: Scene[Public, Private], seat: int, at: Nameplate) -> list[Piece]:
    t, public = scene.t, scene.public
    is_dealer = seat == public.dealer and public.phase != "over"
    status = SeatStatus(seat in public.turn, is_dealer, is_out=not public.lives[seat])
    figures = [score_of(t, public, seat), _tally_in_words(t, public, seat)]
    return [
        *player(t, seat, scene.seats[seat], at, status, figures),
        cards_held(seat, at, 0 if seat == scene.me or public.blind else _held(public, seat)),
        _score(t, public, seat, at.lines[0]),
        _tally(public, seat, at.lines[1]),
    ]


def score_of(t: Translator, public: Public, seat: int) -> str:
    if public.points:
        return t("table.points", count=public.points[seat])
    return t("fodinha.lives", count=public.lives[seat])


def falling_caps(public: Public, seat: int, at: Nameplate) -> list[Piece]:
    line, size = at.lines[0], 2 * at.lines[0].height
    ends = spread(line.center[0], public.lost[seat], size)
    return [
        Sprite(
            f"cap-{seat}-{n}",
            None,
            Box.around(x, line.top + _FALL + 9 * (n % 2), size, size),
            origin=line,
            opacity=0,
            art=tokens.CAP,
            is_slow=True,
        )
        for n, x in enumerate(ends)
    ]


def tricks_closed(public: Public) -> int:
    players = sum(bid is not None for bid in public.bids)
    return (len(public.played) - len(public.trick)) // max(1, players)


def _held(public: Public, seat: int) -> int:
    if not public.lives[seat] or public.phase in ("deal", "over"):
        return 0
    has_played = any(each.seat == seat for each in public.trick)
    return public.hand_size - tricks_closed(public) - has_played


def _score(t: Translator, public: Public, seat: int, line: Box) -> Piece:
    if public.points or public.lives[seat] + public.lost[seat] > tokens.MOST_CAPS:
        return positioned_text(
            f"points-{seat}", line, score_of(t, public, seat), theme.ACCENT, bold=True
        )
    return positioned_image(
        f"lives-{seat}", line, tokens.caps(public.lives[seat], public.lost[seat])
    )


def _tally(public: Public, seat: int, line: Box) -> Piece:
    bid, tricks = public.bids[seat], public.tricks[seat]
    if bid is not None and max(bid, tricks) > tokens.MOST_SLOTS:
        text_color = (
            theme.MADE if bid == tricks else theme.DEALER_RED if tricks > bid else theme.CHALK
        )
        return positioned_text(f"many-{seat}", line, f"{tricks} / {bid}", text_color, bold=True)
    return positioned_image(
        f"bid-{seat}", line, theme.BLANK if bid is None else tokens.slots(bid, tricks)
    )


def _tally_in_words(t: Translator, public: Public, seat: int) -> str:
    if (bid := public.bids[seat]) is not None:
        return t("fodinha.tally", bid=bid, tricks=public.tricks[seat])
    return t("fodinha.no_bid") if public.lives[seat] else t("fodinha.out")
