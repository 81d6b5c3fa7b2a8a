"""Reading text as people save it: any encoding and line end, with a title or a fence around it."""

from __future__ import annotations

import codecs
import re
from collections.abc import Sequence
from typing import NamedTuple

from mazecore import Source

__all__ = [
    "Line",
    "body",
    "decode",
    "dedent",
    "is_prose",
    "peek",
    "size_line",
    "split",
    "unblank",
    "uncaptioned",
    "undoubled",
    "unfenced",
    "untitled",
]

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_FENCE = re.compile(r"\s*+(```+|~~~)\s*+([a-z][\w-]*)?\s*")
_WORD = re.compile(r"[^\W\d_]{3,}")
_MARKS = set("abegostx")
_MOST_TITLES = 8


class Line(NamedTuple):
    """A line of a file, its number from 1, and how many characters were cut from its left."""

    number: int
    text: str
    indent: int = 0


def peek(head: bytes) -> str:
    """The first bytes of a file as text, for a sniffer. Empty if they are not text."""
    try:
        text = _decode(head, whole=False)
    except UnicodeError:
        return ""
    # Text with a stray control character is still text, so that its reader can say where that is.
    return "" if 20 * len(_CONTROL.findall(text)) > len(text) else text


def decode(source: Source) -> str:
    """The whole file as text, with `\\n` line ends."""
    try:
        text = _decode(source.data, whole=True)
    except UnicodeDecodeError as error:
        cause = "cut short" if error.end == len(error.object) else "damaged"
        raise source.error(
            f"byte {error.start} is not {error.encoding} text, so the file is {cause}. "
            "Save it again as UTF-8."
        ) from None
    if control := _CONTROL.search(text):
        at = control.start()
        raise source.error(
            f"the control character {control[0]!r} does not belong in text. "
            "Remove it, or name another format with --format.",
            text.count("\n", 0, at) + 1,
            at - text.rfind("\n", 0, at),
        )
    return text


def split(text: str) -> list[Line]:
    """Every line, numbered."""
    return [Line(n, line) for n, line in enumerate(text.removesuffix("\n").split("\n"), 1)]


def body(text: str) -> list[Line]:
    """The lines that matter: inside a fence, with no title, legend or blank lines around."""
    return unblank(uncaptioned(untitled(unfenced(split(text)))))


def unfenced(lines: Sequence[Line]) -> list[Line]:
    """What is inside the one Markdown fence, or all the lines if there is not just one."""
    fences = [i for i, line in enumerate(lines) if _FENCE.fullmatch(line.text)]
    # A lone ``` is a fence whose end is cut off. A lone ~~~ may be a row of the maze.
    if len(fences) == 2 or (len(fences) == 1 and "`" in lines[fences[0]].text):
        first, last, *_ = *fences, len(lines)
        inside, outside = lines[first + 1 : last], [*lines[:first], *lines[last + 1 :]]
        if "`" in lines[first].text or all(is_prose(o.text) or not o.text.strip() for o in outside):
            return list(inside)
    return list(lines)


def untitled(lines: Sequence[Line]) -> list[Line]:
    """The lines below a few lines of words."""
    first = titles = 0
    for index, line in enumerate(lines):
        if line.text.strip():
            if titles == _MOST_TITLES or not is_prose(line.text):
                return list(lines[first:])
            first, titles = index + 1, titles + 1
    return list(lines)  # words to the end are no title: let the reader refuse them in place


def uncaptioned(lines: Sequence[Line]) -> list[Line]:
    """The lines above a legend, or above words that a blank line sets apart."""
    end = len(lines)
    for index in reversed(range(1, len(lines))):
        text = lines[index].text
        if text.strip() and not is_prose(text):
            break
        if text.strip() and ("=" in text or ":" in text or not lines[index - 1].text.strip()):
            end = index
    else:
        if not lines or not lines[0].text.strip() or is_prose(lines[0].text):
            return list(lines)  # words from the beginning are no caption
    while end < len(lines) and not lines[end - 1].text:
        end -= 1
    return list(lines[:end])


def unblank(lines: Sequence[Line]) -> list[Line]:
    """The lines from the first with something on it to the last."""
    filled = [i for i, line in enumerate(lines) if line.text.strip()]
    return list(lines[filled[0] : filled[-1] + 1]) if filled else []


def undoubled(lines: Sequence[Line]) -> list[Line]:
    """The lines without the empty one that doubled line ends leave after each."""
    doubled = len(lines) > 4 and not any(line.text for line in lines[1::2])
    return list(lines[::2] if doubled else lines)


def dedent(lines: Sequence[Line]) -> list[Line]:
    """The lines without the indent that they all share."""
    cut = min((len(t) - len(t.lstrip(" \t")) for _, t, _ in lines if t.strip()), default=0)
    return [Line(number, text[cut:], indent + cut) for number, text, indent in lines]


def size_line(text: str) -> tuple[int, ...]:
    """The numbers of a line such as `10 20`, `10x20` or `15`. Empty for any other line."""
    match = re.fullmatch(r"\s*(\d{1,9})(?:\s*[\sxX\u00d7*,;]\s*(\d{1,9}))?[\s,;]*", text[:99])
    return tuple(int(number) for number in match.groups() if number) if match else ()


def is_prose(text: str) -> bool:
    """Whether a line has a word on it, and not just a run of marks such as `XSGX`."""
    for word in _WORD.findall(text[:200]):
        letters = set(word.lower())
        if word.lower() in ("start", "goal", "exit") and (
            "=" in text or ":" in text or " - " in text or text.split()[1:] == [word]
        ):
            return True  # a legend, though its words are nearly all marks
        if len(letters - _MARKS) >= 2 or (len(letters) >= 3 and word.istitle() and word[0] != "X"):
            return True
    return False


def _decode(data: bytes, *, whole: bool) -> str:
    encoding = next((e for mark, e in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    try:
        text = codecs.getincrementaldecoder(encoding or _unmarked(data))().decode(data, whole)
    except UnicodeDecodeError:
        if encoding or _unmarked(data) != "utf-8" or _mostly_utf8(data):
            raise
        # DOS draws blocks and boxes with bytes 176 to 223. Windows has accented capitals there.
        high = [byte for byte in data[:4096] if byte > 127]
        drawn = sum(176 <= byte < 224 for byte in high)
        text = data.decode("cp437" if drawn > max(3, len(high) / 2) else "cp1252", "replace")
    # Ctrl-Z ends some DOS files, and \r\r\n is a CRLF file written in text mode on Windows.
    text = text.rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\xa0", " ")


def _unmarked(data: bytes) -> str:
    """UTF-16 with no byte-order mark gives itself away: its line ends and spaces hold a zero."""
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if 25 * (even + odd) < len(head):
        return "utf-8"
    if odd > 4 * even:
        return "utf-16-le"
    return "utf-16-be" if even > 4 * odd else "utf-8"


def _mostly_utf8(data: bytes) -> bool:
    text = data[:65536].decode("utf-8", "replace")
    bad = text.count("\ufffd")
    return sum(not character.isascii() for character in text) - bad > bad
