"""A club in the tests' town, with phones."""

from boteco.clubs.model import Club
from boteco_client.state.retry import with_id


class Gang:
    """A club in town, whose admin has a phone."""

    def __init__(self, town, ana):
        self.town, self.ana, self.code = town, ana, ana.route.rpartition("/")[2]

    def order(self, uid, op, **fields):
        return self.town.service.handle(uid, with_id({"op": op, "club": self.code} | fields))

    @property
    def club(self):
        return Club.model_validate(self.town.store.load(f"clubs/{self.code}").data)

    async def play(self, *uids):
        self.town.open(uids[0], club=self.code, seats=len(uids), options={"lives": 1})
        for uid in uids[1:]:
            self.town.send(uid, "join", name=uid)
        finish(self.town)
        await self.ana.wait()


def finish(town):
    while town.table.status != "finished":
        town.play_for_whoever_is_on_turn()


async def gang_of(town, *others, **options):
    ana = await town.phone(**options)
    await ana.tap("Start a club")
    await ana.tap("Start the club")
    assert ana.sees("Give the club a name first.")
    await ana.type("Club name", "Thursday")
    await ana.tap("Start the club", then=6)
    gang = Gang(town, ana)
    for other in others:
        gang.order(other, "join_club", name=other)
    await ana.wait()
    return gang
