"""What the scorekeeper shows of one game. A game with a sheet has a `sheet_layout.SHEET_LAYOUT`."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, Generic

from boteco.games.game import Figures
from boteco_client.locales import Translator
from boteco_client.ui.games import Public, Statistics


class SheetLayout(Generic[Public]):
    """`public` is the view as a round opened, unless a method says otherwise."""

    def dealer(self, public: Public) -> int:
        raise NotImplementedError

    def deal(self, t: Translator, public: Public, dealer: str) -> str:
        """Says who deals, and what."""
        raise NotImplementedError

    def remark(self, t: Translator, public: Public, figures: Figures, *, is_scored: bool) -> str:
        """Says what is worth knowing about the round so far."""
        raise NotImplementedError

    def scores(self, public: Public) -> Sequence[int]:
        """Takes any view."""
        raise NotImplementedError

    def score_unit(self, public: Public) -> str:
        """Returns the key of the plural that gives a score its unit."""
        return "table.points"

    def score_title(self, t: Translator, public: Public) -> str:
        return t("scorekeeper.total")

    def largest_figure(self, public: Public) -> int | None:
        """Returns it if each figure can have a button. Otherwise figures are typed as digits."""
        return None

    def short_form(self, figures: Sequence[int]) -> tuple[str, bool]:
        """Writes one seat's figures for a round in one small box, and says if they are a miss."""
        return "/".join(map(str, figures)), False

    def legend(self, t: Translator) -> str:
        """Explains `short_form`."""
        return ""

    def note_choices(self, public: Public) -> Sequence[str]:
        """Lists what may be noted about a round, only to help the players."""
        return ()

    def note_prompt(self, t: Translator) -> str:
        return ""

    def note_label(self, t: Translator, note: str | None) -> str:
        return ""

    def footnote(self, t: Translator, public: Public) -> str:
        return ""

    def summary(self, t: Translator, statistics: Statistics) -> str:
        """Says how a seat played, as far as a sheet can know."""
        return ""


def sheet_layout_for(game: str) -> SheetLayout[Any]:
    module = import_module(f"boteco_client.ui.games.{game}.sheet_layout")
    layout: SheetLayout[Any] = module.SHEET_LAYOUT
    return layout
