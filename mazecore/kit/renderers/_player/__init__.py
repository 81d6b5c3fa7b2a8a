"""The player that the html renderer and the playground share: its data, and its files."""
