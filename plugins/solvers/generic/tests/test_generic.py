from mazecore import Queue, solve
from support import grid
from wrong_plugins import DropsANode


def test_a_fringe_that_loses_a_node_cannot_call_the_goal_unreachable():
    result = solve(grid("#../GS."), fringe=DropsANode)
    assert result.status == "gave-up"
    assert "lost 1 of the states added, such as (1, 0)" in result.message


def test_one_fringe_object_serves_a_second_search():
    fringe, room = Queue(), grid("S.../..G./....")
    assert solve(room, fringe=fringe) == solve(room, fringe=fringe)


def test_nodes_carry_the_mazes_estimate():
    events = []
    solve(grid("S..G"), fringe="queue", watch=events.append)
    assert [event.estimate for event in events if event.kind == "visit"] == [3, 2, 1]
