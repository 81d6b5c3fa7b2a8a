from random import Random
from typing import Generic

from attrs import define, field

from mazecore import Node, Promises, S, option


@define
class RandomFringe(Generic[S]):
    """Take any node, each as likely as the next. The search spreads like a stain."""

    seed: int | None = option(None, "Make random choices repeatable.")
    _nodes: list[Node[S]] = field(init=False, factory=list)
    _random: Random = field(init=False)

    promises = Promises(complete=True)

    def __attrs_post_init__(self) -> None:
        self._random = Random(self.seed)

    def push(self, node: Node[S]) -> None:
        self._nodes.append(node)

    def pop(self) -> Node[S]:
        nodes = self._nodes
        index = self._random.randrange(len(nodes))
        nodes[index], nodes[-1] = nodes[-1], nodes[index]  # only the end of a list is quick to pop
        return nodes.pop()

    def __len__(self) -> int:
        return len(self._nodes)
