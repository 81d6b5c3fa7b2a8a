"""For renderer plugins."""
