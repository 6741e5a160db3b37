"""Results, and the sheets that open over a table."""

from tests.support.scenes.base import SceneBuilder


class SheetsScenes(SceneBuilder):
    def talk(self):
        return *self.fodinha_six(), "chat.title"

    def score_sheet(self):
        return *self.result(), "table.scores"

    def result(self):
        return (self._table("fodinha", 8, lambda p: p["phase"] == "over", options={"lives": 3}),)

    def replay(self):
        return *self.result(), "result.replay", *["replay.round_on"] * 2

    def replay_onze(self):
        route = self._table("onze", 4, lambda p: p["phase"] == "over")
        return (
            route,
            "result.replay",
            "replay.round_on",
            "replay.previous",
            "replay.previous",
            "replay.previous",
        )

    def replay_mentiroso(self):
        route = self._table("mentiroso", 5, lambda p: p["phase"] == "over")
        return route, "result.replay", "replay.round_on", "replay.previous"

    def replay_coached(self):
        route = self._table("fodinha", 4, lambda p: p["phase"] == "over", level="random")
        return route, "result.replay", "coach.next_mark"

    def chat(self):
        return *self.talk(), "chat.everything"

    def players(self):
        return *self.fodinha_blind(), "table.people"

    def log(self):
        return *self.fodinha_eight(), "look_back.open"

    def rules(self):
        return *self.fodinha_blind(), "table.rules"
