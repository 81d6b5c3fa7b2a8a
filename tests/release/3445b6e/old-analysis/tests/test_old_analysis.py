from mazecore import Grid, analyze
from mazecore.testing import check_analysis

# isort: split
from mazecore_analysis_old_analysis import OldAnalysis


def test_it_passes_the_general_checks() -> None:
    check_analysis(OldAnalysis)


def test_a_t_shape_has_three_dead_ends_and_one_junction() -> None:
    report = analyze(Grid.from_text("S.G\n#.#"), OldAnalysis)
    assert (report.dead_ends, report.corridors, report.junctions) == (3, 0, 1)
