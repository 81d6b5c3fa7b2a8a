from collections import deque
from random import Random
from typing import Any

from attrs import define, field
from mazecore import Node, option


@define
class OldFringe:
    """Take the newest node or the oldest, on the toss of a coin.

    `maze plugins` shows this docstring. Replace it along with the policy in `pop`.
    """

    # Each of these is an option: --heads and --seed on the command line.
    heads: float = option(0.5, "The chance of taking the newest.", least=0, most=1)
    seed: int | None = option(None, "Make the tosses repeatable.")

    api_version = 1

    _nodes: deque[Node[Any]] = field(init=False, factory=deque)
    _random: Random = field(init=False)

    def __attrs_post_init__(self) -> None:
        self._random = Random(self.seed)

    def push(self, node: Node[Any]) -> None:
        self._nodes.append(node)

    def pop(self) -> Node[Any]:
        # A node has a state, a cost, a depth and an estimate to choose by.
        if self._random.random() < self.heads:
            return self._nodes.pop()
        return self._nodes.popleft()

    def __len__(self) -> int:
        return len(self._nodes)
