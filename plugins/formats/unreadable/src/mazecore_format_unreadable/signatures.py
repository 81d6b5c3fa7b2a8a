"""How the files of each known type begin."""

import re
from typing import NamedTuple

from mazecore.kit.formats.text import peek


class Kind(NamedTuple):
    name: str
    advice: str


UNPACK = "Unpack it, and name the maze file inside."
AS_PICTURE = "Save the maze as a PNG picture."
AS_TABLE = "Save the maze as .csv or .xlsx."
AS_TEXT = "Save the maze as plain text, or as a PNG picture."
AS_ARRAY = "Save the maze's array as .npy or .csv."
NO_MAZE = "Name a file that holds a maze."
AS_GRAPH = "Save the graph as GraphML, DOT or an edge list."
ZIP = Kind("a zip archive", UNPACK)

_BINARY = {
    rb"%PDF-\d": Kind("a PDF document", AS_PICTURE),
    rb"PK(?:\x03\x04|\x05\x06)": ZIP,
    rb"\x1f\x8b": Kind("a gzip archive", UNPACK),
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": Kind("a compressed file", UNPACK),
    rb"7z\xbc\xaf": Kind("a 7-Zip archive", UNPACK),
    rb"Rar!\x1a": Kind("a RAR archive", UNPACK),
    rb"(?s).{257}ustar": Kind("a tar archive", UNPACK),
    rb"\xd0\xcf\x11\xe0": Kind(
        "an old or password-protected Office file, such as .xls or .doc",
        "Save it as .xlsx with no password, or as plain text.",
    ),
    rb"(?s)\x80[\x02-\x05].": Kind("a Python pickle", f"Loading one can run any code. {AS_ARRAY}"),
    rb"\xac\xed\x00\x05": Kind("a serialized Java object", AS_TEXT),
    rb"MATLAB \d\.\d MAT": Kind("a MATLAB file", AS_ARRAY),
    rb"\x89HDF": Kind("an HDF5 file", AS_ARRAY),
    rb"PAR1\x15": Kind("a Parquet table", AS_TABLE),
    rb"SQLite format 3": Kind("an SQLite database", AS_TABLE),
    rb"(?s).{4}ftyp(?:hei|hev|mif1|msf1|avi[fs])": Kind("a HEIC or AVIF picture", AS_PICTURE),
    rb"(?s).{4}ftyp|\x1a\x45\xdf\xa3|RIFF.{4}AVI": Kind("a video", AS_PICTURE),
    rb"8BPS|gimp xcf": Kind("a Photoshop or GIMP picture", AS_PICTURE),
    rb"(?s)\x7fELF|MZ.{0,80}\0\0|\xca\xfe\xba\xbe|\xcf\xfa\xed\xfe": Kind("a program", NO_MAZE),
}
_TEXT = {
    r"%!PS": Kind("a PostScript drawing", AS_PICTURE),
    r"\{\\rtf": Kind("a rich text (RTF) document", AS_TEXT),
    r"(?is)(?:<\?xml[^>]*>\s*+|<!--.*?-->\s*+)*+<(?:!doctype html|html|head|body)\b": Kind(
        "a web page (HTML)", "If it was downloaded, download the raw file instead."
    ),
    r"(?:<\?xml[^>]*>\s*+)?<gexf\b": Kind("a GEXF graph", AS_GRAPH),
    r"(?:Creator .*\s++)?(?:Version .*\s++)?graph\s*+\[": Kind("a GML graph", AS_GRAPH),
    r"(?i)(?:\*network.*\s++)?\*vertices +\d": Kind("a Pajek graph", AS_GRAPH),
    r"(?:graph|flowchart) (?:TD|TB|BT|LR|RL);?\s*\n(?!\s*\{)": Kind("a Mermaid chart", AS_GRAPH),
    r"<\?xml|<\w+[^<>]*>\s*+<\w": Kind("an XML file of an unknown kind", AS_TEXT),
    r"version https://git-lfs": Kind("a Git LFS pointer", "Fetch the file itself: git lfs pull."),
    r"solid\b.*\s+facet normal": Kind("an STL model", AS_PICTURE),
    r"(?:999\n.*\n\s*)?0\nSECTION": Kind("a DXF drawing", "Save the maze as SVG or PNG."),
}
_TEXT_STARTS: tuple[str, ...] = ("%!", "{\\", "<", "version h", "solid", "999\n", "0\nS")
_TEXT_STARTS += ("Creator ", "graph", "flowchart ", "*v", "*V", "*n", "*N")


def kind_of(data: bytes) -> Kind | None:
    head = data[:1024]
    text = peek(head).lstrip()
    # Every file is sniffed, and compiling patterns takes time, so plain text is spared most.
    is_plain = head.isascii() and b"\0" not in head and not head.startswith((b"%P", b"MATLAB"))
    if is_plain and not text.startswith(_TEXT_STARTS):
        return None
    found = [kind for start, kind in _BINARY.items() if re.match(start, head)]
    found += [kind for start, kind in _TEXT.items() if re.match(start, text)]
    return found[0] if found else None
