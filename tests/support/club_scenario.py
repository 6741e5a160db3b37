"""A club for the client's tests."""

from boteco.clubs.model import Club
from boteco_client.state.retry import with_id


class ClubScenario:
    """A club whose admin, Ana, has a fake client."""

    def __init__(self, env, ana):
        self.env, self.ana, self.code = env, ana, ana.route.rpartition("/")[2]

    def send(self, uid, op, **fields):
        return self.env.service.handle(uid, with_id({"op": op, "club": self.code} | fields))

    @property
    def club(self):
        return Club.model_validate(self.env.store.load(f"clubs/{self.code}").data)

    async def play(self, *uids):
        self.env.open(uids[0], club=self.code, seats=len(uids), options={"lives": 1})
        for uid in uids[1:]:
            self.env.send(uid, "join", name=uid)
        finish(self.env)
        await self.ana.wait()


def finish(env):
    while env.table.status != "finished":
        env.play_turn()


async def start_club(env, *others, **options):
    ana = await env.new_client(**options)
    await ana.tap("Start a club")
    await ana.tap("Start the club")
    assert ana.sees("Give the club a name first.")
    await ana.type("Club name", "Thursday")
    await ana.tap("Start the club", then=6)
    scenario = ClubScenario(env, ana)
    for other in others:
        scenario.send(other, "join_club", name=other)
    await ana.wait()
    return scenario
