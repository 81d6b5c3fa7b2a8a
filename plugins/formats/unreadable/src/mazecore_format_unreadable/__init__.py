from typing import NoReturn

from attrs import frozen

from mazecore import Source
from mazecore_format_unreadable.signatures import ZIP, kind_of


@frozen
class Unreadable:
    """Reads nothing. It names a file of a known type, such as a PDF, and says what to do.

    Its bid is low, so that any format that can read the file comes first.
    """

    @staticmethod
    def sniff(head: bytes, name: str) -> float:
        return 0.35 if kind_of(head) else 0

    def read(self, source: Source) -> NoReturn:
        kind = kind_of(source.data)
        if kind is None:
            raise source.error("this format reads nothing. Leave out --format.")
        if kind is ZIP:
            from mazecore_format_unreadable.archives import kind_of_archive

            kind = kind_of_archive(source.data)
        raise source.error(f"it is {kind.name}, which no installed format reads. {kind.advice}")
