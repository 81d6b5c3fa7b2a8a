"""For generator plugins."""
