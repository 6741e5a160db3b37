"""Turns each failure that an operator can cure into one line, and the exit status 1."""

from typing import Any

from typer.core import TyperGroup

from boteco.core.errors import Refusal
from boteco.storage.store import Conflict
from boteco_client.cli.terminal import fail


class ExplainingGroup(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            fail(refusal.message)
        except Conflict:
            fail("Someone else changed the same thing just then. Run the command again.")
        except BrokenPipeError:
            raise  # Typer ends quietly when a reader such as `head` has had enough.
        except OSError as error:
            cause = error.strerror or str(error)
            fail(f"{error.filename}: {cause}." if error.filename else f"{cause}.")
        except Exception as error:
            if not type(error).__module__.startswith(("google.api_core", "google.auth")):
                raise
            from boteco_admin.google_cloud import explain

            fail(explain(error, ctx.params["project"]))
