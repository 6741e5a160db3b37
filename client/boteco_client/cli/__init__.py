"""The `boteco` command."""

import sys

import typer

from boteco_client.cli import deck
from boteco_client.cli.play import play
from boteco_client.cli.push_key import push_key
from boteco_client.cli.replay import replay
from boteco_client.cli.simulate import simulate

app = typer.Typer(
    help="Bar card games to play with friends, where nobody can peek. On its own: `boteco play`.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(play)
app.command()(push_key)
app.command()(replay)
app.command()(simulate)
app.add_typer(deck.app, name="deck")


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["play", *arguments]
    app(arguments, prog_name="boteco")
