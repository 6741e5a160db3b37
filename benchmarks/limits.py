"""How near a fast evening comes to the default limits, and how floods level off.

The service runs in this process, on SQLite and a fake clock. Reads and writes are counted at the
store's interface.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from itertools import cycle
from random import Random

from benchmarks import print_row
from boteco.core.errors import Refusal
from boteco.core.settings import Settings
from boteco.games.bots import bots_for
from boteco.site.counters import load_counter
from boteco.site.quotas import quota_path
from boteco.tables import limits
from boteco.tables.model import Table
from tests.support.clubs import ClubFixture

PEOPLE = [f"Player {number}" for number in range(1, 9)]
EVENING = timedelta(hours=4)
SECONDS_A_MOVE, MOVES_A_MESSAGE = 1, 5
LONGEST_GAMES = [("fodinha", {"lives": 10}), ("onze", {}), ("mentiroso", {}), ("roti", {})]
SHORTEST_GAME = "fodinha", {"lives": 1}
TRIES_A_SECOND, QUARTERS = 5, 4


def run() -> None:
    _print_evening()
    print()
    print_row("Flood", "Accounts", *(f"Quarter {n + 1}" for n in range(QUARTERS)))
    for name, flood in FLOODS.items():
        for accounts in (1, 100):
            print_row(name, accounts, *_run_flood(flood, accounts))


class Evening(ClubFixture):
    """A club of eight, whose admin opens every table. Any refusal fails the benchmark."""

    def __init__(self) -> None:
        super().__init__()
        self.peaks, self.rng = Counter(), Random(0)
        self.create_club(*PEOPLE).open(*PEOPLE, club=self.link)

    @property
    def latest(self) -> Table:
        return self.service.context.tables.cached(self.code).table

    def play_game(self, game: str, options: dict[str, int]) -> None:
        self.send(PEOPLE[0], "configure", game=game)
        self.send(PEOPLE[0], "set_options", options=options)
        for _ in range(30):  # The host fiddles with the seats, at three taps a second.
            self.wait(1 / 3)
            self.send(PEOPLE[0], "reorder")
            self.note_peaks()
        for uid in PEOPLE:
            self.send(uid, "ready")
        while self.latest.status != "finished":
            self.play_turn()
            self.note_peaks()
        assert not self.latest.called_off
        self.code = self.send(PEOPLE[0], "rematch")["table"]
        self.store.commits.clear()

    def play_turn(self) -> None:
        table = self.latest
        if table.window:
            for seat in table.window.waiting:
                self.send(table.seats[seat].uid, "wave")
            return
        self.wait(SECONDS_A_MOVE)
        game, seat = table.rules, table.turn[0]
        views = game.public_view(table.state), game.bot_view(table.state, seat)
        move = bots_for(game)["steady"](*views, self.rng)
        self.send(table.seats[seat].uid, "move", move=move.to_json())
        if table.match.step % MOVES_A_MESSAGE == 0:
            self.send(self.rng.choice(PEOPLE), "chat", text="Ha!")

    def note_peaks(self) -> None:
        table = self.latest
        moves = "party" if table.rules.party else "moves"
        self.peaks |= Counter(table.commits | {moves: table.match.moves_made if table.match else 0})
        self.peaks |= Counter(rate=round(max(each.level for each in table.rates.values())))


def _print_evening() -> None:
    evening, games = Evening(), 0
    ends_at = evening.now + EVENING
    while games < len(LONGEST_GAMES) or evening.now < ends_at:
        evening.play_game(*(LONGEST_GAMES[games:] or [SHORTEST_GAME])[0])
        games += 1
    spent, peaks = load_counter(evening.store, quota_path(PEOPLE[0])).value.spent, evening.peaks
    print_row(f"An evening of {games} games", "Most used", "Limit")
    print_row("Tables that one person opened", spent.tables, Settings().daily_tables_per_person)
    print_row("One person's burst at a table", peaks["rate"], limits.RATE.burst)
    print_row("Moves in a card game", peaks["moves"], limits.MAX_MOVES)
    print_row("Commands that play one game", peaks["play"], limits.MAX_COMMITS["play"])
    print_row("Moves at a party", peaks["party"], limits.MAX_PARTY_MOVES)
    print_row("Players' other commands at a table", peaks["players"], limits.MAX_COMMITS["players"])


def _open_and_leave(site: ClubFixture, uid: str, rng: Random) -> None:
    if rng.random() < 0.8:
        site.ask(uid, "leave", **site.ask(uid, "create", game="onze", name="Eve"))
    else:
        site.ask(uid, "leave_club", **site.ask(uid, "create_club", title="Club", name="Eve"))


def _change_a_party(site: ClubFixture, uid: str, rng: Random) -> None:
    if uid not in site.service.context.tables.cached(site.code).table.players:
        site.send(uid, "join", name="Eve")
    commands = [("move", {"move": {"type": "draw"}}), ("chat", {"text": "Spam"})]
    commands += (("set_avatar", {"avatar": avatar}) for avatar in rng.sample("abcdefgh", 2))
    for op, fields in rng.sample(commands, len(commands)):
        with suppress(Refusal):
            site.send(uid, op, **fields)


def _change_a_club(site: ClubFixture, uid: str, rng: Random) -> None:
    site.send_to_club(uid, "join_club", name=f"Eve {rng.randrange(1000)}")


def _read_history(site: ClubFixture, uid: str, _rng: Random) -> None:
    site.ask(uid, "history")


Flood = Callable[[ClubFixture, str, Random], None]
FLOODS: dict[str, Flood] = {
    "Opening and leaving tables and clubs": _open_and_leave,
    "Joining, drawing, chatting and changing faces at one party": _change_a_party,
    "Changing names in one club": _change_a_club,
    "Reading History": _read_history,
}


def _run_flood(flood: Flood, accounts: int) -> list[str]:
    """Returns the writes and reads of each quarter of an hour."""
    site, rng, uids = ClubFixture(), Random(0), [f"eve{number}" for number in range(accounts)]
    site.create_club(uids[0]).open(uids[0], game="roti")
    site.send(uids[0], "add_guest", name="Guest")
    site.send(uids[0], "ready")
    senders, quarters = cycle(uids), []
    for _ in range(QUARTERS):
        site.store.commits, site.store.loads = [], 0
        for _ in range(15 * 60 * TRIES_A_SECOND):
            site.wait(1 / TRIES_A_SECOND)
            with suppress(Refusal):
                flood(site, next(senders), rng)
        quarters.append(f"{sum(map(len, site.store.commits)):,} / {site.store.loads:,}")
    return quarters
