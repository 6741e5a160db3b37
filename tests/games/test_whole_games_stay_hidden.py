"""Hidden cards stay hidden through a whole game, with hints, stand-ins and seats that change.

A stand-in chooses by its own cards, so here it plays what the record says: the public game is then
the same in both runs, and any difference in what one person can read is a leak.
"""

import json
from collections import deque
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from boteco.core.errors import Refusal
from boteco.games.registry import GAMES, get_game
from boteco.service import TableService
from tests.games.kits import kit_for
from tests.support.games import NAMES, play_bot_game
from tests.support.tables import RecordedRandom, TableFixture

CARD_GAMES = [game for game in map(get_game, GAMES) if game.scoring]
OPTIONS = {"fodinha": {"lives": 4, "blind_one": True}}
PLAYERS, LEAVER_SEAT, NEWCOMER, SPECTATOR = NAMES[:3], 2, "Heir", "Watcher"
LATECOMER, SCREEN = NAMES[3], "TV"
LEAVES_AT = 4


class ScriptedGame:
    """Caio leaves early, and the host gives his seat to a spectator as soon as she may.

    At the same moment she deals in the latecomer, if there is one, who waits for the next deal.
    """

    def __init__(self, record, observer, monkeypatch, latecomer=None):
        self.fixture, self.observer, self.answers = (
            TableFixture(RecordedRandom(record)),
            observer,
            [],
        )
        self.moves, self.game = deque(record["moves"]), get_game(record["game"])
        monkeypatch.setattr(
            "boteco.tables.match.bots_for", lambda _game: {"steady": self.play_as_stand_in}
        )
        fields = {"options": record["options"], "seats": 3, "hints": True, "bot_by_bot": True}
        fixture = self.fixture.open(*PLAYERS, game=record["game"], listed=True, **fields)
        for uid in filter(None, (NEWCOMER, SPECTATOR, latecomer)):
            fixture.send(uid, "spectate", name=uid)
        fixture.send(SCREEN, "attach_screen")
        has_left = False
        while self.moves:
            if not has_left and len(record["moves"]) - len(self.moves) >= LEAVES_AT:
                has_left = fixture.send(PLAYERS[LEAVER_SEAT], "leave") == {}
                self.ask(PLAYERS[0], "give_seat", seat=LEAVER_SEAT, to=NEWCOMER)
                if latecomer:
                    self.ask(PLAYERS[0], "deal_in", to=latecomer)
            self.next_move()
        for op in ("hint", "events", "my_data", "attach_screen"):
            self.ask(observer, op)

    def play_as_stand_in(self, public, private, _rng):
        move = dict(self.moves[0]) if self.moves else {}
        is_due = self.game.is_out_of_turn(move) or private.seat in public.turn
        if move.pop("seat", None) == private.seat and is_due:
            self.moves.popleft()
            return self.game.parse_move(move)
        return None

    def next_move(self):
        fixture, move = self.fixture, dict(self.moves[0])
        if move["type"] in ("sit", "last_round"):
            self.moves.popleft()
            if move["type"] == "last_round":  # The table makes a `sit` unasked.
                for uid in [each["uid"] for each in fixture.table["seats"] if not each["away"]]:
                    self.ask(uid, "last_round")
            return
        seat = fixture.table["seats"][move.pop("seat")]
        fixture.wait(60)
        if seat["away"]:
            fixture.send(SCREEN if self.observer == SCREEN else SPECTATOR, "tick")
            return
        if seat["uid"] == self.observer and len(self.moves) < 12:
            self.ask(self.observer, "hint")
        self.moves.popleft()
        fixture.send(seat["uid"], "move", move=move)

    def ask(self, uid, op, **fields):
        """Uses a separate service, so as not to use up the table's stacked shuffles."""
        service = TableService(self.fixture.store, Random(0), lambda: self.fixture.now)
        fields |= {} if op == "my_data" else {"table": self.fixture.code}
        try:
            self.answers.append(
                service.handle(uid, {"op": op, "id": f"{op} {self.fixture.now}"} | fields)
            )
        except Refusal as refusal:
            self.answers.append(refusal.message)
        self.fixture.service = replace(
            self.fixture.service
        )  # A stale cache would ask a stand-in twice.

    def everything_seen(self):
        table = f"tables/{self.fixture.code}"
        paths = (table, f"{table}/hands/{self.observer}", f"listings/{self.fixture.code}")
        commits = self.fixture.store.commits
        return self.answers, [
            {write.path: write.data for write in commit if write.path in paths}
            for commit in commits
        ]


