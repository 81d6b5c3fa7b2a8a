"""docs/reference.md leaves out nothing that is public."""

import re
from typing import get_args

import attrs
import pytest

import mazecore
import mazecore.experiments
import mazecore.testing
from mazecore.registry import hooks, kinds
from mazecore.search.events import EventKind, Reason
from support import ROOT, TEXTBOOK, maze

PROSE = re.sub(r"(?ms)^```.*?^```$", "", (ROOT / "docs" / "reference.md").read_text("utf-8"))
CODE = re.findall(r"`([^`]+)`", PROSE)
MENTIONED = {word for span in CODE for word in re.findall(r"[\w-]+", span)}
RECORDS = [mazecore.Result, mazecore.Event, mazecore.Node, mazecore.Promises, mazecore.Source]

PUBLIC = {
    "names": mazecore.__all__,
    "checks": mazecore.testing.__all__,
    "experiments": mazecore.experiments.__all__,
    "hooks": [name for name in vars(hooks) if name.startswith("mazecore_")],
    "groups": [kind.group for kind in kinds().values()],
    "fields": [field.name for record in RECORDS for field in attrs.fields(record)],
    "events": [*get_args(EventKind), *get_args(Reason)],
}


@pytest.mark.parametrize("sort", PUBLIC)
def test_it_mentions_everything_public(sort):
    assert PUBLIC[sort]
    assert set(PUBLIC[sort]) - MENTIONED == set()


def test_it_lists_the_commands_that_there_are():
    commands = re.findall(r"(?m)^  (\w+)  ", maze("--help").out.partition("Commands:")[2])
    assert set(re.findall(r"(?m)^\| `maze (\w+)", PROSE)) == set(commands)


@pytest.mark.parametrize(
    "args",
    [
        ("run", TEXTBOOK, "--renderer", "json"),
        ("compare", TEXTBOOK, "--solver", "bfs", "--json"),
        ("bench", TEXTBOOK, "--json"),
        ("plugins", "bfs", "--json"),
    ],
    ids=lambda args: args[0],
)
def test_it_mentions_every_key_of_the_json(args):
    printed = maze(*args).json
    assert set(printed[0] if isinstance(printed, list) else printed) - MENTIONED == set()
