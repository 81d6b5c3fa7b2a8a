"""Graphs as other programs save them: nodes and links, as networkx and D3 have it."""

from typing import Any

from mazecore import Edge, Graph, Origin
from mazecore.kit.formats._weights import cost_name
from mazecore_format_json.grids import GOALS, STARTS
from mazecore_format_json.parts import Part

_INNER = ("data", "attributes", "attrs", "attr", "properties", "metadata")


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
    listed = links.items()
    values = (pair for link in listed for part in _holders(link) for pair in part.value.items())
    cost = cost_name(source, values)
    return Graph(
        [_edge(link, cost) for link in listed],
        nodes=[_node(node) for node in (nodes.items() if nodes else [])],
        directed=directed.of(bool) if directed else False,
        start=start.node() if start else None,
        goals=[each.node() for each in goals],
        origin=Origin(start="marks", goals="marks"),
    )


def _node(node: Part) -> Any:
    return (node.need("id", "name") if isinstance(node.value, dict) else node).node()


def _holders(link: Part) -> list[Part]:
    """The objects that hold a link's values: itself, and those directly inside it."""
    if isinstance(link.value, list):
        return [item for item in link.items()[2:] if isinstance(item.value, dict)]
    inner = [key for key, value in link.of(dict).items() if isinstance(value, dict)]
    return [link, *(link.member(key) for key in inner if key.lower() in _INNER)]


def _edge(link: Part, name: str | None) -> Edge[Any]:
    holders = _holders(link)
    cost = next((h.member(name) for h in holders if name and name in h.value), None)
    if isinstance(link.value, list):
        a, b, *rest = link.items(2, 3)
        cost = rest[0] if rest and not holders else cost
    else:
        a, b = link.need("source", "from"), link.need("target", "to")
    return Edge(a.node(), b.node(), cost.number() if cost else 1)
