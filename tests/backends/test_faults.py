from collections import Counter

import pytest

from tests.support.faults import play_through_faults, server_for


@pytest.mark.parametrize("kind", ["embedded", "firebase"])
async def test_every_acknowledged_move_is_kept_once_and_all_clients_converge(
    kind, request, tmp_path
):
    if kind == "firebase":
        request.getfixturevalue("emulators")
    faults = Counter()
    async with server_for(kind, tmp_path) as server:
        for seed in range(8):
            faults += await play_through_faults(server, seed)
            if len(faults) == 6:
                break
    assert len(faults) == 6, "every kind of fault was met"
