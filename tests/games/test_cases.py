"""Each record in tests/cases gives the outcome under its `expect`."""

import json

import pytest

from boteco.games.records import IllegalMove, parse_record, replay, result_of
from tests.support.games import final_view
from tests.support.processes import ROOT

CASES = sorted((ROOT / "tests" / "cases").glob("*.json"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_record_gives_its_expected_view_or_refusal(case):
    record = json.loads(case.read_text())
    if expected := record["expect"].get("public"):
        frames = list(replay(parse_record(record)))
        view = frames[-1].public.to_json()
        assert {field: view[field] for field in expected} == expected
        if expected := record["expect"].get("result"):
            result = result_of(frames).to_json()
            assert {field: result[field] for field in expected} == expected
    else:
        with pytest.raises(IllegalMove) as caught:
            final_view(record)
        expected = record["expect"]["error"]
        assert caught.value.index == expected["move"]
        assert caught.value.code == expected.get("code", caught.value.code)
