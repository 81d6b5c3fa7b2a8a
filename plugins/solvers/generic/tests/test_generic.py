from mazecore import Graph, Queue, solve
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


def test_losing_the_cheaper_of_two_routes_counts_as_a_loss_when_only_that_one_is_expanded():
    class FirstRouteOnly(Queue):
        def push(self, node):
            if (node.state, node.cost) != ("c", 2):
                super().push(node)

    edges = [("a", "b", 1), ("a", "c", 5), ("b", "c", 1), ("c", "d", 1)]
    graph = Graph(edges, start="a", goals=["d"])
    assert solve(graph, fringe=FirstRouteOnly, revisit="cheaper").status == "gave-up"


def test_a_function_that_makes_a_fringe_will_do():
    assert solve(grid("S.G"), fringe=lambda: Queue()).steps == 2
