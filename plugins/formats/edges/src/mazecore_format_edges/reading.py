"""From a list of edges to a graph."""

import re
from collections import Counter
from math import inf
from unicodedata import normalize

from mazecore import Edge, Graph, Origin, Source
from mazecore.kit.formats._delimited import Record, to_number
from mazecore.kit.formats._weights import cost_name, note_other_costs
from mazecore.kit.formats.text import Line, decode
from mazecore_format_edges import Edges
from mazecore_format_edges.listing import columns, listing

_QUESTION = re.compile(r"\W*(start|goal)\s*[:=](.*)", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""['"]([^'"]*+)['"]: *+(?:np\.\w++\()?([^,})]*+)""")
_DIRECTION = re.compile(r"\W*(un)?directed\b", re.IGNORECASE)


def read(source: Source, told: Edges) -> Graph[str]:
    found, comments, directed, attributes = listing(normalize("NFC", decode(source)))
    source.check_size(len(found))
    if not found:
        raise source.error("it lists no edges. Write two nodes and a cost on each line.", 1)
    found = _with_named_costs(source, found, attributes)
    places, found = _below_the_header(source, found, told.header)
    edges = [_edge(source, record, places) for record in found]
    _refuse_mixed_decimals(source, found, places.get("cost", 2))
    if not edges:
        raise source.error("there are no edges below the header. Is the file cut short?", 1)
    if len({len(record.filled) for record in found}) > 1 and not places:
        bare = min(found, key=lambda record: len(record.filled))
        source.note(f"line {bare.number} has no cost, so it was read as 1. If not, add the cost.")

    for comment in comments:
        if said := _DIRECTION.match(comment.text):
            directed = not said[1]
    directed = directed if told.directed is None else told.directed
    if directed is None:
        # A list that has every edge both ways means the same either way.
        directed = Counter(edges) == Counter(Edge(e.b, e.a, e.cost) for e in edges)
        if not directed:
            source.note("read each edge as two-way. Settle it with --directed or --no-directed.")
    graph = Graph(edges, directed=directed)
    _note_lookalikes(source, graph)
    return _with_question(source, graph, comments)


def _with_named_costs(
    source: Source, found: list[Record], attributes: dict[int, str]
) -> list[Record]:
    """The records with the cost that is among their attributes as the last field."""
    values = {line: dict(_ATTRIBUTE.findall(text)) for line, text in attributes.items()}
    name = cost_name(source, (pair for named in values.values() for pair in named.items()))
    return [
        record._replace(fields=[*record.fields[:-1], values[record.number][name].strip()])
        if name in values.get(record.number, ())
        else record
        for record in found
    ]


def _below_the_header(
    source: Source, found: list[Record], header: bool | None
) -> tuple[dict[str, int], list[Record]]:
    first, *rest = found
    if header is False:
        return {}, found
    if places := columns(first):
        unused = [
            name for at, name in enumerate(first.fields) if name and at not in places.values()
        ]
        if "cost" not in places and len(unused) == 1 and rest:
            at = first.fields.index(unused[0])
            if to_number("".join(rest[0].fields[at : at + 1])) is not None:
                places["cost"] = at
                source.note(f'read "{unused[0]}" as the cost. If it is not, remove that column.')
        elif "cost" not in places and unused:
            source.note("every edge costs 1. If a column holds the costs, name it cost.")
        elif "cost" in places:
            note_other_costs(source, first.fields[places["cost"]], unused)
        return places, rest
    names = first.filled
    is_worded = len(names) == 3 and not re.search(r"\d", names[2]) and _is_costed(rest)
    if header or is_worded:
        return {}, rest
    # Contests put the numbers of nodes and of edges first.
    if len(names) == 2 and names[0].isdecimal() and names[1] == str(len(rest)):
        nodes = {node for record in rest for node in record.filled[:2]}
        if _is_costed(rest):
            return {}, rest
        if len(names[0]) < 19 and len(nodes) <= int(names[0]):
            source.note("read the first line as counts. If it is an edge, give --no-header.")
            return {}, rest
    return {}, found


def _is_costed(found: list[Record]) -> bool:
    return bool(found) and all(len(record.filled) == 3 for record in found)


def _edge(source: Source, record: Record, places: dict[str, int]) -> Edge[str]:
    fields = record.filled
    if places:
        at = [places[role] for role in ("from", "to", "cost") if role in places]
        fields = [record.fields[i] if i < len(record.fields) else "" for i in at]
    elif record.fields[record.fields.index(fields[0]) :][: len(fields)] != fields:
        fields = []  # a field in the middle is empty
    if len(fields) not in (2, 3) or not all(fields):
        raise source.error(
            "an edge is two nodes and maybe a cost. Is the file cut short? "
            "Mend this line, and put quotes round a name that has spaces.",
            record.number,
        )
    a, b, *price = fields
    cost = to_number(price[0]) if price else 1.0
    if cost is None or not 0 <= cost < inf:
        problem = f'the cost is "{price[0]:.40}". Write a number from 0 up, such as 1500 or 1.5.'
        raise source.error(problem, record.number)
    return Edge(a, b, int(cost) if cost.is_integer() else cost)


def _refuse_mixed_decimals(source: Source, found: list[Record], at: int) -> None:
    """Beside a cost of 2,5, one of 1.200 may well be twelve hundred."""
    costs = [(record.number, cost) for record in found for cost in record.fields[at : at + 1]]
    if any("," in cost for _, cost in costs):
        for line, cost in costs:
            if "." in cost:
                problem = f'"{cost}" has a point, but other costs have a comma. Use only one.'
                raise source.error(problem, line)


def _note_lookalikes(source: Source, graph: Graph[str]) -> None:
    first: dict[str, str] = {}
    for node in graph.nodes:
        other = first.setdefault(normalize("NFKC", node).casefold().rstrip("."), node)
        if other != node and len(node) > 1:
            source.note(f'read "{other}" and "{node}" as two nodes. If not, spell them alike.')
            return


def _with_question(source: Source, graph: Graph[str], comments: list[Line]) -> Graph[str]:
    marks: dict[str, list[str]] = {"start": [], "goal": []}
    given = {"start": source.start_given, "goal": source.goals_given}
    nodes = set(graph.nodes)
    for comment in comments:
        if (asked := _QUESTION.match(comment.text)) and not given[role := asked[1].lower()]:
            node = asked[2].strip(' \t,;"')
            if node not in nodes:
                problem = f'the {role} "{node:.40}" is on no edge. Fix it, or give --{role} NODE.'
                raise source.error(problem, comment.number)
            if role == "start" and marks[role]:
                problem = "a second start. Remove one, or choose with --start NODE."
                raise source.error(problem, comment.number)
            marks[role].append(node)
    start = next(iter(marks["start"]), None)
    origin = Origin(start="marks", goals="marks")
    return graph.replace(start=start, goals=marks["goal"], origin=origin)
