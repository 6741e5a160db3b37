"""For how long a table keeps the screen awake."""

from datetime import timedelta

from boteco_client.state.table.session import TableSession

_DURING_A_PAUSE = timedelta(minutes=2)
_WITH_NO_MOVE = timedelta(minutes=15)


def seconds_to_stay_awake(session: TableSession) -> float:
    """Returns 0 unless the game is live."""
    if not session.is_open or session.table.status == "lobby" or session.is_over:
        return 0
    table = session.table
    until = table.paused.at + _DURING_A_PAUSE if table.paused else table.updated_at + _WITH_NO_MOVE
    return session.feed.seconds_until(until)
