"""Commands to suggest to the user, quoted for the shell that they have."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Iterable

__all__ = ["command_line"]


def command_line(words: Iterable[str]) -> str:
    """For PowerShell on Windows, and for a POSIX shell elsewhere."""
    if sys.platform != "win32":
        return shlex.join(words)
    quoted = [
        word if re.fullmatch(r"[\w.:/\\=+-]+", word) else "'" + word.replace("'", "''") + "'"
        for word in words
    ]
    # To PowerShell a quoted program is only a string, until & calls it.
    return " ".join(["&", *quoted] if quoted and quoted[0].startswith("'") else quoted)
