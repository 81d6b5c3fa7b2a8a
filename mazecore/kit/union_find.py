"""Sets that can only be merged: the regions of a maze, the blocks of a Go board."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from types import MappingProxyType
from typing import Generic, TypeVar

__all__ = ["T", "UnionFind"]

T = TypeVar("T", bound=Hashable)


class UnionFind(Generic[T]):
    """Disjoint sets. Each is a tree of items that point to their parents, named by its root.

    by_rank   Hang the lower tree under the higher, so that no tree is deeper than log n.
    compress  Point each item that `find` passes straight at the root.

    With both, an operation takes all but constant time. With neither, it can take O(n).
    """

    def __init__(
        self, items: Iterable[T] = (), *, by_rank: bool = True, compress: bool = True
    ) -> None:
        self._by_rank, self._compress = by_rank, compress
        self._parents = {item: item for item in items}
        self._ranks: dict[T, int] = {}  # a root that is not here has rank 0

    @property
    def parents(self) -> Mapping[T, T]:
        """The item that each item points to. A root points to itself. Looking changes nothing."""
        return MappingProxyType(self._parents)

    def add(self, item: T) -> None:
        """Put the item in a set of its own, unless it is in one already."""
        self._parents.setdefault(item, item)

    def find(self, item: T) -> T:
        """The root of the item's set. An item that was never added is a `KeyError`."""
        parents = self._parents
        root = item
        while (parent := parents[root]) != root:
            root = parent
        if self._compress:
            while (parent := parents[item]) != root:
                parents[item] = root
                item = parent
        return root

    def union(self, a: T, b: T) -> bool:
        """Merge the sets of `a` and `b`, and say whether they were apart.

        The root of `a` comes to point to the root of `b`, unless rank says the other way round.
        """
        child, parent = self.find(a), self.find(b)
        if child == parent:
            return False
        if self._by_rank:
            child_rank, parent_rank = self._ranks.get(child, 0), self._ranks.get(parent, 0)
            if child_rank > parent_rank:
                child, parent = parent, child
            elif child_rank == parent_rank:
                self._ranks[parent] = parent_rank + 1
        self._parents[child] = parent
        return True

    def sets(self) -> list[list[T]]:
        """Every set. The sets, and the items in each, are in the order of adding."""
        members: dict[T, list[T]] = {}
        for item in self._parents:
            members.setdefault(self.find(item), []).append(item)
        return list(members.values())
