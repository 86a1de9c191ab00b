"""A ZIP file's text parts, unpacked within a limit. Pictures and fonts are never unpacked."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from goalgraph.domain.errors import SourceError
from goalgraph.sources.document import Content

MAX_UNPACKED_BYTES = 20_000_000
MAX_PARTS = 10_000

_TEXT_PARTS = (".xml", ".rels", ".opf", ".html", ".xhtml", ".htm", ".json", "mimetype")
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others cannot be unpacked in part
# What zipfile, the XML parsers and the office libraries raise for a part that is broken or missing.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, SyntaxError, RecursionError),
    *(LookupError, ValueError, TypeError, AttributeError, NotImplementedError),
)


class Package:
    def __init__(self, content: Content) -> None:
        self.name = content.name
        self._zip = zipfile.ZipFile(io.BytesIO(content.data))
        self._room = MAX_UNPACKED_BYTES
        self.names = self._zip.namelist()
        if len(self.names) > MAX_PARTS:
            raise SourceError(f"{self.name} is over the limit of {MAX_PARTS:,} parts. Split it.")
        texts = (one for one in self._zip.infolist() if one.filename.lower().endswith(_TEXT_PARTS))
        if sum(one.file_size for one in texts) > MAX_UNPACKED_BYTES:
            raise self.too_large()

    def read(self, name: str) -> bytes:
        part = self._zip.getinfo(name)
        if part.flag_bits & 1:
            raise self.encrypted()
        if part.compress_type not in _METHODS:
            raise zipfile.BadZipFile("it is packed by an unusual method")
        self._room -= part.file_size
        if self._room < 0:
            raise self.too_large()
        with self._zip.open(part) as file:
            return file.read(part.file_size)

    def xml(self, name: str) -> etree._Element:
        return parse_xml(self.read(name))

    def text_parts(self) -> dict[str, bytes]:
        """Every part, with those that are not text left empty."""
        return {n: self.read(n) if n.lower().endswith(_TEXT_PARTS) else b"" for n in self.names}

    def too_large(self) -> SourceError:
        return SourceError(
            f"{self.name} unpacks to over the limit of {MAX_UNPACKED_BYTES // 1_000_000} MB of "
            "text and markup. Save the part that you need, and read that."
        )

    def encrypted(self) -> SourceError:
        return SourceError(
            f"{self.name} is encrypted. Save a copy with no password, and read that."
        )


def parse_xml(data: bytes) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def packed(parts: dict[str, bytes]) -> io.BytesIO:
    """For a library that opens the ZIP itself, and would unpack all that it found there."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file


@contextmanager
def damage_reported(content: Content) -> Iterator[None]:
    from xml.parsers.expat import ExpatError

    try:
        yield
    except (*_DAMAGE, ExpatError) as error:
        raise SourceError(
            f"{content.name} is damaged or cut off ({str(error)[:100]}). Save or download it again."
        ) from error
