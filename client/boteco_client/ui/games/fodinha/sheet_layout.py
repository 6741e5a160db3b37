"""Fodinha in the scorekeeper. A round's note is the rank of its vira."""

from collections.abc import Sequence

from boteco.games.cards import SUITS, rank_of
from boteco.games.fodinha.tricks import WEAKEST_FIRST, manilhas
from boteco.games.fodinha.views import Public
from boteco.games.game import Figures
from boteco_client.locales import Translator
from boteco_client.ui.games import Statistics, layout_for
from boteco_client.ui.games.sheet_layout import SheetLayout


class FodinhaSheetLayout(SheetLayout[Public]):
    def dealer(self, public: Public) -> int:
        return public.dealer

    def deal(self, t: Translator, public: Public, dealer: str) -> str:
        return t("scorekeeper.deals", name=dealer, count=public.hand_size)

    def remark(self, t: Translator, public: Public, figures: Figures, *, is_scored: bool) -> str:
        def total(column: str) -> int:
            return sum(figure for cell, figure in figures.items() if cell.column == column)

        if is_scored and (tied := public.hand_size - total("tricks")):
            return t("scorekeeper.tied", count=tied)
        return t("fodinha.total_bid", count=total("bids"))

    def scores(self, public: Public) -> Sequence[int]:
        return public.points or public.lives

    def score_unit(self, public: Public) -> str:
        return "table.points" if public.points else "fodinha.lives"

    def score_title(self, t: Translator, public: Public) -> str:
        return t("fodinha.sheet_points" if public.points else "fodinha.sheet_lives")

    def largest_figure(self, public: Public) -> int:
        return public.hand_size

    def short_form(self, figures: Sequence[int]) -> tuple[str, bool]:
        bid, tricks = figures
        return f"{tricks}/{bid}", bid != tricks

    def legend(self, t: Translator) -> str:
        return t("fodinha.sheet_key")

    def note_choices(self, public: Public) -> Sequence[str]:
        return WEAKEST_FIRST if public.options.manilhas == "vira" else ()

    def note_prompt(self, t: Translator) -> str:
        return t("scorekeeper.which_vira")

    def note_label(self, t: Translator, note: str | None) -> str:
        if note not in WEAKEST_FIRST:
            return t("scorekeeper.vira")
        return t("scorekeeper.manilha", rank=rank_of(manilhas(f"{note}{SUITS[0]}")[0]))

    def footnote(self, t: Translator, public: Public) -> str:
        is_fixed = public.options.manilhas == "fixed"
        return t("fodinha.fixed_manilhas", cards=t.cards(manilhas(None))) if is_fixed else ""

    def summary(self, t: Translator, statistics: Statistics) -> str:
        return layout_for("fodinha").summary(t, statistics)


SHEET_LAYOUT = FodinhaSheetLayout()
