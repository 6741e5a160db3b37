"""One seat: its tricks against its bid, its lives, and what a round has cost it."""

import flet as ft

from boteco.games.fodinha.views import Private, Public
from boteco_client.locales import Translator
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha import tokens
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece, Sprite
from boteco_client.ui.widgets.felt import (
    PillStyle,
    pill,
    placeholder,
    positioned,
    positioned_image,
    positioned_text,
)
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.players import SeatStatus, player
from boteco_client.ui.widgets.seat_positions import Nameplate
from boteco_client.ui.widgets.text import fitting_size, semantics, text

# Each differs in its sign and its lightness, as well as its colour.
SHORT = PillStyle(theme.NIGHT, theme.CHALK, ft.Icons.ARROW_UPWARD, outline=theme.CHALK_DIM)
EXACT = PillStyle(theme.MADE, theme.NIGHT, ft.Icons.CHECK, outline=theme.NIGHT)
BUST = PillStyle(theme.CARD_RED, theme.PAPER, ft.Icons.CLOSE, outline=theme.PAPER)
_IN_TROUBLE = PillStyle(theme.CARD_RED, theme.PAPER, ft.Icons.WARNING)


def seat_pieces(scene: Scene[Public, Private], seat: int, at: Nameplate) -> list[Piece]:
    t, public = scene.t, scene.public
    is_dealer = seat == public.dealer and public.phase != "over"
    status = SeatStatus(seat in public.turn, is_dealer, is_out=not public.lives[seat])
    figures = [score_of(t, public, seat), _tally_in_words(t, public, seat)]
    if is_in_trouble(public, seat):
        figures.append(t("fodinha.in_trouble"))
    return [
        *player(t, seat, scene.seats[seat], at, status, figures),
        _tally(t, public, seat, at.lines[0], status),
        *_score(t, public, seat, at.lines[1], status),
    ]


def score_of(t: Translator, public: Public, seat: int) -> str:
    if public.points:
        return t("table.points", count=public.points[seat])
    return t("fodinha.lives", count=public.lives[seat])


def tally_style(bid: int, tricks: int) -> PillStyle:
    return EXACT if tricks == bid else BUST if tricks > bid else SHORT


def tricks_closed(public: Public) -> int:
    players = sum(bid is not None for bid in public.bids)
    return (len(public.played) - len(public.trick)) // max(1, players)


def is_in_trouble(public: Public, seat: int) -> bool:
    """Whether a seat is on its last life, or is sure to be when this round is scored."""
    lives, bid, tricks = public.lives[seat], public.bids[seat], public.tricks[seat]
    if public.points or not lives or public.is_over:
        return False
    if bid is None or public.phase != "play":
        return lives == 1
    to_come = public.hand_size - tricks_closed(public) + public.carried
    return lives - max(0, tricks - bid, bid - tricks - to_come) <= 1


def round_cost(scene: Scene[Public, Private], seat: int, at: Nameplate, spot: Box) -> list[Piece]:
    """Lies in front of a seat once the round is scored. A lost life falls there as a cap."""
    t, public = scene.t, scene.public
    if (bid := public.bids[seat]) is None:
        return []
    missed, is_out = public.missed_by(seat), not public.lives[seat]
    cost = f"+{missed}" if public.points else f"\N{MINUS SIGN}{public.lost[seat]}"
    said = [scene.names[seat], t("fodinha.tally", count=bid, tricks=public.tricks[seat])]
    if missed:
        unit = "table.points" if public.points else "fodinha.lives"
        said.append(cost[0] + t(unit, count=int(cost[1:])))
    said += [t("fodinha.out")] if is_out else []
    size = min(spot.width, 1.7 * at.face.width)
    box, has_cap = Box.around(*spot.center, size, size), bool(public.lost[seat])
    figure = text(cost, fitting_size(cost, 0.9 * size, 0.56 * size, 8), theme.PAPER, bold=True)
    check = ft.Icon(ft.Icons.CHECK, size=0.7 * size, color=theme.NIGHT)
    token = positioned(f"cost-{seat}", box, semantics(", ".join(said), figure if missed else check))
    token.bgcolor, token.border_radius = theme.CARD_RED if missed else theme.MADE, size
    cap = Box.around(box.right - size / 8, box.bottom - size / 8, size / 2, size / 2)
    falling = Sprite(f"cap-{seat}", None, cap, origin=at.lines[1], art=tokens.CAP)
    return [token, falling] if has_cap else [token]


def _tally(t: Translator, public: Public, seat: int, line: Box, status: SeatStatus) -> Piece:
    bid, tricks, key = public.bids[seat], public.tricks[seat], f"bid-{seat}"
    if bid is not None:
        style = tally_style(bid, tricks)
        is_missed = style is SHORT and public.phase in ("deal", "over")
        return pill(key, line, f"{tricks}/{bid}", BUST if is_missed else style)
    words = t("fodinha.out") if status.is_out else "\N{EN DASH}"
    return pill(key, line, words, PillStyle(theme.CLEAR, status.text_color))


def _score(t: Translator, public: Public, seat: int, line: Box, status: SeatStatus) -> list[Piece]:
    words, key = score_of(t, public, seat), f"lives-{seat}"
    cap = Box(line.left, line.top, line.height, line.height)
    if is_in_trouble(public, seat):
        return [placeholder(f"life-{seat}", cap), pill(key, line, words, _IN_TROUBLE)]
    has_cap = not (public.points or status.is_out)
    rest = Box(cap.right, line.top, line.width - cap.width, line.height) if has_cap else line
    return [
        positioned_image(f"life-{seat}", cap, tokens.CAP if has_cap else theme.BLANK),
        positioned_text(key, rest, words, status.text_color, bold=True),
    ]


def _tally_in_words(t: Translator, public: Public, seat: int) -> str:
    if (bid := public.bids[seat]) is not None:
        return t("fodinha.tally", count=bid, tricks=public.tricks[seat])
    return t("fodinha.no_bid") if public.lives[seat] else t("fodinha.out")
