"""For solver plugins."""
