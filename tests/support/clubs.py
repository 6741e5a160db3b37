"""A club on the service, and its standings worked out again from records."""

from collections import Counter, defaultdict
from random import Random

from boteco.clubs import imports
from boteco.clubs.model import Club
from boteco.clubs.repository import club_writes, load_club
from boteco.games.records import parse_record, replay, result_of
from tests.support.tables import TableFixture

SHORT = {"fodinha": {"lives": 1}}


class ClubFixture(TableFixture):
    def create_club(self, admin, *others, **fields):
        fields = {"title": "Thursday", "name": admin} | fields
        self.link = self.ask(admin, "create_club", **fields)["club"]
        for other in others:
            self.send_to_club(other, "join_club", name=other)
        return self

    def send_to_club(self, uid, op, /, **fields):
        return self.ask(uid, op, **{"club": self.link} | fields)

    def sit(self, *people, game="fodinha", bots=0):
        fields = {"club": self.link, "seats": len(people) + bots, "options": SHORT.get(game, {})}
        self.open(*people, game=game, **fields)
        for _ in range(bots):
            self.send(people[0], "add_bot", level="steady")
        return self

    def play(self, *people, **fields):
        """Returns the record, and the uid in each seat."""
        self.sit(*people, **fields).finish()
        return self.send(people[0], "record"), [seat["uid"] for seat in self.table["seats"]]

    @property
    def document(self):
        return self.store.load(f"clubs/{self.link}").data

    @property
    def club(self):
        return Club.model_validate(self.document)


def give_keys(store, code, now):
    """Makes a club as an import leaves it, and returns the path of each member's link, by name."""
    loaded = load_club(store, code)
    club, keys = imports.with_new_keys(loaded.value, loaded.value, now, Random(0))
    store.commit(club_writes(loaded, club))
    return {each.name: f"/claim/{code}-{keys[each.number]}" for each in club.present}


def recount(games):
    """Returns the standings by the rule alone, for games that everyone stayed in."""
    sums = defaultdict(lambda: Counter(games=0, wins=0, points=0))
    for record, uids in games:
        moments = list(replay(parse_record(record)))
        places = {uid: at for uid, at in zip(uids, result_of(moments).places, strict=True) if uid}
        for uid, place in places.items() if len(places) > 1 else ():
            has_won = uids.index(uid) in moments[-1].public.winners
            below = sum(other > place for other in places.values())
            sums[uid].update(games=1, wins=int(has_won), points=below)
    return {uid: dict(counts) for uid, counts in sums.items()}
