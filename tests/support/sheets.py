"""Score sheets, as someone who watched a game would write them."""

from boteco.games.records import parse_record, replay

THREE_ROUNDS = [
    {"bids": [0, 1, 0], "tricks": [0, 1, 0]},
    {"bids": [0, 1, 2], "tricks": [1, 1, 0]},
    {"bids": [0, 3, None], "tricks": [0, 3, None]},
]
"""With two lives, seat 2 goes out in round 2, and seat 1 then has more lives than seat 0."""


def sheet_of(record):
    """Returns `record_game`'s fields for a game that the engine played."""
    frames = list(replay(parse_record(record)))
    players, rounds = [{"name": name} for name in record["players"]], []
    for frame in frames[1:]:
        public = frame.public
        if frame.event.type == "sat":
            players.append({"name": frame.names[-1], "from_round": len(rounds) + 1})
        elif frame.event.type == "scored" and record["game"] == "onze":
            rounds.append({"points": list(frame.event.points)})
        elif frame.event.type == "scored":
            pairs = zip(public.bids, public.tricks, strict=True)
            tricks = [None if bid is None else taken for bid, taken in pairs]
            rounds.append({"bids": list(public.bids), "tricks": tricks})
    fields = {name: record[name] for name in ("game", "options", "first")}
    ended_early = frames[-1].public.ended_early
    return fields | {"players": players, "rounds": rounds, "ended_early": ended_early}


def sheet_for(*people, **fields):
    """Returns a whole sheet for three. A name in lower case is a visitor's."""
    players = [{"name": it} | ({} if it.islower() else {"member": it}) for it in people]
    whole = {"options": {"lives": 2}, "rounds": THREE_ROUNDS, "ended_early": True}
    return {"game": "fodinha", "players": players} | whole | fields
