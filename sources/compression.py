"""Undoes a reply's Content-Encoding. httpx would inflate it without a limit, whole or not."""

import zlib

from goalgraph.domain.errors import SourceError
from goalgraph.sources.document import too_large

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_GZIP_MAGIC = b"\x1f\x8b"
_STEP_BYTES = 4_096


def decoded(data: bytes, codings: list[str], name: str, limit: int) -> bytes:
    for coding in reversed(codings if data else []):
        if coding.lower() in ("gzip", "x-gzip", "deflate"):
            try:
                data = _inflated(data, _GZIP_OR_ZLIB, name, limit)
            except zlib.error:
                if data.startswith(_GZIP_MAGIC):
                    raise
                # Some servers send "deflate" without its header.
                data = _inflated(data, -zlib.MAX_WBITS, name, limit)
        elif coding.lower() in ("br", "zstd", "compress"):
            raise SourceError(
                f"{name} came compressed as {coding}, which was not asked for. "
                "Save the page from your browser, and read the file."
            )
    return data


def _inflated(data: bytes, framing: int, name: str, limit: int) -> bytes:
    """Every member of it. Other bytes after the last are ignored, as browsers ignore them."""
    inflated, place = bytearray(), 0
    member = zlib.decompressobj(framing)
    while step := data[place : place + _STEP_BYTES]:
        inflated += member.decompress(step)
        place += len(step) - len(member.unused_data)
        if len(inflated) > limit:
            raise too_large(name)
        if member.eof:
            if data[place : place + 1] != _GZIP_MAGIC[:1]:
                return bytes(inflated)
            member = zlib.decompressobj(_GZIP_OR_ZLIB)
    raise SourceError(f"{name} came cut off, so none of it was read. Try again.")
