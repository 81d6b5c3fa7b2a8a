def zero(state: object, maze: object) -> float:
    """Estimate 0 everywhere, which makes A* into Dijkstra's algorithm."""
    return 0
