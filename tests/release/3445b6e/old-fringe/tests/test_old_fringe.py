from mazecore import Node
from mazecore.testing import check_fringe

# isort: split
from mazecore_fringe_old_fringe import OldFringe


def test_it_passes_the_general_checks() -> None:
    check_fringe(OldFringe)


def test_with_heads_every_time_the_newest_comes_first() -> None:
    fringe = OldFringe(heads=1)
    fringe.push(Node("old"))
    fringe.push(Node("new"))
    assert fringe.pop().state == "new"
