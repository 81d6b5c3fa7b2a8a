"""Checks that any plugin can run."""
