"""Tables in the middle of a game, with the moves that finish their round worked out already."""

from dataclasses import replace
from random import Random

from boteco.core.codes import new_code
from boteco.core.models import Json
from boteco.storage.store import Store
from boteco.tables import repository
from tests.support.tables import Bar

Moves = list[tuple[int, Json]]


def mid_game_tables(store: Store, uids: list[str], count: int) -> tuple[list[str], Moves]:
    """Copies of one four-player Fodinha table, at the first bid of a round of six cards."""
    bar = Bar(Random(0)).open(*uids, seats=4, options={"lives": 10})
    while bar.table["public"]["hand_size"] < 6:
        bar.step()
    table, _ = repository.load_table(bar.store, bar.code)
    moves: Moves = []
    while bar.table["public"]["phase"] != "deal":
        moves.append((bar.table["public"]["turn"][0], bar.sound_move()))
        bar.step()
    codes = [new_code(Random()) for _ in range(count)]
    for code in codes:
        store.commit(repository.creation_writes(replace(table, code=code, creation_receipts=())))
    return codes, moves
