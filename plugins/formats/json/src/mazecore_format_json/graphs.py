"""Graphs as other programs save them: nodes and links, as networkx and D3 have it."""

from typing import Any

from mazecore import Edge, Graph, Origin
from mazecore_format_json.grids import GOALS, STARTS
from mazecore_format_json.parts import Part


def read(top: Part) -> Graph[Any] | None:
    """The graph, or None if this JSON is not one."""
    if not isinstance(top.value, dict) or not (links := top.get("edges", "links")):
        return None
    source = top.source
    source.check_size(len(links.of(list)))
    nodes, directed = top.get("nodes"), top.get("directed")
    start = None if source.start_given else top.get(*STARTS)
    goal = None if source.goals_given else top.get(*GOALS)
    goals = goal.items() if goal and top.get("goals") == goal else [goal] if goal else []
    if directed is None:
        source.note('read each edge as two-way. Settle it in the file, with "directed".')
    return Graph(
        map(_edge, links.items()),
        nodes=[_node(node) for node in (nodes.items() if nodes else [])],
        directed=directed.of(bool) if directed else False,
        start=start.node() if start else None,
        goals=[each.node() for each in goals],
        origin=Origin(start="marks", goals="marks"),
    )


def _node(node: Part) -> Any:
    return (node.need("id", "name") if isinstance(node.value, dict) else node).node()


def _edge(link: Part) -> Edge[Any]:
    if not isinstance(link.value, dict):
        a, b, *rest = link.items(2, 3)
        return Edge(a.node(), b.node(), rest[0].number() if rest else 1)
    cost = link.get("weight", "cost", "distance", "length")
    a, b = link.need("source", "from"), link.need("target", "to")
    return Edge(a.node(), b.node(), cost.number() if cost else 1)
