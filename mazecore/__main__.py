"""`python -m mazecore` is the `maze` command."""

from mazecore.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
