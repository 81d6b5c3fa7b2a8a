"""A fringe of your own. Try: maze run --fringe examples/coin.py:Coin --seed 1"""

from collections import deque
from random import Random


class Coin:
    """Take the oldest or the newest node, on the toss of a coin."""

    def __init__(self, seed=None, newest=0.5):
        self.nodes = deque()
        self.random, self.newest = Random(seed), newest

    def push(self, node):
        self.nodes.append(node)

    def pop(self):
        return self.nodes.pop() if self.random.random() < self.newest else self.nodes.popleft()

    def __len__(self):
        return len(self.nodes)
