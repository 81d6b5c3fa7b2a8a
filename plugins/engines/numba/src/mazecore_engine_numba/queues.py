"""Two compiled priority queues. Inside a kernel, the functions of `heapq` become these.

Both give the entries (key, ticket, entry) in the very order that Python's heap does.
"""

from heapq import heappop, heappush, heappushpop
from typing import Any, NamedTuple

import numpy
from numba.extending import overload, register_jitable

# With reference counting off, passing an array to a function costs nothing.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}
RING = 256


class Heap(NamedTuple):
    """A binary heap. A tag is a ticket and an entry in one number, so it settles ties.

    A* often takes next the node that it has just added. So an item that is lower than all the
    others waits in slot 0, outside the heap, and is spared the way up and the way down.
    """

    keys: Any
    tags: Any
    size: Any
    """How many are in the heap, and how many in slot 0."""

    @staticmethod
    def of(capacity: int) -> "Heap":
        return Heap(numpy.empty(capacity), numpy.empty(capacity, "uint64"), numpy.zeros(2, "int64"))

    @property
    def capacity(self) -> int:
        return len(self.keys) - 1

    def clear(self) -> None:
        self.size.fill(0)

    def doubled(self) -> "Heap":
        return Heap(_doubled(self.keys), _doubled(self.tags), self.size)


class Buckets(NamedTuple):
    """Dial's buckets, for whole keys that are never below the last one taken nor 256 above it.

    Each bucket is a first-in, first-out list of slots. Slot 0 stands for none.
    """

    entries: Any
    links: Any
    firsts: Any
    lasts: Any
    state: Any
    """The bucket being emptied, the first free slot, and how many slots were ever used."""

    @staticmethod
    def of(capacity: int) -> "Buckets":
        slots = (numpy.empty(capacity, "uint32") for _ in range(2))
        return Buckets(*slots, *numpy.zeros((3, RING), "uint32"))

    @property
    def capacity(self) -> int:
        return len(self.entries) - 1

    def clear(self) -> None:
        self.firsts[:] = self.state[:] = 0

    def doubled(self) -> "Buckets":
        return self._replace(entries=_doubled(self.entries), links=_doubled(self.links))


def _doubled(array: Any) -> Any:
    return numpy.concatenate([array, numpy.empty_like(array)])


def _heap_push(heap: Any, item: Any) -> None:
    key, ticket, entry = item
    keys, tags, tag = heap.keys, heap.tags, numpy.uint64(ticket << 31 | entry)
    if heap.size[1]:
        if (key < keys[0]) | ((key == keys[0]) & (tag < tags[0])):
            key, tag, keys[0], tags[0] = keys[0], tags[0], key, tag
    elif not heap.size[0] or key < keys[1]:
        keys[0], tags[0], heap.size[1] = key, tag, 1
        return
    heap.size[0] += 1
    _rise(heap, numpy.uint64(heap.size[0]), key, tag)


def _heap_pop(heap: Any) -> Any:
    keys, tags, one = heap.keys, heap.tags, numpy.uint64(1)
    if heap.size[1]:
        heap.size[1] = 0
        return 0, 0, numpy.int64(tags[0]) & 0x7FFF_FFFF
    entry, last = numpy.int64(tags[1]) & 0x7FFF_FFFF, numpy.uint64(heap.size[0])
    heap.size[0] -= 1
    # Move the hole to the bottom without a branch to mispredict, then let the last item rise.
    hole, child = one, one + one
    while child < last:
        left, right = keys[child], keys[child + one]
        child += numpy.uint64(
            (right < left) | ((right == left) & (tags[child + one] < tags[child]))
        )
        keys[hole], tags[hole] = keys[child], tags[child]
        hole, child = child, child + child
    _rise(heap, hole, keys[last], tags[last])
    return 0, 0, entry


@register_jitable(**OPTIONS)
def _rise(heap: Any, hole: Any, key: float, tag: Any) -> None:
    keys, tags, one = heap.keys, heap.tags, numpy.uint64(1)
    while hole > one:
        parent = hole >> one
        if (keys[parent] < key) | ((keys[parent] == key) & (tags[parent] <= tag)):
            break
        keys[hole], tags[hole] = keys[parent], tags[parent]
        hole = parent
    keys[hole], tags[hole] = key, tag


def _buckets_push(heap: Any, item: Any) -> None:
    key, _, entry = item
    bucket, slot = int(key) & (RING - 1), heap.state[1]
    if slot:
        heap.state[1] = heap.links[slot]
    else:
        heap.state[2] += 1
        slot = heap.state[2]
    heap.entries[slot], heap.links[slot] = entry, 0
    if heap.firsts[bucket]:
        heap.links[heap.lasts[bucket]] = slot
    else:
        heap.firsts[bucket] = slot
    heap.lasts[bucket] = slot


def _buckets_pop(heap: Any) -> Any:
    while not heap.firsts[heap.state[0]]:
        heap.state[0] = (heap.state[0] + 1) & (RING - 1)
    slot = heap.firsts[heap.state[0]]
    heap.firsts[heap.state[0]] = heap.links[slot]
    heap.links[slot], heap.state[1] = heap.state[1], slot
    return 0, 0, numpy.int64(heap.entries[slot])


@overload(heappush, jit_options=OPTIONS, strict=False)
def _push(heap: Any, item: Any) -> Any:
    return {Heap: _heap_push, Buckets: _buckets_push}.get(getattr(heap, "instance_class", object))


@overload(heappop, jit_options=OPTIONS, strict=False)
def _pop(heap: Any) -> Any:
    return {Heap: _heap_pop, Buckets: _buckets_pop}.get(getattr(heap, "instance_class", object))


@overload(heappushpop, jit_options=OPTIONS, strict=False)
def _push_and_pop(heap: Any, item: Any) -> Any:
    """Only Python reaches the call in `best_first`, but Numba must still be able to compile it."""

    def both(heap: Any, item: Any) -> Any:
        heappush(heap, item)
        return heappop(heap)

    return both if getattr(heap, "instance_class", None) in (Heap, Buckets) else None
