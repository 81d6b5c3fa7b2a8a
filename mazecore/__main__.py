"""`python -m mazecore` is the `maze` command."""

from mazecore.cli import script

if __name__ == "__main__":
    raise SystemExit(script())
