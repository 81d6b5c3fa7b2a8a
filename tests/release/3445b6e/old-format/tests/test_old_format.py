from mazecore import Grid, Source
from mazecore.testing import check_format

# isort: split
from mazecore_format_old_format import OldFormat


def test_it_passes_the_general_checks() -> None:
    check_format(OldFormat)


def test_it_reads_a_file() -> None:
    header = b"old-format maze\n"
    source = Source(header + b"size 1 3\nstart 0 0\ngoal 0 2\nwall 0 1\n")
    maze = OldFormat().read(source)
    assert maze == Grid.from_text("S#G")
