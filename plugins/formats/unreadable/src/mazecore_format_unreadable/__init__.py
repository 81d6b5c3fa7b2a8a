from typing import NoReturn

from attrs import frozen

from mazecore import Source
from mazecore_format_unreadable.signatures import AS_GRAPH, ZIP, kind_of


@frozen
class Unreadable:
    """Reads nothing. It names a file of a known type, such as a PDF, and says what to do.

    Its bid is low, so that any format that can read the file comes first.
    """

    @staticmethod
    def sniff(head: bytes, name: str) -> float:
        kind = kind_of(head)
        # The lines of a graph's file may pass for a table or an edge list.
        return 0 if kind is None else 0.6 if kind.advice == AS_GRAPH else 0.35

    def read(self, source: Source) -> NoReturn:
        kind = kind_of(source.data)
        if kind is None:
            raise source.error("this format reads nothing. Leave out --format.")
        if kind is ZIP:
            from mazecore_format_unreadable.archives import kind_of_archive

            kind = kind_of_archive(source.data)
        raise source.error(f"it is {kind.name}, which no installed format reads. {kind.advice}")
