"""The `boteco-admin` command in this process."""

import json

from typer.testing import CliRunner

from boteco_admin.cli import app


def run_admin(*arguments):
    return CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)


def admin_json(*arguments):
    done = run_admin(*arguments, "--json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


def admin_error(*arguments):
    done = run_admin(*arguments)
    assert (done.exit_code, done.stdout) == (1, "")
    return done.stderr
