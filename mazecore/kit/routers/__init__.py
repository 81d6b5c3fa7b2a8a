"""For router plugins."""
