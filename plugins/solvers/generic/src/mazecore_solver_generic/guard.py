"""Holding a stranger's fringe to the protocol, and saying just how it breaks it."""

from collections.abc import Callable
from pathlib import Path
from traceback import extract_tb
from typing import Any, Generic

from mazecore import Fringe, Node, PluginError, S


class Guard(Generic[S]):
    """A fringe that passes everything on to another, and checks what comes back."""

    def __init__(self, fringe: Fringe[S]) -> None:
        self.name = type(fringe).__name__
        self._fringe = fringe
        self._inside: dict[Node[S], None] = {}
        self._came_out: dict[S, float] = {}  # each with the least cost at which it did
        if missing := [name for name in ("push", "pop", "__len__") if not hasattr(fringe, name)]:
            raise self._fault(f"has no {' or '.join(missing)}. It needs push, pop and __len__.")
        for _ in range(self._call(len, "len()", fringe)):  # left over from an earlier search
            self._call(fringe.pop, "pop()")

    def push(self, node: Node[S]) -> None:
        self._call(self._fringe.push, "push(node)", node)
        self._inside[node] = None

    def pop(self) -> Node[S]:
        node = self._call(self._fringe.pop, "pop()")
        if not isinstance(node, Node):
            hint = " Is a `return` missing?" if node is None else ""
            raise self._fault(f"gave {node!r:.80} from pop(), not one of the nodes pushed.{hint}")
        if node not in self._inside:
            twice = node.state in self._came_out
            raise self._fault(
                f"gave the node at {node.state} a second time. pop() must remove what it returns."
                if twice
                else f"gave a node at {node.state} that was never pushed. Return the node itself."
            )
        del self._inside[node]
        self._came_out[node.state] = min(node.cost, self._came_out.get(node.state, node.cost))
        return node

    def __len__(self) -> int:
        size: int = self._call(len, "len()", self._fringe)
        if size > len(self._inside):
            raise self._fault(
                f"says that its length is {size}, but holds at most {len(self._inside)}. "
                "pop() must remove the node that it returns, and __len__ count those left."
            )
        return size

    def lost(self, *, cheapest_only: bool) -> list[S]:
        """The states that went in and never came out, or never by their cheapest route."""
        missing = (
            node.state
            for node in self._inside
            if node.state not in self._came_out
            or (cheapest_only and node.cost < self._came_out[node.state])
        )
        return list(dict.fromkeys(missing))

    def _call(self, method: Callable[..., Any], what: str, *arguments: object) -> Any:
        try:
            return method(*arguments)
        except Exception as error:
            _, *frames = extract_tb(error.__traceback__)
            place = (
                f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
            )
            hint = ""
            if "not supported between instances of 'Node'" in str(error):
                hint = " Nodes have no order: put a counter before the node, to settle ties."
            raise self._fault(
                f"failed in {what}: {type(error).__name__}: {error}{place}.{hint}"
            ) from error

    def _fault(self, how: str) -> PluginError:
        return PluginError(f"the fringe {self.name} {how}")
