"""Reads an EPUB's chapters, in the order of its spine."""

import posixpath
import re
from urllib.parse import unquote

from goalgraph.domain.errors import SourceError
from goalgraph.sources.archives.extract import Extract
from goalgraph.sources.archives.package import Package
from goalgraph.sources.charsets import decode
from goalgraph.sources.html.tree import parse

# In XHTML these may close themselves. An HTML parser would take the whole chapter for their text.
_SELF_CLOSED = re.compile(r"<(?:title|script|style)\b[^<>]{0,500}/>")


def read_epub(package: Package) -> Extract:
    index = package.xml("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    book = package.xml(index)
    paths = {
        item.get("id"): posixpath.normpath(
            posixpath.join(posixpath.dirname(index), unquote(item.get("href", "")))
        )
        for item in book.iter("{*}item")
    }
    locked = _locked(package)
    extract = Extract(title=book.findtext(".//{*}title") or "")
    for path in dict.fromkeys(paths.get(entry.get("idref")) for entry in book.iter("{*}itemref")):
        if path in locked:
            raise SourceError(f"{package.name} is locked by DRM. Read a copy that is not.")
        if path is None or path not in package.names:
            extract.unread["missing chapter"] += 1
        else:
            extract.add_html(parse(_SELF_CLOSED.sub("", decode(package.read(path)))))
    return extract


def _locked(package: Package) -> set[str]:
    """Often only the fonts."""
    if "META-INF/encryption.xml" not in package.names:
        return set()
    references = package.xml("META-INF/encryption.xml").iter("{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}
