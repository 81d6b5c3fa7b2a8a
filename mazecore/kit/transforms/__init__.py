"""For transform plugins."""
