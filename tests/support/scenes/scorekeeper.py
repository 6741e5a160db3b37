"""The scorekeeper, for a game with a real pack."""

import json
import re
from datetime import UTC, datetime

from boteco.core.text import PALETTE
from boteco.games.registry import get_game
from boteco.games.sheets import ScoreSheet
from boteco_client.state.scorekeeper.kept_sheet import KeptSheet, Player
from boteco_client.state.sheet_outbox import SHEETS_KEY
from tests.support.games import play_bot_game
from tests.support.scenes.base import LONG_NAMES, ORDINARY_NAMES
from tests.support.scenes.clubs import ClubsScenes
from tests.support.sheets import sheet_for, sheet_of

SIX, EIGHT = ["Ana", *ORDINARY_NAMES], ["Ana", *(name[:24] for name in LONG_NAMES)]
ROUND_TWO = re.compile(r"^\w+ 2; .*", re.DOTALL)


class ScorekeeperScenes(ClubsScenes):
    def _sheet(self, names, rounds=None, then=(), game="fodinha", **options):
        """Stores the first rounds of a game between bots, and `then` some more as they are."""
        rules = get_game(game)
        moves = None if game == "fodinha" else 150 * rounds
        *_, (_, record) = play_bot_game(rules, ["steady"] * len(names), options, 1, (), moves)
        sheet = ScoreSheet(
            game=game,
            options=rules.parse_options(options).to_json(),
            from_rounds=[1] * len(names),
            first=record["first"],
            rounds=[*sheet_of(record)["rounds"][:rounds], *then],
        )
        players = [Player(name=n, color=c) for n, c in zip(names, PALETTE, strict=False)]
        kept = KeptSheet(
            id=f"sheet{next(self._ids)}", sheet=sheet, players=players, created_at=datetime.now(UTC)
        )
        sheets = json.loads(self.device_storage.get(SHEETS_KEY, "{}"))
        self.device_storage[SHEETS_KEY] = json.dumps(sheets | {kept.id: kept.to_json()})
        return f"/score/{kept.id}"

    def score_sheets(self):
        self._sheet(EIGHT, lives=1)
        self._sheet(SIX, 2)
        return ("/score",)

    def score_players(self):
        return (f"{self._sheet(EIGHT[:7], 1, ties='suit')}/players",)

    def score_bids(self):
        bids = {"bids": [1, 0, 0, 1, None, 1]}
        return (self._sheet(SIX, 3, [bids], dealer_must_miss=True, lives=9),)

    def score_vira(self):
        return self._sheet(EIGHT, 1, [{}]), "scorekeeper.vira"

    def score_biggest(self):
        return (self._sheet(SIX[:2], 0, [{}], first_hand="largest", manilhas="fixed"),)

    def score_round_over(self):
        return (self._sheet(SIX, 4),)

    def score_all_rounds(self):
        return (f"{self._sheet(EIGHT, 9, lives=10)}/scores",)

    def score_correction(self):
        return f"{self._sheet(SIX, 4)}/scores", ROUND_TWO

    def score_flagged(self):
        return (self._sheet(SIX[:3], None, [{"bids": [0, 0, 0]}], lives=2),)

    def score_onze(self):
        return (self._sheet(SIX[:4], 1, [{"points": [None, None, 42, 0]}], game="onze"),)

    def score_result(self):
        return (self._sheet(EIGHT, lives=3),)

    def club_new_sheet(self):
        link = self._club(games=0).rpartition("/")[2]
        return f"/score?club={link}", "fodinha.title", *map(re.compile, ("^Bia$", "^Дмитрий$"))

    def club_entered_sheet(self):
        def then(fixture):
            fields = sheet_for(*LONG_NAMES[:2], "zé")
            tables.append(fixture.send_to_club("Bia", "record_game", **fields)["table"])

        tables = []
        self._club(games=0, then=then)
        return (f"/sheet/{tables[0]}",)
