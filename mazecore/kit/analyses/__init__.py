"""For analysis plugins, and the renderers that draw their answers."""
