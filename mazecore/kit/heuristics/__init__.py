"""For heuristic plugins, and whatever else needs true costs."""
