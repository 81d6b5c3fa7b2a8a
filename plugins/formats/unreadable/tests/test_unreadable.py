import gzip
import io
import pickle
import tarfile
import zipfile

import networkx
import numpy
import pytest

import mazecore
from mazecore import FormatError

MAZE = b"#####\n#S.G#\n#####\n"


def zipped(*names):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in names:
            archive.writestr(name, MAZE)
    return stream.getvalue()


def written(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def tar(stream):
    with tarfile.open(fileobj=stream, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("maze.txt"))


FILES = {
    "PDF": b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n",
    "a zip archive": zipped("maze.txt"),
    "damaged zip": zipped("maze.txt")[:-10],
    "Word": zipped("[Content_Types].xml", "word/document.xml"),
    "OpenDocument": zipped("mimetype", "content.xml"),
    "npz": written(lambda stream: numpy.savez(stream, numpy.eye(3))),
    "gzip": gzip.compress(MAZE),
    "tar": written(tar),
    "pickle": pickle.dumps([[0, 1], [0, 0]]),
    "xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(2000),
    "HTML": b"\n<!DOCTYPE html>\n<html lang='en'>\n<body><svg></svg></body></html>",
    "XML": '<?xml version="1.0"?>\n<maze>\n<wall x="1"/>\n</maze>'.encode("utf-16"),
    "RTF": b"{\\rtf1\\ansi\n#####\\\n#S.G#\\\n#####}",
    "LFS": b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n",
    "MATLAB": b"MATLAB 5.0 MAT-file" + b" " * 100 + b"\0\1IM",
    "video": b"\0\0\0\x18ftypmp42\0\0\0\0",
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_of_a_known_type_is_named(name):
    with pytest.raises(FormatError, match=f"it is .*{name}.*, which no installed format reads"):
        mazecore.loads(FILES[name])


def test_a_drawing_that_begins_like_markup_is_a_drawing():
    assert mazecore.loads("<<<<<\n<S.G<\n<<<<<\n").origin.format == "text"


@pytest.mark.parametrize("kind", ["GML", "GEXF", "Pajek"])
def test_a_graph_file_that_is_not_read_is_named(kind):
    stream = io.BytesIO()
    getattr(networkx, f"write_{kind.lower()}")(networkx.path_graph(4), stream)
    with pytest.raises(FormatError, match=f"it is a {kind} graph"):
        mazecore.loads(stream.getvalue())
