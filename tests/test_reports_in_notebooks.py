from xml.etree import ElementTree

import pytest

import mazecore
from mazecore import Graph, load
from mazecore.experiments import bench, compare
from mazecore.kit.analyses.reports import Report, Table, as_text
from support import TEXTBOOK


def cells(report):
    page = ElementTree.fromstring(f"<div>{report._repr_html_()}</div>")
    return [[cell.text or "" for cell in row] for row in page.iter("tr")]


@pytest.mark.parametrize("name", [p.name for p in mazecore.plugins("analysis")])
def test_an_analysis_shows_in_a_notebook_what_it_prints(name):
    report = mazecore.analyze(load(TEXTBOOK), name)
    lines = [line.split() for line in as_text(report).splitlines()]
    assert cells(report)
    assert all(" ".join(row).split() in lines for row in cells(report))


def test_a_comparison_and_a_benchmark_are_tables():
    for report in (compare(load(TEXTBOOK), ["bfs"]), bench([TEXTBOOK], solvers=["bfs"])):
        assert [row[0] for row in cells(report)[:2]] == ["solver", "bfs"]


def test_a_name_stays_text():
    report = mazecore.analyze(Graph([("<b>a", "&")], start="<b>a"), "distances")
    assert [row[0] for row in cells(report)] == ["node", "<b>a", "&"]


def test_a_long_table_is_cut_and_says_so():
    class Long(Report):
        def tables(self):
            return [Table([(n,) for n in range(1200)])]

    assert cells(Long())[199:] == [["199"], ["and 1,000 more rows"]]
