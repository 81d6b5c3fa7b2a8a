"""A whole distance field by SciPy's Dijkstra, for when no kernel is compiled."""

from __future__ import annotations

from typing import Any

import numpy
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from mazecore import Numbering


def whole_field(numbering: Numbering, sources: Any, values: Any) -> tuple[Any, Any]:
    """Each state's cost, and the state before it."""
    size, lowest = numbering.size, values.min()
    offsets, targets, costs = numbering.offsets, numbering.targets, numbering.costs
    if has_values := values.max() > lowest:  # then one more state has a move to each source
        offsets = numpy.append(offsets, offsets[-1] + len(sources))
        targets = numpy.concatenate((targets, sources), dtype="i")
        costs = numpy.concatenate((costs, values - lowest))
    matrix = csr_array((costs, targets, offsets.astype("i")), (len(offsets) - 1,) * 2)
    found, before, _ = dijkstra(
        matrix, indices=size if has_values else sources, return_predecessors=True, min_only=True
    )
    before[(before < 0) | (before == size)] = -1
    return found[:size] + lowest, before[:size]
