"""What the scenes are built with."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain, count
from random import Random

from boteco.games.onze.melds import PACK
from boteco.storage.store import Write
from boteco.tables import repository
from boteco.tables.match import MatchRunner, new_match
from boteco.tables.results import ResultBuilder
from boteco_admin.dumps.writing import commit_patiently
from tests.support.games import play_bot_game
from tests.support.tables import RecordedRandom, TableFixture, load_table

LONG_NAMES = [
    "Marie-Charlotte de Villefranche",
    "Wolfgang Maximilian 🎺",
    "李明",
    "محمد",
    "Дмитрий",
    "Bia",
    "नेहा",
]

ORDINARY_NAMES = ["Bia", "Caio", "Duda", "Tião", "Gabi"]

FIRST_CARD = object()
EVERY_CONTRACT = [
    {"seat": seat, "kind": kind, "cards": cards.split()}
    for seat in range(8)
    for kind, cards in (("run", "9h 10h joker Qh"), ("run", "4c 5c 6c 7c"), ("set", "Kd Ks Kc"))
]


def name_for(keys, t):
    """Of the button that a scene means."""
    if keys is FIRST_CARD:
        return re.compile(f"^({'|'.join(map(t.card, PACK))})$")
    if isinstance(keys, re.Pattern):
        return keys
    return t(keys) if isinstance(keys, str) else ": ".join(map(t, keys))


def played(table, until, level):
    """The table at the first position, of any game between bots, that suits."""
    game, names = table.rules, [seat.name for seat in table.seats]
    options = table.options.to_json()
    games = (play_bot_game(game, [level] * len(names), options, seed) for seed in range(2000))
    record = next(
        r for state, r in chain.from_iterable(games) if until(game.public_view(state).to_json())
    )
    rng = RecordedRandom(record)
    turns = MatchRunner(replace(table, match=new_match(table, table.updated_at, rng)), rng)
    for entry in record["moves"]:
        turns.play(entry["seat"], game.parse_move({k: v for k, v in entry.items() if k != "seat"}))
    table = replace(table, match=turns.match(), status="playing" if turns.turn else "finished")
    if turns.turn:
        return table
    result = ResultBuilder(game, table.match.holders).result(table.state, (), ())
    return replace(table, result=result, ended_at=table.updated_at)


class SceneBuilder:
    def __init__(self, store, me, seed=0):
        self._store, self._me, self._ids = store, me, count(seed)
        self.device_storage = {}
        """What the player's device must hold before it opens the scenes."""

    def _table(
        self,
        game,
        players,
        until=None,
        melds=None,
        hand=None,
        level="steady",
        host=None,
        silence=0,
        names=LONG_NAMES,
        then=None,
        **fields,
    ):
        fixture = TableFixture(Random(next(self._ids)))
        fixture.now = datetime.now(UTC) - timedelta(seconds=silence)
        fields |= {"seats": players} if until else {}
        fixture.code = fixture.send(host or self._me, "create", game=game, name="Ana", **fields)[
            "table"
        ]
        for name in names[: players - 1]:
            fixture.send(name, "join", name=name)
        for name, text in zip(
            names[: players - 1], ("Bonsoir ! 🍺", "À toi 👩‍👩‍👧 ♠ ★"), strict=False
        ):
            fixture.send(name, "chat", text=text)
        if silence and not until:
            fixture.send(self._me, "ready")
        table = load_table(fixture.store, fixture.code)
        table = replace(played(table, until, level) if until else table, creation_receipts=())
        if melds:  # No round lasts until all eight have laid, but the screen must allow for it.
            state = table.rules.dump_state(table.state) | {"melds": melds}
            if hand:
                state["hands"][0] = table.match.hands[0][-1].view["cards"] = hand
            state = table.rules.load_state(state, table.options)
            table = replace(table, match=replace(table.match, state=state))
        after = TableFixture(Random(next(self._ids)) if then else None)
        after.code, after.now = fixture.code, fixture.now
        after.store.commit(repository.creation_writes(table))
        if then:
            then(after)
        self._copy_from(after)
        return f"/t/{fixture.code}"

    def _copy_from(self, fixture):
        writes = (write for commit in fixture.store.commits for write in commit)
        latest = {it.path: Write(it.path, it.data) for it in writes}
        commit_patiently(self._store, list(latest.values()))

    def _my_turn(self, game, players, when, **fields):
        return self._table(game, players, lambda p: p["turn"] == [0] and when(p), **fields)

    def _after(self, uid, op, /, **fields):
        """Returns a `then` that sends one command. Its id is not one that the table has seen."""
        return lambda fixture: fixture.send(uid, op, id=f"scene {op}", **fields)
