"""A row a player, with their melds. Mine is last, and shows the melds that I am building."""

from functools import partial

import flet as ft

from boteco.games.cards import Cards
from boteco.games.onze.moves import End
from boteco_client.games.onze.actions import Actions
from boteco_client.games.onze.hand import card_of
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.cards import drop_zone, strip
from boteco_client.widgets.controls import Handler, button, button_style, listener
from boteco_client.widgets.felt import plate
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.lettering import named, text


def melds_by_player(do: Actions, area: Box) -> list[ft.Control]:
    players, me = len(do.scene.seats), do.scene.bottom
    columns = 2 if area.width > 800 and players > 4 else 1
    width = area.width / columns
    height = min(72 * do.scene.room.scale, max(40, area.height / -(-players // columns)))
    rows = [_row(do, (me + 1 + after) % players, width, height) for after in range(players)]
    return [row(*rows[at : at + columns], gap=0) for at in range(0, players, columns)]


def _row(do: Actions, seat: int, width: float, height: float) -> ft.Control:
    t, public, scale = do.scene.t, do.public, do.scene.room.scale
    on_turn, size = seat in public.turn, min(height - 6, 40 if scale == 1 else 56)
    melds = [_meld(do, n, size) for n, meld in enumerate(public.melds) if meld.seat == seat]
    held, score = t("table.cards", count=public.hand_sizes[seat]), public.scores[seat]
    about = [
        do.scene.names[seat],
        *[t("table.on_turn")] * on_turn,
        held,
        t("onze.points", count=score),
    ]
    tag = plate(
        seat,
        do.scene.seats[seat],
        Box(0, 0, 82 * scale, min(height - 2, 46 * scale)),
        [text(held, 12 * scale, theme.CHALK_DIM, lines=1)],
        description=", ".join(about),
        scale=scale * 0.93,
        on_turn=on_turn,
    )
    tag.left = tag.top = None
    is_building = seat == do.scene.me and not melds
    laid = ft.Row(
        _building(do, size) if is_building else melds, wrap=True, spacing=5, run_spacing=3
    )
    line = ft.Container(
        row(tag, ft.Container(laid, expand=True), ft.Container(height=height), gap=3),
        width=width,
        bgcolor=theme.CLEAR,
    )
    return drop_zone(line, do.drop_on_my_row) if is_building else line


def _meld(do: Actions, number: int, size: float) -> ft.Control:
    t, meld, card = do.scene.t, do.public.melds[number], do.picked
    ends = [end for place, end in do.places(card) if place == number]
    spelt = _spelt(do, meld.cards)

    def opening(end: End) -> list[ft.Control]:
        if card is None or end not in ends:
            return []
        name = t(f"onze.add_{end}", card=t.card(card), meld=spelt)
        return [
            button(
                "+",
                partial(do.extend, number, end, card),
                primary=True,
                name=name,
                width=theme.TOUCH,
            )
        ]

    cards = ft.Container(named(spelt, strip(meld.cards, size)), border_radius=3)
    cards.shadow = theme.LIT if ends else None
    whole = ft.Row([*opening("low"), cards, *opening("high")], spacing=3, wrap=True)
    return drop_zone(whole, partial(do.drop_on_meld, number))


def _building(do: Actions, size: float) -> list[ft.Control]:
    t = do.scene.t
    parts = [
        _pressable(
            tuple(group.cards),
            size,
            t("onze.undo", meld=_spelt(do, tuple(group.cards))),
            partial(do.unbuild, n),
        )
        for n, (group, _) in enumerate(do.hand.built)
    ]
    if selected := tuple(map(card_of, do.hand.selected)):
        parts.append(ft.Container(strip(selected, size), opacity=0.6))
    elif not parts and do.hand.order:
        parts.append(text(t("onze.build_here"), theme.SMALL))
    return parts


def _pressable(cards: Cards, size: float, name: str, on_click: Handler) -> ft.Control:
    face = ft.Semantics(content=strip(cards, size), label=name)
    return ft.TextButton(
        face,
        on_click=listener(on_click),
        height=max(size, theme.TOUCH),
        style=button_style(theme.CLEAR),
    )


def _spelt(do: Actions, cards: Cards) -> str:
    return ", ".join(map(do.scene.t.card, cards))
