from mazecore import Grid, register, render
from mazecore.testing import check_renderer

# isort: split
from mazecore_renderer_old_renderer import OldRenderer


def test_it_passes_the_general_checks() -> None:
    check_renderer(OldRenderer)


def test_steps_the_same_way_are_told_together() -> None:
    register("renderer", "under-test", OldRenderer)
    shown = str(render(Grid.from_text("S..\n##G"), "under-test"))
    assert shown.startswith("right 2\ndown 1\n")
