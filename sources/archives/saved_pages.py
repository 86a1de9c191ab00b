"""Takes the page, and its address, out of what a browser saved: MHTML, webarchive, SingleFile."""

import json
import plistlib
from dataclasses import replace
from email import message_from_bytes

from goalgraph.domain.errors import SourceError
from goalgraph.domain.urls import without_credentials
from goalgraph.sources.archives.package import Package, damage_reported
from goalgraph.sources.document import HTML_TYPES, Content


def mhtml_page(content: Content) -> Content:
    """Its frames, styles and pictures are other parts."""
    archive = message_from_bytes(content.data.removeprefix(b"\xef\xbb\xbf").lstrip())
    pages = [part for part in archive.walk() if part.get_content_type() in HTML_TYPES]
    if not pages:
        raise SourceError(f"{content.name} is an MHTML file with no page in it. Save it again.")
    start = archive.get_param("start")
    page = next((part for part in pages if start and part["Content-ID"] == start), pages[0])
    data = page.get_payload(decode=True)
    address = str(page.get("Content-Location", ""))
    data = data if isinstance(data, bytes) else b""
    return _page(content, data, "text/html", page.get_content_charset(), address)


def webarchive_page(content: Content) -> Content:
    with damage_reported(content):
        page = plistlib.loads(content.data).get("WebMainResource")
        if page is None:
            raise SourceError(f"{content.name} is a property list, with no saved page in it.")
        return _page(
            content,
            b"" + page["WebResourceData"],
            str(page.get("WebResourceMIMEType", "text/html")),
            page.get("WebResourceTextEncodingName"),
            page.get("WebResourceURL", ""),
        )


def singlefile_page(package: Package, content: Content) -> Content | None:
    """The page is index.html, at the top or in the one folder. Other pages are its frames."""
    pages = [name for name in package.names if name.lower().endswith((".html", ".htm"))]
    index = min(pages, key=len, default="")
    folder = index.removesuffix("index.html")
    if folder == index or folder.count("/") > 1:
        return None
    if f"{folder}manifest.json" in package.names:
        address = json.loads(package.read(f"{folder}manifest.json")).get("originalUrl", "")
    elif all(name == index or name.startswith(f"{folder}frames/") for name in pages):
        address = ""
    else:
        return None
    return _page(content, package.read(index), "text/html", None, address)


def _page(
    content: Content, data: bytes, media_type: str, charset: str | None, address: str
) -> Content:
    page = replace(content, data=data, media_type=media_type, charset=charset)
    if not address.lower().startswith(("http://", "https://")):
        return page
    address = without_credentials(address)
    return replace(page, location=address, url=address if content.status is None else content.url)
