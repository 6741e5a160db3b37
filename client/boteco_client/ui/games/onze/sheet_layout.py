"""Onze in the scorekeeper."""

from collections.abc import Sequence

from boteco.games.game import Figures
from boteco.games.onze.melds import HAND_SIZE
from boteco.games.onze.views import Public
from boteco_client.locales import Translator
from boteco_client.ui.games.onze.round_sheet import contract_parts
from boteco_client.ui.games.sheet_layout import SheetLayout


class OnzeSheetLayout(SheetLayout[Public]):
    def dealer(self, public: Public) -> int:
        return public.turn[0]

    def deal(self, t: Translator, public: Public, dealer: str) -> str:
        return t("scorekeeper.deals", name=dealer, count=HAND_SIZE)

    def remark(self, t: Translator, public: Public, figures: Figures, *, is_scored: bool) -> str:
        if is_scored and all(figures.values()):
            return t("scorekeeper.nobody_went_out")
        return t("scorekeeper.contract", contract=" + ".join(contract_parts(t, public)))

    def scores(self, public: Public) -> Sequence[int]:
        return public.scores

    def footnote(self, t: Translator, public: Public) -> str:
        return t("scorekeeper.card_values")


SHEET_LAYOUT = OnzeSheetLayout()
