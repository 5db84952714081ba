"""A monitor's state that the release wrote opens whole, and no deal is counted twice."""

import gzip
import json
from pathlib import Path

import pytest

import cardodds

MONITORS = Path(__file__).parent / "monitors"
SEEN = json.loads((MONITORS / "seen.json").read_text())
LOGS = [(monitor, log) for monitor in SEEN for log in SEEN[monitor]["logs"]]


def unpacked_state(monitor, folder):
    state = folder / "state.json"
    state.write_bytes(gzip.decompress((MONITORS / f"{monitor}.json.gz").read_bytes()))
    return state


@pytest.mark.parametrize(("monitor", "log"), LOGS)
def test_a_state_opens_whole_and_knows_every_deal_of_its_log(monitor, log, tmp_path):
    then = SEEN[monitor]
    state = unpacked_state(monitor, tmp_path)

    now = cardodds.audit(MONITORS / monitor / log, monitor=state).to_dict()

    assert now["monitor"]["new_deals"] == 0
    assert now["monitor"]["seen_before"] == then["logs"][log]
    assert now["deals"] == then["deals"]
    assert len(now["checks"]) == then["checks"]
    assert sum(check["n"] for check in now["checks"]) == then["deals_checked"]
    for key in ("runs", "e_value", "peak_e_value"):
        assert now["monitor"][key] == pytest.approx(then["monitor"][key])


@pytest.mark.parametrize("monitor", SEEN)
def test_a_state_takes_new_deals_and_still_knows_the_old(monitor, tmp_path):
    old_deals = SEEN[monitor]["deals"]
    state = unpacked_state(monitor, tmp_path)
    new_log = tmp_path / "new.csv"
    cardodds.deal(5, new_log, game="skat", seed=99)

    added = cardodds.audit(new_log, monitor=state).to_dict()
    again = cardodds.audit([MONITORS / monitor, new_log], monitor=state).to_dict()

    assert added["monitor"]["new_deals"] == 5
    assert again["monitor"]["new_deals"] == 0
    assert again["monitor"]["seen_before"] == again["deals"] == old_deals + 5
