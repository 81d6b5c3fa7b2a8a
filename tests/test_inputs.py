"""Small files that were once read wrongly or refused for a false cause, with the right results."""

import csv
import shlex

import pytest

from support import ROOT, maze

FOLDER = ROOT / "tests" / "inputs"
with (FOLDER / "expected.csv").open(newline="", encoding="utf-8") as stream:
    ROWS = [row for row in csv.DictReader(stream) if not row["file"].endswith((".png", ".jpg"))]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['file']} {row['flags']}".strip())
def test_each_input_gives_its_result(row):
    ran = maze("run", FOLDER / row["file"], *shlex.split(row["flags"]), "--renderer", "json")
    if row["key"] == "exit":
        assert ran.status == int(row["value"]), ran.out
        assert ran.err.startswith(("error: ", "note: "))
    elif row["key"] == "status":
        assert ran.out, ran.err
        assert ran.json["status"] == row["value"]
    else:
        assert ran.status == 0, ran.err
        assert ran.json[row["key"]] == float(row["value"])
