"""Commands about their sender: what they have played, and all that is kept of them."""

from boteco.clubs import membership
from boteco.desks.office import Office
from boteco.model import Json
from boteco.players.commands import DeleteAccount, History, PlayerCommand
from boteco.stores import filing, layout
from boteco.stores.lasting import club_writes, load_club, load_player, player_write
from boteco.tables.commands import Leave
from boteco.tables.erasure import erased, names_of
from boteco.tables.transitions import stamped

_CLUBS_TOLD = 500
_CLUBS_A_CALL = 20


def answer(office: Office, uid: str, command: PlayerCommand) -> Json:
    if isinstance(command, DeleteAccount):
        return {"done": _delete_some(office, uid, command)}
    if command.op == "my_data":
        return _my_data(office, uid, command)
    games, position = filing.games_played_by(office.store, uid, command.before)
    totals = load_player(office.store, uid).value.to_json()["totals"]
    return {"games": games, "next": position, "totals": totals}


def _my_data(office: Office, uid: str, command: History) -> Json:
    summaries, position = filing.tables_naming(office.store, uid, command.before)
    page = {"tables": [_my_part(office, uid, each) for each in summaries], "next": position}
    if command.before:
        return page
    player = load_player(office.store, uid).value
    clubs = filing.clubs_of(office.store, uid, _CLUBS_TOLD, past_too=True)
    return page | {
        "uid": uid,
        "totals": player.to_json()["totals"],
        "subscriptions": [each.endpoint for each in player.subscriptions],
        "clubs": [_my_standing(office, uid, code) for code in clubs],
    }


def _my_part(office: Office, uid: str, summary: Json) -> Json:
    """Someone who was only there for a while is told only of themselves."""
    table = office.load(summary["table"]).table
    said = (each.to_json() for each in table.chat if each.uid == uid)
    own = {"table": table.code, "game": table.game, "names": sorted(names_of(table, uid))}
    has_played = uid in (*table.players, *(each.uid for each in table.entrants))
    return (summary if has_played else {}) | own | {"messages": list(said)}


def _my_standing(office: Office, uid: str, code: str) -> Json:
    club = load_club(office.store, code).value
    me = club.known_as(uid)
    assert me is not None
    looks = me.model_dump(mode="json", include={"name", "color", "avatar", "has_left", "seen_at"})
    return {"title": club.title, "standing": club.standings.get(uid)} | looks


def _delete_some(office: Office, uid: str, command: DeleteAccount) -> bool:
    """A bounded share of the work, which any later call carries on. True once none is left."""
    summaries, more_tables = filing.tables_naming(office.store, uid)
    for each in summaries:
        _erase_from_table(office, uid, Leave(op="forget", id=command.id, table=each["table"]))
    clubs = filing.clubs_of(office.store, uid, _CLUBS_A_CALL, past_too=True)
    for code in clubs:
        held = load_club(office.store, code)
        office.store.commit(club_writes(held, membership.erase(held.value, uid)))
    if more_tables or len(clubs) == _CLUBS_A_CALL:
        return False
    player = load_player(office.store, uid)
    office.store.commit([player_write(uid, player, None), layout.hosting_deletion(uid)])
    office.delete_user(uid)
    return True


def _erase_from_table(office: Office, uid: str, leave: Leave) -> None:
    loaded = office.load(code := leave.table)
    if uid in loaded.table.members:
        office.apply(loaded, uid, leave)
        loaded = office.load(code)
    sealed = loaded.table.match.sealed_pages if loaded.table.match else 0
    pages = [layout.load_page(office.store, code, number) for number in range(sealed)]
    after, clean = erased(loaded.table, uid, pages)
    writes = (layout.page_write(code, n, page) for n, page in enumerate(clean) if page != pages[n])
    office.commit(loaded, stamped(after, office.clock()), *writes)
