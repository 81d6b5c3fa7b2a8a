"""Telling apart the types of file that are zip archives. Only the list of names is read."""

import io
from zipfile import ZipFile

from mazecore_format_unreadable.signatures import AS_ARRAY, AS_PICTURE, AS_TABLE, AS_TEXT, ZIP, Kind

_BY_MEMBER = {
    "word/document.xml": Kind("a Word document", AS_TEXT),
    "ppt/presentation.xml": Kind("a PowerPoint presentation", AS_PICTURE),
    "xl/workbook.bin": Kind("a binary Excel workbook (.xlsb)", AS_TABLE),
    "xl/workbook.xml": Kind("an Excel workbook", "Give --format xlsx, or save it as .csv."),
    "Index/Document.iwa": Kind("an Apple Numbers or Pages document", AS_TABLE),
    "content.xml": Kind("an OpenDocument file, such as .ods", AS_TABLE),
    "project.json": Kind("a Scratch project", AS_PICTURE),
}


def kind_of_archive(data: bytes) -> Kind:
    try:
        names = ZipFile(io.BytesIO(data)).namelist()
    except Exception:  # zipfile fails on damage in many ways
        return Kind("a damaged zip archive or Office file", "Copy it again.")
    if names and all(name.endswith(".npy") for name in names):
        return Kind("a NumPy .npz archive", AS_ARRAY)
    return next((kind for member, kind in _BY_MEMBER.items() if member in names), ZIP)