def pick_stopping_points(game, seed):
    """Picks where to stop a game: at its end, at the first handover, and twice at random."""
    options = OPTIONS.get(game.name, {})
    positions = list(islice(play_bot_game(game, ["steady"] * 3, options, seed), 2000))
    is_between_deals = game.is_between_deals or (lambda _state: False)
    handover = next(
        (n for n, (each, _) in enumerate(positions) if n > LEAVES_AT and is_between_deals(each)),
        None,
    )
    chosen = {len(positions) - 1, *Random(seed).sample(range(LEAVES_AT, len(positions)), 2)}
    return positions, handover, chosen | ({handover} if handover else set())


@pytest.mark.parametrize("observer", [PLAYERS[0], NEWCOMER, SPECTATOR, SCREEN])
@pytest.mark.parametrize("game", CARD_GAMES, ids=lambda game: game.name)
def test_hidden_cards_do_not_affect_what_anyone_can_read_at_any_point(game, observer, monkeypatch):
    seed = len(observer)
    positions, handover, stops = pick_stopping_points(game, seed)
    differed, stood_in = 0, False
    for stop in sorted(stops):
        state, record = positions[stop]
        has_a_seat = observer == NEWCOMER and handover is not None and stop > handover
        seat = 0 if observer == PLAYERS[0] else LEAVER_SEAT if has_a_seat else None
        redealt = kit_for(game.name).redeal(record, state, seat, Random(seed))
        differed += json.dumps(redealt) != json.dumps(record)
        runs = [ScriptedGame(each, observer, monkeypatch) for each in (record, redealt)]
        assert runs[0].everything_seen() == runs[1].everything_seen(), stop
        assert (NEWCOMER in runs[0].fixture.names) == (handover is not None and stop >= handover)
        stood_in |= "stand_in" in str(runs[0].everything_seen())
    assert differed and stood_in


@pytest.mark.parametrize("observer", [PLAYERS[0], LATECOMER])
@pytest.mark.parametrize("game", CARD_GAMES, ids=lambda game: game.name)
def test_a_latecomer_and_a_last_round_reveal_no_hidden_card(game, observer, monkeypatch):
    setup = game, ["steady"] * 3, OPTIONS.get(game.name, {}), 1, [(LEAVES_AT + 1, "steady")]
    arrivals = (n for n, (each, _) in enumerate(play_bot_game(*setup)) if len(each.hands) > 3)
    seated_at = next(arrivals) if game.late_join else LEAVES_AT + 1
    positions = list(play_bot_game(*setup, last_round_at=seated_at + 2))
    differed = 0
    for stop in (LEAVES_AT + 1, seated_at, seated_at + 3, len(positions) - 1):
        state, record = positions[stop]
        seat = NAMES.index(observer) if NAMES.index(observer) < len(state.hands) else None
        redealt = kit_for(game.name).redeal(record, state, seat, Random(stop))
        differed += json.dumps(redealt) != json.dumps(record)
        runs = [ScriptedGame(each, observer, monkeypatch, LATECOMER) for each in (record, redealt)]
        assert runs[0].everything_seen() == runs[1].everything_seen(), stop
        assert runs[0].fixture.table["public"] == game.public_view(state).to_json()
    assert differed and runs[0].fixture.table["result"]["ended_early"]
