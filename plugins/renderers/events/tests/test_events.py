import json

from support import maze


def test_each_event_is_a_line_of_json():
    out = maze("run", "--solver", "bfs", "--renderer", "events", stdin="S.G").out
    assert [(e["event"], e["state"]) for e in map(json.loads, out.splitlines())] == [
        ("add", [0, 0]),
        ("visit", [0, 0]),
        ("add", [0, 1]),
        ("visit", [0, 1]),
        ("skip", [0, 0]),
        ("goal", [0, 2]),
    ]
