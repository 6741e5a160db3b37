"""What can be wrong with a deck, as a key and its values, so that clients can translate it."""

from dataclasses import dataclass

from boteco.core.errors import Malformed

ENGLISH = {
    "empty": "the file is empty",
    "not_text": "this is not a text file; save it as UTF-8",
    "too_large": "a deck is at most {detail} KiB",
    "comma": 'a comma is missing before this, or a " inside the text needs a \\',
    "key": 'a key in straight double quotes, like "type", was expected',
    "value": "a value was expected, and text goes in straight double quotes",
    "cut_short": "the file ends too soon; is a bracket missing?",
    "not_json": "this is not JSON ({detail})",
    "twice": "{detail} is given twice; have two cards run together?",
    "not_a_deck": 'this is not a deck: it has no "cards" list',
    "not_built_in": "the built-in decks are {detail}",
    "no_cards": "the deck has no cards",
    "too_many": "a deck has at most {detail} cards, copies included",
    "no_content": 'it has no "content" text',
    "too_long": "it is longer than {detail} characters",
    "too_deep": "braces are nested more than {detail} deep",
    "number": "{detail} must be a whole number, 0 or more",
    "unknown_type": 'the type "{detail}" is unknown, so it gets a neutral colour',
    "unknown_key": '"{detail}" means nothing, and is ignored',
    "unpaired": "a {detail} has no partner, so it stays as typed",
    "reversed": "{detail} is reversed, and is read from low to high",
    "not_a_template": "{detail} is not a template, so it stays as typed",
    "dropped_tag": "{detail} will not show; for plain text, use (round brackets)",
    "name_cut": "the deck's name will be cut to {detail} characters",
    "description_cut": "the deck's description will be cut to {detail} characters",
}


@dataclass(frozen=True)
class Problem:
    key: str
    detail: object = ""
    card: int | None = None
    place: tuple[int, int] | None = None
    """The line and column in the file."""

    @property
    def loses_text(self) -> bool:
        """Whether something that was typed will not reach the players."""
        return self.key in ("dropped_tag", "name_cut", "description_cut", "unknown_key")

    def __str__(self) -> str:
        where = "line {}, column {}: ".format(*self.place) if self.place else ""
        where += f"card {self.card}: " if self.card else ""
        return where + ENGLISH[self.key].format(detail=self.detail)


class BadDeck(Malformed):
    def __init__(self, problem: Problem) -> None:
        super().__init__("bad_deck", str(problem))
        self.problem = problem
