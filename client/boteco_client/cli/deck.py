"""boteco deck"""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

from boteco.core.errors import Refusal
from boteco.core.text import clean_name
from boteco.games.roti.deck import Deck, read_deck
from boteco.games.roti.files import MAX_BYTES
from boteco.games.roti.game import GAME
from boteco.games.roti.moves import Draw
from boteco.games.roti.spans import to_plain_text
from boteco.games.shuffles import RandomShuffles
from boteco_client.cli.terminal import fail, print_json, print_line

app = typer.Typer(help="Try out a party deck.", no_args_is_help=True)
File = Annotated[Path, typer.Argument(help="A deck file.", show_default=False)]


@app.command()
def check(file: File) -> None:
    """Say whether a deck can be played, and what looks like a mistake."""
    deck = _read(file)
    for warning in deck.warnings:
        print_line(f"{file}: warning: {warning}")
    print_line(f"{file}: {deck.name or 'the deck'} can be played; cards in a pass: {deck.size}")


@app.command()
def deal(
    file: File,
    players: Annotated[str, typer.Option(help="Names, with commas between.")] = "Ana,Bia,Caio",
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON a card.")] = False,
) -> None:
    """Deal one pass of a deck."""
    options, rng = GAME.parse_options({"deck": _read(file).to_json()}), Random(seed)
    try:
        names = [clean_name(name) for name in players.split(",")]
        GAME.require_players(len(names))
    except Refusal as refusal:
        fail(f"--players: {refusal.message}")
    shuffle = RandomShuffles(rng)
    state = GAME.start(names, options, rng.randrange(len(names)), shuffle)
    if not state.turn:
        fail(f"{file}: every card needs more than {len(names)} players")
    while state.turn:
        [(_, state)] = GAME.apply(state, state.turn[0], Draw(), shuffle)
        assert state.card is not None
        card = {
            "player": state.card.name,
            "type": state.card.type,
            "text": to_plain_text(state.card.spans),
        }
        if as_json:
            print_json(card)
        else:
            print_line(f"{card['player']} [{card['type']}] {' / '.join(card['text'].splitlines())}")


def _read(file: Path) -> Deck:
    try:
        with file.open("rb") as opened:
            return read_deck(opened.read(MAX_BYTES + 1))
    except OSError as error:
        fail(f"{file}: {error.strerror}")
    except Refusal as refusal:
        fail(f"{file}: {refusal.message}")
