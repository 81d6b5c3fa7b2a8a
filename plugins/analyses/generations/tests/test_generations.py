import networkx
from hypothesis import given

from mazecore import analyze
from mazecore.kit.analyses.network import Network
from support import graphs, grids


@given(grids() | graphs())
def test_a_generation_is_one_more_than_the_fewest_corridors(maze):
    graph = Network.of(maze).graph
    hops = networkx.shortest_path_length(graph.to_networkx(), graph.start)
    found = analyze(maze, "generations")
    assert found.generations == {node: count + 1 for node, count in hops.items()}
    assert set(found.unreachable) == set(graph.nodes) - set(hops)
    assert sum(link.marked for link in found.figure().links) == len(hops) - 1
