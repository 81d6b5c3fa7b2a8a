"""The kinds of maze that come with mazecore, and what any maze can be asked."""
