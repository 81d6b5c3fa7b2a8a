"""For engine plugins."""
