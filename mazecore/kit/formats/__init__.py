"""For format plugins."""
