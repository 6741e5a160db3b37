"""The `boteco` command in this process, which spares a test the start of Python."""

from typer.testing import CliRunner

from boteco_client.cli import app


def invoke(*arguments):
    return CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)
